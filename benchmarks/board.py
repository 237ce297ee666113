"""What pictures cost: a board's CPU time, and the memory of a process that only draws."""

import io
import pickle
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median

from PIL import Image

from bot.game.braking import braking
from bot.game.play import play, start
from bot.game.race import Event, Race
from bot.game.referee import Ruling, Verdict, rulings, to_move
from bot.game.result import to_go
from bot.game.rules import Rules
from bot.scenes import RECENT_ROUNDS, board_scene, car_scene, replay_scene
from renderers.boards.board import draw
from renderers.boards.replay import draw_replay
from tracks.library import library
from tracks.track import Track

NAMES = ("Alice", "Bartholomew", "Дмитрий", "Zoë")
CJK_NAMES = ("健太", "さくら", "민수", "张伟")
RULES = Rules(crash="respawn", laps=5, speed_cap=4)

# Runs the jobs that it is sent, then prints its peak resident size in kilobytes.
DRAWER = """
import pickle, sys
while sys.stdin.buffer.peek():
    job, scene = pickle.load(sys.stdin.buffer)
    job(scene)
print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""

Turn = tuple[Race, list[Event]]


def turns(track: Track, rounds: int, memory: int = RECENT_ROUNDS) -> Iterator[Turn]:
    """Each turn of a four-car race between fairly careful drivers, with `memory` rounds."""
    lot = random.Random(1)
    race, events = start(track, RULES if track.line else Rules(), track.starts[:4]), list[Event]()

    def cost(ruling: Ruling) -> float:
        if ruling.after is None:
            return float("inf")
        return 99 * braking(race, ruling.after).crashes + to_go(race, ruling.after) + lot.random()

    while not race.over and race.round <= rounds:
        yield race, [e for e in events if e.crash or e.round >= race.round - memory]
        allowed = [r for r in rulings(race, race.due[0]) if r.verdict is not Verdict.REFUSED]
        race, fresh = play(race, race.due[0], min(allowed, key=cost).pick)
        events += fresh


def board(turn: Turn) -> bytes:
    race, events = turn
    return draw(board_scene(race, NAMES, events, to_move(race)))


def timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def against_pillow(turn: Turn) -> tuple[float, float, int]:
    """Milliseconds for a board never drawn before, milliseconds for Pillow's save, and bytes."""
    ours, png = timed(partial(board, turn)), board(turn)
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return ours, timed(partial(picture.save, io.BytesIO(), "PNG")), len(png)


def peak_megabytes(jobs: Iterable[tuple[Callable[..., bytes], object]]) -> float:
    command = [sys.executable, "-c", DRAWER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as drawer:
        assert drawer.stdin
        for job in jobs:
            pickle.dump(job, drawer.stdin)
        return int(drawer.communicate()[0]) / 1024


def main() -> None:
    tracks = list(library().values())
    races = [list(turns(track, 20)) for track in tracks]
    first = [timed(partial(board, race[0])) for race in races]
    print(f"a track's first board: {median(first):.0f} ms")

    long_race = list(turns(library()["mammoth"], 104))
    for middle in (10, 100):
        near = [turn for turn in long_race if abs(turn[0].round - middle) <= 4]
        ours, pillow, sizes = zip(*map(against_pillow, near), strict=True)
        print(
            f"round {middle}: {median(ours):.1f} ms against Pillow's {median(pillow):.1f} ms, "
            f"ratio {median(ours) / median(pillow):.2f}, at most {max(sizes) / 1000:.0f} KB"
        )

    mixed = [turn for race in races for turn in race[1:]]
    random.Random(1).shuffle(mixed)
    for state in "new", "known":
        spent = timed(lambda: sum(len(board(turn)) for turn in mixed)) / len(mixed)
        print(f"{len(tracks)} {state} tracks at once: {spent:.1f} ms a board")

    scenes = (
        scene
        for race, events in mixed
        for scene in (
            board_scene(race, NAMES, events, to_move(race)),
            car_scene(race, NAMES, events, race.due[0]),
        )
    )
    peak = peak_megabytes((draw, scene) for scene in scenes)
    print(f"a process that draws them, and My car: {peak:.0f} MB")
    race, events = races[0][0]
    latin, one, four = (
        peak_megabytes([(draw, board_scene(race, names, events, to_move(race)))])
        for names in (NAMES, (CJK_NAMES[0], *NAMES[1:]), CJK_NAMES)
    )
    print(f"a first CJK name adds {one - latin:.1f} MB, and four add {four - latin:.1f} MB")
    *_, (race, events) = turns(library()["mammoth"], 104, memory=104)
    peak = peak_megabytes([(draw_replay, replay_scene(race, NAMES, events))])
    print(f"a process that draws a replay of {race.round} rounds: {peak:.0f} MB")


if __name__ == "__main__":
    main()
