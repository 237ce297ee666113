"""Holds what the players were shown against what is stored. Each check lists what is wrong."""

import re
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

from bot.app import FEATURES
from bot.chat.access import PERMISSION_NAMES
from bot.chat.reply import NOT_SAVED, PART_SAVED
from bot.core.database import Database
from bot.driving.chat import words
from bot.game.play import rewind
from bot.game.race import Hand
from bot.game.record import IllegalRecord, read_record, referee_record, write_record
from bot.game.referee import picks, to_move
from bot.races import store as heats
from bot.races.model.heat import Phase
from bot.servers import store as settings
from bot.servers.model import Notify
from tests.wire.players import awaited, pings, sight
from tests.wire.series import SeriesAudit

# Each as far as its first blank.
_REFUSALS = [it.english.partition("{")[0] for f in FEATURES for it in f.refusals.values()]
# Of heats in threads, only a final has its replay posted, once its series is over.
_WITHOUT_REPLAY = """SELECT heat FROM lineups JOIN series ON id = series WHERE thread AND NOT (
    number = 0 AND fixture + 1 = series.state ->> 'length' AND fixture < series.state ->> 'done')"""


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


async def stored_heats(sql):
    return [
        await heats.load(sql, id) for (id,) in await sql.run("SELECT id FROM heats ORDER BY id")
    ]


class Audit:
    def __init__(self, discord, tables):
        self.discord, self.tables = discord, tables
        self.counts = Counter()
        self._shown = defaultdict(list)  # race: (round, events, alt text) of every board
        self._posted = defaultdict(list)  # when, for things that are posted once
        self.series = SeriesAudit(discord, self.counts)
        self._not_made = []  # (channel, user id, when) for reactions
        discord.watchers.append(self._watch)

    def _watch(self, message, new):
        if message.private:
            return
        if seen := sight(message):
            self._shown[seen[0]].append((*seen[1:], message.alt_text))
        if not new:
            return
        if replay := re.match(r"race-(\d+)\.gif", "".join(message.files)):
            self._posted[f"the replay of race {replay[1]}"].append(self.discord.clock.now())
        if ping := message.control("called:") or message.control("mention-me:"):
            self._posted[f"the ping {ping}"].append(self.discord.clock.now())
        if str(NOT_SAVED) in message.content:
            user = int(re.match(r"<@(\d+)>", message.content)[1])
            self._not_made.append((message.channel, user, time.monotonic()))

    async def channels(self, sql, only=None):
        """Every race has one up-to-date board or result, its pings, and at the end a replay."""
        wrong = await self.series.channels(sql, only)
        unshown = {heat for (heat,) in await sql.run(_WITHOUT_REPLAY)}
        for heat in await stored_heats(sql):
            channel = self.discord.channels[heat.channel]
            if only not in (None, channel):
                continue
            has_replay = f"the replay of race {heat.id}" in self._posted
            if heat.phase is Phase.FINISHED and not has_replay and heat.id not in unshown:
                wrong.append(f"race {heat.id} has had no replay")
            own = {f"{key}:{heat.id}" for key in ("join", "car", "analyse", "gp-race", "gp-next")}
            shown = [m for m in channel.messages.values() if own & {*m.custom_ids}]
            if len(shown) != 1:
                wrong.append(f"race {heat.id} has {len(shown)} boards")
            elif shown[0].id != heat.board.message or not _is_current(shown[0], heat):
                wrong.append(f"race {heat.id} has a board that is out of date")
            wrong += await _pings(sql, heat, channel)
        return wrong

    async def history(self, sql):
        self.counts.clear()
        found = await stored_heats(sql)
        wrong = [
            f"{what} was posted {len(at)} times in {at[-1] - at[0]:.0f} s"
            for what, at in self._posted.items()
            if len(at) > 1
        ]
        wrong += [text for (text,) in await sql.run("PRAGMA integrity_check") if text != "ok"]
        counted = set()
        for heat in (heat for heat in found if heat.race):
            events = await heats.events(sql, heat)
            wrong += _refereed(heat, events)
            wrong += self._boards_were_true(heat, events)
            wrong += self._moves(heat, events, counted)
        wrong += self._reactions_not_made(counted)
        finished = [heat for heat in found if heat.phase is Phase.FINISHED]
        self.counts["races finished"] = len(finished)
        self.counts["replays posted"] = sum("replay" in what for what in self._posted)
        return wrong + await _ratings(sql, finished) + await self.series.history(sql)

    def _boards_were_true(self, heat, events):
        """Whatever a board showed is part of the stored race, so no move on it was lost."""
        for round, played, alt_text in set(self._shown[heat.id]):
            self.counts["boards checked"] += 1
            then = rewind(heat.race, events[played:])
            if played > len(events) or alt_text != str(
                words.alt_text(then, heat.names, to_move(then))
            ):
                yield f"race {heat.id} does not hold what its board showed in round {round}"

    def _moves(self, heat, events, counted):
        """Each stored move is one try of its driver's, and none that they were told had failed."""
        tries = defaultdict(list)
        for table in self.tables:
            for attempt in (attempt for attempt in table.attempts if attempt.heat == heat.id):
                tries[attempt.round, attempt.user.id].append(attempt)
        for event in (event for event in events if event.pick and event.hand is Hand.DRIVER):
            pick = picks(heat.track, event.before).index(event.pick)
            turn = tries.pop((event.round, heat.seats[event.seat].user), [])
            causes = [a for a in turn if a.pick == pick and not _was_refused(a)]
            accepted = [attempt for attempt in turn if _was_accepted(attempt)]
            if not causes:
                near = [
                    (a.round, a.pick, _said(a) if a.press else "reaction")
                    for table in self.tables
                    for a in table.attempts
                    if a.heat == heat.id and abs(a.round - event.round) <= 1
                    if a.user.id == heat.seats[event.seat].user
                ]
                yield (
                    f"race {heat.id} holds a move in round {event.round} that was not made: "
                    f"pick {pick}, after the tries {near}"
                )
                continue
            if len(accepted) > 1 or any(attempt.pick != pick for attempt in accepted):
                yield f"race {heat.id} lost or repeated an accepted move in round {event.round}"
            cause = max(causes, key=lambda attempt: attempt.press is not None)
            counted.add(id(cause))
            self.counts[f"moves stored, by {'button' if cause.press else 'reaction'}"] += 1
            self.counts["moves reported as not made"] += sum(map(_was_not_saved, turn))
        for (round, _), turn in tries.items():
            if any(map(_was_accepted, turn)):
                yield f"race {heat.id} lost an accepted move in round {round}"

    def _reactions_not_made(self, counted):
        """A note does not say which reaction it answers, so each needs one that did not count."""
        for channel, user, when in self._not_made:
            self.counts["moves reported as not made"] += 1
            [table] = [table for table in self.tables if table.channel is channel]
            spare = [
                attempt
                for attempt in table.attempts
                if not attempt.press and attempt.user.id == user and id(attempt) not in counted
                if 0 < when - attempt.at < 60
            ]
            if spare:
                counted.add(id(spare[0]))
            else:
                yield f"a reaction in channel {channel.id} was reported as not made, but was"


