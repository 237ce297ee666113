"""Plain scene values in, PNG or GIF bytes out."""
