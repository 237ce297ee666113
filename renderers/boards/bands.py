"""The bands across a finished board: who won a race, and the medal that a run earned.

A place has a cup and a medal has stars, so that neither is taken for the other.
"""

from collections.abc import Sequence

from renderers.kit import shapes
from renderers.kit.canvas import Canvas
from renderers.kit.page import badge
from renderers.kit.shapes import Polygon
from renderers.kit.text import measure, write
from renderers.palette import GOLD, INK, SLATE, Livery
from renderers.scene import Award, CarRow
from words import caption, worded

BAND = 84  # its height
_MOST_NAMED = 3  # more who share a win are known by their cars


def draw_winners(band: Canvas, winners: Sequence[CarRow], liveries: Sequence[Livery]) -> None:
    band.fill(GOLD)
    middle, alone = band.height / 2, len(winners) == 1
    band.stamp((44, middle), (Polygon(band.height - 20, shapes.CUP), INK))
    words = caption("Winner") if alone else caption("Shared win")
    left = 108 + write(band, words, (88, middle), 30, INK, room=190, height=band.height - 8)
    room, size = (band.width - left) // len(winners), 44 if alone else 32
    for car in winners:
        badge(band, (left + 22, middle), 40, liveries[car.seat])
        if len(winners) > _MOST_NAMED:
            left += 56
        else:
            at = left + 54, middle
            left += 72 + write(band, car.name, at, size, INK, bold=True, room=room - 72)


def draw_award(band: Canvas, award: Award) -> None:
    band.fill(SLATE)
    middle, stars = band.height / 2, award.stars * 58 + 18
    room = band.width - stars - 48
    width = min(measure(worded(award.words, band.language), 44, True), room)
    left = (band.width - stars - width) / 2
    for n in range(award.stars):
        band.stamp((left + 28 + n * 58, middle + 2), (Polygon(56, shapes.STAR), award.colour))
    write(band, award.words, (left + stars, middle), 44, award.colour, bold=True, room=room)
