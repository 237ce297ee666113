"""Pictures of cars on a track, still and moving, and the parts that they are made of."""
