"""What users stored with a release opens, whole, in every later one."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot.app import FEATURES
from bot.catalogue.store import collection
from bot.core.people import languages
from bot.core.refusal import Person
from bot.core.service import Service
from bot.core.times import DAY, HOUR
from bot.game.play import rewind
from bot.game.race import Hand, Status
from bot.game.record import read_record, referee_record, write_record
from bot.grand_prix import store as series
from bot.grand_prix.model.races import Phase
from bot.races import store as heats
from bot.races.service import moves
from bot.records.store import ratings, results, times
from bot.servers import store as settings
from bot.trials.service import months
from bot.trials.service import runs as trial_runs
from bot.trials.store import runs, table
from bot.workshop import store as drafts

RELEASES = Path(__file__).with_name("releases")
RENAMED = {"gaps": "outages", "nudges": "notices", "series_races": "fixtures"}
NEW_YEAR = 1_767_225_600
MADE_AT = {
    "1.0.0": NEW_YEAR + 600,
    "1.1.0": NEW_YEAR + 600,
    "1.2.0": NEW_YEAR + 31 * DAY + 2 * HOUR,
}

TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'"


@pytest.fixture(params=MADE_AT)
def release(request):
    return RELEASES / f"{request.param}.db"


@pytest.fixture
async def service(tmp_path, release):
    opened = Service(Path(shutil.copy(release, tmp_path)), FEATURES, lambda: MADE_AT[release.stem])
    await opened.db.open()
    yield opened
    await opened.close()


async def test_no_row_is_lost_or_orphaned(service, release):
    with closing(sqlite3.connect(f"{release.as_uri()}?immutable=1", uri=True)) as old:
        for (name,) in old.execute(TABLES):
            count = f"SELECT count(*) FROM {name}"
            if name == "deadlines":  # an upgrade adds some, and puts a record in its result
                owed = "SELECT kind, subject FROM deadlines WHERE kind != 'record'"
                assert {*old.execute(owed)} <= {*map(tuple, await service.db.run(owed))}
                continue
            renamed = f"SELECT count(*) FROM {RENAMED.get(name, name)}"
            assert tuple((await service.db.run(renamed))[0]) == old.execute(count).fetchone(), name
    assert await service.db.run("PRAGMA foreign_key_check") == []


async def test_every_race_is_whole(service):
    stored = [await heats.load(service.db, number) for number in range(1, 9)]
    assert [heat.phase for heat in stored] == ["finished"] * 6 + ["running", "lobby"]
    for heat in stored[:-1]:
        events = await heats.events(service.db, heat)
        again, _ = referee_record(read_record(write_record(heat.race, heat.names, events)))
        assert again == heat.race
        assert {car.position for car in rewind(heat.race, events).cars} <= set(heat.track.starts)
    dash = stored[3]
    cars = {
        name: (car.status, car.moves) for name, car in zip(dash.names, dash.race.cars, strict=True)
    }
    assert cars["Ann"] == (Status.FINISHED, 3)
    assert (stored[-1].names, len(stored[-1].track.checkpoints)) == (["Cat"], 5)


async def test_a_race_under_way_goes_on_with_its_plan_and_its_computer(service):
    heat = await heats.load(service.db, 7)
    ann, bob = (heat.seats[heat.names.index(name)] for name in ("Ann", "Bob"))
    assert len(ann.plan) == 2 and ann.votes["pause"].days == 3
    assert bob.turn.deadline and heat.board.message and heat.rules.speed_cap == 2
    sight = moves.Sight(heat.race.round, heat.race.played)
    heat = await moves.move(service, heat.id, Person(bob.user, "Bob"), sight, 4)
    hands = {event.hand for event in await heats.events(service.db, heat) if event.round == 2}
    assert hands == {Hand.PLAN, Hand.COMPUTER}


async def test_a_servers_racing_life_is_whole(service, release):
    db, first = service.db, await heats.load(service.db, 1)
    server, ann = first.server, first.seats[first.names.index("Ann")].user
    assert (await settings.of_server(db, server)).controls == "buttons"
    chosen = await settings.of_server(db, server)
    assert (chosen.preset, chosen.zone) == (
        None,
        "Europe/Berlin" if release.stem == "1.2.0" else "UTC",
    )
    by_message = (await heats.load(service.db, 8)).seats[0].user
    assert (await settings.of_player(db, by_message)).notify == "dm"
    assert len(await db.run("SELECT * FROM bars")) == 1

    won, picking = await series.load(db, 1), await series.load(db, 2)
    assert [champion.name for champion in won.champions] == ["Ann"]
    assert (picking.state.phase, len(picking.results)) == (Phase.PICKING, 1)
    assert await results.struck_among(db, [4, 5]) == {5}
    ranked = await ratings.rankings(db, server, service.now() - DAY, 0, 10)
    rated = 5 if release.stem == "1.0.0" else 1  # 1.0.0 rated races of one move too
    assert [(row.name, row.races) for row in ranked] == [("Ann", rated), ("Bob", rated)]
    assert (await results.career(db, server, ann)).wins == 4

    saved = {entry.name: entry for entry in await collection.of_server(db, server)}
    dash = await collection.load(db, saved["Dash"])
    assert (dash.author, dash.width, saved["Dash"].par) == ("Ann", 9, 3)
    [record] = await times.on_track(db, server, dash.digest)
    assert (record.rounds, list(record.holders)) == (3, ["Ann"])
    assert (await drafts.load(db, server, 1)).proof.track.name == "Ring"


@pytest.mark.parametrize("release", [RELEASES / "1.1.0.db"])
async def test_trials_are_whole_and_a_run_goes_on(service):
    assert (await series.load(service.db, 3)).state.closes > service.now()
    assert (await runs.load(service.db, 2)).finished
    run = await runs.load(service.db, 4)
    await trial_runs.move(service, run.id, Person(run.user, run.name), run.race.played, 5)
    placed = [(line.name, line.rounds) for line in await table.placings(service.db, run.trial.id)]
    assert placed == [("Bob", 3), ("", 4)]


@pytest.mark.parametrize("release", [RELEASES / "1.2.0.db"])
async def test_a_month_a_language_and_a_series_in_heats_are_whole(service):
    server = (await heats.load(service.db, 1)).server
    assert await languages.of_server(service.db, server) == "de"
    [january] = await months.champions_in(service.db, server)
    assert (january.month, [name for _, name in january.champions]) == (date(2026, 1, 1), ["Ann"])
    lineups = (await series.load(service.db, 4)).fixture.heats
    raced = [await heats.load(service.db, lineup.heat) for lineup in lineups]
    assert [heat.channel for heat in raced] == [lineup.thread for lineup in lineups]
    assert [heat.phase for heat in raced] == ["finished", "running"]
    assert sorted(len(heat.seats) for heat in raced) == [4, 5]
