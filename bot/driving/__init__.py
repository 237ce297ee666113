"""Driving a car and showing it, with no channel and no stored race."""
