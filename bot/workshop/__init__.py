"""Making tracks, and browsing them."""
