"""Tables with every awkward name and far too many drivers."""

import io

import pytest
from PIL import Image

from bot.grand_prix.chat import table
from bot.grand_prix.chat.races.notices import notice_post
from bot.grand_prix.model.series import Entrant, Entry, Fixture, Phase, Series

NAMES = [
    "*_" * 16,
    "Ｗ" * 32,
    "محمد عبد الرحمن بن خالد",
    "山田太郎" * 8,
    "🏎️" * 16,
    "@everyone",
    "Zoë",
]


def crowded(entrants=500, phase=Phase.PICKING, run=11):
    series = Series(1, 1, 1, 0, 0, phase=phase, races=12, run=run, points=(25, 18, 15, 12, 10))
    for n in range(entrants):
        entry = Entry.RACING if n < 8 else Entry.SITTING_OUT
        series.entrants.append(Entrant(n, 10**18 + n, NAMES[n // 2 % len(NAMES)], None, entry))
    for race in range(12):
        seats = [(race * 7 + n) % entrants for n in range(8)]
        series.calendar.append(Fixture("", "|" * 60, race, seats, list(range(1, 9))))
    return series


async def test_a_crowded_table_leaves_room_for_what_follows_it(world):
    series = crowded()
    series.table_notice = 1
    post = await table.standings_post(series, reader=10**18 + 76)
    assert "more." in post.text
    assert post.text.splitlines()[-2].startswith("`56.` **0 pts**")  # the reader's own line
    assert "@everyone" not in post.text
    assert len(f"{post.text}\n-# {table.calendar(series)}") <= 2000
    post = await notice_post(world.bot.service, series)
    assert all(words in post.text for words in ("`1.`", "pick the track", "Sitting out"))
    assert len(post.text) <= 2000
    width, height = Image.open(io.BytesIO(post.upload.content)).size
    assert height < 1.5 * width


@pytest.mark.parametrize(("entrants", "ending"), [(84, "and 4 more share"), (8, "** share")])
async def test_a_podium_holds_any_number_of_champions(entrants, ending):
    series = crowded(entrants, Phase.FINISHED, run=12)
    series.points = (1,)
    assert ending in (await table.podium_post(series)).text
