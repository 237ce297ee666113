"""Whether a field can race on a track, and picking or drawing the next one."""

from dataclasses import replace

from cachetools import LRUCache

from bot.catalogue.service import layouts
from bot.core.refusal import Person, Refusal
from bot.core.service import Service
from bot.game.rules import MAX_PAR, Rules
from bot.grand_prix import store
from bot.grand_prix.model.heats import sizes
from bot.grand_prix.model.races import Phase, Races, Unfit
from bot.grand_prix.model.reasons import No
from bot.grand_prix.model.series import AnySeries, Series, Status, is_of
from bot.grand_prix.service.calendars import fixture_on, lot
from bot.grand_prix.service.editing import check_under_way, load, wake_up
from bot.grand_prix.service.races.phases import enter
from bot.races.service.lobby import usable_starts
from tracks.track import Track, TrackError

# A lobby asks for its whole calendar's at every press, and so many solutions do not stay cached.
_PARS: LRUCache[tuple[str, Rules], int | None] = LRUCache(1024)


def rules_on(track: Track, rules: Rules) -> Rules:
    return rules if track.line else replace(rules, laps=1)


async def check_track(service: Service, track: Track, rules: Rules, field: int) -> None:
    """Refuse a track that someone has chosen, if the field's largest heat could not race on it."""
    rules, cars = rules_on(track, rules), sizes(field)[0]
    await service.solutions.par(track, rules)
    room = len(await usable_starts(service, track, rules))
    if room < cars:
        raise Refusal(No.TRACK_TOO_SMALL, room=room, cars=cars)


async def par_of(service: Service, rules: Rules, track: Track) -> int | None:
    """None if it cannot be raced under these rules."""
    if (key := (track.digest, rules.solo)) not in _PARS:
        _PARS[key], _ = await _fit(service, rules, track)
    return _PARS[key]


async def par_if_fit(service: Service, series: Series[Races], track: Track) -> int | None:
    par, room = await _fit(service, series.state.rules, track)
    return par if room >= sizes(len(series.starters))[0] else None


async def draw_track(service: Service, series: Series[Races], instead_of: Track | None) -> None:
    races = series.state
    races.unfit = None
    if instead_of:
        _, room = await _fit(service, races.rules, instead_of)
        races.unfit = Unfit(instead_of.name, room)
    for track in lot(series):
        if await par_if_fit(service, series, track):
            series.calendar[series.done : series.done + 1] = [fixture_on(track)]
            races.drawn = series.done
            enter(series, Phase.INTERVAL, service.now())
            return
    series.wind_up(Status.FORGOTTEN, service.now())


async def awaiting_pick(service: Service, server: int, channel: int, user: int) -> int | None:
    """The series that a player's pick is for: this channel's, or with none here their only one."""
    here = await store.live_in(service.db, channel)
    entered = [here] if here else await store.entered_by(service.db, user, server, live=True)
    waiting = [it.id for it in entered if is_of(it, Races) and _is_picking(it, user)]
    return waiting[0] if len(waiting) == 1 else None


def check_can_pick(series: AnySeries, user: int) -> Series[Races]:
    check_under_way(series)
    if not is_of(series, Races) or not series.state.drivers_pick:
        raise Refusal(No.CALENDAR_SET)
    if not _is_picking(series, user):
        raise Refusal(No.NOT_YOUR_PICK)
    return series


async def pick(service: Service, series_id: int, by: Person, track: Track) -> None:
    series = check_can_pick(await load(service.db, series_id), by.id)
    await check_track(service, track, series.state.rules, len(series.starters))
    async with service.db.transaction() as transaction:
        series = check_can_pick(await load(transaction, series_id), by.id)
        series.calendar.append(fixture_on(track))
        enter(series, Phase.INTERVAL, service.now())
        await layouts.save(transaction, track)
        await store.save(transaction, series)
        await wake_up(service, transaction, series)


def _is_picking(series: Series[Races], user: int) -> bool:
    races = series.state
    return races.phase is Phase.PICKING and series.entrants[races.picker].user == user


async def _fit(service: Service, rules: Rules, track: Track) -> tuple[int | None, int]:
    """Par under a series' rules, and how many cars can race there."""
    rules = rules_on(track, rules)
    try:
        par = (await service.solutions.get(track, rules)).par
    except TrackError:  # too hard to solve
        return None, 0
    if par is None or par > MAX_PAR:
        return None, 0
    return par, len(await usable_starts(service, track, rules))
