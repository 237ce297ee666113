"""Pictures of roads, with known answers."""

import io
import pickle
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.drivers.proving import prove
from tests.tracks.drawings.judge import fault, verdict
from tests.tracks.drawings.maker import encode, make
from tracks.editing.fit import fit
from tracks.trace import TraceError, trace
from tracks.trace.trouble import RING

OUTER, INNER = (80, 80, 820, 570), (170, 170, 730, 480)


def canvas(colour="white"):
    image = Image.new("RGB", (900, 650), colour)
    return image, ImageDraw.Draw(image)


def traced(image):
    return next(trace(encode(image, "PNG"))[0].tracks)


def refusal(image):
    with pytest.raises(TraceError) as caught:
        traced(image)
    return caught.value


def ringed(error):
    """The middle of the red rings, in the canvas's pixels."""
    seen = np.asarray(Image.open(io.BytesIO(error.seen)).convert("RGB"), int)
    red = np.argwhere(abs(seen - RING).sum(axis=2) < 40)
    return red.mean(axis=0)[::-1] * 900 / seen.shape[1]


def proportions(track):
    left, top, right, bottom = track.road.image().getbbox()
    return (right - left) / (bottom - top)


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        ("outlines ballpoint squared notebook", 3),  # an eight, its walls drawn right through
        ("filled marker plain littered screenshot", 1),
        ("map print plain pinched", 0),
        ("painted print plain sprint", 2),
    ],
)
def test_a_drawing_becomes_the_road_drawn(kind, seed):
    assert verdict(make(kind, seed)) == "correct"


def test_the_judge_tells_a_wrong_track():
    drawing = make("pale paint plain", 0)
    centre = drawing.shape.centre
    track = next(fit(centre, closed=True))
    drawing = replace(drawing, start=None)
    assert fault(drawing, centre, track) is None
    assert fault(drawing, centre[:, ::-1], track) == "shape"
    assert (
        fault(replace(drawing, shape=replace(drawing.shape, eight=True)), centre, track)
        == "topology"
    )
    assert "start" in {fault(replace(drawing, start=at), centre, track) for at in (0, 360)}


def test_a_white_start_line_on_a_grey_road_in_grass():
    image, pen = canvas("green")
    pen.ellipse(OUTER, "gray", "black", 5)
    pen.ellipse(INNER, "green", "black", 5)
    pen.line((80, 325, 170, 325), "white", 8)
    (tracing,) = trace(encode(image, "PNG"), "Mine")
    tracks = list(islice(tracing.tracks, 2))  # with its own walls, and then fitted
    assert len(tracks) == 2
    for track in tracks:
        assert track.name == "Mine"
        assert track.line.direction == (0, -1)  # clockwise
        assert abs(track.line.points[0][1] - (track.height - 1) / 2) <= 1
    assert len(tracks[0].line.points) in (5, 6)


def test_a_frame_a_dashed_middle_and_a_pond_are_not_walls():
    image, pen = canvas()
    pen.rectangle((10, 10, 890, 640), outline="black", width=3)
    for oval in (OUTER, INNER, (350, 280, 550, 380)):
        pen.ellipse(oval, outline="black", width=3)
    for angle in range(0, 360, 12):
        pen.arc((125, 125, 775, 525), angle, angle + 6, "black", 3)
    track = traced(image)
    assert proportions(track) == pytest.approx(740 / 490, abs=0.04)
    assert np.asarray(track.road.image()).mean() / 255 == pytest.approx(0.35, abs=0.05)


def test_a_very_broad_band():
    image, pen = canvas()
    pen.ellipse((40, 40, 860, 610), outline="black", width=190)
    assert proportions(traced(image)) == pytest.approx(820 / 570, abs=0.04)


def test_a_hairline_road_is_fitted_to_a_race():
    image, pen = canvas()
    pen.ellipse(OUTER, outline="black", width=2)
    pen.ellipse((94, 94, 806, 556), outline="black", width=2)
    track = traced(image)
    assert 20 <= prove(track).par <= 30
    assert len(track.line.points) >= 4


def test_the_outline_of_a_sprint_is_a_circuit_only_on_second_reading():
    image, pen = canvas()
    for colour, width in ("black", 120), ("white", 112):
        pen.line([(100, 100), (330, 540), (570, 110), (800, 540)], colour, width, "curve")
    pen.line([(48, 127), (152, 73)], "black", 6)
    pen.line([(748, 567), (852, 513)], "black", 6)
    _, second = trace(encode(image, "PNG"))
    assert next(second.tracks).line


def test_a_clipped_drawing_has_that_edge_marked():
    image, pen = canvas()
    for oval in OUTER, INNER:
        pen.ellipse(oval, outline="black", width=4)
    error = refusal(image.crop((0, 0, 760, 650)))
    assert "whole drawing" in str(error)
    assert ringed(error)[0] > 880


def test_a_wide_gap_is_ringed_and_the_other_wall_is_not_taken_for_the_road():
    image, pen = canvas()
    pen.arc(INNER, 20, 340, "black", 4)
    pen.ellipse(OUTER, outline="black", width=4)
    error = pickle.loads(pickle.dumps(refusal(image)))
    assert "isn't closed" in str(error)
    assert ringed(error) == pytest.approx((710, 325), abs=20)
    assert not Image.open(io.BytesIO(error.seen)).getexif()


def test_a_maze_has_its_forks_ringed():
    image, pen = canvas()
    pen.ellipse(OUTER, outline="black", width=4)
    for x in 350, 550:
        pen.line((x, 90, x, 560), "black", 4)
    for y in 200, 325, 450:
        reach = 370 * (1 - ((y - 325) / 245) ** 2) ** 0.5
        pen.line((450 - reach, y, 450 + reach, y), "black", 4)
    error = refusal(image)
    assert "forks" in str(error)
    assert ringed(error) == pytest.approx((450, 325), abs=100)


