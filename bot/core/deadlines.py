"""The rows that say what must happen later."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.database import Sql

FIRST_RETRY = 15
SOON = 30  # the longest wait, unless refused. Things wait on one another, and all is due in 120.
LONGEST_RETRY = 3600
FEW_TRIES = 3  # only refusals are counted past this
SHOW_GRACE = 60  # whoever presses shows the result, and the timer steps in if they have not by then


@dataclass(frozen=True)
class Job:
    """A kind of deadline. Stored rows hold its `kind`, which therefore never changes."""

    kind: str
    # The table whose row is the subject, if that has a `server` column.
    table: str | None = field(default=None, compare=False)
    # Whether a row that keeps failing goes on backing off when it is set again.
    keeps_backing_off: bool = field(default=False, compare=False)


class Deadline(NamedTuple):
    id: int
    job: Job
    subject: int
    due: int


async def put(sql: Sql, job: Job, subject: int, due: int) -> None:
    await sql.write(
        """REPLACE INTO deadlines (kind, subject, due, tries)
           SELECT ?1, ?2, max(?3, coalesce(max(due), 0)), coalesce(max(tries), 0) FROM deadlines
           WHERE kind = ?1 AND subject = ?2 AND ?4 AND tries > 0""",
        job.kind,
        subject,
        due,
        job.keeps_backing_off,
    )


async def clear(sql: Sql, job: Job, subject: int) -> None:
    await sql.write("DELETE FROM deadlines WHERE kind = ? AND subject = ?", job.kind, subject)


async def tries(sql: Sql, job: Job, subject: int) -> int:
    """How many times a row has been served and left."""
    rows = await sql.glance(
        "SELECT tries FROM deadlines WHERE kind = ? AND subject = ?", job.kind, subject
    )
    return int(rows[0][0]) if rows else 0


async def find(sql: Sql, job: Job, subject: int) -> Deadline | None:
    rows = await sql.run(
        "SELECT id, due FROM deadlines WHERE kind = ? AND subject = ?", job.kind, subject
    )
    return Deadline(rows[0]["id"], job, subject, rows[0]["due"]) if rows else None


async def settle(sql: Sql, deadline: Deadline | None) -> None:
    """Clear a row that was found before its work began, unless it has been set again since."""
    await sql.write("DELETE FROM deadlines WHERE id = ?", deadline and deadline.id)


async def passed(sql: Sql, now: int, limit: int) -> list[Deadline]:
    """Newest first, so that a backlog never holds up the races being played now."""
    rows = await sql.run(
        "SELECT id, kind, subject, due FROM deadlines WHERE due <= ? ORDER BY due DESC LIMIT ?",
        now,
        limit,
    )
    return [Deadline(number, Job(kind), subject, due) for number, kind, subject, due in rows]


async def next_after(sql: Sql, now: int) -> int | None:
    [(due,)] = await sql.run("SELECT min(due) FROM deadlines WHERE due > ?", now)
    return None if due is None else int(due)


async def back_off(sql: Sql, deadline: Deadline, now: int, longest: int) -> None:
    """Put off a row that is still there, for twice as long each time, up to the `longest`."""
    most_tries = 20 if longest > SOON else FEW_TRIES
    await sql.write(
        """UPDATE deadlines SET due = ?1 + min(?2 << tries, ?3), tries = min(tries + 1, ?4)
           WHERE id = ?5""",
        *(now, FIRST_RETRY, longest, most_tries, deadline.id),
    )


async def hurry(sql: Sql, job: Job, subject: int, due: int) -> None:
    """Bring a row forward, if there is one."""
    update = "UPDATE deadlines SET due = min(due, ?) WHERE kind = ? AND subject = ?"
    await sql.write(update, due, job.kind, subject)


async def forgive(sql: Sql, job: Job, subject: int, due: int) -> bool:
    """End a row's back-off, since what made it fail is over. False if it had none."""
    update = """UPDATE deadlines SET due = min(due, ?), tries = 0
                WHERE kind = ? AND subject = ? AND tries > 0 RETURNING 1"""
    return bool(await sql.run(update, due, job.kind, subject))


async def forgive_all(sql: Sql, job: Job, due: int, server: int | None, tries: int = 0) -> None:
    """Make a job's rows due that have failed at least `tries` times: all, or one server's."""
    update = f"""UPDATE deadlines SET due = min(due, ?1), tries = 0 WHERE kind = ?2 AND tries >= ?4
                 AND (?3 IS NULL OR (SELECT server FROM {job.table} WHERE id = subject) = ?3)"""
    await sql.write(update, due, job.kind, server, tries)


async def is_pending(sql: Sql, job: Job, subject: int) -> bool:
    find = "SELECT 1 FROM deadlines WHERE kind = ? AND subject = ?"
    return bool(await sql.run(find, job.kind, subject))
