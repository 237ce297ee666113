"""What a track is, and the ways to read or make one."""