def test_half_of_a_broken_eight_is_not_a_circuit():
    turn = np.linspace(0.2, 2 * np.pi - 0.2, 300)
    image, pen = canvas()
    pen.line(np.c_[450 + 380 * np.cos(turn), 325 + 200 * np.sin(2 * turn)].tolist(), "black", 4)
    assert "isn't closed" in str(refusal(image))


def test_a_line_that_leaves_the_picture_and_comes_back_is_no_sprint():
    image, pen = canvas()
    way = [(900, 380), (760, 360), (700, 180), (400, 160), (270, 280), (340, 420), (260, 540)]
    pen.line([*way, (380, 660)], "black", 5, "curve")
    pen.line([(520, 660), (700, 600), (900, 560)], "black", 5, "curve")
    error = refusal(image)
    assert "whole drawing" in str(error)
    x, y = ringed(error)
    assert x > 550
    assert y > 400


def test_a_band_that_fills_the_picture_to_its_edges():
    image = Image.new("L", (100, 50), "white")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 99, 49), 12, outline="black", width=11)
    pen.rectangle((35, 0, 65, 10), "white")
    pen.line([(28, 3), (42, 16), (58, 16), (72, 3)], "black", 11, "curve")
    track = traced(image)
    assert track.line
    assert proportions(track) == pytest.approx(2, abs=0.3)


def two_islands():
    image, pen = canvas()
    for oval in (40, 30, 860, 620), (200, 160, 385, 490), (515, 160, 700, 490):
        pen.ellipse(oval, outline="black", width=5)
    return encode(image, "PNG")


def test_a_road_between_two_islands_is_not_left_out_silently():
    assert trace(two_islands())[0].road_left_out


LAP = [(450, 520), (130, 520), (80, 360), (180, 100), (450, 180), (720, 100), (820, 360)]
LAP += [(770, 520), (400, 520)]
SHORTCUT = [(143, 196), (275, 128)]
PIT_LANE = [(300, 520), (345, 585), (555, 585), (600, 520)]


@pytest.mark.parametrize(
    ("width", "way", "way_width"),
    [(4, SHORTCUT, 4), (28, SHORTCUT, 28), (40, PIT_LANE, 18), (16, PIT_LANE, 5)],
)
def test_a_short_or_thin_second_way_is_not_left_out_silently(width, way, way_width):
    image, pen = canvas()
    pen.line(LAP, "black", width, "curve")
    pen.line(way, "black", way_width, "curve")
    assert trace(encode(image, "PNG"))[0].road_left_out


@pytest.mark.parametrize(("bottom", "told"), [(480, True), (380, False)])
def test_a_stripe_of_another_colour_is_road_left_out_if_it_is_a_shortcut(bottom, told):
    image, pen = canvas("darkseagreen")
    pen.rounded_rectangle(OUTER, 200, "white", "black", 4)
    pen.rounded_rectangle(INNER, 110, "darkseagreen", "black", 4)
    pen.rectangle((300, 170, 400, bottom), "tan")
    assert trace(encode(image, "PNG"))[0].road_left_out == told


def test_an_island_is_not_ignored_silently_when_the_outer_wall_is_read_as_a_line():
    image, pen = canvas()
    pen.line(LAP, "black", 4, "curve")
    pen.ellipse((170, 230, 330, 430), outline="black", width=4)
    assert trace(encode(image, "PNG"))[0].road_left_out


@pytest.mark.parametrize(("number", "told"), [("", True), ("12", False)])
def test_a_small_island_is_not_paved_silently_but_a_badge_is(number, told):
    image, pen = canvas()
    pen.line(LAP, "black", 70, "curve")
    pen.line(LAP, "white", 62, "curve")
    pen.circle((450, 520), 16, "white", "black", 4)
    pen.text((450, 520), number, "black", anchor="mm", font_size=14)
    assert trace(encode(image, "PNG"))[0].road_left_out == told


def test_a_label_too_wide_for_two_walls_to_pass_is_ringed_and_makes_no_sprint():
    image, pen = canvas()
    for colour, width in ("black", 36), ("white", 28):
        pen.line(LAP, colour, width, "curve")
    pen.rectangle((365, 488, 535, 552), "white")
    pen.text((450, 520), "Hairpin", "black", anchor="mm", font_size=30)
    assert ringed(refusal(image)) == pytest.approx((450, 520), abs=20)


def test_a_circuit_goes_on_under_its_labels():
    image, pen = canvas()
    corners = [(120, 540), (450, 90), (780, 540)]
    pen.line([*corners, corners[0]], "black", 24)
    for x, y in corners:
        pen.rectangle((x - 62, y - 32, x + 62, y + 32), "white")
        pen.text((x, y), "Hairpin", "black", anchor="mm", font_size=20)
    best, *_ = trace(encode(image, "PNG"))
    assert next(best.tracks).line
    assert not best.road_left_out


def test_a_sprint_that_is_one_of_two_pieces_says_so():
    image, pen = canvas()
    pen.line([(60, 300), (230, 60), (420, 300), (620, 60), (840, 300)], "black", 24, "curve")
    pen.line([(250, 580), (450, 520), (650, 580)], "black", 24, "curve")
    best, *_ = trace(encode(image, "PNG"))
    assert next(best.tracks).line is None
    assert best.road_left_out


@pytest.mark.parametrize("shade", [0, 90])
def test_a_blank_sheet(shade):
    light = 255 - np.linspace(0, shade, 900) * np.ones((650, 1))
    assert "can't see a circuit" in str(refusal(Image.fromarray(light.astype(np.uint8))))
