"""Reading and writing ballots. The votes themselves are kept with their race or series."""

from bot.ballots.model import REVIEW, Ballot, No
from bot.core import deadlines
from bot.core.database import Sql
from bot.core.refusal import Gone

_BALLOTS = f"SELECT {', '.join(Ballot._fields)} FROM ballots"


async def load(sql: Sql, ballot: int) -> Ballot:
    for row in await sql.run(f"{_BALLOTS} WHERE id = ?", ballot):
        return Ballot(*row)
    raise Gone(No.VOTE_OVER)


async def open_in(sql: Sql, poll: str, subject: int) -> list[Ballot]:
    rows = await sql.run(f"{_BALLOTS} WHERE poll = ? AND subject = ?", poll, subject)
    return [Ballot(*row) for row in rows]


async def on_server(sql: Sql, server: int) -> list[Ballot]:
    return [Ballot(*row) for row in await sql.run(f"{_BALLOTS} WHERE server = ?", server)]


async def save(sql: Sql, server: int, ballot: Ballot) -> Ballot:
    """One with id 0 is new, and comes back with its id."""
    replace = "REPLACE INTO ballots VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id"
    [(number,)] = await sql.run(replace, ballot.id or None, server, *ballot[1:])
    return ballot._replace(id=number)


async def close(sql: Sql, ballot: Ballot) -> None:
    await sql.write("DELETE FROM ballots WHERE id = ?", ballot.id)
    await deadlines.clear(sql, REVIEW, ballot.id)
