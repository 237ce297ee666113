"""The parts of a picture of a track: the paper, the marks on it, and what stands round it."""
