"""The tracks that a server can race on."""
