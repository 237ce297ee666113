"""In every language, what a picture says is all there, readable, and clear of other words."""

import gettext
import re
from itertools import combinations, cycle

import pytest
from babel.messages.pofile import read_po

import words.text
import words.update
from renderers.kit import fonts
from renderers.kit.canvas import Canvas
from renderers.kit.text import SMALLEST, Lettering, measure
from renderers.palette import INK, PAPER
from renderers.posters.lesson import draw_lesson
from tests.renderers.specimens import specimens
from words import languages
from words.catalogues import FOLDER
from words.text import Caption

NARROWEST = 0.75  # of a letter's width; any less is hard to read on a phone


class Stretched(gettext.NullTranslations):
    """English with each word respelt from `letters`, and `longer` times as long."""

    def __init__(self, letters, longer, space):
        super().__init__()
        self.letters, self.longer, self.space = letters, longer, space

    def pgettext(self, _, english):
        letters = cycle(self.letters)

        def respelt(word):
            return "".join(next(letters) for _ in range(round(len(word[0]) * self.longer)))

        return re.sub(r"(?<![{\w])[A-Za-z]+", respelt, english).replace(" ", self.space)

    def npgettext(self, place, one, many, n):
        return self.pgettext(place, one if n == 1 else many)


PSEUDO = {  # long words, and no spaces; named for places that will have no catalogue
    "ru_BY": Stretched("столкновение", 1.4, " "),
    "ja_JP": Stretched("次の手でクラッシュ", 0.7, ""),
}


@pytest.fixture(scope="module")
def captions():
    """The English of those that pictures have of their own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words.update, "PACKAGES", ("renderers", "bot/scenes"))
        return {it.id[0] if it.pluralizable else it.id for it in words.update.template() if it.id}


@pytest.fixture
def seen(monkeypatch):
    """The captions that have been worded, and each line of text with where it was put."""
    said, lines = {}, []
    word, stamp, real = Caption.in_, Canvas.stamp, words.text.translations

    def worded(phrase, language):
        said[phrase.english, language] = word(phrase, language)
        return said[phrase.english, language]

    def stamped(canvas, centre, *layers):
        lines.extend((canvas, centre, it) for it, _ in layers if isinstance(it, Lettering))
        stamp(canvas, centre, *layers)

    monkeypatch.setattr(Caption, "in_", worded)
    monkeypatch.setattr(Canvas, "stamp", stamped)
    monkeypatch.setattr(words.text, "translations", lambda it: PSEUDO.get(it) or real(it))
    return said, lines


def corners(centre, line, left=0, top=0):
    x, y, across, down = left + centre[0], top + centre[1], line.width / 2 - 1, line.size / 2 - 1
    return x - across, y - down, x + across, y + down


def faults(said, lines):
    drawn = "".join("".join(line.text.split()) for _, _, line in lines)
    yield from (f"cut or left out: {it}" for it in said if "".join(it.split()) not in drawn)
    boxes = []
    for canvas, centre, line in lines:
        if not line.text or (canvas.backdrop == PAPER and len(line.text) <= 2):
            continue  # cars and checkpoints lie where the race has them
        left, top, right, bottom = corners(centre, line)
        if left < 0 or top < 0 or right > canvas.width or bottom > canvas.height:
            yield f"overflows: {line.text}"
        narrowed = line.width / measure(line.text, line.size, line.bold)
        if line.size * narrowed < SMALLEST * NARROWEST:
            yield f"too long for its place: {line.text}"
        boxes.append((canvas.sheet, line.text, corners(centre, line, canvas.left, canvas.top)))
    for (sheet, one, a), (same, other, b) in combinations(boxes, 2):
        if sheet is same and a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield f"{one} runs into {other}"


@pytest.mark.parametrize("language", [*languages(), *PSEUDO])
def test_every_caption_is_drawn_whole_and_fits(language, seen, captions):
    (said, lines), found, met = seen, set(), set()
    for specimen in specimens():
        specimen(language)
        found.update(faults(said.values(), lines))
        met.update(said)
        said.clear()
        lines.clear()
    assert not found
    assert met == {(english, language) for english in captions}


def test_a_caption_that_is_cut_crammed_or_misplaced_is_noticed():
    canvas = Canvas.blank(200, 100, INK)
    lines = [
        (canvas, (50, 20), Lettering("Gold me…", 20)),
        (canvas, (60, 25), Lettering("Running order", 20, room=60)),
        (canvas, (190, 70), Lettering("ghost", 20)),
    ]
    assert set(faults(["Gold medal", "ghost"], lines)) == {
        "cut or left out: Gold medal",
        "too long for its place: Running order",
        "Gold me… runs into Running order",
        "overflows: ghost",
    }


@pytest.mark.parametrize("language", languages()[1:])
def test_the_fonts_have_every_character_of_a_catalogues_captions(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.context == Caption.PLACE]
    characters = {character for entry in entries for character in "".join(entry.string)}
    assert characters
    assert {it for it in characters if not (it.isspace() or fonts.has(it))} == set()


def test_the_lesson_is_kept_for_each_language(seen):
    assert draw_lesson("ru_BY") is draw_lesson("ru_BY") != draw_lesson("en")
