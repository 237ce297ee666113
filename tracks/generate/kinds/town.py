"""A sprint across a grid of streets, some of them closed. Two join one half to the other."""

from collections import Counter, defaultdict
from itertools import accumulate, chain, product
from random import Random

from tracks.generate.choices import Spec
from tracks.generate.design import Design
from tracks.generate.paper import Paper

WIDTH = 3.6
ROWS = 4
PLANS = 25  # to take the best of
Street = tuple[complex, complex]  # its corners, by column and row


def design(rng: Random, spec: Spec) -> Design:
    columns = round(spec.by_length(5, 6) + rng.uniform(-0.1, 0.1))
    xs, ys = _spaced(rng, columns, round(spec.by_length(38, 43))), _spaced(rng, ROWS, 25)
    plans = (_plan(rng, spec, columns) for _ in range(PLANS))
    _, streets, bridges, ends = min(plans, key=lambda plan: plan[0])

    def spot(corner: complex) -> complex:
        return complex(xs[int(corner.real)], ys[int(corner.imag)])

    paper = Paper([0, complex(xs[-1], ys[-1])], 3)
    for street in _through(streets + bridges, set(ends)):
        paper.pave([*map(spot, street)], WIDTH)
    paper.sprint(spot(ends[0]), spot(ends[1]), pad=3.3)
    paper.smooth(0.4)
    middles = [(spot(west) + spot(east)) / 2 for west, east in bridges]
    return paper.design(rng, [[middle - 3j, middle + 3j] for middle in middles])


def _plan(
    rng: Random, spec: Spec, columns: int
) -> tuple[float, list[Street], list[Street], list[complex]]:
    """How far a plan is from the spec, its streets, the two that join its halves, and its ends."""
    divide = rng.randrange(1, columns - 2)
    bridges = [(complex(divide, y), complex(divide + 1, y)) for y in rng.sample(range(ROWS), 2)]
    corners = [complex(*corner) for corner in product(range(columns), range(ROWS))]
    streets = [
        (corner, corner + step)
        for corner, step in product(corners, (1, 1j))
        if corner + step in corners and (corner.real, step) != (divide, 1)
    ]
    streets = rng.sample(streets, round(len(streets) * spec.by_twist(0.82, 0.72)))
    start = complex(0, rng.randrange(ROWS))
    one, other = (_blocks_from(start, [*streets, bridge]) for bridge in bridges)
    wanted = spec.by_length(7, 10)
    faults = {
        end: abs(min(one[end], other[end]) - wanted) + abs(one[end] - other[end])
        for end in corners
        if end.real > divide + 1 and end in one and end in other
    }
    finish = min(faults, key=faults.__getitem__, default=corners[-1])
    streets = [street for street in streets if street[0] in one or street[0] in other]
    unbuilt = len(corners) - len({*chain(*_through(streets + bridges, {start, finish}))})
    return faults.get(finish, 99) + unbuilt / 2, streets, bridges, [start, finish]


def _spaced(rng: Random, count: int, span: int) -> list[int]:
    """Where each of some parallel streets lies, with blocks of uneven size between."""
    blocks = [7] * (count - 1)
    for _ in range(span - sum(blocks)):
        blocks[rng.randrange(len(blocks))] += 1
    return list(accumulate(blocks, initial=0))


def _blocks_from(start: complex, streets: list[Street]) -> dict[complex, int]:
    """How many blocks away each corner is that can be reached."""
    beside = defaultdict(list)
    for one, other in streets:
        beside[one].append(other)
        beside[other].append(one)
    blocks, queue = {start: 0}, [start]
    for corner in queue:
        for then in beside[corner]:
            if then not in blocks:
                blocks[then] = blocks[corner] + 1
                queue.append(then)
    return blocks


def _through(streets: list[Street], ends: set[complex]) -> list[Street]:
    """Without the dead ends, which would fool nobody."""
    meeting = Counter(corner for street in streets for corner in street)
    kept = [it for it in streets if all(meeting[corner] > 1 or corner in ends for corner in it)]
    return kept if kept == streets else _through(kept, ends)
