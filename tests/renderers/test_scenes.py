from dataclasses import replace

import pytest

from bot.game.play import play, retire
from bot.game.race import Car, Pick, Race, Status
from bot.game.referee import judge, to_move
from bot.game.rules import Rules
from bot.scenes import analysis_scene, board_scene, car_scene, replay_scene, track_scene
from renderers.scene import Crash, Fate, Stroke
from tests.renderers.pictures import NAMES, STRAIGHT, raced
from tracks.track import build_track

RIGHT, KEEP, UP = (1, 0), (0, 0), (0, -1)


def focus_of(track, *cars):
    return board_scene(Race(track, Rules(), cars), NAMES, [], [0]).focus[0]


def test_each_landing_has_its_arrow_and_its_fate():
    focus = focus_of(STRAIGHT, Car((27, 0), (1, 0)), Car((28, 1)))
    assert [it.fate for it in focus.landings] == [
        *(Fate.CRASH, Fate.CRASH, Fate.CRASH),
        *(Fate.REFUSED, Fate.SAFE, Fate.FINISH),
        *(Fate.SAFE, Fate.REFUSED, Fate.FINISH),
    ]
    assert all(it.at == (28 + it.sign[0], it.sign[1]) for it in focus.landings)


def test_rolls_are_lettered():
    focus = focus_of(build_track(["SLL.1...F"] * 3), Car((1, 1), (2, 0)))
    rolls = [(it.sign, it.at) for it in focus.landings[9:]]
    assert rolls == [("A", (5, 0)), ("B", (5, 1)), ("C", (5, 2))]
    assert focus.checkpoint == 0


def test_braking_too_late_ends_at_the_wall():
    focus = focus_of(STRAIGHT, Car((5, 4), (0, -4)))
    assert (focus.braking, focus.brakes_too_late) == (((5, 1), (5, -0.5)), True)


def test_trails_are_recent_but_a_crash_stays():
    race, events = raced(STRAIGHT, [(0, 0)], [UP, RIGHT, *[KEEP] * 12], crash="respawn")
    scene = board_scene(race, NAMES, events, [0])
    assert scene.crashes == (Crash(0, (0, 0), (0, -0.5)),)
    assert scene.trails[0].points == tuple((x, 0) for x in range(7, 14))


def test_the_final_picture_has_every_move_and_shared_places():
    race, events = raced(STRAIGHT, [(0, 0), (0, 1)], [RIGHT] * 16)
    scene = board_scene(race, NAMES, events, [0])
    assert not scene.focus
    assert [(it.place, str(it.detail)) for it in scene.standings] == [(1, "8 moves")] * 2
    assert [x for x, _ in scene.trails[1].points] == [0, 1, 3, 6, 10, 15, 21, 28, 28.5]
    assert scene.tokens[1].at == (28.5, 1)
    own = analysis_scene(race, NAMES, events, 1, [(0, 0), (1, 0)], {(3, 1): "+2"})
    assert [it.stroke for it in own.trails] == [Stroke.BEST, Stroke.DRIVEN]
    assert own.trails[1] == scene.trails[1]


def test_the_running_order_gives_outages():
    race = Race(STRAIGHT, Rules(), (Car((3, 0)), Car((9, 1)), Car((9, 2))))
    standings = board_scene(race, NAMES, [], []).standings
    assert [(it.seat, str(it.detail)) for it in standings] == [
        (1, "20 to go"),
        (2, "level"),
        (0, "+6"),
    ]


def test_rivals_block_a_private_view_only_when_its_car_is_to_move():
    race, _ = raced(STRAIGHT, [(0, 0), (0, 1)], [])
    assert car_scene(race, NAMES, [], 0).focus[0].landings[7].fate is Fate.REFUSED
    assert car_scene(race, NAMES, [], 1).focus[0].landings[1].fate is Fate.SAFE


def test_a_plan_is_judged_from_its_tip():
    race, _ = raced(STRAIGHT, [(0, 0), (0, 3)], [])
    plan = [race.cars[1]]
    for _ in range(3):
        plan.append(judge(race.alone(plan[-1]), 0, Pick(RIGHT)).after)
    scene = car_scene(race, NAMES, [], 1, plan[1:])
    assert scene.trails[-1].points == ((0, 3), (1, 3), (3, 3), (6, 3))
    (focus,) = scene.focus
    assert (focus.seat, focus.landings[4].at, focus.braking) == (1, (9, 3), ((8, 3), (9, 3)))


