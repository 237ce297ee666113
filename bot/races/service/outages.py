"""What happens to heats when their boards or channels go away."""

from collections.abc import Awaitable, Callable, Collection

from bot.core import deadlines
from bot.core.refusal import Person, Refusal
from bot.core.service import Seam, Service
from bot.core.times import DAY, HOUR, MINUTE
from bot.races import store as heats
from bot.races.model.heat import BOARD, SWEEP, Board, Heat, Phase
from bot.races.model.reasons import No
from bot.races.service import turns
from bot.races.service.editing import edit_heat

# So that neither a bot which deletes messages nor a bystander can set off a flood of boards.
MAX_ASKS, ASKS_WINDOW = 3, 10 * MINUTE
MAX_LOSSES = 3
KEEP_TRYING = 3 * DAY

# Asked of a live heat whose channel is gone: whether its series will `move` it to another.
KEEPS_HEAT = Seam[Callable[[Service, Heat], Awaitable[bool]]]()


async def ask_for_board(service: Service, heat_id: int, by: Person) -> None:
    """Have a fresh board posted at the bottom of the channel."""
    async with edit_heat(service, heat_id, by) as heat:
        since = max(service.now() - ASKS_WINDOW, heat.active_at if heat.race else 0)
        heat.asks = [asked for asked in heat.asks if asked >= since]
        if len(heat.asks) >= MAX_ASKS:
            raise Refusal(No.BOARD_JUST_POSTED)
        heat.asks.append(service.now())
        heat.repost = heat.revision + 1


async def board_lost(service: Service, heat: Heat) -> None:
    """Have a deleted board posted again: at once, unless something keeps deleting it."""
    board, now = heat.board, service.now()
    board.message = None
    board.losses = board.losses + 1 if now - board.posted_at < HOUR else 1
    wait = 0 if board.losses <= MAX_LOSSES else min(deadlines.FIRST_RETRY << board.losses, HOUR)
    async with service.db.transaction() as transaction:
        await heats.save_board(transaction, heat.id, board)
        await service.timer.put(transaction, BOARD, heat.id, now + wait)


async def repost_boards(service: Service, server: int) -> None:
    """Replace a server's lobbies and boards, whose controls or language are out of date."""
    for heat_id in await heats.live_on(service.db, server):
        async with edit_heat(service, heat_id) as heat:
            heat.repost = heat.revision + 1


async def channel_deleted(service: Service, heat_id: int) -> None:
    async with edit_heat(service, heat_id) as heat:
        if heat.live and any([await keeps(service, heat) for keeps in service.plugged(KEEPS_HEAT)]):
            # With no board up, nobody's time runs out.
            await heats.save_board(service.db, heat_id, Board(revision=heat.revision))
        elif heat.live:
            heat.phase = Phase.FORGOTTEN
    await deadlines.clear(service.db, BOARD, heat_id)


async def move(service: Service, heat_id: int, channel: int) -> None:
    """Carry on a heat in another channel, to which its drivers are fetched afresh."""
    async with edit_heat(service, heat_id) as heat:
        if heat.live and heat.channel != channel:
            heat.channel, heat.repost = channel, heat.revision + 1
            await heats.save_board(service.db, heat_id, Board(revision=heat.revision))
            await deadlines.clear(service.db, BOARD, heat_id)  # and with it any back-off
            for seat in heat.seats:
                seat.turn, seat.seen_at = None, 0


async def pings_deleted(service: Service, channel: int, messages: Collection[int]) -> None:
    """Ping again any driver whose ping is among these, and who has yet to move."""

    def lost(heat: Heat) -> list[int]:
        gone = (ping for ping in heat.board.pings if ping.message in messages)
        return [ping.seat for ping in gone if heat.seats[ping.seat].pinged == ping.pinged]

    heat_id = await heats.live_in(service.db, channel)
    if heat_id and lost(await heats.load(service.db, heat_id)):
        async with edit_heat(service, heat_id) as heat:
            for number in lost(heat):
                turns.ping_again(heat, number)


async def give_up_if_hopeless(service: Service, heat_id: int) -> bool:
    """Stop trying to show a heat that has long been over."""
    heat = await heats.load(service.db, heat_id)
    if (
        hopeless := not heat.live
        and service.now() - service.outages.excuse(heat.active_at) > KEEP_TRYING
    ):
        await deadlines.clear(service.db, BOARD, heat_id)
    return hopeless


async def retry(service: Service, server: int | None = None) -> None:
    """Try now the boards that are waiting, and whatever else has failed."""
    async with service.db.transaction(synced=False) as transaction:
        for job in BOARD, SWEEP:
            await deadlines.forgive_all(transaction, job, service.now(), server)
        await service.timer.retry(transaction, server)
