"""The Racetrack bot."""
