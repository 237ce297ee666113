"""A Grand Prix: a series of races for points."""
