import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderers.kit.text import Lettering, legible, shortened


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Дмитрий Γιώργος ნინო", "Zoë Дмитрий Γιώργος ნინო"),
        ("Nguye\u0302\u0303n", "Nguyễn"),
        ("𝓐𝓵𝓲𝓬𝓮", "Alice"),
        ("さくら", "sakura"),
        ("민수", "MinSu"),
        ("محمد", "mhmd"),
        ("🔥 Zoe 🔥", "Zoe"),
        ("🔥", "fire"),
        ("\u202eevil\nname", "evil name"),
        ("\ue000", "?"),
        ("", ""),
    ],
)
def test_a_name_is_kept_or_spelt_in_letters_that_the_font_has(name, shown):
    assert legible(name) == shown


@settings(max_examples=60)
@given(st.text(max_size=300), st.integers(30, 400))
def test_any_text_fits_its_room(text, room):
    assert Lettering(shortened(text, 28, False, room), 28, False).coverage().width <= room + 2
