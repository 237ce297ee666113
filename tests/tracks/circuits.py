"""Roads with known shapes, and the solver's word on where a lap really goes."""

from functools import cache

import numpy as np

from bot.drivers.solver import best_line, solve
from bot.game.race import Car, Race
from bot.game.rules import Rules
from tracks.editing.curves import widen
from tracks.editing.layout import lay_out
from tracks.track import build_track

_T = np.linspace(0, 2 * np.pi, 200, endpoint=False)
CENTRES = {
    "oval": np.column_stack([20 + 16 * np.cos(_T), 12 + 8 * np.sin(_T)]),
    "eight": np.column_stack([26 + 22 * np.cos(_T), 13 + 9 * np.sin(2 * _T)]),
    "three lobes": np.column_stack([39 + 35 * np.cos(_T), 14 + 10 * np.sin(3 * _T)]),
}
EIGHT_ISLANDS = [(13, 13), (39, 13)]


@cache
def laid_out(shape):
    return lay_out(widen(CENTRES[shape], 4.5), CENTRES[shape].tolist(), name=shape)


def drawn(diagram):
    return build_track(diagram.split(), name="Drawn", author="Ada")


def squares(track, kinds):
    return {(x, y) for y, row in enumerate(track.rows) for x, c in enumerate(row) if c in kinds}


def windings(track, islands):
    """How often the best lap goes clockwise round each of some points."""
    solution = solve(track, Rules())
    car = Car(solution.start)
    line = best_line(Race(track, Rules(), (car,)), car, solution)
    assert line
    lap = np.array([complex(*p) for p in (car.position, *(ruling.landing for ruling in line))])
    rays = [lap - complex(*island) for island in islands]
    return [round(np.angle(np.roll(ray, -1) / ray).sum() / (2 * np.pi)) for ray in rays]
