"""Laws of the markers' geometry, which hold whatever the formation."""

from fractions import Fraction as F
from itertools import pairwise, product
from math import atan2, degrees, pi

import pytest
from flint import arb, fmpq

from mathhammer_rules.classic.geometry import Formation, Scatter, barrage
from mathhammer_rules.classic.geometry.arcs import bearing
from mathhammer_rules.classic.geometry.clover import _TURNS


def test_the_five_circle_marker_keeps_its_size_and_is_turned_evenly():
    assert all(cosine**2 + sine**2 == length**2 for cosine, sine, length in _TURNS)
    angles = [degrees(atan2(sine, cosine)) for cosine, sine, _ in _TURNS]
    assert all(11 < after - before < 19 for before, after in pairwise([*angles, 90]))


def test_a_bearing_lies_between_a_quarter_turn_back_and_three_quarters_on():
    for x, y in product([-3, -0.5, -0.25, 0.25, 0.5, 3], [-2, -0.5, 0, 0.5, 2]):
        expected = (atan2(y, x) + pi / 2) % (2 * pi) - pi / 2
        found = bearing(fmpq(int(4 * x), 4), arb(y))
        assert float(found.mid()) == pytest.approx(expected)


@pytest.mark.parametrize("shots", [2, 3])
@pytest.mark.parametrize("reroll", [False, True])
def test_a_barrage_that_cannot_miss_is_exact_and_one_that_can_owns_to_a_small_error(shots, reroll):
    lone = Formation(1, 1, F(0), F(1), None)
    assert barrage(lone, F(3), Scatter(((0, 1),), reroll, F(2)), shots) == ({(shots,): 1}, 0)
    assert 0 < barrage(lone, F(3), Scatter(((4, 1),), reroll, F(0)), shots).error < F(1, 20)
