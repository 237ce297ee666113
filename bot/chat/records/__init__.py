"""A server's racing life: ratings, records, moderation and privacy."""

from functools import partial

from bot.chat.client import RacetrackClient
from bot.chat.records import moderation, presence  # noqa: F401 - moderation extends /settings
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
    client.tree.add_command(leaderboard)
    client.tree.add_command(profile)
    client.tree.add_command(privacy)
