"""The options that rule books differ on, and the presets."""

from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StrictBool
from pydantic.dataclasses import dataclass

MAX_CARS = 8
LAST_ROUND = 500
MAX_PAR = LAST_ROUND // 2


class RuleError(ValueError):
    """An option that does not exist, or a value that it cannot take."""


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Rules:
    crash: Literal["eliminate", "respawn"] = "eliminate"
    penalty: Annotated[int, Field(ge=0, le=5, strict=True)] = 2
    contact: Literal["block", "both", "mover", "ghost"] = "block"
    speed_cap: Annotated[int, Field(ge=2, le=9, strict=True)] | None = None
    stopping: StrictBool = False
    laps: Annotated[int, Field(ge=1, le=5, strict=True)] = 1
    order: Literal["turns", "rotating", "open"] = "turns"

    @property
    def solo(self) -> "Rules":
        """Only what matters to a lone car that never crashes. Equal here means equal par."""
        return Rules(speed_cap=self.speed_cap, stopping=self.stopping, laps=self.laps)


CHOICES: dict[str, tuple[Any, ...]] = {
    "crash": ("eliminate", "respawn"),
    "penalty": tuple(range(6)),
    "contact": ("block", "both", "mover", "ghost"),
    "speed_cap": (None, *range(2, 10)),
    "stopping": (False, True),
    "laps": tuple(range(1, 6)),
    "order": ("turns", "rotating", "open"),
}


class Preset(StrEnum):
    """Settings and posted buttons hold these keys, so they stay whatever a preset is called."""

    STANDARD = "Standard"
    FULL_CONTACT = "Full contact"
    CASUAL = "Casual"
    KIDS = "Kids"
    BY_POST = "Play-by-post"
    LIVE = "Live"


PRESETS = {
    Preset.STANDARD: Rules(order="rotating"),
    Preset.FULL_CONTACT: Rules(order="rotating", contact="both"),
    Preset.CASUAL: Rules(order="rotating", crash="respawn", speed_cap=5, stopping=True),
    Preset.KIDS: Rules(
        order="rotating", crash="respawn", penalty=1, contact="ghost", speed_cap=2, stopping=True
    ),
    Preset.BY_POST: Rules(order="open", crash="respawn"),
    Preset.LIVE: Rules(order="open", crash="respawn"),
}
LIVE_CLOCK = 30  # seconds for each move, which is all that sets Live apart from Play-by-post


def spell(value: object) -> str:
    """An option's value as people type it."""
    return str(value).lower()


def with_option(rules: Rules, option: str, typed: str) -> Rules:
    """`rules` with one option changed to a value as people type it."""
    option = option.strip().lower().replace("-", "_")
    if option not in CHOICES:
        raise RuleError(f"There is no rule {option!r}. The rules are {', '.join(CHOICES)}.")
    values = {spell(value): value for value in CHOICES[option]}
    if spell(typed.strip()) not in values:
        raise RuleError(f"{option} cannot be {typed!r}. It takes {', '.join(values)}.")
    return Rules(**asdict(rules) | {option: values[spell(typed.strip())]})
