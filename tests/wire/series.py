"""The audit of every Grand Prix, of races or of stages. It sums the points by itself."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bot.game.result import places
from bot.grand_prix import store
from bot.grand_prix.model.season import Season
from bot.races import store as heats
from bot.races.model.heat import Phase
from tests.wire.model import ME

STANDINGS, PODIUM, ROUND = "standings", "podium", "round message"
STAGE_POST, STAGE_RESULTS = "stage post", "stage results"
STAGE_POINTS = (100, 85, 75, 67, 60, 54, 49, 45, 42, 40)
TOP = 8  # lines of the standings in a message
_LINE = re.compile(r"^`#(\d+)` \*\*\D*(\d+)[^*]*\*\* · (.*)", re.MULTILINE)
_STEP = re.compile(r"#(\d+) · ([^·]+) · \D*(\d+)")


class Notice(NamedTuple):
    kind: str | None
    mark: str  # its custom ids and its file's name
    content: str
    alt_text: str


def kind_of(ids, files):
    """Which of a series' messages has these custom ids and files, if it is one that matters."""
    keys = {custom_id.partition(":")[0] for custom_id in ids}
    signs = {
        STANDINGS: "standings.png" in files,
        PODIUM: "podium.png" in files,
        ROUND: "gp-heat" in keys,
        STAGE_POST: "drive" in keys and files,
        STAGE_RESULTS: "trial-table" in keys,
    }
    return next((kind for kind, sign in signs.items() if sign and "gp-table" in keys), None)


def posted(channel, kind):
    return [m for m in channel.messages.values() if kind_of(m.custom_ids, m.files) == kind]


class SeriesAudit:
    def __init__(self, discord, counts):
        self.discord, self.counts = discord, counts
        self.notices = defaultdict(list)  # by series, as they were first posted
        discord.watchers.append(self._watch)

    def _watch(self, message, new):
        if new and not message.private and (button := message.control("gp-table:")):
            ids, files = message.custom_ids, message.files
            kind = ROUND if "<#" in message.content else kind_of(ids, files)
            notice = Notice(kind, " ".join([*ids, *files]), message.content, message.alt_text)
            self.notices[int(button.split(":")[1])].append(notice)

    async def channels(self, sql, only=None):
        """Every series has posted all that it owes, and each of its heats has one thread."""
        wrong = []
        for series in await _stored(sql):
            channel = self.discord.channels[series.channel]
            if only in (None, channel):
                found = [*self._posts(series), *self._rounds(series, channel)]
                wrong += [f"series {series.id} {fault}" for fault in found]
        known = {thread for (thread,) in await sql.run("SELECT thread FROM lineups")}
        hosts = {channel for (channel,) in await sql.run("SELECT channel FROM series")}
        for thread in (it for it in self.discord.channels.values() if it.parent):
            if thread.parent.id in hosts and only in (None, thread.parent):
                wrong += [f"thread {thread.id} has no heat"] * (thread.id not in known)
        return wrong

    def _posts(self, series):
        is_season = isinstance(series.state, Season)
        due = {
            STANDINGS: 0 if is_season else series.done,
            STAGE_POST: sum(bool(fixture.trial) for fixture in series.calendar),
            STAGE_RESULTS: series.done if is_season else 0,
            PODIUM: int(bool(series.champions)),
        }
        had = Counter(notice.kind for notice in self.notices[series.id])
        yield from (
            f"has posted {had[kind]} of {n}: {kind}" for kind, n in due.items() if had[kind] != n
        )
        if series.owes_notice:
            yield "owes a notice"

    def _rounds(self, series, channel):
        said = channel.messages.values()
        for number, fixture in enumerate(series.calendar, 1):
            if not fixture.is_split:
                continue
            if any(lineup.thread not in self.discord.channels for lineup in fixture.heats):
                yield f"has a heat with no thread in race {number}"
            links = [f"<#{lineup.thread}>" for lineup in fixture.heats]
            own = [m for m in said if any(link in m.content for link in links)]
            is_on = series.live and number > series.done
            if len(own) != 1:
                yield f"has {len(own)} round messages for race {number}"
            elif is_on != bool(own[0].control("gp-heat:")) or any(
                link not in own[0].content for link in links
            ):
                yield f"has a round message that is out of date for race {number}"
        # Only a line that a thread is to hang on has neither a button nor a picture.
        if any(it.is_split for it in series.calendar):
            yield from (f"has a stray line: {m.content}" for m in said if _is_bare(m))

    async def history(self, sql):
        wrong = []
        for series in await _stored(sql):
            notices = self.notices[series.id]
            # A round message is replaced when it is too old to edit.
            marks = Counter(notice.mark for notice in notices if notice.kind != ROUND)
            found = [f"posted {mark} {n} times" for mark, n in marks.items() if n > 1]
            if isinstance(series.state, Season):
                stages = series.calendar[: series.done]
                results = [await _stage_places(sql, stage.trial) for stage in stages]
                points, counted = STAGE_POINTS, series.length - (series.length + 1) // 4
                self.counts["season stages scored"] += len(results)
            else:
                results = await self._race_places(sql, series, found)
                points, counted = series.state.points, series.length
            tables = (it for it in notices if it.kind in (STANDINGS, STAGE_RESULTS))
            for done, notice in enumerate(tables, 1):
                self.counts["standings checked"] += 1
                own = _sums(results[:done], points, counted)
                shown = _lines(notice.content.rpartition("🏆")[2], own)
                if len(shown) != min(TOP, len(own)) or not _agrees(shown, own, series):
                    found.append(f"showed wrong standings after {done}: {shown}, not {own}")
            for notice in (it for it in notices if it.kind == PODIUM):
                self.counts["podiums checked"] += 1
                own, shown = _sums(results, points, counted), _STEP.findall(notice.alt_text)
                if len(shown) < min(3, len(own)) or not _agrees(shown, own, series):
                    found.append(f"showed a wrong podium: {shown}, not {own}")
            wrong += [f"series {series.id} {fault}" for fault in found]
        return wrong

    async def _race_places(self, sql, series, found):
        """For each race that is done, the place of each name, from the heats' own cars."""
        made = "SELECT id FROM heats WHERE series = ? AND race IS NOT NULL"
        run = {id: await heats.load(sql, id) for (id,) in await sql.run(made, series.id)}
        lineups = [lineup for fixture in series.calendar for lineup in fixture.heats]
        if sorted(run) != sorted(lineup.heat for lineup in lineups if lineup.heat):
            found.append("has not made each of its heats once")
        results, everyone = [], sorted(entrant.name for entrant in series.starters)
        for fixture in series.calendar[: series.done]:
            placed = []
            for lineup in (it for it in fixture.heats if it.heat in run):
                heat = run[lineup.heat]
                cars = zip(places(heat.race), heat.race.cars, strict=True)
                own = [place if car.classified else None for place, car in cars]
                if lineup.places != own or heat.phase is not Phase.FINISHED:
                    found.append("has not scored each of its races once")
                placed += zip(heat.names, own, strict=True)
            if sorted(name for name, _ in placed) != everyone:
                found.append("has not given each driver one heat in each race")
            results.append(dict(placed))
            self.counts["Grand Prix races scored"] += 1
            self.counts["heats scored in threads"] += sum(bool(it.thread) for it in fixture.heats)
        return results


