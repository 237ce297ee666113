"""Tracks that are proven but not yet saved."""

import asyncio
import json

from pydantic import TypeAdapter

from bot.catalogue.model import Recipe
from bot.core.database import Sql
from bot.drivers.proving import Proof
from bot.workshop.model import Draft
from tracks.formats.text import read_track, write_track
from tracks.geometry import Point

_RECIPE: TypeAdapter[Recipe | None] = TypeAdapter(Recipe | None)
_FINDINGS = TypeAdapter(tuple[int, tuple[Point, ...], tuple[Point, ...]])


async def pack(proof: Proof, recipe: Recipe | None) -> tuple[str, str, str]:
    """The content for `add` or `change`. A big track takes too long for inside a transaction."""
    track, *findings = proof
    return json.dumps(recipe), json.dumps(findings), await asyncio.to_thread(write_track, track)


async def add(sql: Sql, server: int, user: int, content: tuple[str, str, str], keep: int) -> int:
    """Store a draft, and drop all but this person's newest few."""
    [(draft_id,)] = await sql.run(
        "INSERT INTO drafts VALUES (NULL, ?, ?, 0, ?, ?, ?) RETURNING id", server, user, *content
    )
    await sql.write(
        """DELETE FROM drafts WHERE id IN
           (SELECT id FROM drafts WHERE user = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        user,
        keep,
    )
    return int(draft_id)


async def change(sql: Sql, draft_id: int, content: tuple[str, str, str]) -> bool:
    """Store the next revision, if the draft is still there."""
    update = """UPDATE drafts SET (revision, recipe, proof, text) = (revision + 1, ?, ?, ?)
                WHERE id = ? RETURNING 1"""
    return bool(await sql.run(update, *content, draft_id))


async def load(sql: Sql, server: int, draft_id: int) -> Draft | None:
    for row in await sql.run("SELECT * FROM drafts WHERE id = ? AND server = ?", draft_id, server):
        track = await asyncio.to_thread(read_track, row["text"])
        proof = Proof(track, *_FINDINGS.validate_json(row["proof"]))
        recipe = _RECIPE.validate_json(row["recipe"])
        return Draft(draft_id, server, row["user"], row["revision"], proof, recipe)
    return None


async def delete(sql: Sql, draft_id: int) -> bool:
    return bool(await sql.run("DELETE FROM drafts WHERE id = ? RETURNING 1", draft_id))


async def made_by(sql: Sql, user: int) -> list[dict[str, object]]:
    find = "SELECT 'draft' AS state, server, text FROM drafts WHERE user = ? ORDER BY id"
    return [dict(row) for row in await sql.run(find, user)]


async def erase_user(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM drafts WHERE user = ?", user)
