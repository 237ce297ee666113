"""The solver is a second statement of the rules. These tests hold it to the referee."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from bot.drivers.solver import best_line, solve
from bot.game.play import play, start
from bot.game.race import Car, Status
from bot.game.rules import Rules
from tests.drivers import plain
from tracks.geometry import Road
from tracks.track import ARROWS, build_track, line_through


def random_race(seed):
    """A small track, text or smooth, circuit or sprint, and rules for it."""
    dice = Random(seed)
    width, height = dice.choice([(5, 5), (6, 4), (4, 6), (11, 2), (2, 11), (8, 3), (3, 8)])
    squares = "." * dice.choice([3, 12]) + dice.choice(["", "#", "##"])
    squares += dice.choice(["", "~", "UDLR~", "RRL", "DDU"]) + dice.choice(["", "1", "12", "135"])
    grid = [[dice.choice(squares) for _ in range(width)] for _ in range(height)]
    (x, y), (far_x, far_y) = dice.sample([(x, y) for x in range(width) for y in range(height)], 2)
    grid[y][x] = "S"

    samples = dice.choice([1, 1, 3, 5])
    image = Image.new("L", (width, height))
    image.putdata([255 * (square != "#") for row in grid for square in row])
    image = image.resize((width * samples, height * samples), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    for _ in range(4 * (samples > 1)):
        centre = dice.randrange(image.width), dice.randrange(image.height)
        pen.circle(centre, dice.randrange(samples // 2 + 1), dice.choice([0, 0, 255]))
    pen.point((x * samples + samples // 2, y * samples + samples // 2), 255)
    road = Road.from_image(image, samples)

    laps = 1
    if dice.random() < 0.5:
        arrow, laps = dice.choice(list(ARROWS)), dice.choice([1, 1, 2, 3])
        line = line_through(road, (x, y), ARROWS[arrow])
        # A line that ends in the open can be driven round, so most of these can be finished.
        for x, y in line.points:
            grid[y][x] = arrow
    else:
        grid[far_y][far_x] = grid[far_y][far_x - dice.randrange(2) * (far_y != y)] = "F"
    rules = Rules(
        speed_cap=dice.choice([None, None, 2, 3]), stopping=dice.random() < 0.5, laps=laps
    )
    return build_track(["".join(row) for row in grid], road), rules


def random_lap(seed):
    """Few random circuits can be lapped, so insist. The solver has no say in which."""
    dice = Random(seed)
    while True:
        track, rules = random_race(dice.random())
        if track.line and len(track.line.points) <= 3:
            to_go = plain.moves_to_go(track, rules)
            if any(to_go[Car(point)] for point in track.front_row):
                return track, rules


def check(track, rules):
    solution, expected = solve(track, rules), plain.moves_to_go(track, rules)
    assert {car: solution.moves_to_go(car) for car in expected} == expected
    pars = [expected[Car(point)] for point in track.front_row]
    assert solution.par == min(filter(None, pars), default=None)
    if solution.par:
        race = start(track, rules, [solution.start])
        for ruling in best_line(race, race.cars[0], solution):
            race, _ = play(race, 0, ruling.pick)
        assert (race.cars[0].status, race.cars[0].moves) == (Status.FINISHED, solution.par)


@settings(max_examples=30)
@given(st.integers(0, 10**6).map(random_race))
def test_moves_to_go_agree_with_the_referee_from_every_state(race):
    check(*race)


@settings(max_examples=5)
@given(st.integers(0, 10**6).map(random_lap))
def test_they_agree_on_circuits_that_can_be_lapped(race):
    check(*race)
