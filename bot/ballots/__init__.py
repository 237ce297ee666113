"""Votes, for races and series alike: counting one, and keeping it to one message."""
