"""What takes a majority of a series' drivers, or a moderator."""

from contextlib import suppress
from typing import NamedTuple

from bot.ballots.model import TO_REMOVE, Tally, Voter, count_votes, decree
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.core.timer import Timer
from bot.grand_prix.model.fixtures import Entrant, Entry, Lineup, Progress
from bot.grand_prix.model.races import Races
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import Series, SeriesMotion, Status
from bot.grand_prix.service.editing import check_under_way
from bot.grand_prix.service.races.heats import timed_out
from bot.grand_prix.service.races.phases import (
    after_heat,
    edit_races,
    heats_that_are,
    in_question,
    load_races,
)
from bot.races.model.heat import Motion
from bot.races.service import heats
from bot.races.service.motions import least_votes

_ANSWERS = SeriesMotion.VOID, SeriesMotion.RERUN  # to one question, so they share a ballot


class SeriesPoll(NamedTuple):
    """How a motion stands."""

    key: str  # of its ballot
    motion: SeriesMotion
    subject: int
    tally: Tally
    series: Series[Races]


class Absence(NamedTuple):
    """Who is absent from the heats that are running, by number. They count only by voting."""

    timed_out: list[int]
    holding_up: dict[int, int]  # with when each was last seen
    least_to_end: int = 1  # votes, since ending the series ends these heats too


async def absence_in(service: Service, series: Series[Races]) -> Absence:
    absence = Absence([], {})
    for lineup in heats_that_are(series, Progress.RUNNING):
        heat = await heats.load(service.db, lineup.heat or 0)
        absence.timed_out.extend(entrant.number for entrant in timed_out(series, lineup, heat))
        for number, seat in zip(lineup.seats, heat.seats, strict=True):
            if seat in heat.runners and heat.is_holding_up(seat, service.timer):
                absence.holding_up[number] = seat.seen_at
                least = max(absence.least_to_end, least_votes(heat, Motion.END))
                absence = absence._replace(least_to_end=least)
    return absence


def voters_on(series: Series[Races], motion: SeriesMotion, subject: int) -> list[Entrant]:
    """The people still entered who have started a race or, failing any, those who could.

    What concerns one heat of several is for that heat's drivers alone.
    """
    left = [entrant for entrant in series.entrants if entrant.user and not entrant.gone]
    if lineup := _heat_concerned(series, motion, subject):
        return [entrant for entrant in left if entrant.number in lineup.seats]
    started = {n for fixture in series.calendar for heat in fixture.heats for n in heat.seats}
    return [entrant for entrant in left if entrant.number in started] or left or series.may_return


def _heat_concerned(series: Series[Races], motion: SeriesMotion, subject: int) -> Lineup | None:
    if motion is SeriesMotion.END or not (series.state.is_racing and series.fixture.is_split):
        return None
    return series.fixture.heat_of(subject) if motion is SeriesMotion.REMOVE else in_question(series)


