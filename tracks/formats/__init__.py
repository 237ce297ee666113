"""Track files: ours and other people's."""
