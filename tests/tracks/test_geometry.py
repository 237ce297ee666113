from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from tracks.geometry import Road, meets, touches, walk

HALF = Fraction(1, 2)


def span(vector, square):
    """When a path from (0, 0) is on a closed square, by trying each moment that could matter."""
    edges = [(at + side, v) for at, v in zip(square, vector, strict=True) for side in (-HALF, HALF)]
    moments = [0, 1, *(edge / v for edge, v in edges if v)]
    inside = [
        moment
        for moment in moments
        if 0 <= moment <= 1
        and all(abs(v * moment - at) <= HALF for at, v in zip(square, vector, strict=True))
    ]
    return (min(inside), max(inside)) if inside else None


def around(vector):
    return product(*(range(min(0, v) - 1, max(0, v) + 2) for v in vector))


def test_a_diagonal_touches_all_four_squares_at_a_corner():
    assert set(walk((1, -1))) == {(0, 0), (1, 0), (0, -1), (1, -1)}


def test_walk_and_touches_agree_with_brute_force():
    for vector in [*product(range(-5, 6), repeat=2), (15, -9), (-1, 30), (21, 22)]:
        expected = {square: when for square in around(vector) if (when := span(vector, square))}
        assert sorted(walk(vector)) == sorted(expected)
        assert {t.offset: (t.enter, t.leave) for t in touches(vector)} == expected
        entries = [touch.enter for touch in touches(vector)]
        assert entries == sorted(entries)


def test_a_path_meets_only_the_grid_points_exactly_on_it():
    met = {point: meets((1, 1), (4, -2), point) for point in product(range(-9, 10), repeat=2)}
    assert {p: at for p, at in met.items() if at is not None} == {
        (1, 1): 0,
        (3, 0): HALF,
        (5, -1): 1,
    }
    assert meets((1, 1), (0, 0), (2, 1)) is None


@given(
    st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=12),
    st.tuples(st.integers(0, 3), st.integers(0, 3)),
    st.tuples(st.integers(-2, 2), st.integers(-2, 2)),
)
def test_a_curved_wall_is_met_when_brute_force_says(walls, start, velocity):
    road = Road(
        3, (12, 12), bytes(255 * ((x, y) not in walls) for y in range(12) for x in range(12))
    )
    clear = set(product(range(12), repeat=2)) - walls
    path = 3 * velocity[0], 3 * velocity[1]
    moments = [
        when[0]
        for x, y in around(path)
        if (3 * start[0] + 1 + x, 3 * start[1] + 1 + y) not in clear
        and (when := span(path, (x, y)))
    ]
    assert road.wall_met(start, velocity) == min(moments, default=None)


def test_a_road_survives_being_a_picture():
    road = Road(3, (3, 3), bytes([0, 255, 255, 0, 255, 0, 0, 0, 0]))
    assert Road.from_image(road.image(), 3) == road
    assert (0, 0) in road
    assert (-1, 0) not in road
