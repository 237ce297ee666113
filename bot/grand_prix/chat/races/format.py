"""The format of a series of races."""

from contextlib import suppress

from bot.chat.access import has_left
from bot.chat.context import Chat
from bot.chat.reply import Reply
from bot.core.refusal import Refusal
from bot.core.times import MINUTE
from bot.grand_prix.chat import entries
from bot.grand_prix.chat.format import Format
from bot.grand_prix.chat.races import notices, overview, setup, threads, votes
from bot.grand_prix.chat.races.naming import spell_points
from bot.grand_prix.model.races import Phase, Races
from bot.grand_prix.model.series import SeriesMotion
from bot.grand_prix.service.entries import withdraw
from bot.grand_prix.service.races import flow
from bot.grand_prix.service.races.heats import settle
from bot.grand_prix.service.races.phases import heats_to_place, is_due
from bot.races.chat import lobby
from bot.races.service import heats
from words import Text, brief, joined, say

PODIUM_PATIENCE = 5 * MINUTE  # for the last race's results and replay, which belong before it


class RacesFormat(Format[Races]):
    LENGTH = setup.LENGTH
    PROGRESS = brief("After {done} of {n} race", "After {done} of {n} races")
    UNKNOWN_TRACKS = setup.DRIVERS_PICK
    WITHDRAWING = say(
        "Withdraw from this Grand Prix? Your car leaves its race. "
        "You keep your points, and `/gp join` brings you back."
    )

    def scoring(self) -> Text:
        series = self.series
        points = setup.POINTS_TABLE.fill(points=spell_points(series.state.points_for(0)))
        if not series.has_heats:
            return joined(" ", [points, say("Wins break a tie.")])
        return joined(" ", [points, setup.MOVES_BREAK_TIES])

    async def advance(self, chat: Chat) -> bool:
        series, service = self.series, chat.service
        if await settle(service, series):
            return True
        if not series.live and (series.retitled or not series.owes_notice):  # all is tidied up
            return False
        return (
            await threads.open_next(chat, series)
            or await overview.bring_up_to_date(chat, series)
            or await self._drop_departed(chat)
            or await flow.advance(service, series)
        )

    def next_step_at(self, now: int) -> int | None:
        series, races = self.series, self.series.state
        # An outage or a pause moves a heat's end, and the overview is then put right.
        ends = races.overview.ends and max(races.overview.ends, now + MINUTE)
        wants_thread = heats_to_place(series) and series.fixture.is_split and not races.no_threads
        threads_at = max(races.threads_at, now + 1) if wants_thread else None
        return min(filter(None, (races.due, ends, threads_at)), default=None)

    async def is_ready_to_post(self, chat: Chat) -> bool:
        series = self.series
        if series.live and series.state.phase is Phase.RACING:
            return True
        if not await threads.last_result_is_shown(chat, series):
            return False
        if series.live or chat.service.now() > series.since + PODIUM_PATIENCE:
            return True
        last = (lineup.heat for fixture in series.latest_fixtures for lineup in fixture.heats)
        return not any([await heats.is_owed(chat.db, heat) for heat in last if heat])

    async def post_notice(self, chat: Chat) -> None:
        await notices.post_notice(chat, self.series)

    async def join(self, reply: Reply) -> None:
        if self.series.state.in_lobby:
            await lobby.join.handler(reply, self.series.state.heat)
        else:
            await entries.join.handler(reply, self.series.id)

    async def propose(self, reply: Reply, motion: SeriesMotion, subject: int) -> None:
        await votes.propose(reply, self.series, motion, subject)

    async def _drop_departed(self, chat: Chat) -> bool:
        """Just before a race, withdraw those who have left the server. True if anyone had."""
        series = self.series
        is_starting = series.state.phase is Phase.INTERVAL and is_due(series, chat.service.now())
        users = [e.user for e in series.starters if e.user and is_starting and series.live]
        departed = [user for user in users if await has_left(chat, series.server, user)]
        for user in departed:
            with suppress(Refusal):
                await withdraw(chat.service, series.id, user)
        return bool(departed)
