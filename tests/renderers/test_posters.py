import numpy as np

from renderers import palette
from renderers.lesson import draw_lesson
from renderers.podium import draw_podium
from renderers.table import MOST_ROWS, Table, draw_table
from tests.renderers.pictures import NAMES, painted, rgb

RACES = [*(f"R{n}" for n in range(1, 13)), "Total"]


def table(count, cells=("10",) * 12 + ("120",)):
    rows = [(str(n + 1), NAMES[n % 8], cells) for n in range(count)]
    return rgb(draw_table(Table("Grand Prix", "After race 12", RACES, rows)))


def test_every_one_of_thirteen_columns_shows():
    blank = table(1, [""] * 13)
    lefts = []
    for column in range(13):
        changed = table(1, [""] * column + ["3"]) != blank
        lefts.append(np.flatnonzero(changed.any(axis=(0, 2)))[0])
    assert min(np.diff(lefts)) > 30


def test_a_table_stops_growing():
    assert len(table(0)) < len(table(MOST_ROWS)) < len(table(500)) == len(table(MOST_ROWS + 1))


def test_cells_that_are_too_wide_leave_the_names_alone():
    assert (table(3, ["W" * 40] * 13)[:, :240] == table(3)[:, :240]).all()


def test_a_shared_win_has_no_silver_step():
    def steps(*places):
        pixels = rgb(draw_podium("GP", [(p, NAMES[n], "9 points") for n, p in enumerate(places)]))
        medals = palette.GOLD, palette.SILVER, palette.BRONZE
        return [painted(pixels, medal).sum() > 20_000 for medal in medals]

    assert steps(1, 2, 3) == [True, True, True]
    assert steps(1, 1, 3) == [True, False, True]
    assert steps(*[1] * 8) == [True, False, False]


def test_the_lesson_shows_a_car_and_a_crash():
    pixels = rgb(draw_lesson())
    assert painted(pixels, palette.CAR_COLOURS[1]).sum() > 2000
    assert painted(pixels, palette.DANGER).sum() > 2000
