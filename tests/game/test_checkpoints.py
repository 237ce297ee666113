import pytest

from bot.game.checkpoints import missed_checkpoint
from bot.game.play import play
from bot.game.race import Car, Pick, Race
from bot.game.rules import Rules
from tracks.progress import Progress
from tracks.track import build_track

CIRCUIT = build_track(["...>.7..", ".######.", "..5..2.."])
SPRINT = build_track(["S..FF..1"])


@pytest.mark.parametrize(
    ("track", "x", "speed", "progress", "expected"),
    [
        (CIRCUIT, 2, 1, Progress(), 1),
        (CIRCUIT, 2, 2, Progress(checkpoints=1), 2),  # the board numbers the 5 as 2
        (CIRCUIT, 2, 3, Progress(checkpoints=2), 3),  # taken, but only after the line
        (CIRCUIT, 2, 1, Progress(checkpoints=3), None),  # a lap
        (CIRCUIT, 2, 1, Progress(behind=True), None),  # from the grid
        (CIRCUIT, 3, -1, Progress(), None),
        (CIRCUIT, 3, 1, Progress(), None),
        (CIRCUIT, 2, 6, Progress(), None),  # a crash
        (SPRINT, 2, 3, Progress(), 1),
        (SPRINT, 3, 1, Progress(), None),  # it was told on the way in
        (SPRINT, 5, -1, Progress(checkpoints=1), None),
        (SPRINT, 0, 1, Progress(), None),
    ],
)
def test_which_checkpoint_a_move_missed(track, x, speed, progress, expected):
    race = Race(track, Rules(laps=2 if track.line else 1), (Car((x, 0), (speed, 0), progress),))
    _, [event, *_] = play(race, 0, Pick((0, 0)))
    assert missed_checkpoint(track, event.before, event.after) == expected
