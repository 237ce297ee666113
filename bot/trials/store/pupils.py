"""How far each person has got in the driving school, in any server."""

from bot.core.database import Sql
from bot.trials.model.lessons import Pupil


async def load(sql: Sql, user: int) -> Pupil:
    rows = await sql.run("SELECT passed, bound_for FROM pupils WHERE user = ?", user)
    return Pupil(*rows[0]) if rows else Pupil()


async def note_passed(sql: Sql, user: int, lesson: int) -> None:
    await sql.write(
        """INSERT INTO pupils (user, passed) VALUES (?1, ?2)
           ON CONFLICT DO UPDATE SET passed = max(passed, ?2)""",
        *(user, lesson),
    )


async def set_bound_for(sql: Sql, user: int, trial_id: int | None) -> None:
    await sql.write(
        """INSERT INTO pupils (user, bound_for) VALUES (?1, ?2)
           ON CONFLICT DO UPDATE SET bound_for = ?2""",
        *(user, trial_id),
    )
