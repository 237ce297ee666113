"""Seeded pictures of drawn circuits, each with its known answer."""

import io
import zlib
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ExifTags, Image

from tests.tracks.drawings.camera import clouds, paper, photograph, viewpoint
from tests.tracks.drawings.hand import Hand
from tests.tracks.drawings.shapes import POINTS, SHEET, Shape, random_shape

KINDS = (
    *(
        f"{style} {tool} {ruling}"
        for style in ("outlines", "line")
        for tool in ("pen", "pencil")
        for ruling in ("plain", "lined", "squared")
    ),
    "filled pen plain",
    "filled pen squared",
    "filled pencil plain",
    "pale chalk plain",
    *(f"{style} paint plain" for style in ("outlines", "line", "filled", "pale")),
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
    single_line: bool
    view: np.ndarray | None  # from sheet to picture, where the tracer cannot be asked to undo it


def make(kind, seed):
    """Every fourth seed gives a figure of eight."""
    style, tool, ruling = kind.split()
    rng = np.random.default_rng([seed, zlib.crc32(kind.encode())])
    shape = random_shape(rng, seed % 4 == 3)
    start = _start(rng, shape) if rng.random() < 0.6 else None
    cover = _draw(rng, shape, start, style, tool)
    view = None
    if tool == "paint":
        image = _paint(rng, cover, pale=style == "pale")
        picture = encode(image, "PNG", compress_level=1)
    else:
        sheet = _ink(rng, cover, tool, ruling)
        framing = rng.choice(["scan", "close", "table"], p=(0.1, 0.45, 0.45))
        if framing == "scan":
            image = Image.fromarray((sheet * 250).clip(0, 255).astype(np.uint8))
        else:
            edge = cv2.findNonZero(shape.road()).reshape(-1, 2)[::50]
            seen_from = viewpoint(rng, framing == "table", edge)
            image = Image.fromarray(photograph(rng, sheet, seen_from))
            view = seen_from if framing == "close" else None
        picture = as_phone_jpeg(image, int(rng.integers(60, 93)))
    return Drawing(image, picture, shape, start, style == "line", view)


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


def _draw(rng, shape, start, style, tool):
    by_hand = tool != "paint"
    hand = Hand(rng, int(rng.integers(1, 5) if by_hand else rng.integers(1, 10)), 2)
    gap = 25 if by_hand else 8
    if style == "outlines":
        hand.outlines(shape, gap)
    elif style == "line":
        hand.loop(shape.centre, gap)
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
    if rng.random() < 0.5:
        hand.write(shape)
    return hand.cover / np.float32(255)


def _paint(rng, cover, pale):
    colours = [np.float32(paints[rng.integers(5)]) for paints in (DARK_PAINT, PALE_PAINT)]
    brush, ground = colours[::-1] if pale else colours
    image = Image.fromarray((ground + cover[..., None] * (brush - ground)).astype(np.uint8))
    zoom = rng.uniform(0.45, 1.3)
    return image.resize((round(SHEET[0] * zoom), round(SHEET[1] * zoom)))


def _ink(rng, cover, tool, ruling):
    if tool == "pen":
        pressure = 0.9 + 0.06 * clouds(rng, SHEET, (60, 40))
        colour = np.float32(PENS[rng.integers(4)])
    else:
        pressure = rng.uniform(0.3, 0.8) * (1 + 0.22 * clouds(rng, SHEET, (12, 9)))
        pressure *= 1 + 0.25 * clouds(rng, SHEET, (900, 640))  # the paper's tooth
        colour = np.float32((0.2, 0.2, 0.22))
    laid = (cover * pressure).clip(0, 1)[..., None]
    if tool == "chalk":
        return 0.15 + 0.8 * laid * np.float32((1, 1, 0.95))
    return paper(rng, ruling) * (1 - laid * (1 - colour))