async def _stored(sql):
    return [await store.load(sql, id) for (id,) in await sql.run("SELECT id FROM series")]


def _is_bare(message):
    return message.author == ME and not (message.controls or message.files)


async def _stage_places(sql, trial):
    runs = await sql.run(
        """SELECT name, rounds, -overshoot FROM runs
           WHERE trial = ? AND worth = 'counted' AND rounds IS NOT NULL""",
        trial,
    )
    return {name: 1 + sum(it[1:] < (*result,) for it in runs) for name, *result in runs}


def _sums(results, points, counted):
    """Each name's (points, wins)."""
    worth, sums = dict(enumerate(points or (), 1)), {}
    for name in {name for result in results for name in result}:
        scores = sorted((worth.get(result.get(name), 0) for result in results), reverse=True)
        wins = sum(result.get(name) == 1 and len(result) > 1 for result in results)
        sums[name] = sum(scores[:counted]), wins
    return sums


def _lines(text, names):
    def name_in(rest):
        parts = (part.removeprefix("🤖 ") for part in rest.split(" · "))
        return next((part for part in parts if part in names), rest)

    return [(place, name_in(rest), points) for place, points, rest in _LINE.findall(text)]


def _agrees(shown, own, series):
    """The best come first, with their own points. Where heats are split, moves settle a tie."""
    names, best_first = [name for _, name, _ in shown], sorted(own.values(), reverse=True)
    if len(set(names)) < len(names) or [own.get(it) for it in names] != best_first[: len(names)]:
        return False
    by_moves = any(fixture.is_split for fixture in series.calendar)
    for row, (place, name, points) in enumerate(shown, 1):
        first = 1 + best_first.index(own[name])
        if int(points) != own[name][0] or not first <= int(place) <= (row if by_moves else first):
            return False
    return True
