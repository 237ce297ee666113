"""What the driving school says."""

from bot.game.braking import braking
from bot.trials.model import lessons
from bot.trials.model.lessons import LESSONS, SPEED_TO_REACH
from bot.trials.model.trial import Run
from tracks.geometry import STILL

_ADVICE = {
    1: "Your goal is to stop on the yellow squares. The car keeps its speed, and arrows change it. "
    f"First press ➡️ until your speed is {SPEED_TO_REACH}.",
    2: "Head ➡️, then turn for the finish: ⬇️ adds speed downwards, ⬅️ takes the old speed off, "
    "and ↙️ does both.",
    3: "Speed takes as long to lose as to gain. Start braking **halfway** along the straight.",
}
_BRAKE = "Now stop on the **yellow squares**. Each ⬅️ takes off one speed, so start early."
_PRAISE = {
    1: "Stopping takes as many moves as speeding up did. From now on you may slow to a crawl, but "
    "never stop dead.",
    2: "You steer by changing your speed, a little at a time.",
    3: "Brake before the bend, and speed up out of it. You are ready to race!",
}
_OVERSHOT = "You are too fast to stop on the yellow squares. **Undo**, and press ⬅️ sooner."


def teaching(run: Run) -> list[str]:
    number = run.trial.number or 1
    title = f"🎓 **Lesson {number} of {len(LESSONS)}: {run.race.track.name}**"
    if lessons.is_passed(run):
        return [f"## ✅ Lesson {number} passed!", _PRAISE[number]]
    if run.race.over:
        return [title, "You drove past the end of the lesson. **Undo** or **Restart**."]
    if run.events and run.events[-1].crash:
        return [title, "No harm done here: **Undo** takes moves back."]
    return [title, _stopping(run) if lessons.place_to_stop(run.trial) else _ADVICE[number]]


def _stopping(run: Run) -> str:
    car, goal = run.car, lessons.place_to_stop(run.trial)
    near, far = min(goal)[0], max(goal)[0]
    if not lessons.got_up_to_speed(run):
        if car.position[0] < near - SPEED_TO_REACH:
            return _ADVICE[1]
        return f"Get up to speed {SPEED_TO_REACH} before you stop. **Restart** gives you room."
    brakes = braking(run.race, car)
    if brakes.crashes or (car.position, *brakes.points)[-1][0] > far:
        return _OVERSHOT
    if car.velocity == STILL:
        return "You stopped a little short. Creep on to the yellow squares, and stop there."
    if car.velocity[1] or car.velocity[0] < 0:
        return "To stop on the **yellow squares**, press the arrow opposite to the way you move."
    return _BRAKE
