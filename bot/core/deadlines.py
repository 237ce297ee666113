"""The rows that say what must happen later."""

from typing import NamedTuple

from bot.core.database import Sql

RACE = "race"  # a heat's next ping, reminder, timeout or expiry
BOARD = "board"  # a heat whose channel is not up to date
SWEEP = "sweep"  # a heat that may have left an old board in its channel
REPLAY = "replay"  # a finished heat whose GIF is still to be posted

FIRST_RETRY = 15
LONGEST_RETRY = 3600


class Deadline(NamedTuple):
    id: int
    kind: str
    subject: int
    due: int


async def put(sql: Sql, kind: str, subject: int, due: int) -> None:
    # A board that keeps failing keeps backing off, however often its race moves on.
    await sql.write(
        """REPLACE INTO deadlines (kind, subject, due, tries)
           SELECT ?1, ?2, max(?3, coalesce(max(due), 0)), coalesce(max(tries), 0) FROM deadlines
           WHERE kind = ?1 AND subject = ?2 AND kind = ?4 AND tries > 0""",
        kind,
        subject,
        due,
        BOARD,
    )


async def clear(sql: Sql, kind: str, subject: int) -> None:
    await sql.write("DELETE FROM deadlines WHERE kind = ? AND subject = ?", kind, subject)


async def tries(sql: Sql, kind: str, subject: int) -> int:
    """How many times a row has been served and left."""
    rows = await sql.run(
        "SELECT tries FROM deadlines WHERE kind = ? AND subject = ?", kind, subject
    )
    return int(rows[0][0]) if rows else 0


async def clear_board(sql: Sql, heat: int, shown: int) -> bool:
    """Clear a heat's board deadline, unless the heat has moved on from the revision shown."""
    cleared = await sql.run(
        """DELETE FROM deadlines WHERE kind = ?1 AND subject = ?2
           AND NOT EXISTS (SELECT 1 FROM heats WHERE id = ?2 AND revision > ?3) RETURNING 1""",
        BOARD,
        heat,
        shown,
    )
    return bool(cleared)


async def passed(sql: Sql, now: int, limit: int) -> list[Deadline]:
    """Newest first, so that a backlog never holds up the races being played now."""
    rows = await sql.run(
        "SELECT id, kind, subject, due FROM deadlines WHERE due <= ? ORDER BY due DESC LIMIT ?",
        now,
        limit,
    )
    return [Deadline(*row) for row in rows]


async def next_after(sql: Sql, now: int) -> int | None:
    [(due,)] = await sql.run("SELECT min(due) FROM deadlines WHERE due > ?", now)
    return None if due is None else int(due)


async def back_off(sql: Sql, deadline: Deadline, now: int) -> None:
    """Put off a row that is still there, for twice as long each time."""
    await sql.write(
        "UPDATE deadlines SET due = ? + min(? << min(tries, 20), ?), tries = tries + 1"
        " WHERE id = ?",
        now,
        FIRST_RETRY,
        LONGEST_RETRY,
        deadline.id,
    )


async def hurry(sql: Sql, kind: str, subject: int, due: int) -> None:
    """Bring a row forward, if there is one."""
    update = "UPDATE deadlines SET due = min(due, ?) WHERE kind = ? AND subject = ?"
    await sql.write(update, due, kind, subject)


async def forgive(sql: Sql, kind: str, subject: int, due: int) -> bool:
    """End a row's back-off, since what made it fail is over. False if it had none."""
    update = """UPDATE deadlines SET due = min(due, ?), tries = 0
                WHERE kind = ? AND subject = ? AND tries > 0 RETURNING 1"""
    return bool(await sql.run(update, due, kind, subject))


async def forgive_boards(sql: Sql, due: int, server: int | None) -> bool:
    """Make the boards and sweeps that are waiting due, with no back-off: all, or one server's."""
    return bool(
        await sql.run(
            """UPDATE deadlines SET due = min(due, ?1), tries = 0 WHERE kind IN (?2, ?3)
               AND (?4 IS NULL OR (SELECT server FROM heats WHERE id = subject) = ?4)
               RETURNING 1""",
            due,
            BOARD,
            SWEEP,
            server,
        )
    )
