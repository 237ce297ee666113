"""How much one solve may take. Limits are counts, never a clock, so a refusal is repeatable."""

from dataclasses import dataclass

from bot.game.rules import Rules
from tracks.track import TrackError
from words import joined, say

MAX_WORKSPACE = 200_000_000  # bytes, which keeps a worker process under 300 MB
SMALL_WORKSPACE = 30_000_000  # what the bot's own process can spare
MAX_BYTES = 48_000_000  # of a solution
MAX_STEPS = 700_000_000  # a step follows one link, or looks at one square under one path
STEPS_A_DEPTH = 3_000  # what going one move deeper costs, however few moves are at that depth


class TooHard(TrackError):
    """A race with too many ways to drive it for the solver to go through them all."""


@dataclass
class Budget:
    rules: Rules
    steps: int = MAX_STEPS
    room: int = MAX_BYTES
    workspace: int = MAX_WORKSPACE
    laps_matter: bool = False  # whether the work in hand is for a lap before the last

    def spend(self, *, steps: int = 0, room: int = 0, workspace: int = 0) -> None:
        self.steps -= steps
        self.room -= room
        self.workspace -= workspace
        self.require(min(self.steps, self.room, self.workspace) >= 0)

    def borrow(self, workspace: int) -> None:
        """For memory that is soon given back."""
        self.require(workspace <= self.workspace)

    def require(self, fits: bool) -> None:
        if fits:
            return
        advice = [say("There are too many ways to drive this race for me to work out par.")]
        if self.laps_matter:
            advice.append(say("Fewer laps may help."))
        if self.rules.speed_cap is None:
            advice.append(say("A speed cap may help."))
        elif self.rules.speed_cap > 2:
            advice.append(say("A lower speed cap may help."))
        advice.append(say("A track with less road or fewer checkpoints is easier for me."))
        raise TooHard(joined(" ", advice))
