"""Grand Prix series in Discord."""

from functools import partial
from typing import TYPE_CHECKING

from bot.grand_prix.chat.commands import gp
from bot.grand_prix.chat.steward import serve
from bot.grand_prix.service.flow import race_ended
from bot.grand_prix.store import DEADLINE

if TYPE_CHECKING:
    from bot.chat.client import RacetrackClient


def install(client: "RacetrackClient") -> None:
    client.tree.add_command(gp)
    client.service.on_end.append(partial(race_ended, client.service))
    client.service.timer.handlers[DEADLINE] = partial(serve, client)
