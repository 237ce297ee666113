"""Who may use the workshop, and how much. All of it is checked before any work is done."""

from bot.catalogue.service import collection
from bot.core.database import Sql
from bot.core.refusal import Refusal
from bot.servers import service as settings
from bot.workshop.model import Maker, No
from tracks.text import MAX_TEXT_BYTES
from tracks.trace.limits import MAX_PICTURE_BYTES, MAX_PIXELS

PICTURE_SUFFIXES = ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp"
MAX_TRACKS = 200


def check_upload(size: int, pixels: int, media_type: str, filename: str) -> None:
    """Judge a file by what is known of it before it is downloaded."""
    name = filename.lower()
    picture = media_type.startswith("image/") or name.endswith(PICTURE_SUFFIXES)
    if not picture and (media_type.startswith("application/pdf") or name.endswith(".pdf")):
        raise Refusal(No.PDF)
    if not picture and size > MAX_TEXT_BYTES:
        raise Refusal(No.TEXT_TOO_BIG, megabytes=MAX_TEXT_BYTES >> 20)
    if size > MAX_PICTURE_BYTES:
        raise Refusal(No.PICTURE_TOO_BIG, megabytes=MAX_PICTURE_BYTES >> 20)
    if pixels > MAX_PIXELS:
        raise Refusal(No.TOO_MANY_PIXELS, megapixels=MAX_PIXELS // 10**6)


async def why_not_add(sql: Sql, maker: Maker) -> Refusal | None:
    """What keeps this person from adding tracks here, if anything."""
    if maker.moderator:
        return None
    if await settings.is_barred(sql, maker.server, maker.person.id):
        return Refusal(No.BARRED)
    role = (await settings.of_server(sql, maker.server)).track_role
    if role and role not in maker.roles:
        return Refusal(No.NEEDS_ROLE, role=role)
    return None


async def check_may_add(sql: Sql, maker: Maker) -> None:
    if refusal := await why_not_add(sql, maker):
        raise refusal
    if len(await collection.of_server(sql, maker.server)) >= MAX_TRACKS:
        raise Refusal(No.COLLECTION_FULL, n=MAX_TRACKS)
