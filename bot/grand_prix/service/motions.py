"""What takes a majority of a series' drivers, or a moderator."""

from enum import StrEnum

from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.grand_prix.model.series import Entrant, Entry, Series, Stage
from bot.grand_prix.service.entries import check_under_way, edit, load, timed_out
from bot.races.service.motions import VOTE_LIFE, Tally


class Motion(StrEnum):
    END = "end"
    REMOVE = "remove"  # its subject is an entrant's number
    RERUN = "rerun"  # its subject is the heat that was ended early
    VOID = "void"  # and so is this one's


def check_motion(series: Series, by: Person, motion: Motion, subject: int) -> Entrant | None:
    """Refuse a motion that this person cannot put. Returns whom it would remove."""
    check_under_way(series)
    if not by.moderator and all(voter.user != by.id for voter in series.voters):
        raise Refusal(
            "That takes drivers who have raced in this Grand Prix, or a moderator. Ask one of them."
        )
    undecided = series.stage is Stage.UNDECIDED and series.heat == subject
    if motion in (Motion.RERUN, Motion.VOID) and not undecided:
        raise Refusal("That has been decided. `/gp standings` shows where things stand.")
    if motion is not Motion.REMOVE:
        return None
    if series.entrants[subject].entry is Entry.REMOVED:
        raise Refusal("That driver has been removed already.")
    return series.entrants[subject]


async def vote(service: Service, series_id: int, by: Person, motion: Motion, subject: int) -> Tally:
    """Back a motion, and carry it out if that is enough."""
    retired = await _retired(service, await load(service.db, series_id))
    async with edit(service, series_id) as series:
        target, now = check_motion(series, by, motion, subject), service.now()
        names, needed = [by.name], 1
        if not by.moderator:
            voter = next(voter.number for voter in series.voters if voter.user == by.id)
            if motion in (Motion.RERUN, Motion.VOID):  # one or the other: the later press counts
                for either in (Motion.RERUN, Motion.VOID):
                    series.votes.get(_key(either, subject), {}).pop(voter, None)
            series.votes.setdefault(_key(motion, subject), {})[voter] = now
            backers = _backers(series, motion, subject, now - VOTE_LIFE)
            # Someone who ran out of time counts only by voting, so that they block nothing.
            active = [e for e in series.starters if e.number not in retired]
            counted = [e for e in series.voters if e in active or e in backers]
            names, needed = [backer.name for backer in backers], len(counted) // 2 + 1
        if carried := len(names) >= needed:
            series.votes.pop(_key(motion, subject), None)
            if target:
                target.entry = Entry.REMOVED
            elif motion is Motion.END:
                series.enter(Stage.ENDED, now, table=True)
            else:
                _decide(series, motion, now)
    return Tally(names, needed, carried, target.name if target else None)


def decide_by_default(series: Series, now: int) -> None:
    """With no majority in time, a race is void unless more drivers asked to run it again."""
    choices = Motion.VOID, Motion.RERUN
    _decide(series, max(choices, key=lambda m: len(_backers(series, m, series.heat, 0))), now)


async def _retired(service: Service, series: Series) -> list[int]:
    """Who will be sitting out once the race under way is over."""
    if series.stage is not Stage.RACING or series.in_lobby:
        return []
    entrants = await timed_out(service.db, series, await service.heat(series.heat))
    return [entrant.number for entrant in entrants]


def _decide(series: Series, motion: Motion, now: int) -> None:
    series.run += motion is Motion.VOID
    series.enter(Stage.BETWEEN, now, table=motion is Motion.VOID)


def _backers(series: Series, motion: Motion, subject: int, since: int) -> list[Entrant]:
    votes = series.votes.get(_key(motion, subject), {})
    return [voter for voter in series.voters if votes.get(voter.number, 0) > since]


def _key(motion: Motion, subject: int) -> str:
    return f"{motion} {subject}"
