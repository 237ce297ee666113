"""What is kept in SQLite. No other package speaks SQL."""
