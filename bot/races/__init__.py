"""Races in a channel: the lobby, the moves, the clocks and the board."""
