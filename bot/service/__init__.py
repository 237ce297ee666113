"""What people can do: lock, check, commit. Knows nothing of Discord."""
