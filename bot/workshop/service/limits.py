"""Who may use the workshop, and how much. All of it is checked before any work is done."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from bot.catalogue.store import collection
from bot.core.database import Sql
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.servers import store as settings
from tracks.text import MAX_TEXT_BYTES
from tracks.trace.limits import MAX_PICTURE_BYTES, MAX_PIXELS

PICTURE_SUFFIXES = ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp"
MAX_TRACKS = 200
BURST = 5  # new tracks at once, so that a photo that failed can be taken again straight away
COOLDOWN = 30  # seconds for each one after that

# For each person, when their whole burst is back.
_rested_at: WeakKeyDictionary[Service, TTLCache[int, int]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Maker:
    server: int
    person: Person
    roles: frozenset[int]
    moderator: bool  # of the whole server, where the person's may be of one channel


def check_upload(size: int, pixels: int, media_type: str, filename: str) -> None:
    """Judge a file by what is known of it before it is downloaded."""
    picture = media_type.startswith("image/") or filename.lower().endswith(PICTURE_SUFFIXES)
    if not picture and size > MAX_TEXT_BYTES:
        raise Refusal(
            f"That file is too big: a track can be at most {MAX_TEXT_BYTES >> 20} MB of text. "
            "Check that it is the right one."
        )
    if size > MAX_PICTURE_BYTES:
        raise Refusal(
            f"That file is too big: a picture can be at most {MAX_PICTURE_BYTES >> 20} MB. "
            "Send a smaller copy, such as a screenshot of it."
        )
    if pixels > MAX_PIXELS:
        raise Refusal(
            f"That picture is too big: the limit is {MAX_PIXELS // 10**6} megapixels. "
            "Send a smaller copy, such as a screenshot of it."
        )


async def why_not_add(sql: Sql, maker: Maker) -> str | None:
    """What keeps this person from adding tracks here, if anything."""
    if maker.moderator:
        return None
    if await settings.is_barred(sql, maker.server, maker.person.id):
        return "A moderator has barred you from adding tracks in this server. Ask them about it."
    role = (await settings.of_server(sql, maker.server)).track_role
    if role and role not in maker.roles:
        return (
            f"Only <@&{role}> and moderators can add tracks here. Ask for the role, "
            "or use `/track generate` and race the track without saving it."
        )
    return None


async def check_may_add(sql: Sql, maker: Maker) -> None:
    if reason := await why_not_add(sql, maker):
        raise Refusal(reason)
    if len(await collection.of_server(sql, maker.server)) >= MAX_TRACKS:
        raise Refusal(
            f"This server has {MAX_TRACKS} tracks, which is the limit. "
            "Make room with `/track remove`."
        )


def check_rested(service: Service, user: int) -> None:
    ready = _cooldowns(service).get(user, 0) - (BURST - 1) * COOLDOWN
    if ready > service.now():
        raise Refusal(f"That is a lot of tracks at once. Try again <t:{ready}:R>.")


def take_turn(service: Service, user: int) -> None:
    """Count one new track against a person's cooldown."""
    check_rested(service, user)
    cooldowns = _cooldowns(service)
    cooldowns[user] = max(cooldowns.get(user, 0), service.now()) + COOLDOWN


def _cooldowns(service: Service) -> TTLCache[int, int]:
    if service not in _rested_at:
        _rested_at[service] = TTLCache(100_000, BURST * COOLDOWN)
    return _rested_at[service]
