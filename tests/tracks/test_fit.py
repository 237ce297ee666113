import numpy as np
import pytest

from bot.drivers.proving import GOOD_PARS, best_race
from bot.game.rules import MAX_CARS
from tests.tracks.circuits import drawn, laid_out
from tracks.checks.survey import Survey, middle_way
from tracks.editing.fit import fit
from tracks.editing.spacing import WIDTH
from tracks.polyline import crossings, eased, evenly
from tracks.track import TrackError

T = np.linspace(0, 2 * np.pi, 600, endpoint=False)


def line(x, y):
    return 300 * np.column_stack([x, y])


def comb(teeth):
    """A loop whose top is a row of long, thin hairpins."""
    top = [
        (10 * x + side, y) for x in range(teeth) for side, y in ((0, 0), (5, 0), (5, 40), (10, 40))
    ]
    return evenly([*top[:-2], (10 * teeth - 5, 50), (0, 50)], 0.5, closed=True)


def turning(proof):
    """How far the best line turns in all, and on balance, in whole turns to the right."""
    steps = np.diff([complex(*point) for point in proof.line])
    turns = np.angle(steps[1:] / steps[:-1]) / (2 * np.pi)
    return np.abs(turns).sum(), turns.sum()


@pytest.mark.parametrize(
    ("centre", "closed", "islands", "balance"),
    [
        (line(np.cos(T), 0.4 * np.sin(T)), True, 1, 1),
        (line(np.cos(T), -np.sin(T) * (0.002 + 0.5 * np.cos(T) ** 4)), True, 1, -1),
        (line(np.cos(T), 0.3 * np.sin(2 * T)), True, 2, 0),
        (line(*((0.75 + np.cos(T)) * [np.cos(T), np.sin(T)])), True, 2, 2),
        (line(T, np.sin(2 * T)), False, 0, 0),
        (line(T + 2 * np.sin(T), 2 * np.cos(T)), False, 1, -0.8),
    ],
    ids=[
        "oval",
        "nearly touching",
        "figure of eight",
        "small loop",
        "sprint",
        "sprint with a loop",
    ],
)
def test_a_line_becomes_a_good_race_that_is_driven_as_drawn(centre, closed, islands, balance):
    proof = best_race(fit(centre, closed=closed, name="Doodle"))
    track, survey = proof.track, Survey(proof.track.road)
    assert proof.par in GOOD_PARS and proof.narrow == ()
    assert (track.name, track.line is not None) == ("Doodle", closed)
    assert len(track.starts) >= MAX_CARS
    assert len(survey.girths()) - 1 == islands
    assert np.median(survey.widths(middle_way(track, survey))) == pytest.approx(WIDTH, abs=0.5)
    assert turning(proof)[1] == pytest.approx(balance, abs=0.35)


def test_a_line_too_winding_for_a_good_par_keeps_every_hairpin():
    proof = best_race(fit(comb(3), closed=True))
    assert GOOD_PARS[-1] < proof.par < 70
    assert turning(proof)[0] > 2.6  # five hairpins and two corners, each cut a little


def test_the_start_is_where_it_was_drawn():
    oval = line(np.cos(T), 0.4 * np.sin(T))
    for y, direction in ((-120, (1, 0)), (120, (-1, 0))):
        assert next(fit(oval, closed=True, start=(0, y))).line.direction == direction
    wave = line(T, np.sin(2 * T))
    sprint = next(fit(wave, closed=False, start=tuple(wave[-5])))
    assert min(sprint.starts) > max(sprint.finish)


def test_a_curl_of_the_pen_at_a_corner_is_no_crossing():
    corners = [(0, 0), (101, 0), (101, -1), (100, -1), (100, 60), (0, 60)]
    assert next(fit(corners, closed=True)).checkpoints == ()


@pytest.mark.parametrize(
    ("centre", "reason"),
    [([(1, 1)] * 3, "no road"), (line(np.cos(3 * T + 0.2), np.sin(4 * T)), "crosses itself 17")],
)
def test_a_line_that_cannot_be_raced_is_refused(centre, reason):
    with pytest.raises(TrackError, match=reason):
        next(fit(centre, closed=True))


def test_the_first_candidate_with_a_good_par_wins_or_else_the_nearest():
    tiny, short, blocked = drawn("S....F"), drawn("S" + "." * 40 + "F"), drawn("S.#.F")
    assert (
        best_race([tiny, blocked, laid_out("eight"), laid_out("three lobes")]).track.name == "eight"
    )
    assert best_race([blocked, tiny, short, tiny]).track == short


def test_long_slanting_straights_do_not_cross_themselves():
    triangle = eased(evenly([(0, 0), (700, 130), (310, 570)], closed=True), 2, closed=True)
    assert crossings(triangle, closed=True) == []
