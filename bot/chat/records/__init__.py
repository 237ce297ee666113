"""A server's racing life: ratings, records, moderation and privacy."""

from functools import partial

from bot.chat import settings
from bot.chat.client import RacetrackClient
from bot.chat.records import moderation, presence
from bot.chat.records.announcement import announce
from bot.chat.records.leaderboard import leaderboard
from bot.chat.records.privacy import privacy
from bot.chat.records.profile import profile
from bot.service import ratings, results
from bot.store import records


def install(client: RacetrackClient) -> None:
    service = client.service
    service.on_end.append(partial(results.keep, service))
    service.timer.handlers[ratings.RECOUNT] = partial(ratings.recount, service)
    service.timer.handlers[records.DEADLINE] = partial(announce, client)
    presence.install(client)
    for command in (leaderboard, profile, privacy):
        client.tree.add_command(command)
    for subcommand in (moderation.bar, moderation.unbar, moderation.strike):
        settings.group.add_command(subcommand, override=True)  # every client shares the group
