"""Time trials: the daily track, challenges and the driving school."""
