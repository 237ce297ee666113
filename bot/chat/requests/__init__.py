"""What watches over every request to Discord."""
