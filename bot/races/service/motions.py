"""Leaving, and the things that take a majority or a moderator: pause, resume, kick, end."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.play import retire
from bot.races.model import Heat, Phase, Seat, Vote
from bot.races.service import lobby
from bot.races.service.turns import DAY

MAX_PAUSE_DAYS = 14
VOTE_LIFE = 2 * DAY
VANISHED = 7 * DAY  # someone who holds a race up for this long unseen no longer counts in a vote


class Motion(StrEnum):
    PAUSE = "pause"  # its subject is a number of days
    RESUME = "resume"
    KICK = "kick"  # its subject is `driver_key` of a seat
    END = "end"


@dataclass(frozen=True)
class Tally:
    backers: list[str]
    needed: int
    carried: bool
    target: str | None  # who is being removed
    days: int = 0  # of a pause


def driver_key(seat: Seat) -> int:
    """Names a driver in a way that survives seats being drawn. Computers count down from -1."""
    if seat.level:
        return -1 - lobby.COMPUTER_NAMES.index(seat.name)
    return seat.user or 0


def withdraw(heat: Heat, number: int) -> None:
    """Take a driver out of a lobby, or retire their car if it is running."""
    if heat.phase is Phase.LOBBY:
        lobby.unseat(heat, number)
    elif heat.phase is Phase.RUNNING and heat.started.cars[number].running:
        heat.seats[number].plan = []
        heat.record(retire(heat.started, number))
        cars = zip(heat.seats, heat.started.cars, strict=True)
        if not any(seat.user and car.running for seat, car in cars):
            heat.paused_until = None  # nobody is left to pause for


def check_can_leave(heat: Heat, person: Person) -> int:
    number = heat.seat_of(person.id)
    if not heat.live:
        raise Refusal("That race is over. Start another with `/race new`.")
    if number is None or (heat.race and not heat.race.cars[number].running):
        raise Refusal("You have no car in this race, so there is nothing to leave.")
    return number


async def leave(service: Service, heat_id: int, by: Person, phase: Phase) -> None:
    """Leave a heat that is still in `phase`, so that a late tap in the lobby retires no car."""
    async with service.edit(heat_id, by) as heat:
        number = check_can_leave(heat, by)
        if heat.phase is not phase:
            raise Refusal("The race has started. `/race leave` retires your car.")
        withdraw(heat, number)


async def remove_absent(service: Service, heat_id: int, user: int) -> None:
    """Withdraw someone who can no longer race here."""
    async with service.edit(heat_id) as heat:
        if (number := heat.seat_of(user)) is not None:
            withdraw(heat, number)


def check_motion(heat: Heat, by: Person, motion: Motion, subject: int) -> int | None:
    """Refuse a motion that this person cannot put. Returns the seat that a kick is aimed at."""
    if not heat.live:
        raise Refusal("That race is over. Start another with `/race new`.")
    if heat.phase is Phase.LOBBY:
        lobby.check_is_host(heat, by)
    elif not by.moderator and all(seat.user != by.id for seat in heat.drivers):
        raise Refusal("That takes this race's drivers, or a moderator. Ask one of them.")
    if motion is Motion.PAUSE and (heat.phase is Phase.LOBBY or heat.paused_until):
        raise Refusal("Only a race that is under way can be paused.")
    if motion is Motion.RESUME and not heat.paused_until:
        raise Refusal("This race is not paused. `/race board` shows whose move it is.")
    if motion is not Motion.KICK:
        return None
    for number, seat in enumerate(heat.seats):
        if driver_key(seat) == subject and (not heat.race or heat.race.cars[number].running):
            return number
    raise Refusal("That driver has no car running here. Pick one from the list.")


async def vote(service: Service, heat_id: int, by: Person, motion: Motion, subject: int) -> Tally:
    """Back a motion, and carry it out if that is enough."""
    async with service.edit(heat_id, by) as heat:
        target, now = check_motion(heat, by, motion, subject), service.now()
        name = None if target is None else heat.seats[target].name
        key = motion if target is None else f"{motion} {target}"  # by seat: no user id is kept
        days = subject if motion is Motion.PAUSE else 0
        backers, needed = [by.name], 1
        if heat.phase is Phase.RUNNING and not by.moderator:
            voters = [s for s in heat.drivers if s.user == by.id or not _has_vanished(heat, s, now)]
            own, needed = next(seat for seat in voters if seat.user == by.id), len(voters) // 2 + 1
            others = [seat for seat in voters if seat is not own and _backs(seat, key, now)]
            if _backs(own, key, now) and len(others) + 1 < needed:
                raise Refusal("You have already asked for that. Ask the others to press **Agree**.")
            own.votes[key] = Vote(now, days)
            backers = [seat.name for seat in (*others, own)]
            days = min(seat.votes[key].days for seat in (*others, own))  # what all agree to
        if carried := len(backers) >= needed:
            for seat in heat.seats:
                seat.votes.pop(key, None)
            if target is not None:
                withdraw(heat, target)
            elif motion is Motion.END:
                heat.phase = Phase.ENDED
            else:
                heat.paused_until, heat.active_at = now + days * DAY if days else None, now
    return Tally(backers, needed, carried, name, days)


def _backs(seat: Seat, key: str, now: int) -> bool:
    return key in seat.votes and seat.votes[key].at > now - VOTE_LIFE


def _has_vanished(heat: Heat, seat: Seat, now: int) -> bool:
    last_sign = max(heat.active_at, seat.seen_at, seat.away_until)
    return seat.turn is not None and now - last_sign > VANISHED
