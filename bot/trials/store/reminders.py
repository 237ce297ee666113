"""Who has asked to be reminded of a server's daily."""

from bot.core.database import Sql
from bot.core.refusal import Gone
from bot.trials.model.daily import Reminder
from bot.trials.model.reasons import No


async def add(sql: Sql, server: int, user: int, channel: int) -> Reminder:
    [row] = await sql.run(
        """INSERT INTO reminders (server, user, channel) VALUES (?1, ?2, ?3)
           ON CONFLICT (server, user) DO UPDATE SET channel = ?3, ignored = 0 RETURNING *""",
        *(server, user, channel),
    )
    return Reminder(*row)


async def load(sql: Sql, reminder_id: int) -> Reminder:
    for row in await sql.run("SELECT * FROM reminders WHERE id = ?", reminder_id):
        return Reminder(*row)
    raise Gone(No.TRIAL_GONE)


async def is_on(sql: Sql, server: int, user: int) -> bool:
    find = "SELECT 1 FROM reminders WHERE server = ? AND user = ?"
    return bool(await sql.run(find, server, user))


async def set_ignored(sql: Sql, server: int, user: int, ignored: int) -> None:
    update = "UPDATE reminders SET ignored = ? WHERE server = ? AND user = ?"
    await sql.write(update, ignored, server, user)


async def remove(sql: Sql, server: int, user: int) -> list[int]:
    """The id that it had, if there was one."""
    delete = "DELETE FROM reminders WHERE server = ? AND user = ? RETURNING id"
    return [reminder_id for (reminder_id,) in await sql.run(delete, server, user)]
