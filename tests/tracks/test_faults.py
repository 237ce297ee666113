"""A fault in a typed track is named truly, and marked where it is."""

import pickle

import pytest

from bot.drivers.proving import prove
from tracks.formats.foreign import EXAMPLE
from tracks.geometry import Road
from tracks.library import library
from tracks.marks import marked
from tracks.text import placed, read_track
from tracks.track import TrackError, build_track

SPRINT = "########\n#S.....#\n#S.....#\n#####..#\n#####FF#"


def fault(text):
    with pytest.raises(TrackError) as caught:
        prove(read_track(text))
    return caught.value


def slipped(marks):
    return "\n".join(marked(EXAMPLE.split(), marks))


def lettered(letters, between=""):
    rows = SPRINT.translate(str.maketrans("#.SF", letters)).split("\n")
    return "\n".join(between.join(row) for row in rows)


def test_the_example_is_a_sound_track():
    proof = prove(read_track(EXAMPLE))
    assert proof.track.line and proof.narrow == ()


@pytest.mark.parametrize("y", [1, 2, 4])
@pytest.mark.parametrize(("slip", "x"), [("<.", 8), ("v.", 8), (".>", 9), ("..", 8)])
def test_a_slip_in_the_line_is_blamed_on_its_own_row(y, slip, x):
    error = fault(slipped({(8, y): slip[0], (9, y): slip[1]}))
    assert str(error).startswith(f"Line {y + 1}, column {x + 1}: The start line")


@pytest.mark.parametrize(
    "wall",
    [
        [(10, 1), (10, 2), (10, 3), (10, 4)],
        [(6, 1), (6, 2), (6, 3), (6, 4)],
        [(7, 1), (7, 2), (7, 3), (7, 4)],
        [(9, 7), (10, 8), (9, 9), (9, 10)],
        [(x, y) for x in range(6, 10) for y in range(7, 11)],
    ],
    ids=["just ahead", "just behind", "against the line", "open only at corners", "thick"],
)
def test_a_walled_off_road_is_marked_on_the_wall_and_found_in_the_file(wall):
    text = "name: Shut\n\n" + slipped(dict.fromkeys(wall, "#"))
    error = placed(fault(text), text)
    x, y = error.square
    assert (x, y) in wall
    assert str(error).startswith(f"Line {y + 3}, column {x + 1}: No car can finish")


def test_a_wall_between_the_grid_points_of_a_smooth_road_is_found():
    track = library()["paperclip"]
    image = track.road.image()
    image.paste(0, (25 * 15 - 2, 24 * 15, 25 * 15 + 2, 33 * 15))
    with pytest.raises(TrackError, match="walled off") as caught:
        prove(build_track(track.rows, Road.from_image(image, 15)))
    x, y = caught.value.square
    assert x in (24, 25) and y >= 24


@pytest.mark.parametrize(
    ("text", "reason"), [("..>..\n..>..", "loop round"), ("S.~#\n##.#\n##F#", "after oil")]
)
def test_no_wall_is_blamed_where_none_is_at_fault(text, reason):
    assert reason in str(fault(text))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (lettered("X0SF"), "“X”, “0”, “S”, “F”."),
        ("8\n5\n" + lettered("X SG"), "“X”, a space, “S”, “G”."),
        ("8\n5\n" + SPRINT, "“#”, “.”, “S”, “F”."),
        ("5;8\n" + SPRINT, "“#”, “.”, “S”, “F”."),
        (lettered("0123", ","), "“,”, “0”, “1”, “2”, “3”."),
    ],
)
def test_a_grid_in_other_letters_is_told_so_and_shown_ours(text, found):
    error = fault(text)
    assert str(error).startswith("This is not a track format that I read.")
    assert found in str(error) and error.figure == EXAMPLE


def test_a_pdf_is_told_to_send_a_picture():
    assert "Send a picture" in str(fault(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"))


def test_a_link_is_told_to_send_what_it_leads_to():
    assert "This is a link" in str(fault(b"https://example.com/track.png"))


def test_a_fault_quotes_its_row_even_from_another_process():
    row = "S" + "." * 50 + "`" + "." * 50 + "F"
    error = pickle.loads(pickle.dumps(fault(f"  {row}")))
    assert error.figure == f"…{'.' * 14}?{'.' * 13}…\n{' ' * 15}^"
