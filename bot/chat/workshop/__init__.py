"""The /track commands."""

from bot.chat.client import RacetrackClient
from bot.chat.workshop import commands


def install(client: RacetrackClient) -> None:
    client.tree.add_command(commands.group)
