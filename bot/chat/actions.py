"""What buttons, menus and forms do. Each custom id holds its handler's name and arguments.

Nothing is kept in memory, so every control works for ever, across restarts.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Concatenate, Generic, ParamSpec

import discord

from bot.chat.reply import Objection, Reply
from words import say

P = ParamSpec("P")

_ACTIONS: dict[str, "Action[...]"] = {}


class Action(Generic[P]):
    """Calling one gives its custom id. Arguments are ints, strings without colons, or enums."""

    def __init__(self, key: str, handler: Callable[Concatenate[Reply, P], Awaitable[None]]) -> None:
        self.key, self.handler = key, handler
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        self.types = [parameter.annotation for parameter in parameters]
        self.first = parameters[0].name if parameters else ""

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> str:
        return ":".join((self.key, *map(str, arguments)))


def action(key: str) -> Callable[[Callable[Concatenate[Reply, P], Awaitable[None]]], Action[P]]:
    """Register a handler. Posted messages carry `key`, so it must never change."""

    def register(handler: Callable[Concatenate[Reply, P], Awaitable[None]]) -> Action[P]:
        assert key not in _ACTIONS
        _ACTIONS[key] = made = Action(key, handler)
        return made

    return register


async def dispatch(
    interaction: discord.Interaction, custom_id: str, rows: Mapping[str, str]
) -> None:
    key, *arguments = custom_id.split(":")
    async with Reply(interaction) as reply:
        found = _ACTIONS.get(key)
        if found is None or not await _is_current(reply, found, arguments, rows):
            raise Objection(say("That button no longer works. Use a newer message."))
        typed = (kind(text) for kind, text in zip(found.types, arguments, strict=True))
        await found.handler(reply, *typed)


async def _is_current(
    reply: Reply, found: Action[...], arguments: list[str], rows: Mapping[str, str]
) -> bool:
    if len(arguments) != len(found.types):
        return False
    # If the host starts a new database, an old button's number may by now be another server's.
    table = rows.get(found.first)
    owner = table and await reply.service.owners.of(table, int(arguments[0]))
    return owner in (None, reply.server)


@action("cancel")
async def cancel(reply: Reply) -> None:
    await reply.update(say("Nothing changed."))
