"""Markers against values worked out by hand."""

from fractions import Fraction as F
from math import acos, asin, pi

import pytest

from mathhammer_rules.classic.geometry import Formation, Scatter, blast

SMALL = (F(3),)
LONE = Formation(1, 1, F(0), F(1), None)
PAIR = Formation(2, 1, F(2), F(1), None)  # centres 3" apart


def moved(*inches, reroll=False, shift=0):
    return Scatter(tuple((distance, 1) for distance in inches), reroll, F(shift))


def assert_chances(coverage, expected):
    total = sum(coverage.weights.values())
    assert total <= 2**24
    assert set(coverage.weights) == set(expected)
    distance = sum(abs(coverage.weights[key] / total - expected[key]) for key in expected) / 2
    assert distance <= coverage.error < 1e-6


def test_one_model_is_hit_up_to_the_sum_of_the_radii():
    assert blast(LONE, SMALL, moved(0, 1, 2, 3, 4)) == ({(0,): 2, (1,): 3}, 0)


def test_tangency_is_decided_exactly():
    assert blast(LONE._replace(base=1 - F(1, 10**30)), SMALL, moved(2)) == ({(0,): 1}, 0)
    assert blast(PAIR._replace(spacing=F(1)), SMALL, moved(0)) == ({(2,): 1}, 0)


def test_a_model_met_in_one_direction_only_is_never_hit():
    assert blast(PAIR, SMALL, moved(1)) == ({(1,): 1}, 0)


def test_a_second_model_is_hit_over_the_arc_of_the_law_of_cosines():
    both = acos((3**2 + 2**2 - 2**2) / (2 * 3 * 2)) / pi
    assert_chances(blast(PAIR, SMALL, moved(2)), {(1,): 1 - both, (2,): both})


def test_arcs_that_meet_at_a_point_neither_overlap_nor_leave_a_gap():
    # Reach, pitch and distance are all 2": each of the four neighbours takes 120 degrees, and each
    # diagonal one 90, ending where the next begins. So one diagonal model is always covered.
    square = Formation(9, 3, F(1), F(1), None)
    assert_chances(blast(square, SMALL, moved(2)), {(3,): 2 / 3, (4,): 1 / 3})


def test_a_hull_is_hit_until_the_marker_clears_its_side():
    tank = Formation(1, 1, F(0), F(0), (F(3), F(10)))
    assert blast(tank, SMALL, moved(3)) == ({(1,): 1}, 0)
    hit = 2 * asin(3 / 4) / pi  # the centre must stay within 3" of the long axis
    assert_chances(blast(tank, SMALL, moved(4)), {(0,): 1 - hit, (1,): hit})


def test_a_model_counts_in_the_innermost_zone_that_touches_it():
    coverage = blast(LONE, (F(5), F(7), F(10)), moved(3, 4, 5, 6))
    assert coverage == ({(1, 0, 0): 1, (0, 1, 0): 1, (0, 0, 1): 1, (0, 0, 0): 1}, 0)


def test_a_miss_is_rerolled():
    assert blast(LONE, SMALL, moved(0, 3, 4, reroll=True)) == ({(0,): 4, (1,): 5}, 0)


@pytest.mark.parametrize(("inches", "covered"), [(4, 1), (5, 0)])
def test_a_shift_adds_to_the_reach(inches, covered):
    assert blast(LONE, SMALL, moved(inches, shift=2)) == ({(covered,): 1}, 0)


def test_a_shift_finds_the_gap_between_two_models():
    assert blast(PAIR, SMALL, moved(0, shift=2)) == ({(2,): 1}, 0)


def test_a_reroll_changes_nothing_when_every_landing_covers_as_many():
    tanks = Formation(2, 1, F(20), F(0), (F(2), F(8)))
    zones = (F(5), F(7), F(10))
    inner = 2 * asin(3.5 / 4) / pi
    coverage = blast(tanks, zones, moved(4, reroll=True))
    assert_chances(coverage, {(1, 0, 0): inner, (0, 1, 0): 1 - inner})


ZONES = (F(5), F(7), F(10))


def test_three_zones_are_aimed_where_the_widest_covers_the_most():
    # Centres 5" apart: from any model the inner zone covers only that one.
    square = Formation(6, 2, F(4), F(1), None)
    assert blast(square, ZONES, moved(0)) == ({(1, 0, 3): 1}, 0)
    # Only from the second of these four do both neighbours lie in the outer zone.
    assert blast(square._replace(models=4, rows=1), ZONES, moved(0)) == ({(1, 0, 2): 1}, 0)


def test_three_zones_are_shifted_just_far_enough_to_touch_a_model():
    assert blast(LONE, ZONES, moved(7, shift=2)) == ({(0, 0, 1): 1}, 0)
    assert blast(LONE, ZONES, moved(8, shift=2)) == ({(0, 0, 0): 1}, 0)
