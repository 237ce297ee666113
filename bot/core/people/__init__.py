"""What every feature needs to know of people: their names and their languages."""
