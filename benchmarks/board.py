"""How long a board takes, against Pillow merely saving the same picture as an RGB PNG."""

import io
import random
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from PIL import Image

from bot.game.braking import braking
from bot.game.play import play, start
from bot.game.race import Event, Race
from bot.game.referee import Ruling, Verdict, rulings, to_move
from bot.game.result import to_go
from bot.game.rules import Rules
from bot.scenes import board_scene
from renderers.board import draw
from tracks.library import library
from tracks.track import Track

NAMES = ("Alice", "Bartholomew", "Дмитрий", "Zoë")
RULES = Rules(crash="respawn", laps=5, speed_cap=4)

Turn = tuple[Race, list[Event]]


def turns(track: Track, rounds: int) -> Iterator[Turn]:
    """Each turn of a four-car race between fairly careful drivers."""
    lot = random.Random(1)
    race, events = start(track, RULES if track.line else Rules(), track.starts[:4]), list[Event]()

    def cost(ruling: Ruling) -> float:
        if ruling.after is None:
            return float("inf")
        return 99 * braking(race, ruling.after).crashes + to_go(race, ruling.after) + lot.random()

    while not race.over and race.round <= rounds:
        yield race, [event for event in events if event.crash or event.round >= race.round - 6]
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
    spent = timed(lambda: sum(len(board(turn)) for turn in mixed))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(tracks)} tracks at once: {len(mixed) / spent * 1000:.0f} boards a second "
        f"on one core, in a process of {peak:.0f} MB"
    )


if __name__ == "__main__":
    main()
