"""What drivers are called. A stored name that is empty is that of someone who erased their data."""

from collections.abc import Iterable

from bot.core.database import Sql
from bot.core.refusal import Person
from renderers.kit.text import can_draw
from words import Text, brief

FORMER_DRIVER = brief("Former driver")


async def note(sql: Sql, server: int, person: Person) -> None:
    """Call this when someone first takes part in anything. Every press then keeps it current."""
    row = person.id, server, person.name, person.username
    await sql.write("REPLACE INTO names VALUES (?, ?, ?, ?)", *row)


async def refresh(sql: Sql, server: int, person: Person) -> None:
    own = "user = ?1 AND server = ?2 AND (name, username) != (?3, ?4)"
    row = person.id, server, person.name, person.username
    if await sql.glance(f"SELECT 1 FROM names WHERE {own}", *row):
        await sql.write(f"UPDATE names SET (name, username) = (?3, ?4) WHERE {own}", *row)


async def for_pictures(sql: Sql, drivers: Iterable[tuple[int | None, str]]) -> list[Text]:
    """From ids and names. A name in a script that we cannot draw gives way to the username."""
    drawn: list[Text] = []
    for user, name in drivers:
        find = "SELECT username FROM names WHERE user = ? AND username != '' LIMIT 1"
        usernames = [] if not user or can_draw(name) else await sql.glance(find, user)
        drawn.append(usernames[0]["username"] if usernames else name or FORMER_DRIVER)
    return drawn


async def of_person(sql: Sql, user: int) -> list[dict[str, object]]:
    rows = await sql.run("SELECT server, name, username FROM names WHERE user = ?", user)
    return [dict(row) for row in rows]


async def erase(sql: Sql, user: int) -> None:
    await sql.write("DELETE FROM names WHERE user = ?", user)
