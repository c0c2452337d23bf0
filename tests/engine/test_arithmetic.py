"""The quick ways with bundles, pools and powers, each against a few lines of definition."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from flint import fmpz_poly

from mathhammer.effects.steps import NO_USES
from mathhammer.engine.bundles import bundle, unbundle, width_for
from mathhammer.engine.chain import Chain
from mathhammer.engine.landing import Landing
from mathhammer.engine.pools import Pools, land_by_horner, resting_places
from mathhammer.engine.vector import Transition, add
from mathhammer.probability.polynomials import MultivariateRing, Ring, Series


class Harm:
    """Costs one or two wounds, of a target that has more than `spared`."""

    uses = NO_USES

    def __init__(self, spared, resisted_at=None):
        self.spared, self.resisted_at = spared, resisted_at

    def land(self, left, spent, measure):
        if left <= self.spared:
            return [(left, spent, 0, 1)]
        losses = (0, 1, 2) if left == self.resisted_at else (1, 2)
        return [(max(self.spared, left - loss), spent, 0, 1) for loss in losses]


def pools_of(*tokens):
    chain = Chain([(4, NO_USES)], tokens, remaining=lambda left: left)
    steps = [chain.transitions[chain.move(token).transition] for token in tokens]
    return chain, [step.times(odds) for odds, step in enumerate(steps, start=1)]


def without_zeros(weights):
    return {state: weight for state, weight in weights.items() if weight}


@pytest.mark.parametrize(
    "tokens",
    [
        (Harm(0), Harm(1), Harm(2)),
        (Harm(2), Harm(1), Harm(0)),
        (Harm(0, resisted_at=2), Harm(2), Harm(1, resisted_at=3)),
    ],
)
def test_pools_land_as_every_draw_does_when_it_is_sorted(tokens):
    chain, pools = pools_of(*tokens)
    ways_of = {0: 5, 1: 1, 3: 2, 7: 3}  # of each number of tokens
    expected = {}
    for count, ways in ways_of.items():
        for draw, times in Counter(
            map(tuple, map(sorted, product(range(3), repeat=count)))
        ).items():
            weights = {0: ways * times}
            for pool in draw:
                weights = pools[pool].step(weights)
            add(expected, weights)
    by_horner = land_by_horner({count: {0: ways} for count, ways in ways_of.items()}, pools)
    [by_basis] = Landing([ways_of], Pools(pools, chain)).apply({0: 1}, bits=100)
    assert without_zeros(by_horner) == without_zeros(by_basis) == expected != {}


def test_a_pool_comes_to_rest_unless_a_state_may_stay_or_go():
    chain, (sure, unsure) = pools_of(Harm(2), Harm(0, resisted_at=3))
    ends = dict(zip(chain.left, resting_places(sure, chain), strict=True))
    assert {left: end and chain.left[end] for left, end in ends.items()} == {
        4: 2,
        3: 2,
        2: 2,
        1: 1,
        0: None,
    }
    assert resting_places(unsure, chain) is None


@pytest.mark.parametrize("bits", [1, 7, 8, 64, 900])
def test_a_bundle_steps_as_each_of_its_vectors_does(bits):
    random = Random(bits)
    rows = [{state: random.getrandbits(bits) + 1 for state in range(n % 3)} for n in range(9)]
    step, width = Transition([{0: 1, 1: 2}, {1: 3}], 3), width_for(6 << bits)
    assert unbundle(step.step(bundle(rows, width)), [width] * 9) == list(map(step.step, rows))


def test_a_negative_digit_borrows_from_the_next():
    assert bundle([{0: -1}, {0: 2}, {0: -3}], width=1) == {0: -1 + 2 * 256 - 3 * 256**2}


@pytest.mark.parametrize("terms", [[5, 1], [7, 0, 2], [0, 3, 1], [4], [9, 2, 3, 1]])
@pytest.mark.parametrize("exponent", [2, 200])
def test_a_power_that_is_cut_off_has_the_first_terms_of_the_whole(terms, exponent):
    base = fmpz_poly(terms)
    assert Ring(12).power(Series(base, 6), exponent) == ((base**exponent).truncate(12), 6**exponent)


@pytest.mark.parametrize("unbounded", [(), (0,)])
def test_a_power_in_two_variables_is_cut_off_in_the_bounded_ones(unbounded):
    def terms(ring):
        x, y = (ring.variable(index).numerator for index in range(2))
        return dict(ring.terms(ring.power(Series(3 + 2 * x + y + x * y + y * y, 8), 20)))

    whole = terms(MultivariateRing(2))
    kept = {(i, j): weight for (i, j), weight in whole.items() if i * (not unbounded) + j < 3}
    assert terms(MultivariateRing(2, 3, unbounded)) == kept
