"""Gathering drivers, settling the rules and starting."""

import random
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.core.database import Sql
from bot.core.people import names
from bot.core.refusal import Person, Refusal
from bot.core.service import Seam, Service
from bot.drivers.computer import Level
from bot.driving.service import may_see_lines
from bot.game import play
from bot.game.race import Car
from bot.game.rules import PRESETS, Preset, Rules, with_option
from bot.races import store as heats
from bot.races.model.heat import WATCHING, Heat, News, Notice, Phase, Seat
from bot.races.model.reasons import No
from bot.races.service.editing import edit_heat, save_heat
from bot.races.service.turns import DEFAULT_CLOCK, clock_for
from bot.servers import service as settings
from tracks.geometry import Point
from tracks.library import WORLD_TOUR, library
from tracks.progress import at_start
from tracks.track import Track

MAX_LOBBIES = 3
LATELY = 50  # races
COMPUTER_NAMES = (
    *("Axle", "Bolt", "Cog", "Dash", "Ember", "Flint", "Gasket", "Hub"),
    *("Indigo", "Jet", "Kit", "Lug", "Magnet", "Nitro", "Octane", "Piston"),
    *("Quartz", "Rivet", "Spark", "Turbo", "Umber", "Valve", "Widget", "Xenon"),
    *("Yoke", "Zip", "Amp", "Blaze", "Comet", "Dynamo", "Echo", "Fuse"),
    *("Gizmo", "Halo", "Ion", "Jolt", "Kite", "Laser", "Meteor", "Neon"),
    *("Orbit", "Pixel", "Quasar", "Rocket", "Sprocket", "Torque", "Ultra", "Volt"),
    *("Whizz", "Apex", "Yonder", "Zoom", "Arrow", "Bumper", "Chrome", "Diesel"),
    *("Elm", "Flash", "Gear", "Hopper", "Iron", "Jumper", "Klaxon", "Lever"),
)


# Each raises `ChannelTaken` for a channel that it is keeping between races.
CHANNEL_CLAIMS = Seam[Callable[[Sql, int], Awaitable[None]]]()
# Asked at Start: whether a series will seat this lobby's drivers itself. It may refuse instead.
TAKES_START = Seam[Callable[[Service, Heat], Awaitable[bool]]]()


class ChannelTaken(Refusal):
    """Its `heat` fact is the channel's latest."""


async def open_lobby(
    service: Service,
    server: int,
    channel: int,
    host: Person,
    track: Track,
    rules: Rules,
    turn_clock: int | None = DEFAULT_CLOCK,
    computers: Sequence[Level] = (),
) -> Heat:
    heat = await new_lobby(service, server, channel, host, track, rules, turn_clock)
    for level in computers:
        _seat_computer(heat, level)
    async with service.db.transaction() as transaction:
        await check_free(service, transaction, channel)
        await save_heat(service, transaction, heat, by=host)
    return heat


async def new_lobby(
    service: Service,
    server: int,
    channel: int,
    host: Person,
    track: Track,
    rules: Rules,
    turn_clock: int | None,
) -> Heat:
    """A lobby that may be opened, and is not yet stored."""
    await check_free(service, service.db, channel)
    seat = await check_host(service, server, host)
    par = await service.solutions.par(track, rules)
    seed = random.getrandbits(62)
    return Heat(0, server, channel, track, rules, par, turn_clock, seed, [seat], service.now())


async def default_track(service: Service, user: int) -> str:
    """The slug of the first ordinary track that someone has not raced, or else of the stalest."""
    raced = await heats.layouts_raced(service.db, user, LATELY)
    ago = {
        slug: raced.index(track.digest) if track.digest in raced else LATELY
        for slug, track in library().items()
        if slug not in WORLD_TOUR
    }
    return max(ago, key=ago.__getitem__)


async def default_preset(service: Service, server: int, user: int) -> Preset:
    """The server's choice or, where it has made none, one that forgives a newcomer's crashes."""
    if chosen := (await settings.of_server(service.db, server)).preset:
        return chosen
    return Preset.STANDARD if await heats.has_raced(service.db, user) else Preset.CASUAL


