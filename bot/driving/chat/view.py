"""One driver's own view of their car: the picture, the pad and a word of warning."""

from collections.abc import Sequence

from bot.chat.controls import RED, Button, Control
from bot.chat.post import Post, Upload
from bot.core.service import Service
from bot.driving.chat.pad import EMOJI
from bot.game.braking import braking
from bot.game.race import Race
from bot.game.referee import Reason, base, is_doomed, rulings
from renderers.scene import Scene
from tracks.geometry import STILL, dot
from words import Text, label, lines, say

HINT_MOVES, WRONG_WAY_MOVES = 3, 8  # for how many of a car's first moves each is said

FIRST_HINT = say("Arrows change your **speed**. ⏺️ keeps it. Brake early!")
FATAL = say("These **lead to a crash**: {moves}")
CRASH_ANYWAY = label("Crash anyway")

WHY_NOT = {
    Reason.OIL: say("You cannot steer on oil."),
    Reason.SPEED_CAP: say("You are at the speed limit."),
    Reason.STOPPING: say("You may not stop in this race."),
    Reason.BLOCKED: say("You cannot land on another car."),
}


async def view_post(
    service: Service,
    text: Sequence[Text | None],
    scene: Scene,
    alt_text: Text,
    rows: Sequence[Sequence[Control]],
) -> Post:
    return Post(lines(*text), Upload("my-car.png", service.workers.drawing(scene), alt_text), rows)


def crash_question(warning: Text, crash: str, back: str) -> Post:
    choices = [Button(CRASH_ANYWAY, crash, RED), Button(label("Go back"), back)]
    return Post("⚠️ " + warning + " " + say("Are you sure?"), rows=[choices])


def fatal_arrows(race: Race, seat: int) -> str:
    """The picks that are safe themselves, but after which every pick would crash."""
    return " ".join(
        emoji
        for emoji, ruling in zip(EMOJI, rulings(race, seat), strict=False)
        if ruling.after and is_doomed(race, ruling.after)
    )


def advice(race: Race, seat: int, *, first_hint: bool = True) -> list[Text]:
    """The one warning and the one hint that matter most to the pick in front of a driver."""
    warning, hint = _warning(race, seat), _hint(race, seat, first_hint=first_hint)
    return [mark + note for mark, note in (("⚠️ ", warning), ("-# ", hint)) if note]


def _warning(race: Race, seat: int) -> Text | None:
    car, line = race.cars[seat], race.track.line
    if fatal := fatal_arrows(race, seat):
        return FATAL.fill(moves=fatal)
    if car.velocity != STILL and braking(race, car).crashes:
        return say("**Too fast to stop.** Brake and steer!")
    backwards = line and car.progress.behind and dot(car.velocity, line.direction) < 0
    return say("**Wrong way!** Turn round.") if backwards and car.moves < WRONG_WAY_MOVES else None


def _hint(race: Race, seat: int, *, first_hint: bool) -> Text | None:
    car, ruled = race.cars[seat], rulings(race, seat)
    if first_hint and car.moves < HINT_MOVES:
        return FIRST_HINT
    if base(race.track, car) != car.velocity:
        return say("Going uphill slows you by one.")
    if any(ruling.pick.roll and ruling.safe for ruling in ruled):
        return say("Going downhill, A, B and C roll further.")
    for reason, why in WHY_NOT.items():
        if barred := [EMOJI[n] for n, ruling in enumerate(ruled) if ruling.reason is reason]:
            # Translators: the arrows that cannot be pressed. The reason follows
            return say("Not {arrows}.", arrows=" ".join(barred)) + " " + why
    return None
