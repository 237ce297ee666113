"""How fast one person may have new tracks made."""

from weakref import WeakKeyDictionary

from cachetools import TTLCache

from bot.catalogue.model import No
from bot.core.refusal import Refusal
from bot.core.service import Service

BURST = 5  # new tracks at once, so that a photo that failed can be taken again straight away

COOLDOWN = 30  # seconds for each one after that

# For each person, when their whole burst is back.
_rested_at: WeakKeyDictionary[Service, TTLCache[int, int]] = WeakKeyDictionary()


def check_rested(service: Service, user: int) -> None:
    ready = _cooldowns(service).get(user, 0) - (BURST - 1) * COOLDOWN
    if ready > service.now():
        raise Refusal(No.COOLING_DOWN, ready=ready)


def take_turn(service: Service, user: int) -> None:
    """Count one new track against a person's cooldown."""
    check_rested(service, user)
    cooldowns = _cooldowns(service)
    cooldowns[user] = max(cooldowns.get(user, 0), service.now()) + COOLDOWN


def _cooldowns(service: Service) -> TTLCache[int, int]:
    if service not in _rested_at:
        _rested_at[service] = TTLCache(100_000, BURST * COOLDOWN)
    return _rested_at[service]
