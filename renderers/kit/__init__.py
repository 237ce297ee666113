"""The drawing kit: a canvas, shapes and text. It knows nothing of tracks or races."""
