"""Months' tables, which are added up from runs, and their titles."""

from datetime import date
from itertools import groupby

from bot.core.database import Sql
from bot.trials.model.month import MonthTitle
from bot.trials.store.runs import NAME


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
