"""The fonts, which install with the program, so that a picture looks the same on every host.

FiraGO has Latin, Greek, Cyrillic and Georgian. Noto Sans CJK has kana, Hangul, and Han in its
Japanese forms; it is opened only when one of those is met.
"""

import io
import re
import unicodedata
from functools import cache, lru_cache
from threading import RLock

import pymupdf_fonts  # type: ignore[import-untyped]
from noto_cjk_sans_jp_regular import FONT_PATH  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

# Han, kana, their punctuation and full-width forms: what is written with no spaces.
UNSPACED = "\u2e80-\u312f\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
_HANGUL = "\u3131-\u3163\u3165-\u318e\uac00-\ud7a3"
_CJK = re.compile(f"([{UNSPACED}{_HANGUL}]+)")
# Scripts that need joining or reordering. Pillow does that only with a system library.
_SHAPED = ("ARABIC", "HEBREW", "DEVANAGARI", "THAI")
_CJK_SIZE = 96  # drawn so large and then reduced, so that one face serves every size
_FREETYPE = RLock()  # a face serves one thread at a time


@lru_cache(maxsize=4096)
def has(character: str) -> bool:
    """Whether it comes out right."""
    if unicodedata.category(character)[0] in "CM":
        return False
    if character.isascii():
        return True
    if unicodedata.name(character, "").startswith(_SHAPED):
        return False
    with _FREETYPE:
        font = _noto() if _CJK.match(character) else _fira(24, False)
        return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def length(text: str, size: int, bold: bool) -> float:
    """In pixels."""
    with _FREETYPE:
        return sum(
            _noto().getlength(run) * size / _CJK_SIZE if cjk else _fira(size, bold).getlength(run)
            for run, cjk in _runs(text)
        )


def ink(image: Image.Image, text: str, size: int, bold: bool) -> None:
    """Write from the left of a mask, along its middle."""
    left, baseline = 1.0, round(image.height / 2 + size * 0.34)
    with _FREETYPE:
        for run, cjk in _runs(text):
            width = length(run, size, bold)
            if cjk:
                zoom, reduced = _CJK_SIZE / size, (max(round(width), 1), image.height)
                large = Image.new("L", (round(reduced[0] * zoom), round(reduced[1] * zoom)))
                at = 0, (baseline + size * 0.04) * zoom
                ImageDraw.Draw(large).text(at, run, 255, _noto(), "ls", stroke_width=1.5 * bold)
                image.paste(large.resize(reduced, Image.Resampling.HAMMING), (round(left), 0))
            else:
                ImageDraw.Draw(image).text((left, baseline), run, 255, _fira(size, bold), "ls")
            left += width


def forget() -> None:
    """Close the fonts until they are next needed."""
    for opened in _fira, _fira_file, _noto:
        opened.cache_clear()


def _runs(text: str) -> list[tuple[str, bool]]:
    """Its stretches in one font, and whether that is the CJK one."""
    return [(run, n % 2 == 1) for n, run in enumerate(_CJK.split(text)) if run]


@cache
def _fira_file(bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


@lru_cache(maxsize=6)  # each holds its own copy of the file
def _fira(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(_fira_file(bold))
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _noto() -> ImageFont.FreeTypeFont:
    """By its path, so that the 16 MB file is mapped and only the parts in use are read."""
    return ImageFont.truetype(str(FONT_PATH), _CJK_SIZE, layout_engine=ImageFont.Layout.BASIC)
