"""What every use case shares, and the one way to change a heat: lock, check, commit."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.core import deadlines
from bot.core.database import Database, Transaction
from bot.core.locks import Locks
from bot.core.owners import Owners
from bot.core.refusal import Person, Refusal
from bot.core.solutions import Solutions
from bot.core.timer import Clock, Timer
from bot.core.workers import Workers
from bot.game.race import Event
from bot.races import store as heats
from bot.races.model import Heat
from bot.races.service import turns
from bot.races.service.automatic import play_on

# Whoever presses shows the result. The timer steps in only if they have not after this long.
SHOW_GRACE = 60
TRAIL_ROUNDS = 6


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That race is no longer stored. Start another with `/race new`.")


class Service:
    def __init__(self, database: Path, clock: Clock, workers: Workers | None = None) -> None:
        """`workers` that are passed in stay their owner's to close."""
        self.db = Database(database)
        self.owners = Owners(self.db)
        self.timer = Timer(self.db, clock)
        self.workers = workers or Workers()
        self.solutions = Solutions(self.workers)
        # Each runs in the transaction in which a heat stops being live.
        self.on_end: list[Callable[[Transaction, Heat], Awaitable[None]]] = []
        self._owns_workers = workers is None
        self._locks = Locks()
        self.timer.handlers[deadlines.RACE] = self._serve_clocks

    async def close(self) -> None:
        await self.timer.close()
        await self.db.close()
        if self._owns_workers:
            self.workers.close()

    def now(self) -> int:
        return self.timer.now()

    async def heat(self, heat_id: int) -> Heat:
        heat = await heats.load(self.db, heat_id)
        if heat is None:
            raise Gone
        return heat

    async def heat_in(self, channel: int) -> Heat:
        heat_id = await heats.live_in(self.db, channel)
        if heat_id is None:
            raise Refusal("There is no race in this channel. Start one with `/race new`.")
        return await self.heat(heat_id)

    async def recent_events(self, heat: Heat) -> list[Event]:
        """The last few rounds and every earlier crash: as cheap in round 100 as in round 10."""
        since = heat.started.played - TRAIL_ROUNDS * len(heat.seats)
        return await heats.events(self.db, heat, since, crashes=True)

    @asynccontextmanager
    async def edit(self, heat_id: int, by: Person | None = None) -> AsyncIterator[Heat]:
        """Change a heat, make the automatic moves that follow, and commit all or nothing.

        With `by`, the caller then shows the heat; without, the timer does so at once.
        """
        async with self._locks[heat_id], _naming(heat_id):
            heat = await self.heat(heat_id)
            was_live, looked, now = heat.live, _look(heat), self.now()
            in_lobby = heat.race is None
            yield heat
            if by and was_live and (number := heat.seat_of(by.id)) is not None:
                heat.seats[number].seen_at = now
                if in_lobby:
                    heat.active_at = now
            await play_on(heat, self.solutions, now)
            if heat.unsaved:
                heat.active_at = now
            turns.open_turns(heat, now)
            ended = was_live and not heat.live
            if ended:
                heat.active_at, heat.paused_until = now, None
                for seat in heat.seats:
                    seat.plan, seat.votes = [], {}
            async with self.db.transaction() as transaction:
                changed = was_live and _look(heat) != looked
                await self.save(transaction, heat, changed=changed, by=by)
                for hook in self.on_end if ended else ():
                    await hook(transaction, heat)

    async def save(
        self,
        transaction: Transaction,
        heat: Heat,
        *,
        changed: bool = True,
        by: Person | None = None,
    ) -> None:
        """Write a heat with its deadlines. Call this directly only for a new one."""
        heat.revision += changed
        await heats.save(transaction, heat)
        if changed:
            due = self.now() + (SHOW_GRACE if by else 0)
            await self.timer.put(transaction, deadlines.BOARD, heat.id, due)
        if heat.live:
            due = turns.next_time(heat, self.now())
            await self.timer.put(transaction, deadlines.RACE, heat.id, due)
        else:
            await deadlines.clear(transaction, deadlines.RACE, heat.id)

    async def _serve_clocks(self, heat_id: int) -> None:
        try:
            async with self.edit(heat_id) as heat:
                now = self.now()
                if heat.live:
                    turns.serve_clocks(heat, now, self.timer.running_since or now)
        except Gone:
            await deadlines.clear(self.db, deadlines.RACE, heat_id)


@asynccontextmanager
async def _naming(heat_id: int) -> AsyncIterator[None]:
    """So that whoever logs an error can say which race it befell."""
    try:
        yield
    except Exception as error:
        error.add_note(f"race {heat_id}")
        raise


def _look(heat: Heat) -> object:
    """Everything that the channel is shown, so that a change in it makes a new revision."""
    seats = [
        (
            (seat.user, seat.name, seat.level, seat.host, seat.start),
            seat.turn and (seat.turn.revision, seat.turn.called, seat.turn.deadline),
        )
        for seat in heat.seats
    ]
    played = heat.race and heat.race.played
    setup = heat.track, heat.rules, heat.turn_clock
    return heat.phase, played, heat.paused_until, heat.repost, setup, seats
