"""Making a track from a centre line or a bare road, and changing one."""
