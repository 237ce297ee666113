"""Track files: read any of the four formats, and write our own."""

import base64
import io
import json
import re
import struct
from collections.abc import Sequence
from contextlib import suppress
from statistics import mode

from PIL.PngImagePlugin import PngImageFile

from tracks.formats.foreign import (
    BENCHMARK,
    COURSE,
    KAROPAPIER,
    OURS,
    Format,
    check_known,
    headless_format,
    unknown_format,
)
from tracks.formats.karopapier import fix_route
from tracks.formats.lines import (
    TextLine,
    check_alignment,
    quoted,
    split_lines,
    without_titles,
)
from tracks.geometry import Road
from tracks.track import (
    MAX_SIDE,
    NO_GRID,
    SIZE_LIMIT,
    SMOOTH_SAMPLES,
    Track,
    TrackError,
    build_track,
)
from words import Text, say

MAX_TEXT_BYTES = 2**20
MAX_NAME = 40  # characters, for an author too; a longer one is cut to this

_HEADER = re.compile(r"(name|author|road|dim|grid)\s*:\s*|(?=\d+\s*,\s*\d+$)", re.I | re.ASCII)
_COURSE_SIZE = "ROWS,COLS"  # the one header that has no key
_STRANGE_SIZE = re.compile(r"\d[\d\s,;.x]*")
_NOT_TEXT = say(
    "This file is not UTF-8 text. If it is a picture, trace it as a drawing instead; "
    "if it is text, such as UTF-16, save it again as UTF-8."
)


def read_track(text: str | bytes, name: str = "") -> Track:
    """A track from a file's content, or a `TrackError`. `name` serves where the file gives none."""
    headers, lines = _headers(split_lines(_decode(text)))
    format_, grid = _grid(headers, lines)
    rows = [format_.translate(line) for line in grid]
    _check_shape(headers, format_, grid)
    road = _road(headers["road"], max(map(len, rows)), len(rows)) if "road" in headers else None
    name, author = _label(headers.get("name")) or name[:MAX_NAME], _label(headers.get("author"))
    try:
        rows = fix_route(rows) if format_ is KAROPAPIER else rows
        return build_track(rows, road, name=name, author=author)
    except TrackError as error:
        raise _placed(error, grid) from None


def placed(fault: TrackError, text: str | bytes) -> TrackError:
    """A fault of the track that was read from `text`, with its line, column and row."""
    return _placed(fault, _grid(*_headers(split_lines(_decode(text))))[1])


def odd_row(text: str) -> Text:
    """A warning if a track's rows are nearly all of one length: the others are probably slips."""
    _, grid = _grid(*_headers(split_lines(_decode(text))))
    usual = mode(len(row.squares) for row in grid)
    odd = [row for row in grid if len(row.squares) != usual]
    if not odd or 4 * len(odd) > len(grid):
        return ""
    return say(
        "Line {line} has {n} square, where most have {usual}, so a wall may be out of place.",
        "Line {line} has {n} squares, where most have {usual}, so a wall may be out of place.",
        line=odd[0].number,
        n=len(odd[0].squares),
        usual=usual,
    )


def _placed(fault: TrackError, grid: Sequence[TextLine]) -> TrackError:
    if fault.square is None:
        return fault
    x, y = fault.square
    error = grid[y].square_error(fault.message, x)
    error.square = fault.square
    return error


def write_track(track: Track) -> str:
    """The text that `read_track` reads back as the same track."""
    labels = {"name": track.name, "author": track.author}
    head = [f"{key}: {_written(label)}" for key, label in labels.items() if label]
    if track.smooth or track.road.pixels != bytes(255 * (c != "#") for c in "".join(track.rows)):
        png = io.BytesIO()
        track.road.image().convert("1").save(png, "PNG", optimize=True)
        head.append(f"road: {base64.b32encode(png.getvalue()).decode()}")
    if track.rows[0].isalnum():  # it could pass for a title
        head.append("grid:")
    return "\n".join([*head, "", *track.rows] if head else track.rows) + "\n"


def _decode(text: str | bytes) -> str:
    data = text[: MAX_TEXT_BYTES + 1]
    data = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if data.startswith(b"%PDF-"):
        raise TrackError(
            say(
                "This is a PDF, which I cannot read. Send a picture instead: a photo of the "
                "drawing, or a screenshot of the page."
            )
        )
    if data.lstrip().startswith((b"https://", b"http://")):
        raise TrackError(
            say("This is a link, which I cannot open. Send the picture or file itself.")
        )
    if len(data) > MAX_TEXT_BYTES:
        raise TrackError(say("The file is too big: a track can be at most 1 MB of text."))
    if b"\0" in data:
        raise TrackError(_NOT_TEXT)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TrackError(_NOT_TEXT) from error