def check_motion(
    series: Series[Races], by: Person, motion: SeriesMotion, subject: int, absence: Absence
) -> Entrant | None:
    """Refuse a motion that this person cannot put. Returns whom it would remove."""
    check_under_way(series)
    if motion in _ANSWERS and not (in_question(series) and series.state.asking == subject):
        raise Refusal(No.DECIDED)
    own = series.entrant_of(by.id)
    if not by.moderator and own not in voters_on(series, motion, subject):
        if own and own.gone:
            raise Refusal(No.NO_LONGER_A_VOTER)
        if _heat_concerned(series, motion, subject):
            raise Refusal(No.NOT_YOUR_HEAT)
        raise Refusal(No.NOT_A_VOTER)
    if motion is not SeriesMotion.REMOVE:
        return None
    target = series.entrants[subject]
    if target.entry is Entry.REMOVED:
        raise Refusal(No.ALREADY_REMOVED)
    if not by.moderator:
        if subject not in absence.holding_up or target.gone:
            raise Refusal(No.NOT_HOLDING_UP)
        if sum(voter != target for voter in voters_on(series, motion, subject)) < TO_REMOVE:
            raise Refusal(No.TAKES_TWO)
    return target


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
    absence = await absence_in(service, await load_races(service.db, series_id))
    async with edit_races(service, series_id) as series:
        target, now = check_motion(series, by, motion, subject, absence), service.now()
        if target and on_ballot and subject not in absence.holding_up:
            raise Refusal(No.NOT_HOLDING_UP)
        votes = series.state.votes
        if by.moderator:
            tally = decree(by)
        else:
            voter = next(entrant.number for entrant in series.entrants if entrant.user == by.id)
            if motion in _ANSWERS:  # the later answer counts
                for answer in _ANSWERS:
                    votes.get(_key(answer, subject), {}).pop(voter, None)
            votes.setdefault(_key(motion, subject), {})[voter] = now
            tally = _count(service.timer, series, motion, subject, absence)
        if tally.carried:
            votes.pop(_key(motion, subject), None)
            if target:
                target.entry = Entry.REMOVED if by.moderator and not on_ballot else Entry.DROPPED
            elif motion is SeriesMotion.END:
                series.wind_up(Status.ENDED, now)
            else:
                _decide(series, motion, now)
    return _poll(series, motion, subject, tally)


async def open_polls(service: Service, series_id: int, key: str) -> list[SeriesPoll]:
    """The motions on a ballot that someone still backs, and that can still be carried."""
    series, (motion, _, subject) = await load_races(service.db, series_id), key.partition(" ")
    absence, polls = await absence_in(service, series), []
    for each in _ANSWERS if motion in _ANSWERS else [SeriesMotion(motion)]:
        if (tally := _count(service.timer, series, each, int(subject), absence)).backers:
            with suppress(Refusal):
                check_motion(series, Person(tally.backers[0].user, ""), each, int(subject), absence)
                polls.append(_poll(series, each, int(subject), tally))
    return polls


def decide_by_default(series: Series[Races], now: int) -> None:
    """With no majority, a heat is run again if anyone asked: skipping it can settle a title."""
    voters = _voters(series, SeriesMotion.RERUN, series.state.asking, Absence([], {}))
    is_wanted = count_votes(voters, series.since).backers
    _decide(series, SeriesMotion.RERUN if is_wanted else SeriesMotion.VOID, now)


def _decide(series: Series[Races], answer: SeriesMotion, now: int) -> None:
    if lineup := in_question(series):
        lineup.progress = Progress.VOID if answer is SeriesMotion.VOID else Progress.WAITING
    after_heat(series, now)


def _count(
    timer: Timer, series: Series[Races], motion: SeriesMotion, subject: int, absence: Absence
) -> Tally:
    voters = [voter.excused(timer.outages) for voter in _voters(series, motion, subject, absence)]
    if motion is SeriesMotion.REMOVE:
        return count_votes(voters, timer.now(), least=TO_REMOVE)
    if motion is SeriesMotion.END:
        return count_votes(voters, timer.now(), unanimous=True, least=absence.least_to_end)
    return count_votes(voters, timer.now())


def _voters(
    series: Series[Races], motion: SeriesMotion, subject: int, absence: Absence
) -> list[Voter]:
    cast = series.state.votes.get(_key(motion, subject), {})
    if motion is SeriesMotion.REMOVE:  # a vote is about one absence, and lapses when that ends
        seen = max(absence.holding_up.get(subject, 0), series.since)
        cast = {voter: at for voter, at in cast.items() if at > seen}
    absent = {*absence.timed_out, *absence.holding_up}
    return [
        Voter(e.user, e.name, cast.get(e.number), e.number in absent or e.entry is not Entry.RACING)
        for e in voters_on(series, motion, subject)
        if e.user
    ]


def _poll(series: Series[Races], motion: SeriesMotion, subject: int, tally: Tally) -> SeriesPoll:
    key = _key(_ANSWERS[0] if motion in _ANSWERS else motion, subject)
    return SeriesPoll(key, motion, subject, tally, series)


def _key(motion: SeriesMotion, subject: int) -> str:
    return f"{motion} {subject}"
