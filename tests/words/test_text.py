import pickle
from datetime import date

import pytest

from bot.driving.chat.words import squares
from words import (
    clock_time,
    day_of,
    dotted,
    duration,
    joined,
    lines,
    listed,
    month_of,
    say,
    then,
    worded,
)


def test_a_text_is_worded_only_when_its_language_is_known():
    text = "## " + say("{n} move by {who}.", "{n} moves by {who}.", n=2, who=listed(["A", "B"]))
    assert worded(pickle.loads(pickle.dumps(text)), "en") == "## 2 moves by A and B."
    assert worded(text, "de") == "## 2 moves by A und B."  # no catalogue has this phrase


def test_braces_in_a_name_stay_text():
    assert str(say("Hello, {who}.", who="{who.__class__} {0}")) == "Hello, {who.__class__} {0}."


def test_parts_that_are_not_there_leave_no_gap():
    assert str(lines("a", None, lines(), dotted("b", "", "c"))) == "a\nb · c"
    assert str(then(say("Go."), str.upper)) == "GO."


@pytest.mark.parametrize(
    ("text", "language", "written"),
    [
        (listed("ABC"), "en", "A, B and C"),
        (listed("ABC", most=3, word="or"), "en", "A, B or C"),
        (listed("ABCD", most=3), "en", "A, B and 2 more"),
        (listed("ABC"), "ja", "A、B、C"),
        (duration(30), "en", "30 seconds"),
        (duration(3600), "en", "1 hour"),
        (duration(18 * 86400), "en", "18 days"),
        (duration(2 * 86400), "ru", "2 дня"),
        (duration(5 * 86400), "ru", "5 дней"),
        (duration(3 * 86400), "ja", "3日"),
        (day_of(date(2026, 3, 1)), "en", "1 Mar"),
        (month_of(date(2026, 3, 1)), "fr", "mars 2026"),
        (month_of(date(2026, 3, 1)), "ja", "2026年3月"),
        (clock_time(18), "de", "18:00"),
        (joined(" ", ["行け。", "止まれ。", "https://a"]), "ja", "行け。止まれ。 https://a"),
        (squares(1.0), "en", "1 square"),
        (squares(1.5), "en", "1.5 squares"),
        (squares(1.5), "fr", "1,5 case"),
        (squares(5.5), "ru", "5,5 клетки"),
        (1.5, "de", "1,5"),
    ],
)
def test_each_language_writes_lists_times_and_numbers_its_own_way(text, language, written):
    assert worded(text, language) == written


def test_an_f_string_fails_in_the_tests():
    with pytest.raises(TypeError):
        f"**{say('Go.')}**"
