"""The /track commands: looking at tracks, and making them."""

from functools import partial

from bot.chat.client import RacetrackClient
from bot.workshop.chat import browsing, commands
from bot.workshop.service import drafts as workshop


def install(client: RacetrackClient) -> None:
    client.tree.add_command(commands.group)
    handlers = client.service.timer.handlers
    handlers[workshop.DRAFT] = partial(workshop.expire, client.service)
    handlers[workshop.NEW_TRACK] = partial(browsing.announce, client)
