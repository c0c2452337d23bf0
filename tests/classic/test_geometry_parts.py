"""The parts of the markers' geometry, each against its plain definition."""

import random
from cmath import rect
from fractions import Fraction as F
from itertools import pairwise, product
from math import atan2, degrees, hypot, pi, tau

import pytest
from flint import arb, fmpq

from mathhammer_rules.classic.geometry import Formation
from mathhammer_rules.classic.geometry.arcs import (
    EVERYWHERE,
    NOWHERE,
    TURN,
    Arcs,
    _wrapped,
    around,
    bearing,
    complement,
    measure,
    sweep,
    union,
)
from mathhammer_rules.classic.geometry.clover import _TURNS, _circles, _promise
from mathhammer_rules.classic.geometry.contact import contact, within_circle
from mathhammer_rules.classic.geometry.formation import (
    ORIGIN,
    Model,
    centres,
    laid_out,
    rational,
    seen_from,
    touches,
)
from mathhammer_rules.classic.geometry.marker import _spots
from mathhammer_rules.classic.geometry.teardrop import _cone, _fitted, covering


def inches(*lengths):
    return tuple(rational(F(str(length))) for length in lengths)


def base(x, y, radius=0.5):
    return Model(*inches(x, y, 0, 0, radius))


def hull(x, y, half_width, half_length):
    return Model(*inches(x, y, half_width, half_length, 0))


def gap(model, point):
    """From a point, as a complex number, to the edge of a model whose fields are floats."""
    across = max(abs(point.real - model.x) - model.half_width, 0)
    return hypot(across, max(abs(point.imag - model.y) - model.half_length, 0)) - model.radius


def assert_arcs(arcs, holds, samples=24):
    """The arcs are the angles at which `holds`: some all round, and either side of each end."""
    ends = [tick * tau / TURN for span in arcs.surely for tick in span]
    beside = [end + step for end in ends for step in (-1e-6, 1e-6)]
    for angle in (*beside, *(tau * (n + 0.37) / samples for n in range(samples))):
        tick = angle % tau / tau * TURN
        assert any(start <= tick < end for start, end in arcs.surely) == holds(angle)
    assert 0 <= measure(arcs.possibly) - measure(arcs.surely) < TURN / 10**6


def test_a_bearing_lies_between_a_quarter_turn_back_and_three_quarters_on():
    for x, y in product([-3, -0.5, -0.25, 0, 0.25, 0.5, 3], [-2, -0.5, 0.5, 2]):
        expected = (atan2(y, x) + pi / 2) % tau - pi / 2
        assert float(bearing(*inches(x), arb(y)).mid()) == pytest.approx(expected)


def test_an_arc_is_bounded_from_inside_and_outside_by_two_ticks():
    eighth = TURN // 8
    assert around(arb.pi() / 2, arb.pi() / 4) == (
        ((eighth + 2, 3 * eighth - 2),),
        ((eighth - 2, 3 * eighth + 2),),
    )


def test_an_arc_across_the_start_is_two_spans():
    eighth = TURN // 8
    assert around(arb(0), arb.pi() / 4).surely == ((0, eighth - 2), (7 * eighth + 2, TURN))


def test_an_arc_of_no_width_may_hold_a_direction_and_one_of_a_full_turn_may_miss_one():
    point, turn = around(arb(1), arb(0)), around(arb(1), arb.pi())
    assert (point.surely, measure(point.possibly)) == ((), 4)
    assert (measure(turn.surely), turn.possibly) == (TURN - 4, ((0, TURN),))


@pytest.mark.parametrize(
    ("start", "end", "spans"),
    [
        (5, 5, ()),
        (5, 6, ((5, 6),)),
        (5, TURN, ((5, TURN),)),
        (5, TURN + 5, ((0, TURN),)),
        (-1, 1, ((0, 1), (TURN - 1, TURN))),
    ],
)
def test_a_range_of_ticks_is_wrapped_into_one_turn_with_no_empty_span(start, end, spans):
    assert _wrapped(start, end) == spans


