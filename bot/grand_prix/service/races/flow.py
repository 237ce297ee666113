"""What a series does by itself from race to race. Each step follows from what is stored."""

from copy import deepcopy

from bot.ballots import service as ballots
from bot.core.database import Transaction
from bot.core.service import Service
from bot.grand_prix import store
from bot.grand_prix.model.fixtures import Entry
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.scoring import in_turn
from bot.grand_prix.model.series import POLL, Series, Status, is_of
from bot.grand_prix.service.calendars import save_with_layouts, track_of
from bot.grand_prix.service.editing import wake_up
from bot.grand_prix.service.races.heats import draw_heats
from bot.grand_prix.service.races.motions import decide_by_default
from bot.grand_prix.service.races.phases import ASKING, enter, is_due
from bot.grand_prix.service.races.tracks import draw_track, par_if_fit
from bot.servers import service as settings


async def advance(service: Service, before: Series[Races]) -> bool:
    """Take the next step, if one is due. True if the series should be looked at again."""
    if not before.live or before.state.phase in (Phase.LOBBY, Phase.RACING):
        return False
    series = deepcopy(before)
    await _step(service, series)
    if series == before:
        return False
    # A step may solve a track, so it is worked out first and kept only if nothing has moved.
    async with service.db.transaction() as transaction:
        if await store.load(transaction, series.id) == before:
            await save_with_layouts(transaction, series)
            await ballots.review(service.timer, transaction, POLL, series.id)
    return True


async def ask_again(service: Service, transaction: Transaction, server: int) -> None:
    """Start every wait for an answer afresh, in a server where none could be given."""
    for series in await store.running(transaction, server):
        if is_of(series, Races) and series.state.phase in ASKING and not series.owes_notice:
            enter(series, series.state.phase, service.now())
            await store.save(transaction, series)
            await wake_up(service, transaction, series)


async def _step(service: Service, series: Series[Races]) -> None:
    anyone_left = await _drop_barred(service, series)
    races, now = series.state, service.now()
    due, phase = is_due(series, now), races.phase
    if series.done == series.length or not anyone_left:
        series.wind_up(Status.FORGOTTEN, now)
    elif due and phase in ASKING and (races.due or 0) <= service.outages.last_ended:
        enter(series, phase, now)  # nobody loses their say because the bot could not be reached
    elif phase is Phase.UNDECIDED:
        if due:
            decide_by_default(series, now)
    elif not any(entrant.user for entrant in series.starters):
        if phase is not Phase.STALLED:
            enter(series, Phase.STALLED, now)
        elif due:
            series.wind_up(Status.FORGOTTEN, now)
    elif phase is Phase.PICKING and series.entrants[races.picker] in series.starters:
        if due:
            await draw_track(service, series, None)
    elif series.done == len(series.calendar):
        people = (entrant.number for entrant in series.starters if entrant.user)
        races.picker = in_turn(people, after=races.picker)[0]
        enter(series, Phase.PICKING, now)
    elif due or phase is not Phase.INTERVAL:
        await _go_to_track(service, series)


async def _drop_barred(service: Service, series: Series[Races]) -> bool:
    """False if nobody is left who could race."""
    anyone_left = False
    for entrant in series.may_return:
        if not await settings.is_barred(service.db, series.server, entrant.user or 0):
            anyone_left = True
        elif not entrant.gone:
            entrant.entry = Entry.WITHDRAWN
    return anyone_left


async def _go_to_track(service: Service, series: Series[Races]) -> None:
    """Announce the next race or, after the interval, start it. The field may grow in between."""
    track = await track_of(service.db, series.fixture)
    if (par := await par_if_fit(service, series, track)) is None:
        await draw_track(service, series, track)
    elif series.state.phase is Phase.INTERVAL:
        await draw_heats(service.db, series, par, service.now())
    else:
        enter(series, Phase.INTERVAL, service.now())
