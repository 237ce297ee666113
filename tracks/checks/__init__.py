"""Measuring a road, and finding what is wrong with it."""
