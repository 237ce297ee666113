from bot.game.rules import PRESETS, Rules
from bot.races.chat.board.keeper import Boards
from bot.records.chat.lines import record_lines
from tests.support.paddock import (
    DASH,
    IN,
    add_dash,
    dash_in,
    driven,
    press_on,
    query,
    race,
    seated,
    store,
)
from tests.support.world import DAY, MINUTE, RIGHT, said
from tracks.text import read_track

GO, HOLD, BACK, DOWN = (1, 0), (0, 0), (-1, 0), (0, 1)


def announcements(world):
    return [post.content for post in world.posts() if post.content.startswith(("🏆", "-# ⏱️"))]


async def lines(world, track=DASH):
    return await record_lines(world.bot.service, world.guild.id, track)


async def test_a_first_time_gets_a_line_and_a_new_record_is_announced_once(world):
    await add_dash(world, world.ann)
    await race(world, {world.ann: IN[4]})
    await world.wait(MINUTE)
    assert announcements(world) == ["-# ⏱️ The time to beat on Dash (Standard): 4 moves, by Ann."]
    await race(world, {world.cat: IN[4]})  # equalled, not beaten
    await world.wait(MINUTE)
    await race(world, {world.bob: IN[3]})
    await world.restart()
    await world.wait(MINUTE)
    await world.restart()
    await world.wait(DAY)
    assert announcements(world)[1:] == [
        "-# ⏱️ Cat equalled the record on Dash (Standard): 4 moves (par +1), by Ann.",
        "🏆 **New record on Dash (Standard)!** Bob took 3 moves (par), beating 4 moves by Ann.",
    ]
    assert await lines(world) == ["⏱️ **3 moves (par)** by Bob · Standard"]
    assert await record_lines(world.bot.service, world.guild.id + 1, DASH) == []


async def test_a_record_waits_for_its_result_to_be_shown(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, track="Dash")
    await world.press(world.ann, RIGHT)
    await world.press(world.ann, RIGHT)
    world.bot.chat.part(Boards).soil(world.board().id)  # so that the result needs a send
    for method in ("POST", "GET"):  # the send fails, and then the search for it
        world.env.inject_error(method, "/channels/*/messages", status=503, times=1)
    await world.press(world.ann, RIGHT)
    await world.wait(15)
    assert announcements(world) == []
    await world.wait(5 * MINUTE)
    [line] = [post for post in world.posts() if "time to beat" in post.content]
    assert world.result().id < line.id


async def test_a_car_with_an_autopilot_move_or_a_computer_sets_no_record(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, track="Dash")
    await world.wait(DAY + MINUTE)
    await world.drive(world.ann)
    assert query(world, "SELECT autopilot, rounds NOT NULL FROM results") == [(1, 1)]
    await store(world, [([(None, "Axle", "club"), *seated(world.bob)], dash_in(3, 6))])
    await world.wait(MINUTE)
    assert await lines(world) == announcements(world) == []
    assert "Best times" not in await said(world, world.ann, "profile")


async def test_only_equivalent_rules_are_compared_and_penalties_count(world):
    def run(name, rules, *adjustments):
        return [(len(name), name)], driven(DASH, rules, adjustments)

    await store(world, [run("Crasher", Rules(crash="respawn"), BACK, GO, GO, GO)])
    assert await lines(world) == ["⏱️ **6 moves (par +3)** by Crasher · Standard"]
    await store(
        world,
        [
            run("Ghost", Rules(contact="ghost", order="open", penalty=0), GO, GO, HOLD, HOLD),
            run("Braker", Rules(crash="respawn", penalty=1), GO, GO, GO),
            run("Cas", PRESETS["Casual"], GO, GO, GO),
        ],
    )
    assert await lines(world) == [
        "⏱️ **3 moves (par)** by Cas · Casual",
        "⏱️ **4 moves (par +1)** by Ghost · Standard",
        "⏱️ **3 moves (par)** by Braker · a crash costs 1 turn",
    ]


async def test_beating_par_with_a_wall_is_kept_apart_whatever_the_penalty(world):
    # Flat out down a corridor, into its end wall, and two steps to the side.
    alley = read_track(f"#S{'.' * 78}#\n{'#' * 79}.#\n{'#' * 79}F#\n")
    rules = Rules(crash="respawn")
    par = await world.bot.service.solutions.par(alley, rules)
    result = driven(alley, rules, [*[GO] * 12, DOWN, HOLD])
    await store(world, [(seated(world.ann), result)], par)
    assert await lines(world, alley) == ["⏱️ **17 moves (par -2)** by Ann · a crash costs 2 turns"]


async def test_a_dead_heat_shares_the_record(world):
    await add_dash(world, world.ann)
    await world.start_race(world.ann, world.bob, track="Dash")
    await press_on(world, {world.ann: IN[3], world.bob: IN[3]})
    [line] = await lines(world)
    assert "Ann and Bob" in line or "Bob and Ann" in line


async def test_a_profile_has_the_fastest_lap_of_a_longer_race(world):
    ring = read_track("name: Ring\n\n#####\n#.>.#\n#.#1#\n#...#\n#####\n")
    slow = [GO, BACK, DOWN, HOLD, (0, -1), BACK, HOLD, GO, (0, -1), HOLD, DOWN, GO]
    quick = [HOLD, (-1, 1), HOLD, (-1, -1), HOLD, (1, -1), HOLD, (1, 1)]
    result = driven(ring, Rules(laps=2, stopping=True), slow + quick)
    await store(world, [(seated(world.ann), result)], par=16)
    profile = await said(world, world.ann, "profile")
    assert "**20 moves** (par +4), fastest lap 8 · stopping allowed, 2 laps · Ring" in profile
