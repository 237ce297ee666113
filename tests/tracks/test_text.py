import base64
import io
import struct
import zlib
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tracks.geometry import Road
from tracks.text import MAX_NAME, MAX_TEXT_BYTES, read_track, write_track
from tracks.track import SQUARES, TrackError, build_track

ROWS = (
    "############",
    "#...~~...1.#",
    "#..######..#",
    "#vv######UU#",
    "#..........#",
    "############",
)
RING = "\n".join(ROWS) + "\n"


def smooth_ring(samples=5):
    image = build_track(ROWS).road.image().resize((12 * samples, 6 * samples), Image.NEAREST)
    ImageDraw.Draw(image).rectangle((0, 0, samples + 1, samples + 1), fill=0)
    return build_track(ROWS, Road.from_image(image, samples), name="Ring")


FILES = {
    "square": f"name: \nauthor: \n{RING}",
    "smooth": write_track(replace(smooth_ring(), name="")),
    "benchmark": "dim: 3 9\nxxxxxxxgg\ns........\ns.....xxx\n",
    "course": "3,9\n#######FF\nS........\nS.....###\n",
    "karopapier": "XXXXXXXXXXXX\nXSOOO3OOOOFY\nZSOOO3OOOOFP\n",
}
HABITS = {
    "bytes": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a paste": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "upper": str.upper,
    "lower": str.lower,
    "phone capitals": lambda text: "\n".join(line.capitalize() for line in text.split("\n")),
    "trailing spaces": lambda text: text.replace("\n", " \t\u00a0\n"),
    "indented": lambda text: "\t" + text.replace("\n", "\n\t"),
    "indented but the first": lambda text: text.replace("\n", "\n    "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "fence": lambda text: f"```text\n{text}```\n",
    "tight fence": lambda text: f"```{text.strip()}```",
    "tilde fence": lambda text: f"~~~\n{text}~~~\n",
    "ellipsis": lambda text: text.replace("...", "…"),
    "title and fence": lambda text: f"My best track\n```\n{text}```",
}


def refusal(text):
    with pytest.raises(TrackError) as caught:
        read_track(text)
    return str(caught.value)


def with_road(png):
    return f"road: {base64.b32encode(png).decode()}\n{RING}"


def png_of(image, format="PNG"):
    file = io.BytesIO()
    image.save(file, format)
    return file.getvalue()


def test_headers_and_grid():
    track = read_track(f"Name: Ring: the Return\nAUTHOR:Zoë\n\n{RING}", "file")
    assert (track.name, track.author, track.rows) == ("Ring: the Return", "Zoë", ROWS)
    assert read_track(RING, "file").name == "file"


def test_beyond_a_short_row_is_wall():
    assert read_track("###\n#S..F\n#").rows == ("#####", "#S..F", "#####")


@pytest.mark.parametrize("kind", ["benchmark", "course"])
def test_outside_formats_become_our_squares(kind):
    assert read_track(FILES[kind]).rows == ("#######FF", "S........", "S.....###")


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_people_save_it_is_the_same_track(kind, habit):
    assert read_track(HABITS[habit](FILES[kind])) == read_track(FILES[kind])


@pytest.mark.parametrize(
    "title",
    [
        "My track",
        "# Title",
        "### Oval",
        "Fuss",
        "SLUR 2",
        "# Fuss",
        "Zoo",
        "loop",
        "Track #1: GP",
        "🏁",
    ],
)
@pytest.mark.parametrize("kind", FILES)
def test_a_title_does_not_count(kind, title):
    assert read_track(f"{title}\n{FILES[kind]}") == read_track(FILES[kind])


def test_a_title_may_follow_the_size():
    assert read_track(FILES["course"].replace("\n", "\nThe L\n", 1)) == read_track(FILES["course"])


@pytest.mark.parametrize(
    "text",
    [
        "Fuss\nS..F\nS..F",
        "SLUR 2\nS....F\nS....F",
        f"FUSS\n{RING}",
        f"#1\n{RING}",
        f"#S F#\n{RING}",
        f"xxxxxxxxxxxx\n{RING}",
    ],
)
def test_a_line_that_could_be_title_or_row_is_not_guessed_at(text):
    assert refusal(text).startswith("Line 1, ")
    assert "is a title, put “name:” before it" in refusal(text)


def test_the_advice_for_an_ambiguous_line_works():
    assert read_track("name: Fuss\nS..F\nS..F").height == 2
    assert read_track("grid:\nFuss\nS..F").rows[0] == "FUSS"


@pytest.mark.parametrize("typo", "q :0é")
@pytest.mark.parametrize("kind", FILES)
def test_a_typo_in_any_row_is_named_with_its_place(kind, typo):
    lines = FILES[kind].splitlines()
    for y in range(len(lines) - read_track(FILES[kind]).height, len(lines)):
        for x in (1, 4, 7):
            typed = [*lines[:y], lines[y][:x] + typo + lines[y][x + 1 :], *lines[y + 1 :]]
            assert refusal("\n".join(typed)).startswith(f"Line {y + 1}, column {x + 1}: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\r\n\r\n```\r\n  ######\r\n  #S…?F#\r\n```", "Line 5, column 6: “?” is not"),
        ("#####\n#ſ.F#", "Line 2, column 2: U+017F"),
        ("#####\n#S\u200b.F#", "Line 2, column 3: U+200B (zero width space)"),
        ("name: x\n\n  #……#\n  #…S…F#\n  #…>…#", "Line 3, column 5: The start line must reach"),
        ("\n #….#\n #…S#", "Line 3, column 4: This sprint has a start but no finish"),
        ("####\n  #S.F#\n#....#", "Line 3, column 1: This row is not indented like line 2"),
        ("name: a\nname: b\nS.F", "Line 2, column 1: Line 1 already gives"),
        ("dim: 3 3\ns.g\ns.g", "Line 1, column 6: This says 3 rows, but the grid has 2"),
        ("1,3\nS.F\nS.F", "Line 1, column 1: This says 1 row, but the grid has 2"),
        ("2,3\nS.F\nS..F", "Line 3, column 4: This row has 4 squares, but line 1 says 3"),
        ("dim: big\ns.g", "Line 1, column 6: The size must be two numbers"),
        ("1,3\nS~F", "Line 2, column 2: “~” is not a square"),
        ("xxxxx\nxs.gx\nxxxxx", "This is not a track format that I read"),
        ("XXXXXXX\nXSOOOF\nXXXXXXX", "Line 2, column 7: This row has 6 squares"),
        (f"road: AB1C\n{RING}", "Line 1, column 9: “1” does not belong"),
        ("name: Empty\n", "There is no grid"),
    ],
)
def test_faults_are_named_as_the_user_sees_the_file(text, message):
    assert refusal(text).startswith(message)


