"""A plain search that knows the rules only through the referee."""

from collections import defaultdict, deque

from bot.game.race import Car, Race
from bot.game.referee import rulings
from tracks.progress import at_start


def moves_to_go(track, rules):
    """For every state that a race can reach, the fewest moves to finish, or None."""
    queue = deque(Car(point, progress=at_start(track, point)) for point in track.starts)
    seen, before, to_go = set(queue), defaultdict(list), {}
    while queue:
        car = queue.popleft()
        onward = [Car(car.position, progress=car.progress)]  # where a crash leaves it
        for ruling in rulings(Race(track, rules, (car,)), 0):
            if (after := ruling.after) and after.running:
                onward.append(Car(after.position, after.velocity, after.progress))
                before[onward[-1]].append(car)
            elif after:
                to_go[car] = 1
        queue.extend(state for state in dict.fromkeys(onward) if state not in seen)
        seen.update(onward)
    queue = deque(to_go)
    while queue:
        car = queue.popleft()
        for earlier in before[car]:
            if earlier not in to_go:
                to_go[earlier] = to_go[car] + 1
                queue.append(earlier)
    return {car: to_go.get(car) for car in seen}
