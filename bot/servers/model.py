"""What servers and players can choose."""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.rules import Preset


class Notify(StrEnum):
    MENTION = "mention"
    DM = "dm"
    SILENCE = "silence"


class Controls(StrEnum):
    BOTH = "both"
    BUTTONS = "buttons"
    REACTIONS = "reactions"


@dataclass(frozen=True)
class ServerSettings:
    preset: Preset = Preset.STANDARD
    controls: Controls = Controls.BOTH
    track_role: int | None = None


@dataclass(frozen=True)
class PlayerSettings:
    notify: Notify = Notify.MENTION
    away_until: int = 0
