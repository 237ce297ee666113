"""Pictures that between them have every caption of their own, each where its room is least."""

from dataclasses import replace
from functools import partial

from bot.game.medals import Medal
from bot.game.race import Car, Race, Status
from bot.game.rules import Rules
from bot.scenes import (
    Drive,
    analysis_scene,
    board_scene,
    car_scene,
    replay_scene,
    run_scene,
    track_scene,
)
from renderers.boards.board import draw
from renderers.boards.replay import draw_replay
from renderers.palette import BY_SEAT
from renderers.posters.gallery import Exhibit, draw_gallery
from renderers.posters.lesson import draw_lesson
from renderers.posters.podium import draw_podium
from renderers.posters.table import Table, draw_table
from renderers.scene import Fate, Landing, Stroke, Trail
from tests.renderers.pictures import NAMES, raced
from tracks.library import library
from tracks.track import build_track

WIDE = build_track(["S....~~..1..LL" + "." * 15 + "F"] * 8, name="A name " * 9)
TALL = build_track(["S" * 8, *(it * 8 for it in "....~~..1..UU" + "." * 15), "F" * 8], name="Tall")


def specimens():
    """Each takes a language."""
    for scene in *_boards(WIDE), *_boards(TALL), *_runs():
        yield partial(draw, scene)
    oval = library()["oval"]
    race, events = raced(oval, oval.starts[:2], [], laps=3)
    yield partial(draw, board_scene(race, NAMES, events, [0]))
    race, events = raced(WIDE, WIDE.starts[:2], [(1, 0)] * 2)
    cars = (replace(it, status=Status.FINISHED, overshoot=n) for n, it in enumerate(race.cars, 2))
    won = replace(race, cars=tuple(cars))
    yield partial(draw_replay, replay_scene(replace(won, over=True), NAMES, events))
    yield draw_lesson.__wrapped__
    yield partial(draw_gallery, "Tracks", "", [Exhibit(11, WIDE, 120), Exhibit(12, oval, 19)])
    steps = [(1, "Ann", "120"), (2, "Bo", "99"), *((3, name, "80") for name in NAMES * 8)]
    yield partial(draw_podium, "Grand Prix", steps, BY_SEAT)
    rows = [(str(n), NAMES[n % 8], ["(25)"] * 12 + ["1024", "300"]) for n in range(1, 65)]
    table = Table("Grand Prix", "", [*map(str, range(1, 15))], rows, BY_SEAT * 8, totals=2)
    yield from (partial(draw_table, table, page) for page in (0, 6))


def _boards(track):
    starts = track.starts
    cars = (
        *(Car(start) for start in starts[:4]),
        Car(starts[4], shaken=True, round=3),
        Car(starts[5], status=Status.OUT),
        Car(starts[6], status=Status.RETIRED),
    )
    race = Race(track, Rules(order="open"), cars)
    for due in 1, 3, 4:
        yield board_scene(race, NAMES, [], range(due))
    yield _with_every_mark(board_scene(race, NAMES, [], [0]))
    yield _with_every_mark(car_scene(race, NAMES, [], 1, [Car((4, 4), (2, 2))]))
    yield car_scene(replace(race, cars=(Car((3, 3), (1, 1)),)), NAMES, [], 0)
    yield _with_every_mark(car_scene(race, NAMES, [], 1), brakes_too_late=True)
    for status, winners in (Status.FINISHED, 1), (Status.FINISHED, 2), (Status.SURVIVED, 1):
        ended = (*(replace(it, status=status, round=123) for it in cars[:winners]), *cars[winners:])
        yield board_scene(replace(race, cars=ended, over=True), NAMES[1:], [], [])
    tied = tuple(Car(starts[0], status=Status.FINISHED, round=23, overshoot=n) for n in (9, 5))
    yield board_scene(replace(race, cars=tied, over=True), NAMES, [], [])
    alone, events = raced(track, starts[:1], [(1, 1)])
    yield analysis_scene(alone, NAMES, events, 0, starts[:2], {starts[0]: "+2"})
    yield track_scene(track, start_labels={starts[0]: "A"}, narrow=starts[1:2])


def _with_every_mark(scene, **braking):
    [focus] = scene.focus
    landings = tuple(Landing((2 + n % 3, 2 + n // 3), (1, 0), it) for n, it in enumerate(Fate))
    focus = replace(focus, landings=landings, braking=((6, 6), (7, 7)), **braking)
    ghost = Trail(((0, 0), (1, 1)), Stroke.GHOST)
    return replace(scene, focus=(focus,), trails=(*scene.trails, ghost))


def _runs():
    drive = Drive("Ann", *raced(WIDE, WIDE.starts[:1], []), place=1234)
    yield run_scene(drive)
    over = replace(drive, race=replace(drive.race, over=True))
    yield from (run_scene(over, medal=medal) for medal in Medal)
