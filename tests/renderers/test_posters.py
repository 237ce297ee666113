import numpy as np
import pytest

from renderers import palette
from renderers.kit.page import GAP, HEADER, WIDTH
from renderers.palette import Livery
from renderers.posters.gallery import PAGE_SIZE, Exhibit, draw_gallery
from renderers.posters.lesson import draw_lesson
from renderers.posters.podium import draw_podium
from renderers.posters.table import MOST_ROWS, Table, draw_table
from tests.renderers.pictures import NAMES, painted, rgb
from tracks.library import library

RACES = [*(f"R{n}" for n in range(1, 13)), "Total"]


def table(count, cells=("10",) * 12 + ("120",)):
    rows = [(str(n + 1), NAMES[n % 8], cells) for n in range(count)]
    return rgb(draw_table(Table("Grand Prix", "After race 12", RACES, rows)))


def test_each_of_twelve_scores_has_its_own_column():
    blank = table(1, [""] * 13)
    lefts = []
    for column in range(12):
        changed = table(1, [""] * column + ["3"]) != blank
        lefts.append(np.flatnonzero(changed.any(axis=(0, 2)))[0])
    assert min(np.diff(lefts)) > 30


def test_totals_stay_beside_the_name_and_scores_go_below_it():
    def level(column):
        def drawn(cells):
            return rgb(draw_table(Table("GP", "", RACES, [("1", "Ann", cells)], totals=3)))

        changed = drawn([""] * column + ["3"]) != drawn([])
        return np.flatnonzero(changed.any(axis=(1, 2)))[0] // 8

    assert level(0) == level(9) > level(10) == level(12)


@pytest.mark.parametrize("stages", [1, 6, 12, 30])
def test_every_row_is_on_one_page_that_suits_a_phone(stages):
    rows = [(str(n + 1), f"Driver {n}", ["(25)"] * stages + ["999"]) for n in range(64)]
    season = Table("Season", "", [*map(str, range(stages)), "Pts"], rows, reader=44)
    pages = range(season.pages)
    assert [row for page in pages for row in season.rows_on(page)] == [*range(64)]
    pictures = [draw_table(season, page) for page in pages]
    assert len(set(pictures)) == season.pages > 1
    assert all(len(rgb(picture)) < 1.25 * WIDTH for picture in pictures)
    assert draw_table(season, 99) == pictures[-1]
    picked_out = [painted(rgb(it)[:, GAP : GAP + 4], palette.GOLD).any() for it in pictures]
    assert picked_out == [page == 44 // season.page_size for page in pages]


def test_a_table_stops_growing():
    assert len(table(0)) < len(table(9)) < len(table(500)) == len(table(MOST_ROWS + 1))


def test_cells_that_are_too_wide_leave_the_names_alone():
    def names(cell):
        rows = [("1", NAMES[0], [cell] * 7)]
        return rgb(draw_table(Table("Grand Prix", "", RACES[:7], rows)))[:, :240]

    assert (names("W" * 40) == names("10")).all()


def test_a_livery_shows_in_a_table_and_on_the_podium():
    green, steps = Livery.numbered(12), [(1, "Ann", "9 points"), (2, "Bo", "6 points")]
    rows = [("1", "Ann", ["9"]), ("2", "Bo", ["6"])]
    for picture in (
        lambda liveries: draw_table(Table("GP", "", ["Pts"], rows, liveries)),
        lambda liveries: draw_podium("GP", steps, liveries),
    ):
        plain, liveried = (painted(rgb(picture(it)), green.colour) for it in ((), [None, green]))
        assert liveried.sum() > plain.sum() + 400


def test_a_gallery_gives_each_track_its_own_card():
    exhibits = [Exhibit(n, track, 20) for n, track in enumerate(library().values(), 1)]
    pixels = rgb(draw_gallery("Tracks", "Page 1 of 3", exhibits[:PAGE_SIZE]))
    assert len(pixels) < 1.15 * WIDTH
    cards = [card for row in np.split(pixels[HEADER:], 3) for card in np.split(row, 2, axis=1)]
    roads = [painted(card, palette.PAPER) for card in cards]
    assert all(road.sum() > 10_000 for road in roads)
    assert len({road.sum() for road in roads}) == PAGE_SIZE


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
