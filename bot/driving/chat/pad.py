"""The nine adjustments and three rolls, as buttons and as reactions."""

from collections.abc import Callable, Sequence

from bot.chat.controls import BLUE, GREEN, GREY, RED, Button, Control
from bot.game.race import Car, Pick, Race
from bot.game.referee import Ruling, Verdict, picks
from tracks.track import Track
from words import say

ARROWS = ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")
ROLLS = ("🇦", "🇧", "🇨")
EMOJI = (*ARROWS, *ROLLS)
WORDS = (
    *(say("up-left"), say("up"), say("up-right"), say("left")),
    # Translators: the button that keeps a car's speed as it is
    say("keep"),
    *(say("right"), say("down-left"), say("down"), say("down-right")),
    *(say("roll {letter}", letter=letter) for letter in "ABC"),
)

# Discord wants the variation selector on a reaction, and may leave it off in an event.
_BUTTONS = {emoji.removesuffix("\ufe0f"): number for number, emoji in enumerate(EMOJI)}


def button_of(emoji: str) -> int | None:
    return _BUTTONS.get(emoji.removesuffix("\ufe0f"))


def emoji_of(track: Track, car: Car, pick: Pick) -> str:
    return EMOJI[picks(track, car).index(pick)]


def pad_size(race: Race, seats: Sequence[int]) -> int:
    """Twelve when one of these cars may roll, else nine."""
    return max((len(picks(race.track, race.cars[seat])) for seat in seats), default=len(ARROWS))


def neutral_pad(size: int, custom_id: Callable[[int], str]) -> list[list[Control]]:
    """A pad that several drivers share, so it says nothing about any pick."""
    return _rows([Button(None, custom_id(n), emoji=EMOJI[n]) for n in range(size)])


def judged_pad(
    rulings: Sequence[Ruling], custom_id: Callable[[int], str], *, crashes: bool = True
) -> list[list[Control]]:
    """One driver's pad: crashes red, a finish green, refused picks disabled."""
    buttons: list[Control] = []
    for number, ruling in enumerate(rulings):
        style = {Verdict.SAFE: BLUE, Verdict.CRASH: RED, Verdict.REFUSED: GREY}[ruling.verdict]
        if ruling.after and not ruling.after.running:
            style = GREEN
        allowed = ruling.safe or (crashes and ruling.verdict is Verdict.CRASH)
        buttons.append(
            Button(None, custom_id(number), style, emoji=EMOJI[number], disabled=not allowed)
        )
    return _rows(buttons)


def _rows(buttons: list[Control]) -> list[list[Control]]:
    return [buttons[first : first + 3] for first in range(0, len(buttons), 3)]
