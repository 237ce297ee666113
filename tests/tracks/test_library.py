import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bot.drivers.proving import GOOD_PARS
from bot.drivers.solver import solve
from bot.game.race import Car
from bot.game.rules import MAX_CARS, PRESETS, Rules
from tracks.checks.narrows import narrow
from tracks.checks.shortcuts import check
from tracks.library import FIRST, FOLDER, WORLD_TOUR, find, library
from tracks.library.build import designs, draw
from tracks.progress import at_start
from tracks.track import HILLS

every_track = pytest.mark.parametrize("slug", library())
PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


def test_every_file_is_listed_under_a_name_of_its_own():
    assert {file.stem for file in FOLDER.glob("*.txt")} == set(library())
    assert next(iter(library())) == FIRST
    for slug, track in library().items():
        assert find(slug.upper()) is find(f" {track.name.lower()} ") is track


@pytest.mark.parametrize("name", ["", "nowhere", "source", "../library/oval"])
def test_an_unknown_name_finds_nothing(name):
    assert find(name) is None


@pytest.mark.parametrize("slug", designs())
def test_a_file_is_what_its_source_draws(slug):
    drawn, shipped = draw(designs()[slug]), library()[slug]
    stale = "run: uv run python -m tracks.library.build"
    assert (drawn.name, drawn.rows) == (shipped.name, shipped.rows), stale
    # Another platform's rounding may flip a stray sample. Any real edit flips hundreds.
    assert (np.asarray(drawn.road.image()) != np.asarray(shipped.road.image())).sum() < 20, stale


@every_track
def test_a_full_grid_can_finish_from_anywhere_under_every_preset(slug):
    track = library()[slug]
    assert len(track.starts) >= MAX_CARS
    for rules in {preset.solo for preset in PRESETS.values()}:
        solution = solve(track, rules)
        for start in track.starts:
            assert solution.moves_to_go(Car(start, progress=at_start(track, start)))


@every_track
def test_a_track_has_no_shortcut_or_pinch_and_suits_a_phone(slug):
    track = library()[slug]
    check(track)
    assert narrow(track) == ()
    assert 1.25 * track.height <= track.width <= 64
    road = np.asarray(track.road.image())
    assert not road[[0, -1]].any() and not road[:, [0, -1]].any()


def test_the_manual_names_every_track():
    assert all(f"`{slug}`" in PAGE for slug in library())


def test_the_world_tour_is_eight_circuits_of_a_good_length():
    assert len(WORLD_TOUR) == 8 and (WORLD_TOUR[0], WORLD_TOUR[-1]) == ("suzuka", "interlagos")
    for slug in WORLD_TOUR:
        assert library()[slug].line and solve(library()[slug], Rules()).par in GOOD_PARS


def test_big_top_starts_a_full_grid_abreast():
    assert len(library()["big-top"].front_row) >= MAX_CARS


def test_camelbacks_hill_crosses_both_sides_of_the_loop():
    column = "".join(row[24] for row in library()["camelback"].rows)
    crossings = [set(stretch) for stretch in column.split("#") if stretch]
    assert len(crossings) == 2 and all(squares <= set(HILLS) for squares in crossings)


def test_wishbones_tight_way_saves_only_a_move_or_two():
    long_way = draw(designs()["wishbone"].model_copy(update={"lanes": ()}))
    assert solve(long_way, Rules()).par - solve(library()["wishbone"], Rules()).par in (1, 2)


def test_the_choices_load_without_numpy_and_the_library_without_opencv():
    code = (
        "import sys, tracks.generate; print('numpy' in sys.modules);"
        "import tracks.library; tracks.library.library(); print('cv2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"] * 2
