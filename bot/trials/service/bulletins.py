"""The daily post: when it is owed, and what it has to cheer."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import NamedTuple

from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.refusal import Refusal
from bot.core.service import Service
from bot.core.times import MINUTE
from bot.servers import service as settings
from bot.servers.model import Day, ServerSettings
from bot.trials.model.daily import BULLETIN, NEXT_TRACK, TURN, Bulletin, streak
from bot.trials.model.month import MonthLine, month_containing
from bot.trials.model.trial import DAILY, GRACE, Placing, Trial
from bot.trials.service.daily import prepare_track, todays_trial
from bot.trials.service.months import this_month
from bot.trials.store import daily, months, trials

QUIET_DAYS = 7  # with nobody driving, after which the post falls silent
SPREAD = 10 * MINUTE  # over which servers that chose one hour post, so that no race waits on them


class Cheers(NamedTuple):
    first_diamonds: list[Placing]
    streaks: dict[int, list[Placing]]  # by the milestone that they reached
    new_leaders: list[MonthLine]  # of the month


async def keep_awake(service: Service, transaction: Transaction, trial: Trial) -> None:
    """Call this when someone sets out in a daily."""
    chosen = await settings.of_server(transaction, trial.server)
    if chosen.daily_channel:
        bulletin = await daily.want_bulletin(transaction, trial.server, trial.number or 0)
        if not await deadlines.is_pending(transaction, TURN, bulletin):
            await _plan_turn(service, transaction, bulletin, trial.server, chosen)


async def settings_changed(service: Service, transaction: Transaction, server: int) -> None:
    chosen = await settings.of_server(transaction, server)
    bulletin = await daily.want_bulletin(transaction, server, chosen.day_at(service.now()).number)
    if chosen.daily_channel:
        await _plan_turn(service, transaction, bulletin, server, chosen)
    else:
        await _rest(transaction, bulletin)


async def turn(service: Service, bulletin_id: int) -> None:
    """Owe today's post, however many days have been missed, and plan tomorrow's."""
    async with service.db.transaction() as transaction:
        bulletin = await daily.bulletin(transaction, bulletin_id)
        chosen = await settings.of_server(transaction, bulletin.server)
        today = chosen.day_at(service.now()).number
        if not chosen.daily_channel or today > bulletin.wanted + QUIET_DAYS:
            await _rest(transaction, bulletin_id)
            return
        if today > bulletin.posted:
            await daily.note_posted(transaction, bulletin_id, today)
            await service.timer.put(transaction, BULLETIN, bulletin_id, service.now())
        await _plan_turn(service, transaction, bulletin_id, bulletin.server, chosen)


async def make_next_track(service: Service, bulletin_id: int) -> None:
    """Make the track that the next post will show, or choose a later time for that."""
    owed = await deadlines.find(service.db, NEXT_TRACK, bulletin_id)
    server = (await daily.bulletin(service.db, bulletin_id)).server
    chosen = await settings.of_server(service.db, server)
    if await prepare_track(service, server, chosen.day_at(_next_hour(service, server, chosen))):
        await deadlines.settle(service.db, owed)
    else:
        await _plan_track(service, service.db, bulletin_id, server, chosen)


async def is_ready(service: Service, bulletin: Bulletin, today: Day) -> bool:
    """Open today's daily. False if the post should wait for it, or for yesterday's last runs."""
    yesterday = await trials.numbered(service.db, bulletin.server, DAILY, today.number - 1)
    if yesterday and not yesterday.final:
        return False
    with suppress(Refusal):  # the worker died, so this post goes without a picture
        if not await prepare_track(service, bulletin.server, today):
            return await deadlines.tries(service.db, BULLETIN, bulletin.id) >= deadlines.FEW_TRIES
        await todays_trial(service, bulletin.server)
    return True


async def cheers_for(service: Service, trial: Trial, placed: list[Placing]) -> Cheers:
    """What is worth a cheer in a daily that is final."""
    assert trial.date and trial.number is not None
    day = Day(trial.number, trial.closes, trial.date)
    diamonds = await daily.first_diamonds(service.db, trial)
    driven = await daily.days_driven(service.db, trial.server, (it.user or 0 for it in placed))
    streaks: dict[int, list[Placing]] = {}
    for placing in placed:
        days = [it for it in driven[placing.user or 0] if it.number <= day.number]
        if (reached := streak(days, day, service.outages)).is_milestone:
            streaks.setdefault(reached.days, []).append(placing)
    is_over = await this_month(service, service.db, trial.server) > day.date  # and has its podium
    leaders = [] if is_over else await _new_leaders(service.db, trial.server, day)
    return Cheers([it for it in placed if it.user in diamonds], streaks, leaders)


async def _new_leaders(sql: Sql, server: int, day: Day) -> list[MonthLine]:
    """The month's leaders after a day, if one of them did not lead before it."""
    first = month_containing(day.date)
    before = await months.table(sql, server, first, day.date)
    after = await months.table(sql, server, first, day.date + timedelta(1))
    led = {line.run for line in before if line.place == 1}
    leaders = [line for line in after if line.place == 1]
    return leaders if led and any(line.run not in led for line in leaders) else []


async def _plan_turn(
    service: Service, transaction: Transaction, bulletin: int, server: int, chosen: ServerSettings
) -> None:
    due = _next_hour(service, server, chosen) + _delay(server)
    await service.timer.put(transaction, TURN, bulletin, due)
    await _plan_track(service, transaction, bulletin, server, chosen)


async def _plan_track(
    service: Service, sql: Sql, bulletin: int, server: int, chosen: ServerSettings
) -> None:
    """At any time before the hour, so that the servers' tracks are spread over the day."""
    now = service.now()
    left = max(MINUTE, _next_hour(service, server, chosen) - now)
    due = now + Random(f"{server} {now}").randint(1, left)
    await service.timer.put(sql, NEXT_TRACK, bulletin, due)


async def _rest(sql: Sql, bulletin: int) -> None:
    for job in TURN, NEXT_TRACK:
        await deadlines.clear(sql, job, bulletin)


def _next_hour(service: Service, server: int, chosen: ServerSettings) -> int:
    """The daily hour of the next post. It has just passed, if that post is still to come."""
    return chosen.next_hour(service.now() - _delay(server))


def _delay(server: int) -> int:
    return GRACE + Random(server).randrange(SPREAD)
