"""Tracks that are not yet saved, each with its latest versions."""

import asyncio
import json

from pydantic import TypeAdapter

from bot.catalogue.model import Recipe
from bot.core.database import Row, Sql
from bot.drivers.proving import Proof
from bot.workshop.model import Draft, Paste, Version
from tracks.geometry import Point
from tracks.text import read_track, write_track

_RECIPE: TypeAdapter[Recipe | None] = TypeAdapter(Recipe | None)
_Points = tuple[Point, ...]
_FINDINGS: TypeAdapter[tuple[int, _Points, _Points, bool] | tuple[int, _Points, _Points]] = (
    TypeAdapter(tuple[int, _Points, _Points, bool] | tuple[int, _Points, _Points])
)
_VERSIONS = "FROM draft_versions WHERE draft = drafts.id"

Packed = tuple[object, ...]


async def pack(version: Version) -> Packed:
    """A version for `push`. A big track takes too long for inside a transaction."""
    shown = await _pack_proof(version.proof)
    other = await _pack_proof(version.other) if version.other else (None, None)
    return *shown, json.dumps(version.recipe), version.edited, version.typed, *other


async def _pack_proof(proof: Proof) -> tuple[str, str]:
    track, *findings = proof
    return json.dumps(findings), await asyncio.to_thread(write_track, track)


def _unpack(row: Row) -> Version:
    def proof(findings: str, text: str) -> Proof:
        return Proof(read_track(text), *_FINDINGS.validate_json(findings))

    return Version(
        proof(row["proof"], row["text"]),
        _RECIPE.validate_json(row["recipe"]),
        bool(row["edited"]),
        row["typed"],
        proof(row["other_proof"], row["other_text"]) if row["other_text"] else None,
    )


async def add(sql: Sql, server: int, user: int) -> int:
    """A draft with no version yet."""
    insert = "INSERT INTO drafts (server, user, revision) VALUES (?, ?, 0) RETURNING id"
    [(draft_id,)] = await sql.run(insert, server, user)
    return int(draft_id)


async def keep_newest(sql: Sql, user: int, keep: int) -> None:
    """Drafts with no track are counted apart, so that a failed paste never costs a track."""
    await sql.write(
        f"""WITH own AS (SELECT id, (SELECT max(id) {_VERSIONS}) AS top FROM drafts WHERE user = ?),
            ranked AS (
                SELECT id, row_number() OVER (PARTITION BY top IS NULL ORDER BY top DESC, id DESC)
                AS place FROM own
            )
            DELETE FROM drafts WHERE id IN (SELECT id FROM ranked WHERE place > ?)""",
        user,
        keep,
    )


async def next_revision(sql: Sql, draft_id: int) -> int | None:
    """Outdate the buttons shown so far. None if the draft is gone."""
    update = "UPDATE drafts SET revision = revision + 1 WHERE id = ? RETURNING revision"
    return next((int(revision) for (revision,) in await sql.run(update, draft_id)), None)


async def push(sql: Sql, draft_id: int, version: Packed, keep: int) -> int:
    """Add a version, drop all but the first and the newest few, and say how many there are."""
    await sql.write(
        "INSERT INTO draft_versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", draft_id, *version
    )
    await sql.write(
        """DELETE FROM draft_versions WHERE id IN
           (SELECT id FROM draft_versions WHERE draft = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)
           AND id > (SELECT min(id) FROM draft_versions WHERE draft = ?1)""",
        draft_id,
        keep,
    )
    [(versions,)] = await sql.run("SELECT count(*) FROM draft_versions WHERE draft = ?", draft_id)
    return int(versions)


async def pop(sql: Sql, draft_id: int) -> None:
    """Delete the newest version, unless it is the only one."""
    await sql.write(
        """DELETE FROM draft_versions WHERE id = (
               SELECT max(id) FROM draft_versions WHERE draft = ? GROUP BY draft HAVING count(*) > 1
           )""",
        draft_id,
    )


async def load(sql: Sql, server: int, draft_id: int) -> Draft | None:
    for row in await sql.run(
        f"""SELECT *, (SELECT count(*) {_VERSIONS}) > 1 AS can_undo
            FROM drafts JOIN draft_versions AS top ON top.id = (SELECT max(id) {_VERSIONS})
            WHERE drafts.id = ? AND server = ?""",
        draft_id,
        server,
    ):
        version = await asyncio.to_thread(_unpack, row)
        return Draft(draft_id, server, row["user"], row["revision"], version, bool(row["can_undo"]))
    return None


async def set_pasted(sql: Sql, draft_id: int, text: str) -> None:
    await sql.write("UPDATE drafts SET pasted = ? WHERE id = ?", text, draft_id)


async def paste_of(sql: Sql, server: int, user: int, draft_id: int) -> Paste | None:
    find = f"""SELECT pasted, EXISTS (SELECT 1 {_VERSIONS}) FROM drafts
               WHERE id = ? AND server = ? AND user = ?"""
    rows = await sql.run(find, draft_id, server, user)
    return next((Paste(draft_id, text, bool(has_track)) for text, has_track in rows), None)


async def has_unused_paste(sql: Sql, draft_id: int) -> bool:
    """Whether the form's last text is in no version, because it failed or was undone."""
    find = f"""SELECT 1 FROM drafts WHERE id = ? AND pasted != ''
               AND NOT EXISTS (SELECT 1 {_VERSIONS} AND typed = pasted)"""
    return bool(await sql.run(find, draft_id))


async def delete(sql: Sql, draft_id: int) -> bool:
    return bool(await sql.run("DELETE FROM drafts WHERE id = ? RETURNING 1", draft_id))


async def made_by(sql: Sql, user: int) -> list[dict[str, object]]:
    """Each draft with its present `text`, and every version that is kept, oldest first."""
    made: list[dict[str, object]] = []
    find = "SELECT id, server, pasted FROM drafts WHERE user = ? ORDER BY id"
    for draft_id, server, pasted in await sql.run(find, user):
        rows = await sql.run(
            """SELECT text, typed, other_text AS other_reading FROM draft_versions
               WHERE draft = ? ORDER BY id""",
            draft_id,
        )
        made.append(
            {
                "state": "draft",
                "server": server,
                "text": rows[-1]["text"] if rows else None,
                "pasted": pasted,
                "versions": [dict(row) for row in rows],
            }
        )
    return made


async def erase_user(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM drafts WHERE user = ?", user)
