"""What the driving school says."""

from bot.game.braking import braking
from bot.trials.model import lessons
from bot.trials.model.lessons import LESSONS, SPEED_TO_REACH
from bot.trials.model.trial import Run
from tracks.geometry import STILL
from words import Text, caption, say

NAMES = {1: caption("Speed up and stop"), 2: caption("Take a bend"), 3: caption("The hairpin")}

_ADVICE = {
    1: say(
        "Your car keeps its speed until an arrow changes it. Press ➡️ until your speed is {speed}. "
        "Then stop on the **yellow squares**.",
        speed=SPEED_TO_REACH,
    ),
    2: say("Go ➡️, then turn. ⬇️ adds speed downwards, ⬅️ slows you, and ↙️ does both."),
    3: say("Slowing down takes as long as speeding up. Start braking **halfway** along."),
}
_PRAISE = {
    1: say("Well stopped! Now you can brake. In a race, slow down but keep moving."),
    2: say("You steer by changing your speed, a little at a time."),
    3: say("Brake before the bend, and speed up out of it. You are ready to race!"),
}
_WENT_PAST = say("You went past the yellow squares. Press **Undo** or **Restart**.")


def heading(run: Run) -> Text:
    number = run.trial.number or 1
    if lessons.is_passed(run):
        return "## ✅ " + say("Lesson {number} passed!", number=number)
    return "🎓 " + say(
        "**Lesson {number} of {lessons}: {name}**",
        number=number,
        lessons=len(LESSONS),
        name=NAMES[number],
    )


def teaching(run: Run) -> Text | None:
    number, stops = run.trial.number or 1, lessons.place_to_stop(run.trial)
    if lessons.is_passed(run):
        return _PRAISE[number]
    if run.race.over:
        return _WENT_PAST if stops else None
    if run.events and run.events[-1].crash:
        return say("No harm done here: **Undo** takes moves back.")
    return _stopping(run) if stops else _ADVICE[number]


def _stopping(run: Run) -> Text:
    car, goal = run.car, lessons.place_to_stop(run.trial)
    near, far = min(goal)[0], max(goal)[0]
    if not lessons.got_up_to_speed(run):
        if car.position[0] < near - SPEED_TO_REACH:
            return _ADVICE[1]
        return say(
            "Get up to speed {speed} before you stop. **Restart** gives you room.",
            speed=SPEED_TO_REACH,
        )
    if car.position[0] > far and car.velocity[0] >= 0:
        return _WENT_PAST
    if car.velocity == STILL:
        return say("You stopped a little short. Creep on to the yellow squares, and stop there.")
    if car.velocity[1] or car.velocity[0] < 0:
        return say("To stop, press the arrow opposite to the way you are moving.")
    brakes = braking(run.race, car)
    if brakes.crashes or (car.position, *brakes.points)[-1][0] > far:
        return say("You are too fast to stop on the yellow squares. **Undo**, and press ⬅️ sooner.")
    return say("Now stop on the **yellow squares**. Each ⬅️ slows you by one, so start early.")
