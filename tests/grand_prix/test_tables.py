"""Tables and overviews with every awkward name and far too many drivers."""

import io

import pytest
from PIL import Image

from bot.grand_prix.chat import ending, table
from bot.grand_prix.chat.browsing import CALENDAR_LENGTH
from bot.grand_prix.chat.races.overview import overview_post
from bot.grand_prix.model.fixtures import Entrant, Entry, Fixture, Lineup, Progress
from bot.grand_prix.model.heats import grouped
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.series import Series, Status
from words import ENGLISH, worded
from words.catalogues import languages

NAMES = [
    "*_" * 16,
    "Ｗ" * 32,
    "محمد عبد الرحمن بن خالد",
    "山田太郎" * 8,
    "🏎️" * 16,
    "@everyone",
    "Zoë",
]


def crowded(entrants=500, done=11, points=(25, 18, 15, 12, 10)):
    series = Series(1, 1, 1, Races(phase=Phase.PICKING, points=points), 0, 0, 12, done)
    for n in range(entrants):
        entry = Entry.RACING if n < 8 else Entry.SITTING_OUT
        series.entrants.append(Entrant(n, 10**18 + n, NAMES[n // 2 % len(NAMES)], None, entry))
    for race in range(12):
        seats = [(race * 7 + n) % entrants for n in range(8)]
        heat = Lineup(seats, Progress.SCORED, race, places=list(range(1, 9)))
        series.calendar.append(Fixture("", "|" * 60, heats=[heat]))
    return series


async def test_a_crowded_table_leaves_room_for_what_follows_it(world):
    series = crowded()
    post, _, _ = await table.page_post(world.bot.service.db, series, 10**18 + 76, 0)
    text = worded(post.text, ENGLISH)
    assert "more." in text and "@everyone" not in text
    assert text.splitlines()[-3].startswith("`#56` **0 points**")  # the reader's own line
    assert len(text) + CALENDAR_LENGTH < 1900  # which leaves some for a longer language
    width, height = Image.open(io.BytesIO((await post.in_(ENGLISH)).content)).size
    assert height < 1.5 * width


@pytest.mark.parametrize(("entrants", "end"), [(84, "and 5 more share"), (8, "** share")])
async def test_a_podium_holds_any_number_of_champions(world, entrants, end):
    series = crowded(entrants, done=12, points=(1,))
    series.status = Status.FINISHED
    assert end in worded((await ending.last_post(world.bot.service.db, series)).text, ENGLISH)


@pytest.mark.parametrize("language", sorted(languages()))
@pytest.mark.parametrize("name", NAMES)
def test_an_overview_of_64_fits_one_message_and_names_everyone(name, language):
    series = Series(1, 1, 1, Races(phase=Phase.RACING), 0, 0, 12)
    series.entrants = [Entrant(n, 10**18 + n, name) for n in range(64)]
    heats = [
        Lineup(seats, Progress.SCORED, thread=10**19 - 1 - n, places=[1] * len(seats))
        for n, seats in enumerate(grouped(range(64)))
    ]
    series.calendar = [Fixture("", "|" * 60, heats=heats)]
    text = worded(overview_post(series, 0, 2 * 10**9).text, language)
    assert len(text) <= 2000 and text.count("🥇") == 64 and text.count("<#") == 11
