"""The breadth-first search backwards from the finish, one sector of the race at a time.

A sector is a count of laps and checkpoints. Neither count ever falls, so each sector needs only the
later ones. Within one, a node is 2 * move + behind: the car that has just made that move.
"""

from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.drivers.limits import STEPS_A_DEPTH, Budget
from bot.drivers.search.bitboards import Moves, Sheet
from bot.drivers.search.gains import Gain, Gains
from bot.drivers.search.graph import Graph, Numbers
from bot.drivers.solution import PackedBitboard, PackedCounts, Sector, Solution
from bot.game.race import Car

Counts = NDArray[np.unsignedinteger[Any]]

_BYTES_A_MOVE = 13  # of flags and counts, in the sector in hand
_BYTES_A_NODE = 40  # at the depth in hand
_CHUNK = 1 << 13  # moves whose links are followed together


def solve_at(sheet: Sheet, cap: int | None, budget: Budget) -> Solution:
    """The solution under one speed cap."""
    track, rules = sheet.track, budget.rules
    moves = Moves(sheet, cap, rules.stopping)
    firsts = accumulate((board.bit_count() for board in moves.boards.values()), initial=0)
    boards = {v: PackedBitboard.of(next(firsts), board) for v, board in moves.boards.items()}
    solution = Solution(sheet.stride, boards, {})
    budget.spend(room=solution.nbytes)
    workspace = budget.workspace
    search = Search(Graph(moves, budget), budget)
    solution = replace(solution, sectors=search.run(rules.laps if track.line else 1))
    budget.workspace = workspace  # the search is over
    pars = {p: n for p in track.front_row if (n := solution.moves_to_go(Car(p))) is not None}
    start = min(pars, key=pars.__getitem__, default=None)
    return replace(solution, par=min(pars.values(), default=None), start=start)


class Search:
    def __init__(self, graph: Graph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        budget.spend(workspace=_BYTES_A_MOVE * graph.count)
        self.gains = Gains(graph, budget)
        self.sectors: dict[tuple[int, int], Sector] = {}
        self.flags = 2 if graph.sheet.track.line else 1
        # A crossing settles `behind`, whatever it was.
        self.settled = np.full(graph.count, -1, np.int8)
        self.settled[self.gains.forwards], self.settled[self.gains.backwards] = 0, 1

    def run(self, laps: int) -> dict[tuple[int, int], Sector]:
        checkpoints = len(self.graph.sheet.track.checkpoints)
        lap_size = self.graph.count * self.flags * (checkpoints + 1)
        self.budget.require(lap_size * (self.graph.links + 1) <= self.budget.steps)
        gains_of = cache(self.gains.of)
        known: dict[tuple[int, bytes, bytes], PackedCounts] = {}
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
                    table = PackedCounts(counts.tobytes(), counts.itemsize, counts[0].nbytes)
                    known[key] = table
                    held = table.nbytes + exits.nbytes + to_go.nbytes
                    self.budget.spend(steps=counts.nbytes, room=table.nbytes, workspace=held)
                self.sectors[lap, taken] = Sector(base, known[key])
        return self.sectors

    def _exits(self, gains: list[Gain], lap: int, laps: int) -> tuple[Numbers, Numbers]:
        """The ways out of a sector as 2 * move + behind before it, and the moves to go after."""
        exits, to_go = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for moves, behind, gained, checkpoints in gains:
            if not len(moves):
                continue
            left = np.zeros_like(moves)
            if lap + gained < laps:
                base, table = self.sectors[lap + gained, checkpoints]
                settled = self.settled[moves]
                flag = np.where(settled < 0, int(behind), settled)
                counts = np.frombuffer(table.unpacked(), f"u{table.width}")
                extra = counts.reshape(-1, self.flags)[moves, flag].astype(np.intp)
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
        moves, depth = exits[:0], 0
        while joining or len(moves):
            depth += 1
            if depth > np.iinfo(table.dtype).max:
                table = table.astype(np.min_scalar_type(depth))
            if joining:
                moves = np.concatenate((moves, joining.pop()))
            self.budget.borrow(_BYTES_A_NODE * len(moves))
            self.budget.spend(steps=STEPS_A_DEPTH + len(moves) * graph.links)
            chunks = (moves[at : at + _CHUNK] for at in range(0, len(moves) + 1, _CHUNK))
            found = np.concatenate([self._newly_seen(chunk, unseen) for chunk in chunks])
            table[found] = depth
            moves = np.concatenate((found, found.compress(crosses.take(found)) ^ 1))
            moves = moves.compress(stays.take(moves))
        return np.ascontiguousarray(table.reshape(-1, 2)[:, : self.flags])

    def _newly_seen(self, moves: Numbers, unseen: NDArray[np.bool_]) -> Numbers:
        """The nodes just before some moves that were `unseen` until this call."""
        nodes = self.graph.before(moves >> 1)
        nodes *= 2
        nodes += (moves & 1).astype(np.int32)[:, None]
        nodes = nodes.ravel()
        found = _distinct(nodes.compress(unseen.take(nodes)))
        unseen[found] = False
        return found


def _distinct(nodes: NDArray[np.signedinteger[Any]]) -> Numbers:
    nodes.sort()
    first = np.ones(len(nodes), np.bool_)
    np.not_equal(nodes[1:], nodes[:-1], out=first[1:])
    return nodes.compress(first).astype(np.intp)
