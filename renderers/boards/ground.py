"""The paper under the cars: walls, ruling and surfaces, drawn from the referee's own bitmap."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import product
from statistics import fmean

from isal import isal_zlib
from PIL import Image, ImageChops, ImageFilter

from renderers import palette
from renderers.kit import shapes
from renderers.kit.cache import kept
from renderers.kit.canvas import Canvas, at_least, looked_up
from renderers.kit.shapes import Chequers, Polygon, Spot
from renderers.palette import INDEX, ramp
from tracks.geometry import Point
from tracks.track import CHECKPOINTS, FINISH, HILLS, OIL, ROAD, START, Track
from words import ENGLISH

_BLUR = 0.12  # squares: enough to melt the bitmap's steps
_MARGIN = 0.45  # squares round a square that its walls' outline can depend on
_FINEST_RULING = 7  # pixels
_RIM = 4  # pixels: the width of a wall's outline in a close-up

_SURFACES = {  # fill and ruling
    ROAD: (palette.PAPER, palette.PAPER_RULE),
    OIL: (palette.OIL, palette.OIL),
    START: (palette.SILVER, palette.MIST),
    FINISH: (palette.WHITE, palette.WHITE),
    **dict.fromkeys(HILLS, (palette.HILL, palette.HILL_RULE)),
    **dict.fromkeys(CHECKPOINTS, (palette.GATE, palette.GATE_RULE)),
}
# Look-up tables from a square's character.
_FILL, _RULING = (
    bytes(INDEX[_SURFACES.get(chr(code), _SURFACES[ROAD])[part]] for code in range(256))
    for part in (0, 1)
)
_IS_FINISH = bytes(255 if chr(code) == FINISH else 0 for code in range(256))


def whole(canvas: Canvas, track: Track, scale: float, origin: Point) -> None:
    """A whole track, with grid point (0, 0) at the pixel `origin`."""
    size = canvas.width, canvas.height
    canvas.paste(_image(size, _unpacked(_whole(track, size, scale, origin))), 0, 0)


def close(canvas: Canvas, track: Track, scale: int, origin: Point) -> None:
    """Part of a track, enlarged. Squares that look alike share a tile, on any track."""
    samples = track.road.samples
    margin = math.ceil(_MARGIN * samples)
    side = samples + 2 * margin
    stride = math.ceil(side / 8)  # bytes to a row of bits
    left, top = origin[0] - scale // 2, origin[1] - scale // 2
    columns = range(-left // scale, (canvas.width - 1 - left) // scale + 1)
    rows = range(-top // scale, (canvas.height - 1 - top) // scale + 1)
    near = columns.start * samples - margin, rows.start * samples - margin
    far = columns.stop * samples + margin, rows.stop * samples + margin
    road = _bitmap(track).crop((*near, *far)).convert("1", dither=Image.Dither.NONE)
    tiles: dict[tuple[bytes, str], bytes] = {}
    for across, x in enumerate(columns):
        bits = road.crop((across * samples, 0, across * samples + side, road.height)).tobytes()
        stacked = []
        for down, y in enumerate(rows):
            patch = bits[down * samples * stride : (down * samples + side) * stride]
            square = track.square((x, y))
            look = patch, square if square in _SURFACES else ROAD
            if look not in tiles:
                tiles[look] = _unpacked(_tile(*look, samples, margin, scale))
            stacked.append(tiles[look])
        column = _image((scale, len(rows) * scale), b"".join(stacked))
        canvas.paste(column, left + x * scale, top + rows.start * scale)


def _image(size: Point, pixels: bytes) -> Image.Image:
    return Image.frombuffer("L", size, pixels, "raw", "L", 0, 1)


def _packed(entries: Image.Image) -> bytes:
    """Paper is kept compressed: a busy bot then holds hundreds of tracks in a few megabytes."""
    return _copied(isal_zlib.compress(entries.tobytes(), 1))


@kept(16, lambda pixels: len(pixels) + 600)
def _unpacked(packed: bytes) -> bytes:
    """Only for the paper that was drawn last."""
    return _copied(isal_zlib.decompress(packed))


def _copied(result: bytes) -> bytes:
    """ISA-L's results are cut from larger buffers, so keeping them leaves holes in the heap."""
    return bytes(memoryview(result))


