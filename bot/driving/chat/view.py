"""One driver's own view of their car: the picture, the pad and a word of warning."""

from collections.abc import Sequence

from bot.chat.controls import RED, Button, Control
from bot.chat.post import Post, Upload
from bot.chat.text import listed
from bot.core.service import Service
from bot.driving.chat.pad import EMOJI
from bot.driving.chat.words import WHY_REFUSED
from bot.game.braking import braking
from bot.game.race import Race
from bot.game.referee import Verdict, base, is_doomed, rulings
from renderers.scene import Scene
from tracks.geometry import dot
from words import Text

HINT_MOVES = 3

FIRST_HINT = "Arrows change your **speed**, not your place. ⏺️ keeps it. Brake early!"


async def view_post(
    service: Service,
    lines: Sequence[str],
    scene: Scene,
    alt_text: str,
    rows: Sequence[Sequence[Control]],
) -> Post:
    return Post(
        "\n".join(lines), Upload("my-car.png", service.workers.drawing(scene), alt_text), rows
    )


def crash_question(warning: Text, crash: str, back: str) -> Post:
    choices = [Button("Crash anyway", crash, RED), Button("Go back", back)]
    return Post("⚠️ " + warning + " Are you sure?", rows=[choices])


def fatal_arrows(race: Race, seat: int) -> str:
    """The picks that are safe themselves, but after which every pick would crash."""
    return " ".join(
        emoji
        for emoji, ruling in zip(EMOJI, rulings(race, seat), strict=False)
        if ruling.after and is_doomed(race, ruling.after)
    )


def advice(race: Race, seat: int) -> list[str]:
    """What a newcomer would miss about the pick in front of them."""
    driven, line, ruled = race.cars[seat], race.track.line, rulings(race, seat)
    refused = dict.fromkeys(WHY_REFUSED[r.reason] for r in ruled if r.verdict is Verdict.REFUSED)
    backwards = line and driven.progress.behind and dot(driven.velocity, line.direction) < 0
    fatal = fatal_arrows(race, seat)
    notes = [
        fatal and f"⚠️ After {fatal} there is **no way to miss the wall**.",
        braking(race, driven).crashes
        and "⚠️ **Too fast to stop before the wall.** Brake and steer.",
        backwards and driven.moves < 8 and "⚠️ **Wrong way.** Follow the arrows at the line.",
        driven.moves < HINT_MOVES and f"-# {FIRST_HINT}",
        base(race.track, driven) != driven.velocity and "-# Uphill: you lose one speed first.",
        any(r.pick.roll and r.safe for r in ruled) and "-# Downhill: A, B and C roll further.",
        refused and f"-# Greyed out: {listed(list(refused))}.",
    ]
    return [note for note in notes if isinstance(note, str)]
