"""Moderation, privacy, and what happens when a server removes the bot."""
