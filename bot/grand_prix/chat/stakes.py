"""Telling a moderator beforehand what a decision will do to a title."""

from bot.core.database import Sql
from bot.grand_prix import store
from bot.grand_prix.chat.browsing import NAME
from bot.grand_prix.chat.table import called, names
from bot.grand_prix.model.series import AnySeries, Status
from bot.grand_prix.service.titles import without_entrant, without_race, without_run
from bot.trials.model.trial import Run
from words import Text, joined, say

_NO_CHAMPION = say("It will have no champion.")


def title_change(before: AnySeries, after: AnySeries) -> Text:
    who, is_over = names(after, after.leaders), before.status is Status.FINISHED
    if not (after.champions if is_over else after.leaders):
        outcome = _NO_CHAMPION if is_over else say("Nobody will lead it.")
    elif before.leaders == after.leaders:
        stays = say("The title stays with {who}.") if is_over else say("The lead stays with {who}.")
        outcome = stays.fill(who=who)
    else:
        goes = say("The title goes to {who}.") if is_over else say("The lead goes to {who}.")
        outcome = goes.fill(who=who)
    is_same = (before.leaders, before.status) == (after.leaders, after.status)
    warning = "" if is_same else "⚠️ "
    return warning + NAME.fill(number=before.id) + ": " + outcome


def of_ending(series: AnySeries) -> Text:
    if series.is_settled and series.leaders:
        return say("The title goes to {who}.", who=names(series, series.leaders))
    return _NO_CHAMPION


def of_removal(series: AnySeries, entrant: int) -> Text:
    """The question to a moderator."""
    asked = say(
        "Really remove {name} from the Grand Prix? They take no title and cannot rejoin.",
        name=called(series)[entrant],
    )
    after = without_entrant(series, entrant)
    return joined("\n", [asked, title_change(series, after) if series.leaders else None])


async def of_strike(sql: Sql, heat_id: int) -> list[Text]:
    series = await store.of_heat(sql, heat_id)
    if series is None or not _has_title(series):
        return []
    return [title_change(series, without_race(series, heat_id))]


async def of_run(sql: Sql, run: Run) -> list[Text]:
    series = await store.of_trial(sql, run.trial.id)
    if series is None or not _has_title(series):
        return []
    return [title_change(series, await without_run(sql, series, run))]


async def of_bar(sql: Sql, server: int, user: int) -> list[Text]:
    warnings: list[Text] = []
    for series in await store.entered_by(sql, user, server, live=True):
        scorers = (series.entrants[row.driver] for row in series.table if row.place and row.points)
        channel = f"<#{series.channel}>"
        if any(leader.user == user for leader in series.leaders):
            leading = say(
                "They lead the Grand Prix in {channel} and may still win it. "
                "`/gp kick` there stops that."
            )
            warnings.append("⚠️ " + leading.fill(channel=channel))
        elif any(scorer.user == user for scorer in scorers):
            warnings.append(
                say("They keep their points in the Grand Prix in {channel}.", channel=channel)
            )
    return warnings


def _has_title(series: AnySeries) -> bool:
    return series.status in (Status.LIVE, Status.FINISHED)
