"""A HEIC a tile at a time. libheif offers that, but pillow-heif decodes only whole pictures."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache
from importlib.metadata import files
from importlib.util import find_spec
from itertools import product

from PIL import Image

Piece = tuple[int, int, Image.Image]  # of a picture, after its left and top

LARGEST_TILE = 5_000_000  # pixels: a phone's are far smaller

_RGB = 1, 10  # heif_colorspace_RGB, heif_chroma_interleaved_RGB
_INTERLEAVED = 10  # heif_channel_interleaved


class _Error(ctypes.Structure):
    _fields_ = ("code", c_int), ("subcode", c_int), ("message", c_char_p)


class _Tiling(ctypes.Structure):
    _fields_ = (
        ("version", c_int),
        ("columns", c_uint32),
        ("rows", c_uint32),
        ("tile_width", c_uint32),
        ("tile_height", c_uint32),
        ("width", c_uint32),
        ("height", c_uint32),
        ("top_offset", c_uint32),
        ("left_offset", c_uint32),
        ("unused", c_uint32 * 9),
    )


@cache
def _libheif() -> ctypes.CDLL:
    """The copy in pillow-heif's wheel, or else whichever one it was built against."""
    module = find_spec("_pillow_heif")
    bundled = (it.locate() for it in files("pillow-heif") or () if it.name.startswith("libheif"))
    library = ctypes.CDLL(str(next(bundled, module and module.origin)))
    library.heif_context_alloc.restype = c_void_p
    library.heif_image_get_plane_readonly.restype = c_void_p
    return library


def _call(name: str, *arguments: object) -> None:
    function = _libheif()[name]
    function.restype = _Error
    if (error := function(*arguments)).code:
        raise ValueError(error.message)


def is_tiled(image: Image.Image) -> bool:
    """Whether it is a plain grid of small tiles, as phones write: uncropped, and opaque."""
    grid = image.info.get("tiling")
    return (
        grid is not None
        and image.mode == "RGB"
        and image.size == (grid["image_width"], grid["image_height"])
        and grid["tile_width"] * grid["tile_height"] <= LARGEST_TILE
    )


def tiles(picture: bytes) -> Iterator[Piece]:
    """Upright, and without what hangs over the picture's edges."""
    library, handle, grid = _libheif(), c_void_p(), _Tiling()
    with ExitStack() as held:
        context = c_void_p(library.heif_context_alloc())
        held.callback(library.heif_context_free, context)
        size = c_size_t(len(picture))
        _call("heif_context_read_from_memory_without_copy", context, picture, size, None)
        _call("heif_context_get_primary_image_handle", context, byref(handle))
        held.callback(library.heif_image_handle_release, handle)
        _call("heif_image_handle_get_image_tiling", handle, True, byref(grid))
        across = _spans(grid.width, grid.tile_width, grid.left_offset)
        down = _spans(grid.height, grid.tile_height, grid.top_offset)
        for (row, y, top, bottom), (column, x, left, right) in product(down, across):
            yield left, top, _tile(handle, column, row, (left - x, top - y, right - x, bottom - y))


def _spans(whole: int, tile: int, offset: int) -> Iterator[tuple[int, int, int, int]]:
    """Along one side: each tile's number, where it begins, and the part of the picture it shows."""
    # Turning can bring the overhang to the front. libheif tells when, but gives the wrong length.
    overhang = -whole % tile if offset else 0
    for number, start in enumerate(range(-overhang, whole, tile)):
        yield number, start, max(start, 0), min(start + tile, whole)


def _tile(handle: c_void_p, column: int, row: int, box: tuple[int, int, int, int]) -> Image.Image:
    library, tile, stride = _libheif(), c_void_p(), c_int()
    _call("heif_image_handle_decode_image_tile", handle, byref(tile), *_RGB, None, column, row)
    try:
        width = library.heif_image_get_width(tile, _INTERLEAVED)
        height = library.heif_image_get_height(tile, _INTERLEAVED)
        start = library.heif_image_get_plane_readonly(tile, _INTERLEAVED, byref(stride))
        pixels = memoryview((ctypes.c_char * (stride.value * height)).from_address(start))
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", stride.value).crop(box)
    finally:
        library.heif_image_release(tile)
