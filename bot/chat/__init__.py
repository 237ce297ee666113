"""What any feature needs from Discord."""
