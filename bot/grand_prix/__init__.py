"""A Grand Prix: a series of races, or a season of trials, for points."""
