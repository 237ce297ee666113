"""What takes a majority of a series' drivers, or a moderator."""

from contextlib import suppress
from typing import NamedTuple

from bot.ballots.model import Tally, Voter, count_votes, decree
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.core.timer import Timer
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import Entrant, Entry, Phase, Series, SeriesMotion
from bot.grand_prix.service.entries import check_under_way, edit, load, timed_out
from bot.races.service import heats

_ANSWERS = SeriesMotion.VOID, SeriesMotion.RERUN  # to one question, so they share a ballot


class SeriesPoll(NamedTuple):
    """How a motion stands."""

    key: str  # of its ballot
    motion: SeriesMotion
    subject: int
    tally: Tally
    series: Series


class Absence(NamedTuple):
    """Entrants by number."""

    absent: list[int]  # they count only by voting
    # Of those, the ones whom the race under way is waiting for, with when each was last seen.
    holding_up: dict[int, int]


def check_motion(
    series: Series, by: Person, motion: SeriesMotion, subject: int, absence: Absence
) -> Entrant | None:
    """Refuse a motion that this person cannot put. Returns whom it would remove."""
    check_under_way(series)
    if not by.moderator and all(voter.user != by.id for voter in series.voters):
        own = series.entrant_of(by.id)
        if own and own.gone:
            raise Refusal(No.NO_LONGER_A_VOTER)
        raise Refusal(No.NOT_A_VOTER)
    undecided = series.phase is Phase.UNDECIDED and series.heat == subject
    if motion in _ANSWERS and not undecided:
        raise Refusal(No.DECIDED)
    if motion is not SeriesMotion.REMOVE:
        return None
    if series.entrants[subject].entry is Entry.REMOVED:
        raise Refusal(No.ALREADY_REMOVED)
    if not by.moderator and (subject not in absence.holding_up or series.entrants[subject].gone):
        raise Refusal(No.NOT_HOLDING_UP)
    return series.entrants[subject]


async def vote(
    service: Service,
    series_id: int,
    by: Person,
    motion: SeriesMotion,
    subject: int,
    *,
    on_ballot: bool,
) -> SeriesPoll:
    """Back a motion, and carry it out if that is enough.

    A ballot to remove someone is about absence, so a moderator who agrees to it takes no title.
    """
    absence = await absence_in(service, await load(service.db, series_id))
    async with edit(service, series_id) as series:
        target, now = check_motion(series, by, motion, subject, absence), service.now()
        if target and on_ballot and subject not in absence.holding_up:
            raise Refusal(No.NOT_HOLDING_UP)
        if by.moderator:
            tally = decree(by)
        else:
            voter = next(voter.number for voter in series.voters if voter.user == by.id)
            if motion in _ANSWERS:  # the later answer counts
                for answer in _ANSWERS:
                    series.votes.get(_key(answer, subject), {}).pop(voter, None)
            series.votes.setdefault(_key(motion, subject), {})[voter] = now
            tally = _count(service.timer, series, motion, subject, absence)
        if tally.carried:
            series.votes.pop(_key(motion, subject), None)
            if target:
                target.entry = Entry.REMOVED if by.moderator and not on_ballot else Entry.DROPPED
            elif motion is SeriesMotion.END:
                series.wind_up(Phase.ENDED, now)
                series.table_notice = series.notice
            else:
                _decide(series, motion, now)
    return _poll(series, motion, subject, tally)


async def open_polls(service: Service, series_id: int, key: str) -> list[SeriesPoll]:
    """The motions on a ballot that someone still backs, and that can still be carried."""
    series, (motion, _, subject) = await load(service.db, series_id), key.partition(" ")
    absence, polls = await absence_in(service, series), []
    for each in _ANSWERS if motion in _ANSWERS else [SeriesMotion(motion)]:
        if (tally := _count(service.timer, series, each, int(subject), absence)).backers:
            with suppress(Refusal):
                check_motion(series, Person(tally.backers[0].user, ""), each, int(subject), absence)
                polls.append(_poll(series, each, int(subject), tally))
    return polls


def decide_by_default(series: Series, now: int) -> None:
    """With no majority in time, a race is void unless more drivers asked to run it again."""
    backing = {
        answer: len(
            count_votes(_voters(series, answer, series.heat, Absence([], {})), series.since).backers
        )
        for answer in _ANSWERS
    }
    _decide(series, max(_ANSWERS, key=backing.__getitem__), now)


async def absence_in(service: Service, series: Series) -> Absence:
    absent = [entrant.number for entrant in series.entrants if entrant not in series.starters]
    if series.phase is not Phase.RACING or series.in_lobby:
        return Absence(absent, {})
    heat, timer = await heats.load(service.db, series.heat), service.timer
    absent += [entrant.number for entrant in await timed_out(service.db, series, heat)]
    seated = zip(series.calendar[series.run].seats, heat.seats, strict=True)
    holding_up = {
        number: max(seat.seen_at, series.since)
        for number, seat in seated
        if seat in heat.runners and heat.is_holding_up(seat, timer)
    }
    return Absence([*absent, *holding_up], holding_up)


def _count(
    timer: Timer, series: Series, motion: SeriesMotion, subject: int, absence: Absence
) -> Tally:
    voters = [voter.excused(timer.outages) for voter in _voters(series, motion, subject, absence)]
    return count_votes(voters, timer.now(), unanimous=motion is SeriesMotion.END)


def _voters(series: Series, motion: SeriesMotion, subject: int, absence: Absence) -> list[Voter]:
    cast = series.votes.get(_key(motion, subject), {})
    if motion is SeriesMotion.REMOVE:  # a vote is about one absence, and lapses when that ends
        cast = {voter: at for voter, at in cast.items() if at > absence.holding_up.get(subject, 0)}
    return [
        Voter(e.user, e.name, cast.get(e.number), e.number in absence.absent)
        for e in series.voters
        if e.user
    ]


def _poll(series: Series, motion: SeriesMotion, subject: int, tally: Tally) -> SeriesPoll:
    key = _key(_ANSWERS[0] if motion in _ANSWERS else motion, subject)
    return SeriesPoll(key, motion, subject, tally, series)


def _decide(series: Series, motion: SeriesMotion, now: int) -> None:
    if motion is SeriesMotion.VOID:
        series.run += 1
    series.enter(Phase.BETWEEN, now, table=motion is SeriesMotion.VOID)


def _key(motion: SeriesMotion, subject: int) -> str:
    return f"{motion} {subject}"
