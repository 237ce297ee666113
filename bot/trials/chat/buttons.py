"""The buttons that lead from one screen to another, and the keys of their actions.

They are apart from their handlers because those screens lead to each other in a ring.
"""

from bot.chat.controls import BLUE, GREEN, Button
from words import Label, label

DRIVE, PRACTISE, TABLE = "drive", "practise", "trial-table"
SHARE, ANALYSE = "run-share", "run-analyse"
DAILY, TODAYS_TRACK, PAST_DAYS = "daily", "daily-now", "past-days"
REMIND, STOP_REMINDING = "remind", "remind-stop"
SCHOOL, LESSON = "school", "lesson"


def drive(trial_id: int, mark: str = "") -> Button:
    """For a public post. Each `mark` gives another custom id, by which to know the post."""
    return Button(label("Drive"), f"{DRIVE}:{trial_id}:{mark}", BLUE, "🏎️")


def todays_track() -> Button:
    return Button(label("Today's track"), TODAYS_TRACK, BLUE, "🏎️")


def today(mark: str) -> Button:
    """For a public post. However old that is, it does what /daily does."""
    return Button(todays_track().label, f"{DAILY}:{mark}", BLUE, "🏎️")


def practise(trial_id: int) -> Button:
    return Button(label("Practise"), f"{PRACTISE}:{trial_id}", emoji="👻")


def table(trial_id: int, text: Label | None = None) -> Button:
    # Translators: a trial's list of places.
    return Button(text or label("Table"), f"{TABLE}:{trial_id}", emoji="📋")


def share(run_id: int) -> Button:
    return Button(label("Share"), f"{SHARE}:{run_id}", GREEN, "📣")


def analyse(run_id: int) -> Button:
    return Button(label("Analyse"), f"{ANALYSE}:{run_id}", emoji="🔎")


def past_days() -> Button:
    return Button(label("Past days"), PAST_DAYS, emoji="📅")


def remind() -> Button:
    return Button(label("Remind me"), REMIND, emoji="🔔")


def stop_reminding(server: int, mark: str = "") -> Button:
    """It names its server, since a direct message has none."""
    return Button(label("Stop reminders"), f"{STOP_REMINDING}:{server}:{mark}", emoji="🔕")


def school() -> Button:
    return Button(label("Driving school"), SCHOOL, emoji="🎓")


def next_lesson(number: int) -> Button:
    return Button(label("Next lesson"), f"{LESSON}:{number}", BLUE, "🎓")
