"""Distance along the route, by flood fill: cheap enough to rank cars on every board."""

from collections import deque

from cachetools import LRUCache, cached

from tracks.geometry import Point, plus
from tracks.progress import Progress, advance
from tracks.track import Track


@cached(LRUCache(64), key=lambda track, *rest: (track.digest, *rest))
def squares_to_go(track: Track, point: Point, progress: Progress, laps: int) -> int:
    """About how many squares of the route are left from a point."""
    queue, seen = deque([(point, progress, 0)]), {(point, progress)}
    while queue:
        point, progress, far = queue.popleft()
        for step in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if track.road.wall_met(point, step) is None:
                then, finish = advance(track, progress, point, step, laps)
                if finish is not None:
                    return far + 1
                if (plus(point, step), then) not in seen:
                    seen.add((plus(point, step), then))
                    queue.append((plus(point, step), then, far + 1))
    return track.width * track.height
