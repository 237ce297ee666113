"""The driving school's three tracks. A server keeps the version that it first opened."""

from dataclasses import replace
from typing import NamedTuple

from bot.game.race import Event, Race
from bot.game.rules import Rules
from bot.trials.model.trial import LESSON, RULES, Run, Trial
from tracks.geometry import STILL, Point
from tracks.text import read_track
from tracks.track import FINISH, ROAD, Track

SPEED_TO_REACH = 3  # before stopping, since a stop from a crawl teaches nothing


class Pupil(NamedTuple):
    passed: int = 0  # lessons
    bound_for: int | None = None  # the trial that they were about to drive


class Lesson(NamedTuple):
    track: Track
    stop_in: frozenset[Point] = frozenset()  # the goal, where that is not the finish

    @property
    def rules(self) -> Rules:
        return replace(RULES, stopping=bool(self.stop_in))


_STRAIGHT = """
####################
#.................F#
#.................F#
#S................F#
#.................F#
#.................F#
####################
"""
_BEND = """
###############
#...........###
#S...........##
#.............#
#.............#
#########.....#
#########.....#
#########.....#
#########.....#
#########FFFFF#
###############
"""
_HAIRPIN = """
###################
#................##
#S................#
#.................#
#############.....#
#############.....#
######F...........#
######F...........#
######F..........##
###################
"""

LESSONS = {
    1: Lesson(
        read_track(_STRAIGHT, "Straight"),
        frozenset((x, y) for x in range(10, 14) for y in range(1, 6)),
    ),
    2: Lesson(read_track(_BEND, "Bend")),
    3: Lesson(read_track(_HAIRPIN, "Hairpin")),
}


def place_to_stop(trial: Trial) -> frozenset[Point]:
    """Empty unless the trial is a lesson in stopping."""
    return LESSONS[trial.number or 1].stop_in if trial.purpose == LESSON else frozenset()


def as_shown(run: Run) -> Race:
    """Every track needs a finish, but a lesson in stopping hides one that is not its goal."""
    if not place_to_stop(run.trial):
        return run.race
    track = run.race.track
    rows = tuple(row.replace(FINISH, ROAD) for row in track.rows)
    digest = f"{track.digest} without its finish"  # which pictures are cached by
    return replace(run.race, track=replace(track, rows=rows, finish=frozenset(), digest=digest))


def got_up_to_speed(run: Run) -> bool:
    """Since the last crash, as a wall is not a way to stop."""
    fast = False
    for event in run.events:
        fast = not event.crash and (fast or _speed(event) >= SPEED_TO_REACH)
    return fast


def has_stopped_well(run: Run) -> bool:
    parked = run.car.velocity == STILL and run.car.position in place_to_stop(run.trial)
    return parked and got_up_to_speed(run)


def is_passed(run: Run) -> bool:
    return has_stopped_well(run) if place_to_stop(run.trial) else run.finished


def _speed(event: Event) -> int:
    return max(map(abs, event.after.velocity))