def test_spans_that_meet_are_one_and_leave_no_empty_gap():
    first, second = Arcs([(0, 5)], [(0, 6)]), Arcs([(5, 9)], [(4, TURN)])
    both = union([first, second])
    assert both == ([(0, 9)], [(0, TURN)])
    assert complement(both) == ([], [(9, TURN)])


def test_a_sweep_covers_the_whole_turn_with_no_empty_piece():
    assert list(sweep([NOWHERE])) == [(0, TURN, 0, 0)]
    assert list(sweep([EVERYWHERE, Arcs([(2, 3)], [(1, 3)])])) == [
        (0, 1, 0b01, 0b01),
        (1, 2, 0b01, 0b11),
        (2, 3, 0b11, 0b11),
        (3, TURN, 0b01, 0b01),
    ]


@pytest.mark.parametrize("shape", ["base", "hull"])
def test_the_directions_in_which_a_moved_marker_touches_a_model(shape):
    draw = random.Random(1)

    def tenths(low, high):
        return draw.randint(low, high) / 10

    for _ in range(80):
        x, y, start = tenths(-40, 40), tenths(-40, 40), (tenths(-20, 20), tenths(-20, 20))
        model = base(x, y) if shape == "base" else hull(x, y, tenths(1, 30), tenths(1, 30))
        radius, distance = tenths(1, 25) + 0.013, tenths(1, 50)
        plain, at = Model(*map(float, model)), complex(*start)
        assert_arcs(
            contact(model, *inches(radius, distance), inches(*start)),
            lambda angle: gap(plain, at + rect(distance, angle)) <= radius,  # noqa: B023
        )


def test_a_marker_that_runs_along_the_inside_of_a_hulls_reach_always_touches_it():
    assert measure(contact(hull(0, 0, 1, 5), *inches(1, 2)).surely) == TURN


def test_circles_far_smaller_than_an_inch_meet_as_large_ones_do():
    # Reach, distance and gap are equal, so the arc is a third of a turn.
    assert measure(within_circle(*inches(0.1, 0, 0.1, 0.1)).surely) == pytest.approx(TURN / 3)
    assert within_circle(*inches(0.3, 0, 0.1, 0.1)) == NOWHERE


def test_a_circle_that_meets_a_model_at_one_point_touches_it():
    for model in (base(3, 1), hull(4.5, 0, 2, 1), hull(1, 4.5, 1, 2), hull(2.9, 3.2, 1, 1)):
        assert touches(model, inches(1, 1), *inches(1.5))
        assert not touches(model, inches(1, 1), *inches(1.49))


def test_a_model_is_seen_from_a_point_by_taking_that_point_away():
    assert seen_from([base(3, 5)], inches(1, 2)) == [base(2, 3)]


def test_the_most_central_model_of_a_ragged_formation_is_aimed_at_first():
    # Five models stand at -2, 0 and 2 in front, and at -2 and 0 behind. Their middle is at -0.4.
    ragged = laid_out(Formation(5, 2, F(1), F(1), None))
    assert centres(ragged)[:3] == [inches(0, 0.5), inches(0, 2.5), inches(-2, 0.5)]


@pytest.mark.parametrize(
    ("models", "radii", "furthest"),
    [
        ([base(0, 0), base(0.5, 0)], (1.5,), 1),
        ([base(2, 2), base(2.5, 2)], (1.5,), 2),
        ([base(0, 0), base(1, 2.5), hull(-2, -1, 0.5, 1)], (0.5, 1, 1.5), 2),
    ],
)
def test_a_marker_is_shifted_to_each_quarter_inch_in_reach_that_covers_several(
    models, radii, furthest
):
    radii, expected = inches(*radii), {}
    for i, j in product(range(-9, 10), repeat=2):
        point = fmpq(i, 4), fmpq(j, 4)
        within = [sum(touches(model, point, radius) for model in models) for radius in radii]
        if hypot(i, j) <= 4 * furthest and within[-1] > 1:
            expected[point] = tuple(outer - inner for inner, outer in pairwise([0, *within]))
    spots = _spots(models, radii, fmpq(furthest))
    assert {point: counts for counts, points in spots.items() for point in points} == expected


