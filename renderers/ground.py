"""The paper under the cars: walls, ruling and surfaces, drawn from the referee's own bitmap."""

import math
from collections import defaultdict

import numpy as np
from PIL import Image, ImageFilter

from renderers import palette, shapes
from renderers.canvas import Box, Canvas, Spot, kept, stencil
from renderers.palette import INDEX, Pixels
from tracks.geometry import Point
from tracks.track import CHECKPOINTS, FINISH, HILLS, OIL, ROAD, START, Track

_BLUR = 0.12  # squares: enough to melt the bitmap's steps
_MARGIN = 0.45  # squares round a square that its walls' outline can depend on
_FINEST_RULING = 7  # pixels

_SURFACES = {  # fill and ruling
    OIL: (palette.OIL, palette.OIL),
    START: (palette.SILVER, palette.MIST),
    FINISH: (palette.WHITE, palette.WHITE),
    **dict.fromkeys(HILLS, (palette.HILL, palette.HILL_RULE)),
    **dict.fromkeys(CHECKPOINTS, (palette.GATE, palette.GATE_RULE)),
}
_FILL, _RULING = np.array(
    [
        [INDEX[c] for c in _SURFACES.get(chr(code), (palette.PAPER, palette.PAPER_RULE))]
        for code in range(128)
    ],
    np.uint8,
).T


@kept(4, key=lambda track: track.digest)
def squares(track: Track) -> Pixels:
    """The grid's characters."""
    return np.frombuffer("".join(track.rows).encode(), np.uint8).reshape(track.height, -1)


