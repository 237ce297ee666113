"""What `tracks.text` reads with: a file's lines, and other people's formats."""
