"""A server's racing life: ratings, records, moderation and privacy."""

from functools import partial

from bot.admin.chat import moderation, presence
from bot.admin.chat.privacy import privacy
from bot.chat.client import RacetrackClient
from bot.records.chat.announcement import announce
from bot.records.chat.leaderboard import leaderboard
from bot.records.chat.profile import profile
from bot.records.service import ratings, results
from bot.records.store import times as records


def install(client: RacetrackClient) -> None:
    service = client.service
    service.on_end.append(partial(results.keep, service))
    service.timer.handlers[ratings.RECOUNT] = partial(ratings.recount, service)
    service.timer.handlers[records.DEADLINE] = partial(announce, client)
    presence.install(client)
    client.tree.add_command(leaderboard)
    client.tree.add_command(profile)
    client.tree.add_command(privacy)
