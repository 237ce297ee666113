"""How a race is presented when it is part of something bigger."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.chat.post import Control
from bot.core.service import Seam, Service
from bot.races.model.heat import Heat


class Billing(NamedTuple):
    heading: list[str]  # above its lobby
    button: Control  # on its closing message, where a race of its own offers a rematch


BILLINGS = Seam[Callable[[Service, Heat], Awaitable[Billing | None]]]()


async def billing_of(service: Service, heat: Heat) -> Billing | None:
    for bill in service.plugged(BILLINGS):
        if billing := await bill(service, heat):
            return billing
    return None
