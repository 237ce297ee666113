import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.proofreader import proofread
from words.text import Unworded

pytest_plugins = ["tests.support.fixtures"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The bot's slow worker runs at the lowest priority, so tests that ran above it would starve it.
if hasattr(os, "nice"):
    os.nice(19)


@pytest.fixture(autouse=True)
def no_phrase_in_an_f_string(monkeypatch):
    """It would come out in English for every reader."""

    def refuse(text, _):
        raise TypeError(f"an f-string has worded {text!s} too soon: use a blank, or +")

    monkeypatch.setattr(Unworded, "__format__", refuse, raising=False)


@pytest.fixture(autouse=True)
def every_message_is_proofread(monkeypatch):
    faults = proofread(monkeypatch)
    yield
    assert not faults, "\n".join(dict.fromkeys(faults))