async def check_free(service: Service, sql: Sql, channel: int) -> None:
    if (heat := await heats.live_in(sql, channel)) is not None:
        raise ChannelTaken(No.CHANNEL_HAS_RACE, heat=heat)
    for check in service.plugged(CHANNEL_CLAIMS):
        await check(sql, channel)


async def check_host(service: Service, server: int, host: Person) -> Seat:
    """The seat of someone who may open a lobby."""
    if await heats.lobbies_hosted(service.db, server, host.id) >= MAX_LOBBIES:
        raise Refusal(No.TOO_MANY_LOBBIES)
    return replace(await new_seat(service, server, host), host=True)


async def new_seat(service: Service, server: int, person: Person) -> Seat:
    """The seat of someone who may race."""
    await settings.check_not_barred(service.db, server, person.id)
    if (await settings.of_player(service.db, person.id)).away_until > service.now():
        raise Refusal(No.AWAY)
    await names.note(service.db, server, person)
    newcomer = not await heats.has_raced(service.db, person.id)
    return Seat(person.id, person.name, newcomer=newcomer, seen_at=service.now())


@asynccontextmanager
async def in_lobby(
    service: Service, heat_id: int, by: Person, *, as_host: bool = False
) -> AsyncIterator[Heat]:
    async with edit_heat(service, heat_id, by) as heat:
        if heat.phase is Phase.RUNNING:
            raise Refusal(No.ALREADY_STARTED)
        if heat.phase is not Phase.LOBBY:
            raise Refusal(No.LOBBY_CLOSED)
        if as_host:
            check_is_host(heat, by)
        agreed = heat.track, heat.rules, heat.turn_clock
        yield heat
        if (heat.track, heat.rules, heat.turn_clock) != agreed:
            others, now = (s.user for s in heat.seats if s.user and s.user != by.id), service.now()
            heat.unsaved_notices += [Notice(user, News.CHANGED, now, due=now) for user in others]


def check_is_host(heat: Heat, person: Person) -> None:
    host = next((seat.user for seat in heat.seats if seat.host), None)
    if person.id != host and not person.moderator:
        raise Refusal(No.NOT_HOST, host=host)


async def join(service: Service, heat_id: int, person: Person) -> None:
    async with in_lobby(service, heat_id, person) as heat:
        if heat.seat_of(person.id) is not None:
            raise Refusal(No.ALREADY_IN)
        seat = await new_seat(service, heat.server, person)
        computers = [other for other in heat.seats if other.level]
        if len(heat.seats) >= heat.room and computers:
            heat.seats.remove(computers[-1])  # a person matters more
        _check_room(heat)
        heat.seats.append(seat)
        host, now = heat.host, service.now()
        if host.user:  # one who is watching is told if they go on to press nothing
            due = max(now, host.seen_at + WATCHING + 1)
            heat.unsaved_notices.append(Notice(host.user, News.JOINED, now, due))
        await heats.forget_invitations(service.db, heat.server, person.id)


def unseat(heat: Heat, number: int) -> None:
    """Take a driver out of a lobby. The host's role passes on, and an empty lobby closes."""
    if heat.humans == [heat.seats[number]]:
        heat.phase = Phase.ENDED
    elif heat.seats.pop(number).host:
        heat.humans[0].host = True


async def add_computer(service: Service, heat_id: int, by: Person) -> None:
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        _seat_computer(heat, Level.ROOKIE if any(s.newcomer for s in heat.seats) else Level.CLUB)


async def change_computer(
    service: Service, heat_id: int, by: Person, name: str, level: Level | None
) -> None:
    """Set a computer driver's level, or with None remove it."""
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        seat = next((seat for seat in heat.seats if seat.level and seat.name == name), None)
        if seat is None:
            raise Refusal(No.COMPUTER_LEFT)
        if level:
            seat.level = level
        else:
            heat.seats.remove(seat)


def own_seat(heat: Heat, person: Person) -> Seat:
    if (number := heat.seat_of(person.id)) is None:
        raise Refusal(No.JOIN_FIRST)
    return heat.seats[number]


async def choose_start(service: Service, heat_id: int, by: Person, point: Point | None) -> None:
    async with in_lobby(service, heat_id, by) as heat:
        seat = own_seat(heat, by)
        if point and point not in await usable_starts(service, heat.track, heat.rules):
            raise Refusal(No.DEAD_START)
        if point and any(other.start == point and other is not seat for other in heat.seats):
            raise Refusal(No.START_TAKEN)
        seat.start = point


