"""A picture held as palette entries, which encodes many times faster than RGB.

Edges are still smooth: a stencil holds opacities, and painting through one is a look-up
in `palette.blends`.
"""

import io
import math
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar, cast

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from PIL import Image

from renderers.palette import INDEX, LEVELS, PALETTE, Pixels, blends

Spot = tuple[float, float]
Stencil = NDArray[np.uint16]  # 256 * opacity, ready to be added to a palette entry


class _Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


_P = ParamSpec("_P")
_Kept = TypeVar("_Kept", bound=_Sized)


def kept(megabytes: int, **options: Any) -> Callable[[Callable[_P, _Kept]], Callable[_P, _Kept]]:
    """Remember a function's arrays, up to a size. Threads share them, so never write to one."""
    entry = 1024  # about what a key and the bookkeeping cost
    store: LRUCache[Any, Any] = LRUCache(megabytes << 20, lambda array: array.nbytes + entry)
    return cast(Any, cached(store, lock=Lock(), **options))  # type: ignore[no-any-return]


def stencil(coverage: Image.Image | Pixels) -> Stencil:
    """From opacities of 0 to 255."""
    return ((np.asarray(coverage, np.uint16) * LEVELS + 128) & 0xFF00).astype(np.uint16)


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Canvas:
    pixels: Pixels

    @classmethod
    def blank(cls, width: int, height: int, colour: str) -> "Canvas":
        return cls(np.full((height, width), INDEX[colour], np.uint8))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def part(self, box: Box) -> "Canvas":
        """A window on this canvas. What is drawn there is cut off at its edges."""
        left, top, width, height = box
        rows = slice(max(top, 0), max(top + height, 0))
        return Canvas(self.pixels[rows, max(left, 0) : max(left + width, 0)])

    def fill(self, colour: str) -> None:
        self.pixels[:] = INDEX[colour]

    def stamp(self, shape: Stencil, centre: Spot, colour: str) -> None:
        height, width = shape.shape
        left, top = (
            math.floor(centre[0] - (width - 1) / 2),
            math.floor(centre[1] - (height - 1) / 2),
        )
        under = self.part(Box(left, top, width, height)).pixels
        if under.size:
            shape = shape[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
            under[:] = blends(colour).take(shape + under)

    def line(self, start: Spot, end: Spot, colour: str, width: float, dash: int = 0) -> None:
        (x, y), (to_x, to_y) = map(round, start), map(round, end)
        left, right = min(x, to_x) - width - 2, max(x, to_x) + width + 2
        top, bottom = min(y, to_y) - width - 2, max(y, to_y) + width + 2
        if right < 0 or bottom < 0 or left > self.width or top > self.height:
            return
        across, down, opacity = _stroke(to_x - x, to_y - y, width, dash)
        xs, ys = across + x, down + y
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            seen = (xs >= 0) & (ys >= 0) & (xs < self.width) & (ys < self.height)
            xs, ys, opacity = xs[seen], ys[seen], opacity[seen]
        self.pixels[ys, xs] = blends(colour).take(opacity + self.pixels[ys, xs])

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(PALETTE)
        return image

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG", compress_level=3)
        return file.getvalue()


@kept(12)
def _stroke(across: int, down: int, width: float, dash: int) -> NDArray[np.int32]:
    """Rows of x, y and opacity for just the pixels of a round-ended line from (0, 0)."""
    if abs(down) > abs(across):
        return _stroke(down, across, width, dash)[[1, 0, 2]]
    reach, length = math.ceil(width * 0.75) + 1, math.hypot(across, down) or 1
    xs = np.arange(min(across, 0) - reach, max(across, 0) + reach + 1)[:, None]
    ys = np.round(xs * down / (across or 1)) + np.arange(-reach, reach + 1)
    along = np.clip((xs * across + ys * down) / length, 0, length)
    if dash:
        period = length / max(round(length / dash), 1)
        middle = (np.minimum(along, length - 0.01) // period + 0.5) * period
        half = max(period * 0.3 - width / 2, 0)
        along = np.clip(along, middle - half, middle + half)
    distance = np.hypot(xs - along * across / length, ys - along * down / length)
    opacity = np.round(np.clip(width / 2 + 0.5 - distance, 0, 1) * LEVELS) * 256
    return np.stack(np.broadcast_arrays(xs, ys, opacity))[:, opacity > 0].astype(np.int32)
