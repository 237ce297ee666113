"""People who drive time trials through a storm, and the audit of what they were shown."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import NOT_SAVED
from bot.driving.chat import words
from bot.game.play import rewind
from bot.game.race import Hand
from bot.game.record import IllegalRecord, read_record, referee_record, write_record
from bot.game.referee import picks
from bot.trials.chat.view import offered
from bot.trials.store import runs, table, trials
from tests.wire.facts import has_series, look_up, picks_in_run

PATIENCE = 0.5  # seconds before a player tries again
DOUBLE_TAPS, DISMISSALS = 0.1, 0.05  # shares of presses
# Custom ids that no two public messages may share: a challenge, results, a shared run, a month.
_ONCE = re.compile(r"drive:\d+:post|trial-table:\d+|(drive:\d+|daily):run-\d+|month:.*")


def sight(view):
    """The run and the number of events that a private message shows, or None with no pad."""
    pad = view and view.control("run-move:")
    return pad and tuple(map(int, pad.split(":")[1:3]))


class Driver:
    """Someone who drives by private messages, and tries again if no answer comes."""

    def __init__(self, bot, channel, random, presses):
        self.bot, self.discord, self.channel, self.random = bot, bot.discord, channel, random
        self.presses = presses  # (run, events seen): (pick, interaction)
        self._user, self._asked = None, []

    async def play(self, done, seconds):
        give_up = time.monotonic() + seconds
        while not done() and time.monotonic() < give_up:
            await asyncio.sleep(self.random.uniform(0, 0.1))
            if (asked := self._act()) is None:
                await asyncio.sleep(0.2)
                continue
            self._asked.append(asked)
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while not any(reply.content for reply in asked.replies):  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
        return bool(done())

    def _view(self):
        """The newest private message with buttons, however late it came or stale it is."""
        if self.random.random() < DISMISSALS:
            self._asked.clear()
        replies = (m for asked in reversed(self._asked) for m in reversed(asked.replies))
        return next((m for m in replies if m.private and m.controls), None)

    def _use(self, view, *keys):
        """Its pad, or else the first of these buttons that it has."""
        if sight(view):
            return self._move(view)
        if sure := view and view.control("run-crash:"):  # they were too fast for anything better
            run, played, pick = map(int, sure.split(":")[1:])
            presses = self._tap(view, sure)
            self.presses[run, played] += [(pick, press) for press in presses]
            return presses[-1]
        found = view and next(filter(None, map(view.control, keys)), None)
        return found and self._tap(view, found)[-1]

    def _move(self, view):
        """The best pick not yet tried here, so that it shows which try counted."""
        seen = sight(view)
        tried = [pick for pick, _ in self.presses[seen]]
        pick = min(picks_in_run(self.bot, seen[0]), key=tried.count)
        presses = self._tap(view, f"run-move:{seen[0]}:{seen[1]}:{pick}")
        self.presses[seen] += [(pick, press) for press in presses]
        return presses[-1]

    def _tap(self, view, custom_id):
        taps = 1 + (self.random.random() < DOUBLE_TAPS)
        return [self.discord.press(self._user, view, custom_id) for _ in range(taps)]


class Regular(Driver):
    """Someone who drives every stage in a channel. An organiser also starts each season."""

    def __init__(self, triallists, channel, user):
        super().__init__(triallists.bot, channel, triallists.random, triallists.presses)
        self._user, self._trial = user, None

    def _act(self):
        stage = open_stage(self.bot, self.channel)
        if (trial := stage and stage.trial) != self._trial:
            self._trial, self._asked = trial, []
        if stage is None:
            return self._organise()
        if self._user.id in stage.finishers:
            return None
        if asked := self._use(self._view(), "drive-now:"):
            return asked
        drive = f"drive:{trial}:"
        post = next((m for m in self.channel.messages.values() if m.control(drive)), None)
        return post and self.discord.press(self._user, post, drive)

    def _organise(self):
        if not self._user.admin or has_series(self.bot, self.channel):
            return None
        return self._use(self._view(), "gp-season:") or self.discord.command(
            self._user, self.channel, "gp new", format="daily", races=3
        )


class Stage(NamedTuple):
    trial: int
    closes: int
    finishers: set


def open_stage(bot, channel):
    found = "SELECT id, closes FROM trials WHERE channel = ? AND NOT final"
    for trial, closes in look_up(bot, found, channel.id):
        over = look_up(bot, "SELECT user FROM runs WHERE trial = ? AND over", trial)
        return Stage(trial, closes, {user for (user,) in over})
    return None


class Triallists(Driver):
    """One newcomer after another, who drives the daily or the channel's challenge and shares it."""

    def __init__(self, bot, channel, random):
        super().__init__(bot, channel, random, defaultdict(list))
        self.counts = Counter()
        self._shown = set()  # (run, events, alt text)
        self._posted = Counter()
        self._newcomers = 0
        self._next_person()
        self.discord.watchers.append(self._watch)

    @property
    def challenge(self):
        posts = (m for m in self.channel.messages.values() if m.control("drive:"))
        return next((m for m in posts if m.control("drive:").endswith(":post")), None)

    def _next_person(self):
        self._newcomers += 1
        self._user = self.discord.user(f"Solo{self._newcomers}", admin=True)
        self._asked = []

    def _act(self):
        discord, user, view = self.discord, self._user, self._view()
        if asked := self._use(view, "drive-now:", "run-share:", "daily-now"):
            return asked
        if view and (view.control("run-analyse:") or view.control("practise:")):
            self._next_person()
            return self._act()
        if self._newcomers % 2 == 0:
            return discord.command(user, self.channel, "daily")
        if post := self.challenge:
            return discord.press(user, post, post.control("drive:"))
        return discord.command(user, self.channel, "race trial", track="Oval", open_for="3")

    def _watch(self, message, new):
        if seen := sight(message):
            self._shown.add((*seen, message.alt_text))
        if new and not message.private:
            self._posted.update(filter(_ONCE.fullmatch, message.custom_ids))

    async def channels(self, sql):
        """Every challenge's post is up to date, and every close has had its results."""
        wrong = []
        for (trial_id,) in await sql.run(
            "SELECT id FROM trials WHERE purpose = 'challenge' AND channel = ?", self.channel.id
        ):
            trial, field = await trials.load(sql, trial_id), await table.size(sql, trial_id)
            post = self.channel.messages.get(trial.message)
            if trial.final:
                said, button = [str(field)], f"practise:{trial_id}"
                if field and not self._posted[f"trial-table:{trial_id}"]:
                    wrong.append(f"trial {trial_id} has had no results")
            else:
                said = [name for _, name in await table.finishers(sql, trial_id, 1)]
                button = f"drive:{trial_id}:post"
            if post is None:
                wrong += [f"trial {trial_id} has no post"] * (not trial.final)
            elif button not in post.custom_ids or not all(it in post.content for it in said):
                is_capped = self.discord.edit_ration_wait(post) > 0  # so Discord would not take it
                wrong += [f"trial {trial_id} has a post that is out of date"] * (not is_capped)
        return wrong

    async def history(self, sql):
        self.counts.clear()
        wrong = [f"{mark} was posted {n} times" for mark, n in self._posted.items() if n > 1]
        stored = {id: await runs.load(sql, id) for (id,) in await sql.run("SELECT id FROM runs")}
        for run_id, played, alt_text in self._shown:
            self.counts["trial pictures checked"] += 1
            run = stored.get(run_id)
            if run is None or played > len(run.events) or alt_text != _alt_text(run, played):
                wrong.append(f"run {run_id} does not hold what it showed after {played} events")
        for run in stored.values():
            wrong += [*_refereed(run), *self._moves(run)]
            self.counts["trial runs finished"] += run.in_time
        self.counts["trial results posted"] = sum("table" in mark for mark in self._posted)
        self.counts["trial runs shared"] = sum("run-" in mark for mark in self._posted)
        return wrong

    def _moves(self, run):
        """Each stored move was pressed for, and not by a press that was told it had failed."""
        for number, event in enumerate(run.events):
            if event.pick and event.hand is Hand.DRIVER:
                pick = picks(run.race.track, event.before).index(event.pick)
                tries = self.presses[run.id, number]
                self.counts["trial moves stored"] += 1
                self.counts["trial moves reported as not made"] += sum(
                    _was_not_saved(press) for _, press in tries
                )
                if not any(tried == pick and not _was_not_saved(press) for tried, press in tries):
                    yield f"run {run.id} holds a move in round {event.round} that was not made"


def _was_not_saved(press):
    return any(reply.content == str(NOT_SAVED) for reply in press.replies)


def _alt_text(run, played):
    then = replace(run, race=rewind(run.race, run.events[played:]), events=run.events[:played])
    return str(words.alt_text(then.race, [run.name], [0], offered(then)))


def _refereed(run):
    try:
        race, _ = referee_record(read_record(write_record(run.race, [run.name], run.events)))
    except IllegalRecord as error:
        yield f"run {run.id} holds an illegal move: {error}"
    else:
        if (race.cars, race.round, race.over) != (run.race.cars, run.race.round, run.race.over):
            yield f"run {run.id} referees afresh to another state"