def _headers(lines: Sequence[TextLine]) -> tuple[dict[str, TextLine], list[TextLine]]:
    """Each header's value by its key, and the other lines."""
    headers: dict[str, TextLine] = {}
    others = []
    for line in lines:
        if not (match := _HEADER.match(line.text)):
            others.append(line)
            continue
        key = match[1].lower() if match[1] else _COURSE_SIZE
        if key in headers:
            raise line.error(
                say(
                    "Line {line} already gives “{key}”. Remove one.",
                    line=headers[key].number,
                    key=key,
                )
            )
        headers[key] = TextLine(line.number, line.indent + match.end(), line.text[match.end() :])
    return headers, others


def _grid(headers: dict[str, TextLine], lines: list[TextLine]) -> tuple[Format, Sequence[TextLine]]:
    """The file's format, and the lines that are its rows."""
    if marker := headers.get("grid"):
        if marker.text:
            raise marker.error(say("Start the grid on the line after “grid:”."))
        lines = [line for line in lines if line.number > marker.number]
    if size := headers.get("dim") or headers.get(_COURSE_SIZE):
        lines = [line for line in lines if line.number > size.number]
    if not lines:
        raise TrackError(NO_GRID)
    if size:
        format_ = BENCHMARK if "dim" in headers else COURSE
    else:
        format_ = OURS if "road" in headers else headless_format(lines)
    check_known(lines, format_)
    for line in lines:
        if len(line.squares) > MAX_SIDE:
            raise line.error(say("This line is too long.") + " " + SIZE_LIMIT)
    certain = marker or (size and _size(size)[0] == len(lines))
    try:
        grid = lines if certain else without_titles(lines, format_.squares)
    except TrackError:
        if _STRANGE_SIZE.fullmatch(lines[0].text) and len(lines[0].text) < len(lines[-1].text):
            raise unknown_format(lines[1:]) from None
        raise
    if len(grid) > MAX_SIDE:
        raise grid[MAX_SIDE].error(say("There are too many rows.") + " " + SIZE_LIMIT)
    return format_, grid


def _size(header: TextLine) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[\s,]+(\d{1,9})", header.text)):
        raise header.error(say("The size must be two numbers: the rows, then the columns."))
    return int(match[1]), int(match[2])


def _check_shape(headers: dict[str, TextLine], format_: Format, grid: Sequence[TextLine]) -> None:
    """Only our own format may have short rows."""
    if format_ is OURS:
        check_alignment(grid)
        return
    width = len(grid[0].squares)
    uneven = say(
        "This row has {n} square, but line {line} has {width}. Make them agree.",
        "This row has {n} squares, but line {line} has {width}. Make them agree.",
        line=grid[0].number,
    )
    for size in filter(None, (headers.get("dim"), headers.get(_COURSE_SIZE))):
        height, width = _size(size)
        uneven = say(
            "This row has {n} square, but line {line} says {width}. Make them agree.",
            "This row has {n} squares, but line {line} says {width}. Make them agree.",
            line=size.number,
        )
        if height != len(grid):
            raise size.error(
                say(
                    "This says {n} row, but the grid has {rows}. Correct one.",
                    "This says {n} rows, but the grid has {rows}. Correct one.",
                    n=height,
                    rows=len(grid),
                )
            )
    for row in grid:
        if (length := len(row.squares)) != width:
            raise row.square_error(uneven.fill(n=length, width=width), min(length, width))


def _road(header: TextLine, width: int, height: int) -> Road:
    code = header.text.rstrip("=")
    if stray := re.search(r"[^A-Za-z2-7]", code):
        raise header.error(
            say(
                "{character} does not belong in the road's code. Export the track again.",
                character=quoted(stray[0]),
            ),
            stray.start(),
        )
    try:
        png = base64.b32decode(code + "=" * (-len(code) % 8), casefold=True)
        image = PngImageFile(io.BytesIO(png))  # reads the size, and no pixels yet
        samples = image.width // width
        if samples in range(1, SMOOTH_SAMPLES + 1, 2) and image.size == (
            width * samples,
            height * samples,
        ):
            return Road.from_image(image, samples)
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        raise header.error(
            say("The road's code is damaged or cut short. Export the track again.")
        ) from error
    raise header.error(
        say(
            "The road's picture is {picture}, which does not fit a grid of {grid} squares. "
            "Export the track again.",
            picture=f"{image.width}x{image.height}",
            grid=f"{width}x{height}",
        )
    )


def _label(header: TextLine | None) -> str:
    """A name or an author: plain text, or a JSON string."""
    label = header.text if header else ""
    if label.startswith('"'):
        with suppress(ValueError):  # such as: "Big" Ben, or an escape for half a character
            label = json.loads(label).encode().decode()
    return label[:MAX_NAME]


def _written(label: str) -> str:
    plain = label.isprintable() and label == label.strip(' "`')
    return label if plain else json.dumps(label)