def test_the_five_circle_marker_keeps_its_size_and_is_turned_evenly():
    assert all(cosine**2 + sine**2 == length**2 for cosine, sine, length in _TURNS)
    angles = [degrees(atan2(sine, cosine)) for cosine, sine, _ in _TURNS]
    assert all(11 < after - before < 19 for before, after in pairwise([*angles, 90]))


def test_the_five_circles_are_a_middle_one_and_the_corners_of_a_square():
    # Turned by a 3-4-5 triangle, the corner (2.5, 2.5) goes to (0.5, 3.5).
    expected = [(10, 20), (10.5, 23.5), (6.5, 20.5), (9.5, 16.5), (13.5, 19.5)]
    assert _circles(inches(10, 20), 4, 3, 5) == [inches(*point) for point in expected]


def test_the_five_circles_are_placed_for_the_models_under_them_and_then_for_their_hits():
    # The first is under the middle circle, which takes two faces; the second under two others.
    models = [base(0, 0), base(0, 4), base(4, 4), base(0, 9)]
    assert _promise(models, _circles(ORIGIN, 1, 0, 1)) == (3, 2 + 2 + 1)


HEAD, RADIUS = 6.625, 1.375  # of an 8" template


def under_a_template(model, angle):
    """A teardrop is its head shrunk towards the tip by every factor, in which a gap is convex."""

    def short_by(factor):
        return gap(model, rect(factor * HEAD, angle)) - factor * RADIUS

    low, high = 0, 1
    for _ in range(45):
        third = (high - low) / 3
        nearer = short_by(low + third) < short_by(high - third)
        low, high = (low, high - third) if nearer else (low + third, high)
    return short_by(low) <= 0


@pytest.mark.parametrize(
    "model",
    [
        *(base(1, y, 1.5) for y in (2, 5, 6.3, 6.45, 6.55, 6.65, 6.75, 7, 9, 9.5)),
        *(base(-3, y, 0.3) for y in (0.3, 5.6, 5.7, 5.8)),
        *(hull(x, y, 1.5, 2.5) for x in (-6, -2, -1, 0.5, 1.5, 4, 7.8) for y in (3, 5.5, 8.9)),
    ],
)
def test_the_directions_in_which_a_template_meets_a_model(model):
    plain = Model(*map(float, model))
    arcs = covering(model, *inches(HEAD, RADIUS))
    assert_arcs(arcs, lambda angle: under_a_template(plain, angle), samples=5)


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        (base(0, 5, 3), base(0, 5.01, 3)),  # its tangents from the tip are 4" long
        (hull(5.4, 5.2, 3, 2), hull(5.41, 5.2, 3, 2)),  # its nearest corner is at (2.4, 3.2)
    ],
)
def test_the_straight_sides_of_a_template_end_where_they_meet_its_head(within, beyond):
    # A head of radius 3 that is 5" out leaves sides of 4".
    assert _cone(within, *inches(5, 3)).possibly
    assert _cone(beyond, *inches(5, 3)) == NOWHERE


@pytest.mark.parametrize(
    ("y", "beside"), [(2.9, False), (3, True), (4, True), (5, True), (5.1, False)]
)
def test_a_head_against_the_side_of_a_hull_covers_it(y, beside):
    # A head 5" out and 3" to the right is 4" ahead. Its radius of 1" just reaches the hull's side.
    assert _fitted([hull(5, y, 1, 1)], [NOWHERE], *inches(3, 5, 1)) == beside


@pytest.mark.parametrize(("x", "y"), [(9, 0), (-9, 0), (0, 9), (0, -9)])
def test_a_hull_that_is_out_of_reach_is_dismissed_with_no_angles(x, y):
    assert contact(hull(x, y, 1, 2), *inches(1, 2)) is NOWHERE