@pytest.mark.parametrize("order", ["turns", "rotating", "open"])
def test_a_pick_that_leaves_no_way_to_miss_the_wall_is_marked(order):
    race = Race(STRAIGHT, Rules(order=order), (Car((5, 3), (0, -2)), Car((9, 4))))
    for scene in board_scene(race, NAMES, [], to_move(race)), car_scene(race, NAMES, [], 0):
        fates = [it.fate for it in scene.focus[0].landings]
        assert fates == [Fate.DOOMED] * 3 + [Fate.SAFE] * 6


def test_a_finishers_moves_include_its_penalty():
    race, events = raced(STRAIGHT, [(0, 0)], [UP, *[RIGHT] * 8], crash="respawn")
    assert (race.cars[0].moves, race.cars[0].round) == (9, 11)
    scene = board_scene(race, NAMES, events, [], caption="Race 2 of 5")
    assert (scene.standings[0].detail.in_("en"), str(scene.note)) == (
        "11 moves",
        "Race 2 of 5 · Result",
    )


def test_a_loser_is_told_how_far_it_had_to_go_and_a_caller_can_word_a_status():
    race, events = raced(STRAIGHT, STRAIGHT.starts[:3], [])
    race, _ = retire(race, 2)
    while not race.over:
        race, _ = play(race, seat := to_move(race)[0], Pick(KEEP if seat else RIGHT))
    for scene in (
        board_scene(race, NAMES, events, [], statuses={2: "removed"}),
        replay_scene(race, NAMES, events, statuses={2: "removed"}),
    ):
        assert [str(it.detail) for it in scene.standings] == ["8 moves", "29 to go", "removed"]


def test_every_line_on_a_sprint_stops_at_the_finish():
    track = build_track(["S..1.F......"] * 3)
    best = [(0, 1), (1, 1), (3, 1), (6, 1)]
    race, events = raced(track, [(0, 1)], [RIGHT] * 2)
    last = judge(race, 0, Pick(RIGHT)).after
    for line in (
        track_scene(track, line=best).trails[0].points,
        analysis_scene(race, NAMES, events, 0, best, {}).trails[0].points,
        car_scene(race, NAMES, events, 0, [last]).trails[-1].points,
        focus_of(track, replace(race.cars[0], velocity=(4, 0))).braking,
    ):
        assert line[-1] == (4.5, 1)


def test_a_line_runs_on_over_a_finish_that_it_has_not_earned():
    track = build_track(["S.F..1"] * 3)
    line = [(0, 1), (1, 1), (3, 1), (4, 1), (5, 1), (4, 1), (2, 1)]
    assert track_scene(track, line=line).trails[0].points == (*line[:-1], (2.5, 1))


@pytest.mark.parametrize(
    ("finishes", "shown"),
    [
        ([(20, 9), (20, 5), (21, 16)], [3, 2.24, None]),
        ([(20, 5), (20, 5)], [None, None]),
    ],
)
def test_the_distance_past_the_line_is_shown_where_it_decides(finishes, shown):
    cars = tuple(Car((29, 0), status=Status.FINISHED, round=n, overshoot=it) for n, it in finishes)
    scene = board_scene(Race(STRAIGHT, Rules(), cars, over=True), NAMES, [], [])
    assert [it.beyond for it in scene.standings] == shown


def test_only_a_race_that_is_won_has_winners():
    def winners(race):
        return [it.seat for it in board_scene(race, NAMES, [], []).standings if it.won]

    starts = STRAIGHT.starts[:3]
    assert winners(raced(STRAIGHT, starts, [RIGHT] * 6)[0]) == []
    assert winners(raced(STRAIGHT, starts[:2], [RIGHT] * 16)[0]) == [0, 1]
    assert winners(raced(STRAIGHT, starts[:2], [KEEP, RIGHT] * 8)[0]) == [1]
    assert winners(raced(STRAIGHT, starts[:1], [RIGHT] * 8)[0]) == []