async def set_preset(service: Service, heat_id: int, by: Person, preset: Preset) -> None:
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        await _set_up(service, heat, heat.track, replace(PRESETS[preset], laps=heat.rules.laps))
        heat.turn_clock = clock_for(preset, heat.turn_clock)


async def set_rule(service: Service, heat_id: int, by: Person, option: str, value: str) -> None:
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        await _set_up(service, heat, heat.track, with_option(heat.rules, option, value))


async def set_track(service: Service, heat_id: int, by: Person, track: Track) -> None:
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        if len(track.starts) < len(heat.seats) and not heat.places:
            raise Refusal(No.TRACK_TOO_SMALL, n=len(track.starts))
        await _set_up(
            service, heat, track, heat.rules if track.line else replace(heat.rules, laps=1)
        )
        for seat in heat.seats:
            seat.start = None


async def set_clock(service: Service, heat_id: int, by: Person, seconds: int | None) -> None:
    async with in_lobby(service, heat_id, by, as_host=True) as heat:
        heat.turn_clock = seconds


async def start(service: Service, heat_id: int, by: Person) -> None:
    """The host may start or, once the host is not watching, anyone who has joined."""
    async with in_lobby(service, heat_id, by) as heat:
        host = heat.host
        if heat.seat_of(by.id) is None:
            check_is_host(heat, by)
        elif host.user != by.id and not by.moderator and host.is_watching(service.now()):
            raise Refusal(No.HOST_IS_HERE, host=host.user, ready=host.seen_at + WATCHING + 1)
        if await _champions_who_would_tell(service, heat):
            raise Refusal(No.CHAMPION_WOULD_TELL)
        random.Random(heat.seed).shuffle(heat.seats)
        if any([await takes(service, heat) for takes in service.plugged(TAKES_START)]):
            heat.phase = Phase.HANDED_OVER
        else:
            await line_up(service, heat)


async def line_up(service: Service, heat: Heat) -> None:
    """Start the race in the present seat order. Unchosen points go by lot, the front row first."""
    lot, track = random.Random(heat.seed), heat.track
    usable = await usable_starts(service, heat.track, heat.rules)
    if (room := min(len(usable), heat.grid)) < len(heat.seats):
        raise Refusal(No.TOO_FEW_STARTS, n=room)
    chosen = {n: seat.start for n, seat in enumerate(heat.seats) if seat.start in usable}
    free = [point for point in usable if point not in chosen.values()]
    lot.shuffle(free)
    free.sort(key=lambda point: -track.line.past(point) if track.line else 0)
    drawn = free[: len(heat.seats) - len(chosen)]
    lot.shuffle(drawn)
    starts = [chosen.get(number) or drawn.pop() for number in range(len(heat.seats))]
    heat.race, heat.phase = play.start(track, heat.rules, starts), Phase.RUNNING
    for seat in heat.humans:
        seat.needs_plan = True
    for seat in await _champions_who_would_tell(service, heat):  # in a series' later race
        seat.level = Level.CLUB


async def _champions_who_would_tell(service: Service, heat: Heat) -> list[Seat]:
    """A champion drives the best line, in front of everyone."""
    champions = [seat for seat in heat.seats if seat.level == Level.CHAMPION]
    is_secret = champions and not await may_see_lines(service, heat.server, None, heat.track)
    return champions if is_secret else []


async def usable_starts(service: Service, track: Track, rules: Rules) -> list[Point]:
    solution = await service.solutions.get(track, rules)
    cars = (Car(point, progress=at_start(track, point)) for point in track.starts)
    return [car.position for car in cars if solution.moves_to_go(car) is not None]


async def _set_up(service: Service, heat: Heat, track: Track, rules: Rules) -> None:
    heat.par = await service.solutions.par(track, rules)
    heat.track, heat.rules = track, rules


def _seat_computer(heat: Heat, level: Level) -> None:
    _check_room(heat)
    name = next(name for name in COMPUTER_NAMES if name not in heat.names)
    heat.seats.append(Seat(None, name, level))


def _check_room(heat: Heat) -> None:
    if len(heat.seats) >= heat.room:
        raise Refusal(No.LOBBY_FULL)
