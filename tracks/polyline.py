"""Lines as arrays of spots. A row begins with x and y, and may carry more, such as a width."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Spot = tuple[float, float]  # in squares, like a Point, but anywhere


def distances(line: Floats, *, closed: bool) -> Floats:
    """How far along the line each spot is. A closed line gets one more, for the way back."""
    spots = np.vstack([line[:, :2], line[:1, :2]]) if closed else line[:, :2]
    return np.concatenate([[0], np.hypot(*np.diff(spots, axis=0).T).cumsum()])


def length(line: Floats, *, closed: bool) -> float:
    return float(distances(line, closed=closed)[-1])


def spots_at(line: Floats, shares: Floats, *, closed: bool) -> Floats:
    """The spots at some shares of the way along a line, from 0 to 1."""
    along = distances(line, closed=closed)
    return _between(line, along, shares * along[-1])


def resample(line: Floats, count: int, *, closed: bool) -> Floats:
    """The same line as `count` evenly spaced spots, from the same first one."""
    along = distances(line, closed=closed)
    return _between(line, along, np.linspace(0, along[-1], count, endpoint=not closed))


def _between(line: Floats, along: Floats, stops: Floats) -> Floats:
    rows = line.take(np.arange(len(along)), axis=0, mode="wrap")
    return np.column_stack([np.interp(stops, along, column) for column in rows.T])


def evenly(line: ArrayLike, step: float = 1, *, closed: bool) -> Floats:
    """The same line, with its spots about `step` apart."""
    rows = np.asarray(line, dtype=np.float64)
    return resample(rows, max(round(length(rows, closed=closed) / step), 2), closed=closed)


def eased(line: Floats, blur: float, *, closed: bool) -> Floats:
    """An evenly spaced line with no wobble finer than `blur` spots. Its ends stay put."""
    reach = max(round(3 * blur), 1)
    kernel = np.exp(-0.5 * np.linspace(-3, 3, 2 * reach + 1) ** 2)
    ends = ((reach, reach), (0, 0))
    if closed:
        padded = np.pad(line, ends, "wrap")
    else:
        padded = np.pad(line, ends, "reflect", reflect_type="odd")
    return np.column_stack(
        [np.convolve(column, kernel / kernel.sum(), "valid") for column in padded.T]
    )


def headings(line: Floats, *, closed: bool, span: int = 3) -> Floats:
    """The unit direction of travel at each spot, taken over `span` spots either side."""
    at = np.arange(len(line))
    ahead, behind = (
        line.take(at + shift, axis=0, mode="wrap" if closed else "clip") for shift in (span, -span)
    )
    lengths: Floats = np.maximum(np.hypot(*(ahead - behind).T), 1e-9)
    return (ahead - behind) / lengths[:, None]


def crossings(line: Floats, *, closed: bool) -> list[tuple[int, int]]:
    """Where a line crosses itself: the spot before each crossing, on both visits."""
    spots = line[:, 0] + 1j * line[:, 1]
    if closed:
        spots = np.append(spots, spots[0])
    steps = np.diff(spots)[:, None]
    # Without a tolerance, rounding would make the steps of one straight cross each other.
    left = (steps.conj() * (spots - spots[:-1, None])).imag > 1e-6 * np.abs(steps) ** 2
    straddles = left[:, :-1] != left[:, 1:]
    first, second = np.nonzero(np.triu(straddles & straddles.T, 2))
    neighbours_round_the_back = closed & (second - first == len(line) - 1)
    keep = ~neighbours_round_the_back
    return list(zip(first[keep].tolist(), second[keep].tolist(), strict=True))


def bearings(line: Floats, *, closed: bool) -> Floats:
    """The direction of travel at each spot, in radians that count on past a full turn."""
    x, y = headings(line, closed=closed, span=2).T
    return np.asarray(np.unwrap(np.arctan2(y, x)))


def extent(line: Floats) -> float:
    """The longer side of the box round a line."""
    return float(np.ptp(line, axis=0).max())
