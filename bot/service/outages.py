"""What happens to heats when their boards or channels go away."""

from bot.service.refusal import Person
from bot.service.service import Service
from bot.store import deadlines, heats
from bot.store.heat import Phase


async def ask_for_board(service: Service, heat_id: int, by: Person | None = None) -> None:
    """Have a fresh board posted at the bottom of the channel."""
    async with service.edit(heat_id, by) as heat:
        heat.repost = heat.revision + 1


async def boards_deleted(service: Service, messages: list[int]) -> None:
    for heat_id in await heats.shown_as(service.db, messages):
        await ask_for_board(service, heat_id)


async def channel_deleted(service: Service, heat_id: int) -> None:
    async with service.edit(heat_id) as heat:
        if heat.live:
            heat.phase = Phase.FORGOTTEN
    await deadlines.clear(service.db, deadlines.BOARD, heat_id)


async def retry_boards(service: Service, server: int | None = None) -> None:
    """Try the boards that are waiting now, since whatever stopped them may be over."""
    if await deadlines.hurry_boards(service.db, service.now(), server):
        service.timer.expect(service.now())
