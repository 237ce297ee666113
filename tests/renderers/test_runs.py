import io

import numpy as np
import pytest
from PIL import Image

from bot.game.medals import Medal
from bot.scenes import Drive, run_scene, runs_replay_scene
from renderers import palette
from renderers.boards.board import draw
from renderers.boards.landmarks import fitted
from renderers.boards.layout import arrange
from renderers.boards.replay import draw_replay
from renderers.kit.page import WIDTH
from renderers.palette import CAR_COLOURS, GHOST_COLOURS
from renderers.scene import Target
from tests.renderers.pictures import STRAIGHT, cut, painted, raced, rgb
from tracks.library import library

RIGHT, KEEP, UP = (1, 0), (0, 0), (0, -1)


def drive(picks, name="Ann", row=0, **details):
    return Drive(name, *raced(STRAIGHT, [(0, row)], picks, crash="respawn"), **details)


def test_a_ghost_to_chase_has_had_as_many_moves_and_shows_no_more():
    ghosts = [drive([RIGHT] * 8), drive([UP, *[RIGHT] * 8])]

    def places(own):
        scene = run_scene(drive(own), ghosts=ghosts, chase=True)
        assert [it.points[-1] for it in scene.trails[-2:]] == [it.at for it in scene.tokens[1:]]
        return [token.at[0] for token in scene.tokens]

    assert places([]) == [0, 0, 0]
    assert places([RIGHT, KEEP, KEEP]) == [3, 6, 0]
    assert places([UP]) == [0, 6, 0]  # the ghost drives on through a penalty
    assert places([RIGHT, *[KEEP] * 9]) == [10, 28.5, 28]


def test_ghosts_are_faint_and_block_no_pick():
    own = drive([RIGHT])
    scene = run_scene(own, ghosts=[drive([RIGHT] * 8, row=row) for row in range(8)] * 2)
    assert scene.focus == run_scene(own).focus
    pixels = rgb(draw(scene))
    assert all(painted(pixels, colour).sum() > 1000 for colour in GHOST_COLOURS[1:])
    assert all(painted(pixels, colour).sum() < 20 for colour in CAR_COLOURS[1:])


def test_a_finished_run_lists_its_ghosts_and_shows_its_medal():
    own, best = drive([UP, *[RIGHT] * 8], place=14), drive([RIGHT] * 8, "Bo", place=1)
    scene = run_scene(own, ghosts=[best], chase=True, medal=Medal.DIAMOND)
    listed = [(it.place, it.name, str(it.detail)) for it in scene.standings]
    assert listed == [(1, "Bo", "8 moves"), (14, "Ann", "11 moves")]
    assert not scene.focus
    assert painted(rgb(draw(scene)), palette.DIAMOND).sum() > 3000


@pytest.mark.parametrize("slug", ["oval", "bus-stop", "sidewinder", "paperclip"])
def test_a_driver_sees_the_whole_route_large_and_the_pad_stays_put(slug):
    track = library()[slug]
    scenes = [run_scene(Drive("Ann", *raced(track, track.starts[:1], [RIGHT] * n))) for n in (0, 3)]
    [height] = {len(rgb(draw(scene))) for scene in scenes}
    paper = arrange(scenes[0]).overview
    assert paper.width * paper.height > WIDTH * height / 2
    assert fitted(track, paper.width, paper.height) * 360 / WIDTH >= 6


def test_a_target_shows_far_and_near():
    scene = run_scene(drive([RIGHT]), target=Target(frozenset({(5, 1), (5, 2)}), "Stop here"))
    pixels, layout = rgb(draw(scene)), arrange(scene)
    assert painted(cut(pixels, layout.overview), palette.NEXT).sum() > 1000
    assert painted(cut(pixels, layout.closeups[0]), palette.NEXT).sum() > 5000


def test_runs_from_one_start_point_replay_together():
    drives = [drive([KEEP] * waits + [RIGHT] * 8) for waits in (1, 0, 0, 2, 2, 2, 2, 2, 0)]
    replay = runs_replay_scene(drives)
    assert [(it.seat, it.place) for it in replay.standings[:4]] == [(1, 1), (2, 1), (0, 3), (3, 4)]
    assert not any(it.won for it in replay.standings)
    gif = Image.open(io.BytesIO(draw_replay(replay)))
    paper = np.asarray(gif.convert("RGB"))[:200]
    assert all(painted(paper, colour).sum() > 100 for colour in CAR_COLOURS)
