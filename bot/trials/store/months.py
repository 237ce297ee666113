"""Months, their tables, which are added up from runs, and their titles."""

import json
from datetime import date
from itertools import groupby

from bot.core.database import Row, Sql
from bot.core.refusal import Gone
from bot.trials.model.month import (
    POINTS,
    POINTS_FOR_FINISHING,
    Month,
    MonthLine,
    MonthTitle,
    month_after,
)
from bot.trials.model.reasons import No
from bot.trials.store.runs import HAS_RESULT, NAME


async def add(sql: Sql, server: int, first: date) -> int | None:
    """Its id, unless it was there already."""
    if await find(sql, server, first):
        return None
    insert = "INSERT INTO months (server, month) VALUES (?, ?) RETURNING id"
    [(month_id,)] = await sql.run(insert, server, first.isoformat())
    return int(month_id)


async def load(sql: Sql, month_id: int) -> Month:
    for row in await sql.run("SELECT * FROM months WHERE id = ?", month_id):
        return _month(row)
    raise Gone(No.TRIAL_GONE)


async def find(sql: Sql, server: int, first: date) -> Month | None:
    query = "SELECT * FROM months WHERE server = ? AND month = ?"
    rows = await sql.run(query, server, first.isoformat())
    return _month(rows[0]) if rows else None


async def in_server(sql: Sql, server: int) -> list[date]:
    rows = await sql.run("SELECT month FROM months WHERE server = ? ORDER BY month", server)
    return [date.fromisoformat(month) for (month,) in rows]


async def save(sql: Sql, month: Month) -> None:
    update = "UPDATE months SET (closed, amendments) = (?, ?) WHERE id = ?"
    await sql.write(update, month.closed, month.amendments, month.id)


async def table(sql: Sql, server: int, since: date, until: date) -> list[MonthLine]:
    """Points from the dailies from `since` up to the day before `until`."""
    rows = await sql.run(
        f"""SELECT rank() OVER (ORDER BY points DESC, over_par), runs.id, user, {NAME},
                points, days, over_par
            FROM (
                SELECT min(runs.id) AS first, count(*) AS days, sum(rounds - par) AS over_par,
                    sum(coalesce(?4 ->> medal, ?5)) AS points
                FROM trials CROSS JOIN runs ON trial = trials.id
                WHERE server = ?1 AND date >= ?2 AND date < ?3 AND {HAS_RESULT}
                    AND coalesce(user, former) NOT NULL
                GROUP BY user, former
            ) CROSS JOIN runs ON runs.id = first ORDER BY 1, first""",
        *(server, since.isoformat(), until.isoformat(), json.dumps(POINTS), POINTS_FOR_FINISHING),
    )
    return [MonthLine(*row) for row in rows]


async def set_champions(sql: Sql, month: Month, champions: list[MonthLine]) -> bool:
    """Whether they are other people than before."""
    key = month.server, month.first.isoformat()
    before = await _drivers_titled(sql, *key)
    await sql.write("DELETE FROM month_titles WHERE server = ? AND month = ?", *key)
    for champion in champions:
        await sql.write("INSERT INTO month_titles VALUES (?, ?, ?)", *key, champion.run)
    return await _drivers_titled(sql, *key) != before


async def champions_in(sql: Sql, server: int) -> list[MonthTitle]:
    """Every month that has been won, the latest first."""
    rows = await sql.run(
        f"""SELECT month, user, {NAME} FROM month_titles JOIN runs ON runs.id = run
            WHERE server = ? ORDER BY month DESC, run""",
        server,
    )
    return [
        MonthTitle(date.fromisoformat(month), [(user, name) for _, user, name in won])
        for month, won in groupby(rows, lambda row: row["month"])
    ]


async def won_by(sql: Sql, server: int, user: int) -> int:
    [(months,)] = await sql.run(
        """SELECT count(*) FROM month_titles CROSS JOIN runs ON runs.id = run
           WHERE server = ? AND user = ?""",
        *(server, user),
    )
    return int(months)


async def is_podium_due(sql: Sql, month: Month, user: int) -> bool:
    """Whether someone had driven a daily here by a month's end, and has not seen its podium."""
    return bool(
        await sql.run(
            """SELECT 1 FROM runs CROSS JOIN trials ON trials.id = trial
               WHERE user = ?2 AND server = ?1 AND date < ?4 AND worth = 'counted' AND NOT EXISTS (
                   SELECT 1 FROM podiums_seen WHERE server = ?1 AND user = ?2 AND month >= ?3)
               LIMIT 1""",
            *(month.server, user, month.first.isoformat(), month_after(month.first).isoformat()),
        )
    )


async def note_podium_seen(sql: Sql, month: Month, user: int) -> None:
    """Nothing is noted for someone who has erased their data meanwhile."""
    note = "REPLACE INTO podiums_seen SELECT ?, user, ? FROM runs WHERE user = ? LIMIT 1"
    await sql.write(note, month.server, month.first.isoformat(), user)


async def _drivers_titled(sql: Sql, server: int, month: str) -> set[tuple[int | None, int | None]]:
    find = """SELECT user, former FROM month_titles CROSS JOIN runs ON runs.id = run
              WHERE server = ? AND month = ?"""
    return {(user, former) for user, former in await sql.run(find, server, month)}


def _month(row: Row) -> Month:
    first = date.fromisoformat(row["month"])
    return Month(row["id"], row["server"], first, bool(row["closed"]), row["amendments"])
