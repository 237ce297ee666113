import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.core.database import Database
from bot.races.service import heats

RELEASE = Path(__file__).parent.parent / "store" / "releases" / "1.1.0.db"


async def test_a_standing_ping_is_kept_and_an_erased_name_is_no_longer_words(tmp_path):
    file = shutil.copy(RELEASE, tmp_path / "races.db")
    with closing(sqlite3.connect(file)) as old, old:
        find = "SELECT heat, number, state ->> '$.turn.called' AS called FROM seats WHERE called"
        [(running, seat, revision)] = old.execute(find)
        erased = "user = NULL, name = 'Former driver', state = '{}'"
        old.execute(f"UPDATE seats SET {erased} WHERE (heat, number) = (1, 0)")
    database = Database(file)
    await database.open()
    try:
        heat = await heats.load(database, running)
        assert heat.seats[seat].pinged == revision and not heat.board.owes_ping(seat, revision)
        assert "Axle" in heat.names and (await heats.load(database, 1)).names[0] == ""
    finally:
        await database.close()
