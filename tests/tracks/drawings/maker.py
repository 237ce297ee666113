"""Seeded pictures of drawn roads, each with its known answer."""

import io
import zlib
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import ExifTags, Image

from tests.tracks.drawings.camera import bind, clouds, paper, photograph, screenshot, viewpoint
from tests.tracks.drawings.hand import Hand
from tests.tracks.drawings.maps import circuit_map, painted_map
from tests.tracks.drawings.shapes import (
    POINTS,
    SHEET,
    Shape,
    flat_topped,
    pinched,
    random_shape,
    random_sprint,
)

# A style, a tool, a paper and perhaps something that makes it awkward.
KINDS = (
    "outlines pen lined",
    "outlines pencil plain",
    "outlines pencil squared",
    "outlines ballpoint squared notebook",
    "outlines pencil plain screenshot",
    "outlines paint plain",
    "outlines pen plain pinched",
    "line pen plain",
    "line pencil lined",
    "line ballpoint squared notebook",
    "line paint plain",
    "filled pen squared",
    "filled pencil plain",
    "filled marker plain littered",
    "filled paint plain pinched",
    "pale chalk plain",
    "pale paint plain",
    "map print plain",
    "map print plain pinched",
    "painted print plain",
    "outlines pen squared sprint",
    "line pen plain sprint",
    "filled marker plain sprint",
    "painted print plain sprint",
)
PENS = ((0.1, 0.1, 0.12), (0.15, 0.2, 0.6), (0.8, 0.15, 0.15), (0.1, 0.5, 0.25))
DARK_PAINT = ((0, 0, 0), (90, 90, 90), (30, 110, 40), (20, 30, 140), (200, 30, 30))
PALE_PAINT = ((255, 255, 255), (255, 255, 255), (200, 200, 200), (250, 235, 170), (150, 220, 140))


@dataclass(frozen=True)
class Drawing:
    image: Image.Image
    picture: bytes
    shape: Shape
    start: int | None  # an index into the centre line
    view: np.ndarray | None  # from sheet to picture


def make(kind, seed):
    """Every fourth seed gives a figure of eight, where the kind allows one."""
    style, tool, ruling, *awkward = kind.split()
    rng = np.random.default_rng([seed, zlib.crc32(kind.encode())])
    shape = _shape(rng, seed, style, awkward)
    start = _start(rng, shape) if shape.closed and rng.random() < 0.6 else None
    if tool in ("paint", "print"):
        if tool == "paint":
            image = _paint(rng, _draw(rng, shape, start, style, tool, awkward), style == "pale")
        else:
            image = (circuit_map if style == "map" else painted_map)(rng, shape, start)
        zoom = rng.uniform(0.7 if "pinched" in awkward else 0.45, 1.3)
        image = image.resize((round(SHEET[0] * zoom), round(SHEET[1] * zoom)))
        return Drawing(image, encode(image, "PNG", compress_level=1), shape, start, None)

    top = (shape.centre[:, 1] - shape.widths / 2 * (style != "line")).min()
    sheet = _ink(rng, _draw(rng, shape, start, style, tool, awkward), tool, paper(rng, ruling, top))
    if "notebook" in awkward:
        bind(rng, sheet)
    framing, view = rng.choice(["scan", "close", "table"], p=(0.1, 0.45, 0.45)), None
    if framing == "scan":
        image = Image.fromarray((sheet * 250).clip(0, 255).astype(np.uint8))
    else:
        edge = cv2.findNonZero(shape.road()).reshape(-1, 2)[::50]
        view = viewpoint(rng, framing == "table", edge)
        image = Image.fromarray(photograph(rng, sheet, view, "littered" in awkward))
    if "screenshot" in awkward:
        image = screenshot(rng, image)
    return Drawing(image, as_phone_jpeg(image, int(rng.integers(60, 93))), shape, start, view)


