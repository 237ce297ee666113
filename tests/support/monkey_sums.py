"""Places and points, worked out afresh from the manual's rules and the stored moves.

Each check compares them with what the bot would show, and counts what it compared in `checked`.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil

from bot.grand_prix import store as series_store
from bot.races import store as heats
from bot.trials.service import months
from bot.trials.store import runs, table
from tests.support.paddock import query
from tracks.route import squares_to_go

STAGE_POINTS = 100, 85, 75, 67, 60, 54, 49, 45, 42, 40
DAILY_POINTS = {100: 5, 110: 4, 135: 3, 175: 2}  # by per cent of par. Any other finish gets 1.


def rank(race, last):
    """Lower is better. `last` is the event that ended a car's race."""
    track = race.track
    if last.outcome == "survived":
        return 1, 0, 0
    if last.after.status == "flagged":  # stopped early, and placed by the board's own measure
        return (
            1,
            squares_to_go(track, last.before.position, last.before.progress, race.rules.laps),
            0,
        )
    if last.outcome != "finished":
        return 2, -last.round, 0
    (x, y), (from_x, from_y) = last.landing, last.before.position
    if track.line:
        line_x, line_y = track.line.points[0]
        squared = (x - line_x if track.line.direction[0] else y - line_y) ** 2
    else:
        squared = (1 - Fraction(last.moment)) ** 2 * ((x - from_x) ** 2 + (y - from_y) ** 2)
    return 0, last.round, -squared


def placed(ranks):
    """Those who are level share a place, and places then skip: 1, 1, 3."""
    in_order = sorted(ranks.values())
    return {who: in_order.index(own) + 1 for who, own in ranks.items()}


class Sums:
    def __init__(self, world):
        self.world, self.checked = world, Counter()

    @property
    def db(self):
        return self.world.bot.service.db

    def ids(self, statement, *values):
        return [found for (found,) in query(self.world, statement, *values)]

    async def check(self):
        await self.check_races()
        await self.check_trials()
        await self.check_months()
        await self.check_series()

    async def race_places(self, heat):
        """Each seat's place, and the seats that score."""
        events = await heats.events(self.db, heat)
        last = {event.seat: event for event in events}
        for event in reversed(events):  # a flagged car counts from where it began the last round
            if last[event.seat].outcome == "flagged" and event.round == last[event.seat].round:
                last[event.seat] = replace(last[event.seat], before=event.before)
        ranks = {seat: rank(heat.the_race, event) for seat, event in last.items()}
        return placed(ranks), {seat for seat, own in ranks.items() if own[0] < 2}

    async def check_races(self):
        for heat_id in self.ids("SELECT DISTINCT heat FROM results"):
            heat = await heats.load(self.db, heat_id)
            places, scorers = await self.race_places(heat)
            ours = [
                (seat, place, place == 1 and seat in scorers and len(places) > 1)
                for seat, place in sorted(places.items())
            ]
            find = "SELECT seat, place, win FROM results WHERE heat = ? ORDER BY seat"
            assert query(self.world, find, heat_id) == ours, f"the places in race {heat_id}"
            self.checked["races"] += len(places) > 1 and bool(scorers)
            self.checked["shared places"] += len(set(places.values())) < len(places)

    async def finishers(self, trial_id):
        """The runs that count, with their places."""
        find = "SELECT id FROM runs WHERE trial = ? AND worth = 'counted' AND rounds IS NOT NULL"
        found = {it: await runs.load(self.db, it) for it in self.ids(find, trial_id)}
        assert all(run.events[-1].outcome == "finished" for run in found.values())
        places = placed({it: rank(run.race, run.events[-1]) for it, run in found.items()})
        return [(run, places[it]) for it, run in found.items()]

    async def check_trials(self):
        for trial_id in self.ids("SELECT id FROM trials"):
            ours = {run.id: place for run, place in await self.finishers(trial_id)}
            shown = {line.run: line.place for line in await table.placings(self.db, trial_id)}
            assert shown == ours, f"the places in trial {trial_id}"
            self.checked["trial tables"] += len(ours) > 1

    async def check_months(self):
        """The erased keep their points, which are added together under None."""
        ours = defaultdict(Counter)
        for trial_id, day in query(self.world, "SELECT id, date FROM trials WHERE date NOT NULL"):
            points = ours[date.fromisoformat(day).replace(day=1)]
            for run, _ in await self.finishers(trial_id):
                moves, par = run.events[-1].round, run.trial.course.par
                earned = [it for cent, it in DAILY_POINTS.items() if moves * 100 < par * cent + 100]
                points[run.user] += max(earned, default=1)
                self.checked["dailies"] += 1
        for month, points in ours.items():
            shown, lines = Counter(), await months.whole_table(self.db, self.world.guild.id, month)
            for line in lines:
                shown[line.user] += line.points
                assert line.place > sum(other.points > line.points for other in lines)
            assert shown == points, f"the points in {month:%B}"

    async def check_series(self):
        for series_id in self.ids("SELECT id FROM series"):
            series = await series_store.load(self.db, series_id)
            is_season = series.state.format == "season"
            ours = await (self.season_points if is_season else self.series_points)(series)
            shown = Counter()
            for row in series.table:
                shown[series.entrants[row.driver].user] += row.points
                assert not row.place or row.place > sum(
                    other.points > row.points for other in series.table if other.place
                )
            if is_season:  # which of the erased is which decides whose stages are dropped
                del ours[None], shown[None]
            assert +shown == +ours, f"the points in Grand Prix {series_id}"
            self.checked["seasons" if is_season else "series"] += bool(+ours)

    async def series_points(self, series):
        """By user, with computers and the erased together under None."""
        points = Counter()
        find = """SELECT id FROM heats WHERE series = ? AND phase = 'finished'
                  AND id NOT IN (SELECT heat FROM struck)"""
        for heat_id in self.ids(find, series.id):
            heat = await heats.load(self.db, heat_id)
            places, scorers = await self.race_places(heat)
            for seat in scorers:
                points[heat.seats[seat].user] += dict(enumerate(series.state.points, 1)).get(
                    places[seat], 0
                )
        return points

    async def season_points(self, series):
        scores = defaultdict(list)
        for stage in series.calendar[: series.done]:
            for run, place in await self.finishers(stage.trial):
                scores[run.user].append(STAGE_POINTS[place - 1])
        dropped = ceil((series.length - 2) / 4)  # one of 3 to 6, two of 7 to 10, three of 11 or 12
        best = {user: sorted(own)[::-1][: series.length - dropped] for user, own in scores.items()}
        return Counter({user: sum(own) for user, own in best.items()})
