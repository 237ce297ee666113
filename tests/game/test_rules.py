from dataclasses import asdict

import pytest
from pydantic import ValidationError

from bot.game.rules import CHOICES, PRESETS, RuleError, Rules, spell, with_option

DEFAULTS = {
    "crash": "eliminate",
    "penalty": 2,
    "contact": "block",
    "speed_cap": None,
    "stopping": False,
    "laps": 1,
    "order": "turns",
}


def test_presets_differ_from_the_defaults_as_documented():
    differences = {
        name: {option: v for option, v in asdict(rules).items() if v != DEFAULTS[option]}
        for name, rules in PRESETS.items()
    }
    gentle = {"order": "rotating", "crash": "respawn", "stopping": True}
    assert differences == {
        "Standard": {"order": "rotating"},
        "Full contact": {"order": "rotating", "contact": "both"},
        "Casual": gentle | {"speed_cap": 5},
        "Kids": gentle | {"penalty": 1, "contact": "ghost", "speed_cap": 2},
        "Play-by-post": {"order": "open", "crash": "respawn"},
        "Live": {"order": "open", "crash": "respawn"},
    }


@pytest.mark.parametrize("option", DEFAULTS)
def test_every_choice_can_be_typed(option):
    for value in CHOICES[option]:
        typed = with_option(Rules(), option.replace("_", "-"), f" {spell(value).upper()}")
        assert asdict(typed) == DEFAULTS | {option: value}


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("penalty", -1),
        ("penalty", 6),
        ("speed_cap", 1),
        ("speed_cap", 10),
        ("laps", 0),
        ("laps", 6),
        ("laps", True),
        ("stopping", 1),
        ("contact", "soft"),
        ("nitro", True),
    ],
)
def test_anything_else_is_refused_by_name(option, value):
    with pytest.raises(ValidationError, match=option):
        Rules(**{option: value})
    with pytest.raises(RuleError, match=option):
        with_option(Rules(), option, spell(value))
