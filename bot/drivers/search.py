"""The breadth-first search backwards from the finish, one stage of the race at a time.

A stage is a count of laps and checkpoints. Neither count ever falls, so each stage needs only the
later ones. Within one, a node is 2 * move + behind: the car that has just made that move.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.drivers.gains import Gain, Gains
from bot.drivers.graph import Graph, Numbers
from bot.drivers.limits import STEPS_A_LEVEL, Budget
from bot.drivers.solution import Counts, Stage, Table


class Search:
    def __init__(self, graph: Graph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self.gains = Gains(graph, budget)
        self.stages: dict[tuple[int, int], Stage] = {}
        self.counts: dict[Table, Counts] = {}
        self.flags = 2 if graph.sheet.track.line else 1
        # A crossing settles `behind`, whatever it was.
        self.settled = np.full(graph.count, -1, np.int8)
        self.settled[self.gains.forwards], self.settled[self.gains.backwards] = 0, 1

    def run(self, laps: int) -> dict[tuple[int, int], Stage]:
        checkpoints = len(self.graph.sheet.track.checkpoints)
        lap_size = self.graph.count * self.flags * (checkpoints + 1)
        self.budget.require(lap_size * (self.graph.before.shape[1] + 1) <= self.budget.steps)
        gains_of = cache(self.gains.of)
        known: dict[tuple[int, bytes, bytes], Table] = {}
        for lap in reversed(range(laps)):
            self.budget.laps_matter |= lap < laps - 1
            for taken in reversed(range(checkpoints + 1)):
                gains = gains_of(taken)
                exits, to_go = self._exits(gains, lap, laps)
                base = int(to_go.min()) if len(to_go) else 0
                # Far from the finish one lap is like the next, give or take a constant.
                key = taken, exits.tobytes(), (to_go - base).tobytes()
                if key not in known:
                    counts = self._spread(gains, exits, to_go - base)
                    table = known[key] = Table(counts)
                    self.budget.spend(steps=counts.nbytes, room=table.nbytes)
                    self.counts[table] = counts
                self.stages[lap, taken] = Stage(base, known[key])
        return self.stages

    def _exits(self, gains: list[Gain], lap: int, laps: int) -> tuple[Numbers, Numbers]:
        """The ways out of a stage as 2 * move + behind before it, and the moves to go after."""
        exits, to_go = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for moves, behind, gained, checkpoints in gains:
            left = np.zeros_like(moves)
            if lap + gained < laps:
                base, table = self.stages[lap + gained, checkpoints]
                settled = self.settled[moves]
                flag = np.where(settled < 0, int(behind), settled)
                extra = self.counts[table][moves, flag].astype(np.intp)
                moves, left = moves[extra > 0], base + extra[extra > 0]
            exits.append(2 * moves + behind)
            to_go.append(left)
        return np.concatenate(exits), np.concatenate(to_go)

    def _spread(self, gains: list[Gain], exits: Numbers, to_go: Numbers) -> Counts:
        """Count moves back from the exits, each joining in when the count reaches its own."""
        graph, crossings = self.graph, self.gains
        unseen = np.ones(2 * graph.count + 2, np.bool_)
        unseen[-2:] = unseen[2 * crossings.forwards + 1] = unseen[2 * crossings.backwards] = False
        crosses = np.repeat(self.settled >= 0, 2)
        stays = np.ones(2 * graph.count, np.bool_)
        for gain in gains:
            stays[2 * gain.moves + gain.behind] = False
        order = to_go.argsort()
        joining = np.split(exits[order], np.bincount(to_go).cumsum()[:-1])[::-1]

        table = np.zeros(2 * graph.count, np.uint8)
        moves, level = exits[:0], 0
        while joining or len(moves):
            level += 1
            if level > np.iinfo(table.dtype).max:
                table = table.astype(np.min_scalar_type(level))
            if joining:
                moves = np.concatenate((moves, joining.pop()))
            nodes = graph.before.take(moves >> 1, axis=0)
            self.budget.spend(steps=STEPS_A_LEVEL + nodes.size)
            nodes *= 2
            nodes += (moves & 1).astype(np.int32)[:, None]
            nodes = nodes.ravel()
            found = _distinct(nodes.compress(unseen.take(nodes)))
            unseen[found], table[found] = False, level
            moves = np.concatenate((found, found.compress(crosses.take(found)) ^ 1))
            moves = moves.compress(stays.take(moves))
        return np.ascontiguousarray(table.reshape(-1, 2)[:, : self.flags])


def _distinct(nodes: NDArray[np.signedinteger[Any]]) -> Numbers:
    nodes.sort()
    first = np.ones(len(nodes), np.bool_)
    np.not_equal(nodes[1:], nodes[:-1], out=first[1:])
    return nodes.compress(first).astype(np.intp)
