"""What a server and its players have chosen, and who is barred."""
