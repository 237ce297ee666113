from dataclasses import replace

from bot.core.database import Transaction
from bot.game.rules import PRESETS, Rules
from tests.support import workshop_kit as kit
from tests.support.paddock import (
    DASH,
    IN,
    add_dash,
    confirm,
    dash_in,
    driven,
    press_on,
    query,
    records,
    seated,
    store,
)
from tests.support.world import DAY, MINUTE, said
from tracks.text import read_track, write_track

GO, HOLD, BACK, DOWN = (1, 0), (0, 0), (-1, 0), (0, 1)


def news(world):
    return [line for line in world.result().content.splitlines() if "⏱️" in line]


async def test_a_car_with_an_autopilot_move_or_a_computer_sets_no_record(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, track="Dash")
    await world.wait(DAY + MINUTE)
    await world.drive(world.ann)
    assert query(world, "SELECT autopilot, rounds NOT NULL FROM results") == [(1, 1)]
    await store(world, [([(None, "Axle", "club"), *seated(world.bob)], dash_in(3, 6))])
    await world.wait(MINUTE)
    assert await records(world) == news(world) == []
    assert "Best times" not in await said(world, world.ann, "profile")


async def test_only_equivalent_rules_are_compared_and_penalties_count(world):
    def run(name, rules, *adjustments):
        return [(len(name), name)], driven(DASH, rules, adjustments)

    await store(world, [run("Crasher", Rules(crash="respawn"), BACK, GO, GO, GO)])
    assert await records(world) == ["⏱️ **6 moves (par +3)** · Standard · Crasher"]
    await store(
        world,
        [
            run("Ghost", Rules(contact="ghost", order="open", penalty=0), GO, GO, HOLD, HOLD),
            run("Braker", Rules(crash="respawn", penalty=1), GO, GO, GO),
            run("Cas", PRESETS["Casual"], GO, GO, GO),
        ],
    )
    assert await records(world) == [
        "⏱️ **4 moves (par +1)** · Standard · Ghost",
        "⏱️ **3 moves (par)** · Casual · Cas",
        "⏱️ **3 moves (par)** · After a crash you miss 1 move · Braker",
    ]


async def test_beating_par_with_a_wall_is_kept_apart_whatever_the_penalty(world):
    # Flat out down a corridor, into its end wall, and two steps to the side.
    alley = read_track(f"#S{'.' * 78}#\n{'#' * 79}.#\n{'#' * 79}F#\n")
    rules = Rules(crash="respawn")
    par = await world.bot.service.solutions.par(alley, rules)
    result = driven(alley, rules, [*[GO] * 12, DOWN, HOLD])
    await store(world, [(seated(world.ann), result)], par)
    assert await records(world, alley) == [
        "⏱️ **17 moves (par -2)** · After a crash you miss 2 moves · Ann"
    ]


async def test_a_dead_heat_shares_the_record(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    await press_on(world, {world.ann: IN[3], world.bob: IN[3]})
    [line] = await records(world)
    assert "Ann and Bob" in line or "Bob and Ann" in line


async def test_a_profile_has_the_fastest_lap_of_a_longer_race(world):
    ring = read_track("name: Ring\n\n#####\n#.>.#\n#.#1#\n#...#\n#####\n")
    slow = [GO, BACK, DOWN, HOLD, (0, -1), BACK, HOLD, GO, (0, -1), HOLD, DOWN, GO]
    quick = [HOLD, (-1, 1), HOLD, (-1, -1), HOLD, (1, -1), HOLD, (1, 1)]
    result = driven(ring, Rules(laps=2, stopping=True), slow + quick)
    await store(world, [(seated(world.ann), result)], par=16)
    profile = await said(world, world.ann, "profile")
    assert "**20 moves (par +4)** · Fastest lap 8 · You may stop, 2 laps · Ring" in profile


async def test_a_track_raced_as_a_draft_goes_by_the_name_that_it_was_saved_under(world):
    mod = world.member("Mod", manage_messages=True)
    preview = await kit.add(world, world.ann, write_track(replace(DASH, name="Made Up")))
    await world.press(world.ann, "Race it", preview)
    await world.press(world.ann, "Start")
    await press_on(world, {world.ann: IN[3]})
    assert "Made Up" in await said(world, world.ann, "profile")
    await kit.submit(world.ann, await world.press(world.ann, "Name", preview), name="Real, Too")
    await world.press(world.ann, "Save", preview)
    assert (await said(world, world.ann, "profile")).endswith(" · Real, Too")
    assert not await mod.autocomplete(world.channel, "settings strike", "record", "made")
    assert await mod.autocomplete(world.channel, "settings strike", "race", "real")
    [choice] = await mod.autocomplete(world.channel, "settings strike", "record", "real")
    await confirm(world, mod, "settings strike", "Strike it out", record=choice["name"])
    assert "**Real, Too**" in world.posts()[-1].content


async def test_a_profile_takes_as_many_queries_for_twelve_tracks_as_for_one(world, monkeypatch):
    async def queries():
        with monkeypatch.context() as patch:
            made, run = [], Transaction.run
            patch.setattr(Transaction, "run", lambda *given: made.append(given) or run(*given))
            await world.slash(world.ann, "profile")
        return len(made)

    await store(world, [(seated(world.ann, world.bob), dash_in(3, 4))])
    few = await queries()
    lanes = [read_track("name: Lanes\n\n" + "#S.....F#\n" * n) for n in range(4, 15)]
    results = [driven(track, Rules(), [GO] * 3, [GO] * 3) for track in lanes]
    await store(world, [(seated(world.ann, world.bob), result) for result in results])
    assert await queries() == few > 0
