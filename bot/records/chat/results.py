"""What is said of a finished race: its records, why it was unrated, and whether it was struck."""

from collections.abc import Sequence

from bot.chat.actions import action
from bot.chat.reply import Reply
from bot.chat.text import driver
from bot.core.database import Sql
from bot.core.service import Service
from bot.races.chat.results import rematch
from bot.races.model.heat import Heat
from bot.records.chat.lines import equalled_by, holders
from bot.records.model import OWN_MOVES_TO_BE_RATED, Result
from bot.records.service.results import Feat, feats_in
from bot.records.store import results
from words import Brief, Text, brief, listed, say

# Translators: marks a race whose result a moderator has cancelled.
STRUCK = brief("Struck out")


async def result_lines(service: Service, heat: Heat) -> list[Text]:
    found = await results.of_heat(service.db, heat.id)
    feats = [_feat(feat) for feat in await feats_in(service.db, heat)]
    unrated = _why_unrated(heat, found) if found else None
    return [*feats, "-# " + unrated] if unrated else feats


async def marks(sql: Sql, heat_ids: Sequence[int]) -> dict[int, Brief]:
    return dict.fromkeys(await results.struck_among(sql, heat_ids), STRUCK)


@action("beat")
async def beat(reply: Reply, heat_id: int) -> None:
    """The button on the messages in which release 1.1 announced a record."""
    await rematch.handler(reply, heat_id)


def _feat(feat: Feat) -> Text:
    record, names = feat.record, holders(feat.record)
    if feat.equallers:
        return "-# ⏱️ " + equalled_by([*map(driver, feat.equallers)])
    if feat.beaten is None:
        first = say(
            "The time to beat: {n} move, by {names}",
            "The time to beat: {n} moves, by {names}",
            n=record.rounds,
            names=names,
        )
        return "-# ⏱️ " + first
    return "⏱️ " + say(
        "**New track record** by {names}! The old one was {n} move.",
        "**New track record** by {names}! The old one was {n} moves.",
        n=feat.beaten.rounds,
        names=names,
    )


def _why_unrated(heat: Heat, found: Sequence[Result]) -> Text | None:
    people = [result for result in found if not heat.seats[result.seat].level]
    rated, moves = [result for result in people if result.rated], OWN_MOVES_TO_BE_RATED
    if len(people) < 2:
        return say("Unrated: a rating needs another person to race.")
    if len(rated) < 2:
        return say(
            "Unrated: two people must each make {n} move of their own.",
            "Unrated: two people must each make {n} moves of their own.",
            n=moves,
        )
    if sum(not result.coasted for result in rated) < 2:
        return say("Nobody gains rating, because the autopilot mostly drove.")
    if short := [driver(heat.seats[result.seat].name) for result in people if not result.rated]:
        return say(
            "Unrated for {names}: it takes {n} move of your own.",
            "Unrated for {names}: it takes {n} moves of your own.",
            n=moves,
            names=listed(short, most=3),
        )
    return None
