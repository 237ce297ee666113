"""Positions drawn as diagrams.

A cell is a track square (road if left out), then who stands there, then what landing there does
for car `a`:

    a b c d   running cars, in seat order        o   safe        x   crash
    w         a wreck, seated after them         *   finishes    -   refused
"""

from dataclasses import replace

from bot.game.play import play
from bot.game.race import Car, Pick, Race, Status
from bot.game.referee import Verdict, rulings, to_move
from bot.game.rules import Rules
from tracks.progress import at_start
from tracks.track import SQUARES, build_track

KEEP, LEFT, RIGHT, UP, DOWN = (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)


def _cells(diagram):
    return [line.split() for line in diagram.strip().splitlines()]


def _marked(diagram, marks):
    return {
        (x, y): mark
        for y, row in enumerate(_cells(diagram))
        for x, cell in enumerate(row)
        for mark in marks
        if mark in cell
    }


def track_of(diagram):
    rows = ["".join(c[0] if c[0] in SQUARES else "." for c in row) for row in _cells(diagram)]
    if not set("<>^v") & set(diagram):
        # A sprint needs a start and a finish, so wall in any that the diagram leaves out.
        rows += ["#", "#".join(square for square in "SF" if square not in diagram)]
    return build_track(rows)


def position(diagram, *velocities, **rules):
    """The race in a diagram, in round 1. Cars without a velocity are at rest."""
    track, cars = track_of(diagram), []
    for point, name in sorted(_marked(diagram, "abcdw").items(), key=lambda item: item[1]):
        velocity = velocities[len(cars)] if len(cars) < len(velocities) else (0, 0)
        status = Status.OUT if name == "w" else Status.RUNNING
        cars.append(Car(point, velocity, at_start(track, point), status))
    return Race(track, Rules(**rules), tuple(cars))


def changed(race, seat, **changes):
    return race.with_car(seat, replace(race.cars[seat], **changes))


def assert_destinations(diagram, *velocities, **rules):
    """Car `a` has exactly the landing points marked, with those verdicts."""
    found = rulings(position(diagram, *velocities, **rules), 0)
    marks = {Verdict.SAFE: "o", Verdict.CRASH: "x", Verdict.REFUSED: "-"}
    drawn = {r.landing: "*" if r.safe and not r.after.running else marks[r.verdict] for r in found}
    assert len(drawn) == len(found), "two picks share a landing point"
    assert drawn == (expected := _marked(diagram, "ox-*")), f"{drawn} is not {expected}"


def drive(race, *adjustments):
    """The race after these picks, each made by the first car that may move."""
    for adjust in adjustments:
        race, _ = play(race, to_move(race)[0], Pick(adjust))
    return race


def statuses(race):
    return " ".join(car.status for car in race.cars)
