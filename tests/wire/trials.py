"""People who drive time trials through a storm, and the audit of what they were shown."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress

from bot.chat.reply import NOT_SAVED
from bot.driving.chat import words
from bot.game.play import rewind
from bot.game.race import Hand
from bot.game.record import IllegalRecord, read_record, referee_record, write_record
from bot.game.referee import picks
from bot.trials.store import runs, table, trials
from tests.wire.players import ranked_picks

PATIENCE = 0.5  # seconds before a player tries again
DOUBLE_TAPS, DISMISSALS = 0.1, 0.05  # shares of presses
# Custom ids that no two public messages may share: a challenge, its results, and a shared run.
_ONCE = re.compile(r"drive:\d+:post|trial-table:\d+|(drive:\d+|daily):run-\d+")


def sight(view):
    """The run and the number of events that a private message shows, or None with no pad."""
    pad = view and view.control("run-move:")
    return pad and tuple(map(int, pad.split(":")[1:3]))


class Triallists:
    """One newcomer after another, who drives the daily or the channel's challenge and shares it."""

    def __init__(self, discord, channel, random):
        self.discord, self.channel, self.random = discord, channel, random
        self.counts = Counter()
        self._presses = defaultdict(list)  # (run, events seen): (pick, interaction)
        self._shown = set()  # (run, events, alt text)
        self._posted = Counter()
        self._newcomers = 0
        self._next_person()
        discord.watchers.append(self._watch)

    async def play(self, done, seconds):
        give_up = time.monotonic() + seconds
        while not done() and time.monotonic() < give_up:
            await asyncio.sleep(self.random.uniform(0, 0.1))
            asked = self._act()
            self._asked.append(asked)
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while not any(reply.content for reply in asked.replies):  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
        return bool(done())

    @property
    def challenge(self):
        posts = (m for m in self.channel.messages.values() if m.control("drive:"))
        return next((m for m in posts if m.control("drive:").endswith(":post")), None)

    def _next_person(self):
        self._newcomers += 1
        self._user = self.discord.user(f"Solo{self._newcomers}", admin=True)
        self._asked = []

    def _act(self):
        """Use the newest private message with buttons, however late it came or stale it is."""
        if self.random.random() < DISMISSALS:
            self._asked.clear()
        replies = (m for asked in reversed(self._asked) for m in reversed(asked.replies))
        discord, user = self.discord, self._user
        view = next((m for m in replies if m.private and m.controls), None)
        if sight(view):
            return self._move(view)
        for key in "daily-now", "run-share:":
            if view and view.control(key):
                return self._tap(view, view.control(key))[-1]
        if view and (view.control("run-analyse:") or view.control("practise:")):
            self._next_person()
            return self._act()
        if self._newcomers % 2 == 0:
            return discord.command(user, self.channel, "daily")
        if post := self.challenge:
            return discord.press(user, post, post.control("drive:"))
        return discord.command(user, self.channel, "race trial", track="Oval", open_for="3")

    def _move(self, view):
        """The best pick not yet tried here, so that it shows which try counted."""
        seen = sight(view)
        tried = [pick for pick, _ in self._presses[seen]]
        pick = min(ranked_picks(view, self._user), key=tried.count)
        presses = self._tap(view, f"run-move:{seen[0]}:{seen[1]}:{pick}")
        self._presses[seen] += [(pick, press) for press in presses]
        return presses[-1]

    def _tap(self, view, custom_id):
        taps = 1 + (self.random.random() < DOUBLE_TAPS)
        return [self.discord.press(self._user, view, custom_id) for _ in range(taps)]

    def _watch(self, message, new):
        if seen := sight(message):
            self._shown.add((*seen, message.alt_text))
        if new and not message.private:
            ids = (control.get("custom_id", "") for control in message.controls)
            self._posted.update(filter(_ONCE.fullmatch, ids))

    async def channels(self, sql):
        """Every challenge's post is up to date, and every close has had its results."""
        wrong, now = [], self.discord.clock.now()
        for (trial_id,) in await sql.run(
            "SELECT id FROM trials WHERE purpose = 'challenge' AND channel = ?", self.channel.id
        ):
            trial, field = await trials.load(sql, trial_id), await table.size(sql, trial_id)
            post = self.channel.messages.get(trial.message)
            if trial.is_open(now):
                said = [name for _, name in await table.finishers(sql, trial_id, 1)]
            else:
                said = [f"with {field} finisher"] if post else []
                if field and not self._posted[f"trial-table:{trial_id}"]:
                    wrong.append(f"trial {trial_id} has had no results")
            if trial.is_open(now) and post is None:
                wrong.append(f"trial {trial_id} has no post")
            elif not all(text in post.content for text in said):
                wrong.append(f"trial {trial_id} has a post that is out of date")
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
                tries = self._presses[run.id, number]
                self.counts["trial moves stored"] += 1
                self.counts["trial moves reported as not made"] += sum(
                    _was_not_saved(press) for _, press in tries
                )
                if not any(tried == pick and not _was_not_saved(press) for tried, press in tries):
                    yield f"run {run.id} holds a move in round {event.round} that was not made"


def _was_not_saved(press):
    return any(reply.content == str(NOT_SAVED) for reply in press.replies)


def _alt_text(run, played):
    return str(words.alt_text(rewind(run.race, run.events[played:]), [run.name], [0]))


def _refereed(run):
    try:
        race, _ = referee_record(read_record(write_record(run.race, [run.name], run.events)))
    except IllegalRecord as error:
        yield f"run {run.id} holds an illegal move: {error}"
    else:
        if (race.cars, race.round, race.over) != (run.race.cars, run.race.round, run.race.over):
            yield f"run {run.id} referees afresh to another state"
