"""Leaving, and what takes a vote or a moderator: pause, resume, kick, end.

A vote deals with absence, never with being beaten. Conduct is for a moderator. Whatever would
fix an absent driver's place takes two people, so that their only rival cannot choose the moment.
"""

from contextlib import suppress
from typing import NamedTuple

from bot.ballots.model import TO_REMOVE, Tally, Voter, count_votes, decree
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.core.timer import Timer
from bot.game.play import retire
from bot.races.model.heat import Exit, Heat, Motion, Phase, Seat, Vote
from bot.races.model.reasons import No
from bot.races.service import lobby, turns
from bot.races.service.editing import edit_heat

MAX_PAUSE_DAYS = 14


class Poll(NamedTuple):
    """How a motion stands."""

    key: str  # under which its votes are kept
    motion: Motion
    subject: int
    tally: Tally
    target: str  # the name of whoever it would remove


def driver_key(seat: Seat) -> int:
    """Names a driver in a way that survives seats being drawn. Computers count down from -1."""
    if seat.level:
        return -1 - lobby.COMPUTER_NAMES.index(seat.name)
    return seat.user or 0


def withdraw(heat: Heat, number: int, exit: Exit | None = None) -> None:
    """Take a driver out of a lobby, or retire their car if it is running."""
    if heat.phase is Phase.LOBBY:
        lobby.unseat(heat, number)
    elif heat.phase is Phase.RUNNING and heat.the_race.cars[number].running:
        heat.seats[number].plan, heat.seats[number].exit = [], exit
        heat.record(retire(heat.the_race, number))
        if not heat.runners:
            heat.paused_until = None  # nobody is left to pause for


def check_can_leave(heat: Heat, person: Person) -> int:
    number = heat.seat_of(person.id)
    if not heat.live:
        raise Refusal(No.RACE_OVER)
    if number is None or (heat.race and not heat.race.cars[number].running):
        raise Refusal(No.NOTHING_TO_LEAVE)
    return number


async def leave(service: Service, heat_id: int, by: Person, phase: Phase) -> None:
    """Leave a heat that is still in `phase`, so that a late tap in the lobby retires no car."""
    async with edit_heat(service, heat_id, by) as heat:
        number = check_can_leave(heat, by)
        if heat.phase is not phase:
            raise Refusal(No.LEFT_TOO_LATE)
        withdraw(heat, number)


async def remove_absent(
    service: Service, heat_id: int, user: int, exit: Exit | None = None
) -> None:
    """Withdraw someone who can no longer race here."""
    async with edit_heat(service, heat_id) as heat:
        if (number := heat.seat_of(user)) is not None:
            withdraw(heat, number, exit)


def check_motion(heat: Heat, by: Person, motion: Motion, subject: int, timer: Timer) -> int | None:
    """Refuse a motion that this person cannot put. Returns the seat that a kick is aimed at."""
    if not heat.live:
        raise Refusal(No.RACE_OVER)
    if heat.phase is Phase.LOBBY:
        lobby.check_is_host(heat, by)
    elif not by.moderator and not _may_vote(heat, by, motion):
        raise Refusal(No.NOT_A_VOTER)
    if motion is Motion.PAUSE and (heat.phase is Phase.LOBBY or heat.paused_until):
        raise Refusal(No.CANNOT_PAUSE)
    if motion is Motion.PAUSE and heat.ends_at and not by.moderator:
        raise Refusal(No.OTHERS_ARE_WAITING)
    if motion is Motion.RESUME and not heat.paused_until:
        raise Refusal(No.NOT_PAUSED)
    if motion is not Motion.KICK:
        return None
    for number, seat in enumerate(heat.seats):
        if driver_key(seat) == subject and (not heat.race or heat.race.cars[number].running):
            if heat.race and not by.moderator:
                _check_removal(heat, seat, by, timer)
            return number
    raise Refusal(No.NO_SUCH_DRIVER)


def _check_removal(heat: Heat, target: Seat, by: Person, timer: Timer) -> None:
    if not heat.is_holding_up(target, timer):
        raise Refusal(No.NOT_HOLDING_UP)
    if target.user == by.id:  # they have come back, and pressed the ballot's only button
        raise Refusal(No.VOTE_IS_ON_YOU)
    if not heat.could_remove_one:
        raise Refusal(No.TAKES_TWO)


