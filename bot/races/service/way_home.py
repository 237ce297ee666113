"""Driving a stopped car to the finish once its race is over.

These moves are kept with the seat. They are no events of the race, so they change nothing in it.
"""

from dataclasses import replace

from bot.core.database import Sql
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.driving.service import check_pick, ruling_of
from bot.game.play import Played, play
from bot.game.race import Event, Race, Status
from bot.races import store
from bot.races.model.heat import Heat
from bot.races.model.reasons import No
from bot.races.service.editing import edit_heat


def is_offered(heat: Heat, number: int) -> bool:
    was_stopped = heat.the_race.cars[number].status in (Status.SURVIVED, Status.FLAGGED)
    return was_stopped and heat.seats[number].user is not None


async def so_far(sql: Sql, heat: Heat, number: int) -> Played:
    """The car with the track to itself, and its moves since the race."""
    ending = await store.events(sql, heat, heat.the_race.played - len(heat.seats))
    car = next(event.before for event in reversed(ending) if event.seat == number)
    # In turns, since open order would let a car that is already stuck make no move at all.
    race = Race(heat.track, replace(heat.rules, order="turns"), (car,), car.round)
    events: list[Event] = []
    for pick in heat.seats[number].way_home:
        race, fresh = play(race, 0, pick)
        events += fresh
    return race, events


def own_seat(heat: Heat, person: Person) -> int:
    number = heat.seat_of(person.id)
    if number is None or heat.race is None or not is_offered(heat, number):
        raise Refusal(No.NO_CAR_TO_TAKE_HOME)
    return number


async def move(service: Service, heat_id: int, by: Person, made: int, button: int) -> Heat:
    """Make a pick, if it was meant to follow the number of moves that have been `made`."""
    async with edit_heat(service, heat_id, by) as heat:
        number = own_seat(heat, by)
        race, _ = await so_far(service.db, heat, number)
        if made == len(heat.seats[number].way_home) and not race.over:
            ruling = ruling_of(race, 0, button)
            check_pick(ruling, sure=True)
            heat.seats[number].way_home.append(ruling.pick)
    return heat
