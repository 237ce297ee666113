"""The format of a season of trials."""

from bot.chat.context import Chat
from bot.chat.reply import Reply
from bot.chat.text import when
from bot.grand_prix.chat.format import Format
from bot.grand_prix.chat.season import notices, orders, setup
from bot.grand_prix.model.scoring import TOP_TEN
from bot.grand_prix.model.season import Phase, Season, StageNews
from bot.grand_prix.model.series import SeriesMotion
from bot.grand_prix.service.season import flow
from bot.trials.chat.table import waits_for_replay
from words import Text, brief, joined, say


class SeasonFormat(Format[Season]):
    LENGTH = setup.LENGTH
    PROGRESS = brief("After {done} of {n} stage", "After {done} of {n} stages")
    UNKNOWN_TRACKS = say("Each new track is secret until its stage opens.")
    WITHDRAWING = say(
        "Withdraw from this Grand Prix? You get no more reminders. "
        "You keep your points, and driving a stage brings you back."
    )

    def scoring(self) -> Text:
        counted = self.series.state.scoring(self.series.length).counted
        points = ", ".join(map(str, TOP_TEN[:3]))
        return joined(
            " ",
            [
                say("Every finisher scores: {points} and on down.", points=points),
                say("Your best {n} stage counts.", "Your best {n} stages count.", n=counted),
                say("Wins break a tie."),
            ],
        )

    def footnote(self) -> Text | None:
        if flow.open_trial_of(self.series) is None:
            return None
        closes = when(self.series.state.closes)
        return say("The open stage's points come when it closes, {time}.", time=closes)

    async def advance(self, chat: Chat) -> bool:
        return await flow.advance(chat.service, self.series)

    def next_step_at(self, now: int) -> int | None:
        """The stage's trial has its own deadline for the close."""
        season = self.series.state
        return season.reminds_at if season.phase is Phase.OPEN and not season.reminded else None

    async def is_ready_to_post(self, chat: Chat) -> bool:
        has_results = self.series.state.phase is Phase.SCORED
        return not (has_results and waits_for_replay(chat.service, self.series.since))

    async def post_notice(self, chat: Chat) -> None:
        await notices.post_notice(chat, self.series)

    def outdates_earlier_notices(self) -> bool:
        """A crowd's reminder takes several messages, which all stand."""
        is_open = flow.open_trial_of(self.series) is not None
        return not (is_open and self.series.state.news is StageNews.REMINDER)

    async def mend_posts(self, chat: Chat) -> None:
        await notices.mend_openings(chat, self.series)

    async def join(self, reply: Reply) -> None:
        await orders.join(reply, self.series)

    async def propose(self, reply: Reply, motion: SeriesMotion, subject: int) -> None:
        await orders.propose(reply, self.series, motion, subject)