def _may_vote(heat: Heat, by: Person, motion: Motion) -> bool:
    """Those whose race is run may only be the second voice for removing or for ending."""
    if any(seat.user == by.id for seat in heat.runners):
        return True
    put = {key.partition(" ")[0] for seat in heat.runners for key in seat.votes}
    may_second = motion in (Motion.KICK, Motion.END) and motion in put
    return may_second and any(seat.user == by.id for seat in heat.drivers)


def needs_others(heat: Heat, by: Person, motion: Motion, timer: Timer) -> bool:
    """Whether anyone else must agree before this person can end a race or remove a driver."""
    if heat.race is None or by.moderator:
        return False
    undecided = _count(heat, Motion.END, timer).tally.undecided
    return least_votes(heat, motion) > 1 or any(voter.user != by.id for voter in undecided)


async def vote(service: Service, heat_id: int, by: Person, motion: Motion, subject: int) -> Poll:
    """Back a motion, and carry it out if that is enough."""
    async with edit_heat(service, heat_id, by) as heat:
        target, now = check_motion(heat, by, motion, subject, service.timer), service.now()
        key = motion if target is None else f"{motion} {target}"  # by seat: no user id is kept
        if heat.phase is Phase.RUNNING and not by.moderator:
            own = next(seat for seat in heat.drivers if seat.user == by.id)
            own.votes[key] = Vote(now, subject if motion is Motion.PAUSE else 0)
            poll = _count(heat, key, service.timer)
            if not poll.tally.backers:
                raise Refusal(No.NOT_A_VOTER)
        else:
            poll = Poll(
                key, motion, subject, decree(by), "" if target is None else heat.names[target]
            )
        if poll.tally.carried:
            for seat in heat.seats:
                seat.votes.pop(key, None)
            if target is not None:
                withdraw(heat, target, Exit.REMOVED)
            elif motion is Motion.END:
                heat.phase = Phase.ENDED
            elif motion is Motion.PAUSE:
                turns.pause(heat, now, poll.subject)
            else:
                turns.resume(heat, now)
    return poll


def open_poll(heat: Heat, key: str, timer: Timer) -> Poll | None:
    """How a motion stands, if someone still backs it and it can still be carried."""
    if heat.phase is Phase.RUNNING and (poll := _count(heat, key, timer)).tally.backers:
        with suppress(Refusal):
            check_motion(
                heat, Person(poll.tally.backers[0].user, ""), poll.motion, poll.subject, timer
            )
            return poll
    return None


def least_votes(heat: Heat, motion: str) -> int:
    places_a_rival = motion == Motion.END and heat.keeps_result and len(heat.runners) > 1
    return TO_REMOVE if motion == Motion.KICK or places_a_rival else 1


def _count(heat: Heat, key: str, timer: Timer) -> Poll:
    (motion, _, number), now = key.partition(" "), timer.now()
    cast, voters = {seat.user: seat.votes[key] for seat in heat.drivers if key in seat.votes}, []
    if number:  # a driver who comes back answers the votes cast against them until then
        back_at = heat.seats[int(number)].seen_at
        cast = {user: vote for user, vote in cast.items() if vote.at > back_at}
    for seat in heat.drivers:
        assert seat.user
        # The car of someone who is away is still racing, so only they can give that up.
        absent = heat.is_holding_up(seat, timer) or (seat.away_until > now and motion != Motion.END)
        absent = absent or seat not in heat.runners
        backed_at = cast[seat.user].at if seat.user in cast else None
        voters.append(Voter(seat.user, seat.name, backed_at, absent).excused(timer.outages))
    racing = [voter for voter in voters if any(it.user == voter.user for it in heat.runners)]
    if not count_votes(racing, now).backers:  # so there is no motion for the others to second
        voters = racing
    tally = count_votes(
        voters, now, unanimous=motion == Motion.END, least=least_votes(heat, motion)
    )
    if number:
        target = heat.seats[int(number)]
        return Poll(key, Motion(motion), driver_key(target), tally, target.name)
    days = min((cast[backer.user].days for backer in tally.backers), default=0)  # what all agree to
    return Poll(key, Motion(motion), days, tally, "")
