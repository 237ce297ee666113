"""What finished races leave behind: results, ratings and track records."""