async def _pings(sql, heat, channel):
    """Each driver who has been called is mentioned by one message, and nobody else by any."""
    called = [seat.user for seat in heat.seats if seat.pinged]
    due = [u for u in called if (await settings.of_player(sql, u)).notify is Notify.MENTION]
    own = [message for message in pings(channel) if message.control(f"called:{heat.id}:")]
    right = sorted(user for message in own for user in message.mentions) == sorted(due)
    return [] if right else [f"race {heat.id} has {len(own)} pings for {len(due)} drivers"]


def _is_current(message, heat):
    if heat.board.revision < heat.revision:
        return False
    if heat.phase is Phase.LOBBY:
        return all(name in message.content for name in heat.names)
    if heat.phase is Phase.HANDED_OVER:
        return not message.control("join:")
    if heat.phase is Phase.FINISHED:
        return bool(message.control("analyse:"))
    users = [heat.seats[number].user for number in heat.awaited]
    now = heat.id, heat.race.round, heat.race.played
    return sight(message) == now and awaited(message) == users


def _refereed(heat, events):
    try:
        race, _ = referee_record(read_record(write_record(heat.race, heat.names, events)))
    except IllegalRecord as error:
        yield f"race {heat.id} holds an illegal move: {error}"
    else:
        state = ("cars", "round", "played", "over")
        if any(getattr(race, part) != getattr(heat.race, part) for part in state):
            yield f"race {heat.id} referees afresh to another state"


async def _ratings(sql, finished):
    once = [heat for (heat,) in await sql.run("SELECT heat FROM finishes ORDER BY heat")]
    rated = dict(await sql.run("SELECT user, races FROM ratings"))
    due = Counter(seat.user for heat in finished if len(heat.humans) > 1 for seat in heat.humans)
    right = once == [heat.id for heat in finished] and rated == due
    return [] if right else ["the results and ratings do not count each finished race once"]


def _said(attempt):
    """As it was said at the time, since an open planner is kept up to date afterwards."""
    return [m.first_said for m in attempt.press.replies if m.private] if attempt.press else []


def _was_refused(attempt):
    replies = attempt.press.replies if attempt.press else []
    return any(reply.private and not _is_aside(reply) for reply in replies)


def _is_aside(reply):
    """What a move that counts may also bring: the planner, or word of some other trouble."""
    said = reply.first_said
    if any(custom_id.startswith("car:") for custom_id in reply.first_ids):
        return not any(refusal and said.startswith(f"⚠️ {refusal}") for refusal in _REFUSALS)
    return said == str(PART_SAVED) or any(f"**{it!s}**" in said for it in PERMISSION_NAMES.values())


def _was_not_saved(attempt):
    return str(NOT_SAVED) in _said(attempt)


def _was_accepted(attempt):
    """The press itself was answered with the next board."""
    answered = attempt.press is not None and attempt.press.message in attempt.press.replies
    return answered and not _was_refused(attempt)
