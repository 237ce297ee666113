"""A screen takes as many statements after a year as after a few days."""

from bot.core.database import Database, Transaction
from tests.support import trials
from tests.support.world import answer
from tests.support.year import fill


def screens(world, who, view):
    async def last_month():
        await world.press(who, "December 2025", answer(await world.slash(who, "leaderboard")))

    return {
        "/daily": lambda: world.slash(who, "daily"),
        "/profile": lambda: world.slash(who, "profile"),
        "/leaderboard": lambda: world.slash(who, "leaderboard"),
        "/race mine": lambda: world.slash(who, "race mine"),
        "last month": last_month,
        "Table": lambda: world.press(who, "Table", view),
        "Past days": lambda: world.press(who, "Past days", view),
        "Practise": lambda: world.press(who, "Practise", view),
    }


async def test_every_screen_takes_a_fixed_number_of_statements(world, short_dailies, monkeypatch):
    ann, statements = world.ann, []
    view = await trials.drive(world, ann, await trials.daily(world, ann))

    def counted(method):
        def counting(self, statement, *values):
            statements.append(statement)
            return method(self, statement, *values)

        return counting

    for owner, name in (Transaction, "run"), (Transaction, "write"), (Database, "glance"):
        monkeypatch.setattr(owner, name, counted(getattr(owner, name)))

    async def counts(days, drivers):
        fill(world.database, days, drivers)
        found = {}
        for name, show in screens(world, ann, view).items():
            statements.clear()
            await show()
            found[name] = len(statements)
        return found

    await counts(2, 14)  # after which the podium has been seen, and practice begun
    small = await counts(2, 14)
    assert min(small.values()) > 0 and await counts(120, 40) == small