def _shape(rng, seed, style, awkward):
    if "sprint" in awkward:
        return random_sprint(rng)
    shape = random_shape(rng, seed % 4 == 3 and "pinched" not in awkward)
    if style == "map":
        shape = replace(shape, widths=np.full(POINTS, rng.uniform(10, 30)))
    if "pinched" in awkward:
        return pinched(shape, 9 if style == "outlines" else 4)
    return flat_topped(shape) if "notebook" in awkward else shape


def encode(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def as_phone_jpeg(image, quality=85):
    """Stored on its side, with a tag that says so."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return encode(image.transpose(Image.Transpose.ROTATE_90), "JPEG", quality=quality, exif=exif)


def _start(rng, shape):
    """Where people put one: on a fairly straight stretch, away from any crossing."""
    bend = (np.roll(shape.ahead, 12, axis=0) * np.roll(shape.ahead, -12, axis=0)).sum(axis=1)
    others = np.linalg.norm(shape.centre[:, None] - shape.centre, axis=2) < 1.8 * shape.widths
    steps = abs(np.arange(POINTS)[:, None] - np.arange(POINTS))
    crowded = (others & (np.minimum(steps, POINTS - steps) > POINTS / 8)).any(axis=1)
    return int(rng.choice(np.argsort(crowded - bend)[: POINTS // 4]))


def _draw(rng, shape, start, style, tool, awkward):
    by_hand = tool != "paint"
    hand = Hand(rng, int(rng.integers(1, 5) if by_hand else rng.integers(1, 10)), 2)
    if tool == "ballpoint":
        hand.thickness = 2
    gap = 25 if by_hand else 8
    if style == "outlines":
        hand.outlines(shape, gap)
    elif style == "line" and shape.closed:
        hand.loop(shape.centre, gap)
    elif style == "line":
        hand.stroke(shape.centre)
    elif tool == "marker":
        hand.streaks(shape)
    elif tool == "pencil":
        hand.thickness = 3
        hand.shade(shape)
    else:
        hand.cover |= shape.road()
    if start is not None:
        if style in ("outlines", "line"):
            reach = shape.widths[start] / 2 + rng.uniform(-3, 12) if style == "outlines" else 25
            hand.start_line(shape, start, reach, style == "outlines" and rng.random() < 0.3)
        else:  # left blank, or rubbed out
            rubber = Hand(rng, int(rng.integers(6, 11)), 0)
            rubber.start_line(shape, start, shape.widths[start] * 0.6)
            hand.cover &= ~rubber.cover
    if "notebook" in awkward:
        hand.doodle(shape)
        hand.label(
            shape if style == "outlines" else replace(shape, widths=0 * shape.widths), "Start"
        )
    if rng.random() < 0.5:
        hand.write(shape)
    return hand.cover / np.float32(255)


def _paint(rng, cover, pale):
    colours = [np.float32(paints[rng.integers(5)]) for paints in (DARK_PAINT, PALE_PAINT)]
    brush, ground = colours[::-1] if pale else colours
    return Image.fromarray((ground + cover[..., None] * (brush - ground)).astype(np.uint8))


def _ink(rng, cover, tool, sheet):
    if tool == "ballpoint":  # which fades and recovers as the hand eases off
        pressure = 0.55 + 0.13 * clouds(rng, SHEET, (9, 7))
        colour = np.float32(PENS[rng.integers(2)])
    elif tool in ("pen", "marker"):
        pressure = 0.9 + 0.06 * clouds(rng, SHEET, (60, 40))
        colour = np.float32(PENS[rng.integers(4)])
    else:
        pressure = rng.uniform(0.3, 0.8) * (1 + 0.22 * clouds(rng, SHEET, (12, 9)))
        pressure *= 1 + 0.25 * clouds(rng, SHEET, (900, 640))  # the paper's tooth
        colour = np.float32((0.2, 0.2, 0.22))
    laid = (cover * pressure).clip(0, 1)[..., None]
    if tool == "chalk":
        return 0.15 + 0.8 * laid * np.float32((1, 1, 0.95))
    return sheet * (1 - laid * (1 - colour))
