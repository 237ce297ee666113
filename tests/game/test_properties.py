"""What holds in any race, checked on seeded random ones."""

from collections import deque
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from bot.game.play import flag, play, retire, rewind, start
from bot.game.race import Outcome, Status
from bot.game.record import read_record, referee_record, write_record
from bot.game.referee import Verdict, rulings, to_move
from bot.game.result import places, winners
from bot.game.rules import CHOICES, Rules
from tracks.track import build_track

TRACKS = [
    build_track(["..>..~.", "..>.L..", ".U###D.", ".~.1...", "...1.R."]),
    build_track(["SS.~.1.", "SSL..R.", "S.~#.U.", "FF..D.."]),
]
SEEDS = range(60)


@cache
def random_race(seed):
    """Every moment of a race, each with the events that led to it."""
    random = Random(seed)
    track = random.choice(TRACKS)
    rules = Rules(**{option: random.choice(values) for option, values in CHOICES.items()})
    rules = rules if track.line else replace(rules, laps=1)
    race = start(track, rules, random.sample(track.starts, random.randint(1, 5)))
    moments = [(race, [])]
    while not race.over and len(moments) < 50:
        seat = random.choice(to_move(race))
        allowed = [r for r in rulings(race, seat) if r.verdict is not Verdict.REFUSED]
        ruling = random.choices(allowed, [8 if r.safe else 1 for r in allowed])[0]
        if random.random() < 0.02:
            running = [seat for seat, car in enumerate(race.cars) if car.running]
            race, events = retire(race, random.choice(running))
        else:
            race, events = play(race, seat, ruling.pick)
        moments.append((race, events))
    return moments


def every_event(moments):
    return [event for _, events in moments for event in events]


def test_the_random_races_cover_the_game():
    events = [event for seed in SEEDS for event in every_event(random_race(seed))]
    assert {event.outcome for event in events} == set(Outcome) - {
        Outcome.CALLED_OFF,
        Outcome.FLAGGED,
    }
    assert any(event.pick and event.pick.roll for event in events)


def test_whoever_may_move_has_a_safe_pick_until_the_race_is_over():
    for seed in SEEDS:
        for race, _ in random_race(seed):
            assert bool(to_move(race)) == any(car.running for car in race.cars) != race.over
            assert all(any(r.safe for r in rulings(race, seat)) for seat in to_move(race))


@pytest.mark.parametrize("order", ["turns", "rotating"])
def test_picks_and_stuck_crashes_follow_the_sequence_of_their_round(order):
    races = [random_race(seed) for seed in SEEDS if random_race(seed)[0][0].rules.order == order]
    assert len(races) > 10
    for moments in races:
        seats = len(moments[0][0].cars)
        turns = [
            (event.round, (event.seat - (1 - event.round if order == "rotating" else 0)) % seats)
            for event in every_event(moments)
            if event.pick or event.outcome is Outcome.STUCK
        ]
        assert turns == sorted(set(turns))


def test_running_cars_are_on_the_road_and_only_ghosts_share_a_point():
    for seed in SEEDS:
        for race, _ in random_race(seed):
            points = [car.position for car in race.cars if car.running]
            assert all(point in race.track.road for point in points)
            assert race.rules.contact == "ghost" or len(set(points)) == len(points)


def test_a_win_once_announced_stands():
    for seed in SEEDS:
        last, _ = random_race(seed)[-1]
        for race, _ in random_race(seed):
            assert winners(race) in ([], winners(last))
        assert all(places(last)[seat] == 1 for seat in winners(last))


def test_rewind_undoes_events():
    for seed in SEEDS:
        moments = random_race(seed)
        for kept, (race, _) in enumerate(moments, start=1):
            assert rewind(moments[-1][0], every_event(moments[kept:])) == race


def test_a_record_referees_back_to_the_same_race_over_or_not():
    for seed in SEEDS:
        moments = random_race(seed)
        for kept in (1, 2, len(moments)):
            race, events = moments[kept - 1][0], every_event(moments[:kept])
            names = [f'"Zoë"\n🏎 {seat}' for seat in range(len(race.cars))]
            record = read_record(write_record(race, names, events))
            assert referee_record(record) == (race, events)
            assert record.names == names


def test_no_move_in_an_unfinished_round_changes_a_flagged_cars_place_or_spoils_its_record():
    taken_back = 0
    for seed in SEEDS:
        moments = random_race(seed)
        for kept in range(2, min(len(moments), 8)):
            (before, _), (race, _) = moments[kept - 2 : kept]
            if race.over:
                break
            events = every_event(moments[:kept])
            flagged, exits = flag(race, events)
            same_field = [car.status for car in before.cars] == [car.status for car in race.cars]
            if before.round == race.round and same_field:
                assert flagged.cars == flag(before, every_event(moments[: kept - 1]))[0].cars
                taken_back += 1
        if not race.over:
            record = read_record(write_record(flagged, "abcde"[: len(race.cars)], events + exits))
            assert referee_record(record) == (flagged, events + exits)
    assert taken_back > 50


@pytest.mark.parametrize("laps", [1, 2])
def test_no_sequence_of_moves_wins_without_going_round(laps):
    """Search every state, crashes included, counting forward passes behind the island."""
    track = build_track(["..>..", ".###.", "....."])
    rules = Rules(crash="respawn", penalty=0, stopping=True, laps=laps)
    queue = deque((start(track, rules, [point]), 0) for point in track.starts)
    seen, finishes = set(), set()
    while queue:
        race, passes = queue.popleft()
        car = race.cars[0]
        state = car.position, car.velocity, car.progress, passes
        if car.status is Status.FINISHED:
            finishes.add(passes)
        elif state not in seen and passes <= laps:
            seen.add(state)
            for ruling in rulings(race, 0):
                then, _ = play(race, 0, ruling.pick)
                (x, y), (new_x, new_y) = car.position, then.cars[0].position
                queue.append((then, passes + (y == new_y == 2 and new_x < 2 <= x)))
    assert min(finishes) == laps
