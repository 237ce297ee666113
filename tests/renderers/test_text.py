import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderers.kit.text import UNDRAWABLE, Lettering, can_draw, fitted, legible, shortened

AS_WRITTEN = (
    "Zoë Дмитрий Γιώργος ნინო",
    "健太",
    "さくら",
    "ｻｸﾗ",
    "민수ㅋㅋ",
    "张伟",
    "𠮷田",
    "№ 1",
    "x_9",
)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, name) for name in AS_WRITTEN),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("\u1106\u1175\u11ab", "민"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("🔥 Zoe 🔥", "Zoe"),
        ("꧁Zoe꧂", "Zoe"),
        ("\u202eevil\nname", "evil name"),
    ],
)
def test_a_name_is_drawn_as_its_owner_writes_it(name, shown):
    assert can_draw(name)
    assert legible(name) == shown


@pytest.mark.parametrize("name", ["محمد", "שרה", "สมชาย", "राहुल", "அருண்", "🔥", "\u3164", "\ue000"])
def test_a_name_that_cannot_be_drawn_is_never_respelt(name):
    assert not can_draw(name)
    assert legible(name) == UNDRAWABLE


def test_a_name_that_would_lose_letters_cannot_be_drawn():
    assert not can_draw("Ali محمد")


def test_each_cjk_character_has_a_shape_of_its_own():
    shapes = {Lettering(character, 28).coverage().tobytes() for character in "健太さク민수张"}
    assert len(shapes) == 7


def test_the_cjk_font_is_opened_only_for_a_name_that_needs_it():
    program = """
from renderers.kit import fonts, text
for name in "Zoë", "Дмитрий ★🔥", "محمد", "健太":
    text.can_draw(name), text.Lettering(name, 28).coverage()
    print(fonts._noto.cache_info().currsize)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert run.stdout.split() == [b"0", b"0", b"0", b"1"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three four", ["one two", "three four"]),
        ("one two\u00a0three", ["one", "two\u00a0three"]),
        ("あいうえおかきく", ["あいうえお", "かきく"]),
        ("あいうえお。かき", ["あいうえ", "お。かき"]),
        ("あいうえ「お」か", ["あいうえ", "「お」か"]),
    ],
)
def test_lines_break_where_the_language_allows(text, lines):
    assert [line.text for line in fitted(text, 28, False, 150, 200)] == lines


@settings(max_examples=60)
@given(st.text(max_size=300), st.integers(30, 400))
def test_any_name_fits_its_room(text, room):
    assert Lettering(shortened(text, 28, False, room), 28, False).coverage().width <= room + 2


@settings(max_examples=40)
@given(st.text("aW Жあ健。「ー", max_size=60), st.integers(30, 400), st.integers(0, 120))
def test_fitted_words_lose_nothing_and_keep_to_their_box(text, room, height):
    lines = fitted(text, 28, False, room, height)
    assert "".join(line.text for line in lines).replace(" ", "") == text.replace(" ", "")
    assert all(line.coverage().width <= room for line in lines)
    assert len(lines) == 1 or sum(line.size for line in lines) < height