@kept(40, key=lambda track, *view: (track.digest, *view))
def whole(track: Track, size: Point, scale: float, origin: Point) -> Pixels:
    """A whole track, with grid point (0, 0) at the pixel `origin`."""
    samples = track.road.samples
    left, top = (round(at - scale / 2) for at in origin)
    sheet = round(track.width * scale), round(track.height * scale)
    road = Image.new("L", size)
    bitmap = _bitmap(track)
    road.paste(_coverage(bitmap, samples, (0, 0, *bitmap.size), sheet, scale), (left, top))

    columns, rows = (np.arange(length) - at for length, at in zip(size, origin, strict=True))
    grid = squares(track).take(np.floor((rows + 0.5) / scale + 0.5).astype(int), 0, mode="clip")
    grid = grid.take(np.floor((columns + 0.5) / scale + 0.5).astype(int), 1, mode="clip")
    pitch = scale if scale >= _FINEST_RULING else 5 * scale
    ruled = (rows % pitch < 1)[:, None] | (columns % pitch < 1)
    paper = _paper(grid, ruled, max(round(scale / 2), 4))

    # One motif to a block of squares, so that motifs stay large enough to read.
    block = math.ceil(22 / scale)
    blocks: dict[tuple[int, int, str], list[Point]] = defaultdict(list)
    for y, row in enumerate(track.rows):
        for x, square in enumerate(row):
            if square == OIL or square in HILLS:
                blocks[x // block, y // block, square].append((x, y))
    for (_, _, square), points in blocks.items():
        x, y = np.mean(points, axis=0) * scale + origin
        if len(points) >= block * block / 2 or square != OIL:
            _motif(paper, square, (x, y), min(round(block * scale), 56))
    return _walled(paper, ruled, np.asarray(road), samples, 3 if scale >= 9 else 2)


def close(canvas: Canvas, track: Track, scale: int, origin: Point) -> None:
    """Part of a track, enlarged. Squares that look alike share a tile, on any track."""
    samples = track.road.samples
    margin = math.ceil(_MARGIN * samples)
    left, top = origin[0] - scale // 2, origin[1] - scale // 2
    columns = range(-left // scale, (canvas.width - 1 - left) // scale + 1)
    rows = range(-top // scale, (canvas.height - 1 - top) // scale + 1)
    corners = [at * samples - margin for at in (columns.start, rows.start)]
    right, bottom = (at * samples + margin for at in (columns.stop, rows.stop))
    road = np.asarray(_bitmap(track).crop((corners[0], corners[1], right, bottom)))
    side = samples + 2 * margin
    tiled = np.empty((len(rows), scale, len(columns), scale), np.uint8)
    for down, y in enumerate(rows):
        for across, x in enumerate(columns):
            patch = road[down * samples :, across * samples :][:side, :side].tobytes()
            square = track.square((x, y))
            square = square if square in _SURFACES else ROAD
            tiled[down, :, across] = _tile(patch, samples, margin, square, scale)
    sheet = Canvas(tiled.reshape(len(rows) * scale, -1))
    seen = Box(-left % scale, -top % scale, canvas.width, canvas.height)
    canvas.pixels[:] = sheet.part(seen).pixels


@kept(48)
def _tile(patch: bytes, samples: int, margin: int, square: str, scale: int) -> Pixels:
    rim = 4
    side, size = samples + 2 * margin, scale + 2 * rim
    near, far = margin - rim * samples / scale, margin + samples + rim * samples / scale
    bitmap = Image.frombytes("L", (side, side), patch)
    road = _coverage(bitmap, samples, (near, near, far, far), (size, size), scale)
    middle = np.abs(np.arange(size) - (size - 1) / 2) < 1
    ruled = middle[:, None] | middle
    paper = _paper(np.full((size, size), ord(square), np.uint8), ruled, scale // 2, rim)
    _motif(paper, square, (size / 2, size / 2), scale)
    return _walled(paper, ruled, np.asarray(road), samples, rim)[rim:-rim, rim:-rim].copy()


def _bitmap(track: Track) -> Image.Image:
    return Image.frombuffer("L", track.road.size, track.road.pixels, "raw", "L", 0, 1)


def _coverage(
    bitmap: Image.Image,
    samples: int,
    box: tuple[float, float, float, float],
    size: Point,
    scale: float,
) -> Image.Image:
    """How much of each pixel is road."""
    if samples == 1:
        return bitmap.resize(size, Image.Resampling.NEAREST, box)
    if scale < samples / 2:
        # A wall thinner than a pixel is darkened, as a car can still hit it.
        darker = [max(255 - round((255 - n) * samples / scale), 0) for n in range(256)]
        return bitmap.resize(size, Image.Resampling.HAMMING, box).point(darker)
    exact = np.asarray(bitmap)
    soft = np.asarray(bitmap.filter(ImageFilter.GaussianBlur(_BLUR * samples)))
    # Blurring would lose a sliver of wall that a car can still hit.
    soft = np.where(np.abs(soft.astype(np.int16) - exact) > 150, exact, soft)
    large = Image.fromarray(soft).resize(size, Image.Resampling.BICUBIC, box)
    steepness = np.float32(2.2 * _BLUR * scale)
    sharp = (np.asarray(large) - np.float32(128)) * steepness + 128
    return Image.fromarray(sharp.clip(0, 255).astype(np.uint8))


def _paper(grid: Pixels, ruled: np.ndarray, check: int, shift: int = 0) -> Canvas:
    pixels = np.where(ruled, _RULING.take(grid), _FILL.take(grid))
    if (finish := grid == ord(FINISH)).any():
        rows, columns = ((np.arange(length) - shift) // check % 2 == 0 for length in grid.shape)
        pixels[finish & (rows[:, None] == columns)] = INDEX[palette.GREY]
    return Canvas(pixels)


def _motif(canvas: Canvas, square: str, at: Spot, size: int) -> None:
    if square in HILLS:
        chevron = shapes.polygon(max(size // 2, 18), shapes.CHEVRON, HILLS[square])
        canvas.stamp(chevron, at, palette.HILL_INK)
    elif square == OIL:
        canvas.stamp(shapes.polygon(max(size // 2, 16), shapes.WAVE), at, palette.OIL_SHEEN)


def _walled(paper: Canvas, ruled: np.ndarray, road: Pixels, samples: int, rim: int) -> Pixels:
    """Outline and verge. The ink lies wholly on the wall's side: to touch it is to crash."""
    inked = road
    for step in range(rim):
        wide = _spread(inked.T).T
        round_corner = samples > 1 and step % 2 == 0
        inked = np.maximum(wide, _spread(inked)) if round_corner else _spread(wide)
    ink = palette.blends(palette.INK)
    grass = np.where(ruled, np.uint8(INDEX[palette.GRASS_RULE]), np.uint8(INDEX[palette.GRASS]))
    inner, outer = ink.take(stencil(255 - road) + paper.pixels), ink.take(stencil(inked) + grass)
    walled: Pixels = np.where(road > 0, inner, outer)
    return walled


def _spread(pixels: Pixels) -> Pixels:
    """Each pixel as the greatest of itself and those above and below."""
    spread = pixels.copy(order="K")
    np.maximum(spread[1:], pixels[:-1], out=spread[1:])
    np.maximum(spread[:-1], pixels[1:], out=spread[:-1])
    return spread