@pytest.mark.parametrize(
    "data",
    [RING.encode("utf-16"), RING.encode("utf-16-le"), png_of(Image.new("1", (9, 9))), "S\ud800F"],
    ids=["utf-16", "utf-16 without a bom", "picture", "surrogate"],
)
def test_what_is_not_utf8_text_says_so(data):
    assert "not UTF-8" in refusal(data)


def test_limits():
    row = "S" + "." * 198 + "F\n"
    assert read_track(row * 200).height == 200
    assert read_track(RING.ljust(MAX_TEXT_BYTES)).rows == ROWS
    assert "1 MB" in refusal(RING.ljust(MAX_TEXT_BYTES + 1))
    assert "1 MB" in refusal("é" * (MAX_TEXT_BYTES // 2 + 1))
    for text in (row * 201, "." + row, "#\n" * 9999):
        assert "200x200" in refusal(text)


def test_long_names_are_cut():
    track = read_track(f"author: {'a' * 99}\n{RING}", "n" * 99)
    assert (track.name, track.author) == ("n" * MAX_NAME, "a" * MAX_NAME)


@pytest.mark.parametrize("size", [(24, 12), (204, 102), (36, 30), (5, 5), (10**9, 10**9)])
def test_a_road_of_the_wrong_size_is_refused_before_its_pixels_are_read(size):
    png = png_of(Image.new("1", (1, 1)))  # too few pixels for any of these sizes
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    forged = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    assert f"{size[0]}x{size[1]}, which does not fit" in refusal(with_road(forged))


def test_a_damaged_road_is_refused():
    image = smooth_ring().road.image().convert("1")
    for png in (png_of(image)[:60], png_of(image, "BMP"), b""):
        assert "damaged" in refusal(with_road(png))


@pytest.mark.parametrize("samples", [1, 3, 15])
def test_a_road_bitmap_reads_back(samples):
    track = smooth_ring(samples)
    assert read_track(write_track(track)).road == track.road


labels = st.text(st.characters(codec="utf-8") | st.sampled_from('"`\\ \n…:'), max_size=MAX_NAME)


@given(labels, labels)
def test_any_name_and_author_read_back(name, author):
    track = build_track(ROWS, name=name, author=author)
    assert read_track(write_track(track).encode()) == track


@given(st.lists(st.text(sorted(SQUARES - set("<>^v")), min_size=1, max_size=5), max_size=4))
def test_any_grid_reads_back(rows):
    track = build_track([*rows, "SF"])
    assert read_track(write_track(track)) == track


@st.composite
def damaged_files(draw):
    text = draw(st.sampled_from(list(FILES.values())))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        piece = draw(st.text('#.SFOXxg19>v~…`": ,\n', max_size=3) | st.text(max_size=1))
        text = text[:at] + piece + text[at + draw(st.integers(0, 3)) :]
    return text


@st.composite
def damaged_roads(draw):
    png = bytearray(png_of(smooth_ring().road.image().convert("1")))
    png[draw(st.integers(0, len(png) - 1))] = draw(st.integers(0, 255))
    return with_road(png)


@settings(max_examples=300)
@given(st.binary() | st.text() | damaged_files() | damaged_roads())
def test_any_input_gives_a_track_that_reads_back_or_a_track_error(text):
    track = None
    with suppress(TrackError):
        track = read_track(text)
    assert track is None or read_track(write_track(track)) == track