@kept(3, lambda packed: len(packed) + 600, key=lambda track, *view: (track.digest, *view))
def _whole(track: Track, size: Point, scale: float, origin: Point) -> bytes:
    samples, bitmap = track.road.samples, _bitmap(track)
    corner = round(origin[0] - scale / 2), round(origin[1] - scale / 2)
    sheet = round(track.width * scale), round(track.height * scale)
    road, grid = Image.new("L", size), Image.new("L", size)
    road.paste(_coverage(bitmap, samples, (0, 0, *bitmap.size), sheet, scale), corner)
    squares = Image.frombytes("L", (track.width, track.height), "".join(track.rows).encode())
    grid.paste(squares.resize(sheet, Image.Resampling.NEAREST), corner)

    pitch = scale if scale >= _FINEST_RULING else 5 * scale
    columns, rows = (
        [pixel for pixel in range(length) if (pixel - at) % pitch < 1]
        for length, at in zip(size, origin, strict=True)
    )
    ruled = _ruled(size, columns, rows)
    paper = _paper(grid, ruled, max(round(scale / 2), 4), (0, 0))

    # One motif to a block of squares, so that motifs stay large enough to read.
    block = math.ceil(22 / scale)
    blocks: dict[tuple[int, int, str], list[Point]] = defaultdict(list)
    for y, row in enumerate(track.rows):
        for x, square in enumerate(row):
            if square == OIL or square in HILLS:
                blocks[x // block, y // block, square].append((x, y))
    for (_, _, square), points in blocks.items():
        across, down = map(fmean, zip(*points, strict=True))
        if len(points) >= block * block / 2 or square != OIL:
            middle = origin[0] + across * scale, origin[1] + down * scale
            _motif(paper, square, middle, min(round(block * scale), 56))
    return _packed(_walled(paper, ruled, road, samples, 3 if scale >= 9 else 2))


@kept(8, lambda packed: len(packed) + 600)
def _tile(patch: bytes, square: str, samples: int, margin: int, scale: int) -> bytes:
    side, width = samples + 2 * margin, scale + 2 * _RIM
    size = width, width
    near, far = margin - _RIM * samples / scale, margin + samples + _RIM * samples / scale
    bitmap = Image.frombytes("1", (side, side), patch).convert("L")
    road = _coverage(bitmap, samples, (near, near, far, far), size, scale)
    paper, ruled = _plain_tile(square, scale)
    walled = _walled(paper, ruled, road, samples, _RIM)
    return _packed(walled.crop((_RIM, _RIM, width - _RIM, width - _RIM)))


@lru_cache(maxsize=64)
def _plain_tile(square: str, scale: int) -> tuple[Canvas, Image.Image]:
    """A square with no wall near it, and the mask of its ruling."""
    width = scale + 2 * _RIM
    middle = [(width - 1) // 2, width // 2]
    ruled = _ruled((width, width), middle, middle)
    paper = _paper(Image.new("L", ruled.size, ord(square)), ruled, scale // 2, (_RIM, _RIM))
    _motif(paper, square, (width / 2, width / 2), scale)
    return paper, ruled


def _bitmap(track: Track) -> Image.Image:
    return _image(track.road.size, track.road.pixels)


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
    soft = bitmap.filter(ImageFilter.GaussianBlur(_BLUR * samples))
    # Blurring would lose a sliver of wall that a car can still hit.
    soft.paste(bitmap, mask=at_least(ImageChops.difference(soft, bitmap), 151))
    return looked_up(soft.resize(size, Image.Resampling.BICUBIC, box), _sharpening(scale))


@lru_cache(maxsize=16)
def _sharpening(scale: float) -> bytes:
    """A look-up table that narrows a blurred edge to about a pixel."""
    steepness = 2.2 * _BLUR * scale
    return bytes(min(max(round((n - 128) * steepness + 128), 0), 255) for n in range(256))


def _ruled(size: Point, columns: list[int], rows: list[int]) -> Image.Image:
    """A mask of the paper's ruling."""
    ruled = Image.new("1", size)
    for x in columns:
        ruled.paste(255, (x, 0, x + 1, size[1]))
    for y in rows:
        ruled.paste(255, (0, y, size[0], y + 1))
    return ruled


def _paper(grid: Image.Image, ruled: Image.Image, check: int, corner: Point) -> Canvas:
    """Each square's surface. The finish has chequers of side `check`, laid from `corner`."""
    entries = Image.composite(looked_up(grid, _RULING), looked_up(grid, _FILL), ruled)
    if (finish := looked_up(grid, _IS_FINISH)).getbbox():
        chequers = ImageChops.offset(Chequers(*grid.size, check).coverage(), *corner)
        entries.paste(INDEX[palette.GREY], mask=ImageChops.darker(chequers, finish))
    return Canvas(entries, 0, 0, *entries.size, palette.PAPER, ENGLISH)


def _motif(canvas: Canvas, square: str, at: Spot, size: int) -> None:
    if square in HILLS:
        chevron = Polygon(max(size // 2, 18), shapes.CHEVRON, HILLS[square])
        canvas.on(palette.HILL).stamp(at, (chevron, palette.HILL_INK))
    elif square == OIL:
        wave = Polygon(max(size // 2, 16), shapes.WAVE)
        canvas.on(palette.OIL).stamp(at, (wave, palette.OIL_SHEEN))


def _walled(
    paper: Canvas, ruled: Image.Image, road: Image.Image, samples: int, rim: int
) -> Image.Image:
    """Outline and verge. The ink lies wholly on the wall's side: to touch it is to crash."""
    inked = _widened(road, rim, round(rim * 0.7) if samples > 1 else rim)
    walled = Image.new("L", road.size, INDEX[palette.GRASS])
    walled.paste(INDEX[palette.GRASS_RULE], mask=ruled)
    walled.paste(looked_up(inked, ramp(palette.INK, palette.GRASS)), mask=at_least(inked, 16))
    walled.paste(looked_up(road, ramp(palette.PAPER, palette.INK)), mask=at_least(road, 16))
    walled.paste(paper.sheet, mask=at_least(road, 240))
    return walled


def _widened(road: Image.Image, straight: int, slanting: int) -> Image.Image:
    """The road with eight shifted copies of itself. Equal shifts keep its corners square."""
    widened = road
    for across, down in product((-1, 0, 1), repeat=2):
        shift = slanting if across and down else straight
        left, top = across * shift, down * shift
        if left or top:
            shifted = road.crop((left, top, left + road.width, top + road.height))
            widened = ImageChops.lighter(widened, shifted)
    return widened
