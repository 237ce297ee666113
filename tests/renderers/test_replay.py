import io
import pickle
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.scenes import replay_scene
from renderers.boards.replay import draw_replay
from renderers.kit.page import HEADER
from renderers.palette import CAR_COLOURS
from tests.renderers.pictures import NAMES, STRAIGHT, painted, raced


@pytest.fixture(scope="module")
def replay():
    race, events = raced(STRAIGHT, [(0, 3)], [(1, 0)] * 8)
    return pickle.loads(pickle.dumps(replay_scene(race, NAMES, events)))


def test_a_car_glides_to_the_finish_and_the_last_frame_rests(replay):
    noses, durations = [], []
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(draw_replay(replay)))):
        strip = np.asarray(frame.crop((0, HEADER + 90, 800, HEADER + 130)).convert("RGB"))
        noses.append(np.flatnonzero(painted(strip, CAR_COLOURS[0]).any(axis=0))[-1])
        durations.append(frame.info["duration"])
    assert noses[0] < 80 and noses[-1] > 720
    assert all(0 <= after - before < 30 for before, after in pairwise(noses))
    assert (max(durations[1:-1]), durations[-1]) == (40, 4000)


def test_a_replay_that_is_too_large_loses_frames(replay):
    limit = len(draw_replay(replay)) // 2
    gif = draw_replay(replay, max_bytes=limit)
    assert len(gif) <= limit
    assert Image.open(io.BytesIO(gif)).n_frames > 2


def test_a_race_without_a_move_has_a_replay():
    race, events = raced(STRAIGHT, STRAIGHT.starts, [])
    gif = Image.open(io.BytesIO(draw_replay(replay_scene(race, NAMES, events))))
    assert all(painted(np.asarray(gif.convert("RGB")), colour).any() for colour in CAR_COLOURS)
