import asyncio

from bot.chat.requests.pace import Pace


async def test_no_second_holds_more_than_fifty_requests():
    pace, clock = Pace(), asyncio.get_running_loop().time
    began = clock()
    await asyncio.gather(*(pace.turn() for _ in range(51)))
    assert clock() - began > 1


async def test_seeding_waits_even_for_boards_that_come_after_it():
    pace, went = Pace(), []

    async def request(kind):
        if kind == "seeding":
            await pace.lull()
        await pace.turn()
        went.append(kind)

    await asyncio.gather(*map(request, [*["board"] * 6, "seeding", *["board"] * 6]))
    assert went == [*["board"] * 12, "seeding"]
