"""An awaited driver has one ping, whatever befalls the bot."""

from tests.support.meanwhile import meanwhile
from tests.support.paddock import confirm
from tests.support.world import HOUR, MINUTE, RIGHT


async def test_a_late_result_sweeps_away_nothing_of_the_next_race(world):
    await world.start_race(world.ann)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await confirm(world, world.ann, "race leave", "Retire my car")
    await world.slash(world.bob, "race new")
    await world.press(world.bob, "Start", world.boards()[-1])
    board = world.boards()[-1]
    await world.wait(10 * MINUTE)
    assert world.result().id > board.id and world.board().id == board.id


async def test_a_ping_is_on_disk_before_it_is_sent(world):
    await world.start_race(world.ann, world.bob)
    first, second = await world.in_seat_order(world.ann, world.bob)
    await world.wait(HOUR)
    statements, before_the_ping = [], []

    async def look():
        before_the_ping.extend(statements)

    await world.bot.service.db._connection.set_trace_callback(statements.append)
    meanwhile(world, "POST", f"{second.mention} Your move", look)
    await world.press(first, RIGHT)
    noted = max(n for n, sql in enumerate(before_the_ping) if sql.startswith("REPLACE INTO boards"))
    modes = [sql for sql in before_the_ping[:noted] if sql.startswith("PRAGMA synchronous")]
    assert modes[-1].endswith("FULL")


async def test_a_view_that_has_gone_is_not_edited_again(world):
    await world.start_race(world.ann, world.bob, preset="Play-by-post")
    await world.press(world.bob, "My car")
    world.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008, times=None)
    await world.drive(world.ann, world.bob, moves=4)
    edits = [r for r in world.env.http_requests if r.method == "PATCH" and "/webhooks/" in r.path]
    assert len(edits) == 1


async def test_a_late_ping_restarts_only_its_own_drivers_clock(world):
    await world.slash(world.ann, "race notify", by="dm")
    await world.start_race(world.ann, world.bob, preset="Play-by-post")
    await world.deny("send_messages")
    await world.wait(22 * HOUR)
    await world.deny()
    await world.wait(2 * HOUR + MINUTE)
    assert [(await world.car(driver)).moves for driver in (world.ann, world.bob)] == [1, 0]


async def test_a_board_deleted_unheard_is_back_soon_after_a_long_run_of_errors(world):
    await world.start_race(world.ann, rules={"clock": "0"})
    await world.wait(HOUR)
    board = world.board()
    await world.bot.close()
    world.env.backend.delete_message(world.channel.id, board.id)
    world.env.inject_error("GET", "/channels/*/messages", status=503, times=None)
    await world.env.restart_bot(world.new_bot())
    await world.wait(30 * MINUTE)
    assert world.boards() == []
    world.env.backend.faults.clear()
    await world.wait(2 * MINUTE)
    assert world.board().id != board.id
