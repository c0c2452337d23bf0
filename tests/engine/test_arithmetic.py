"""The quick ways with bundles, pools and powers, each against a few lines of definition."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest
from flint import fmpz, fmpz_poly

from mathhammer.effects.steps import NO_USES
from mathhammer.engine import landing, powers
from mathhammer.engine.bundles import Picking, bundle, rebundle, unbundle, width_for
from mathhammer.engine.chain import Chain
from mathhammer.engine.landing import Landing
from mathhammer.engine.pools import Pools, land_by_horner, resting_places
from mathhammer.engine.vector import Transition, add
from mathhammer.probability.polynomials import MultivariateRing, Ring, Series
from toy_plans import calls_of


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
@pytest.mark.parametrize(("constant", "exponent"), [(3, 20), (0, 20), (0, 4)])
def test_a_power_in_two_variables_is_cut_off_in_the_bounded_ones(unbounded, constant, exponent):
    def terms(ring):
        x, y = (ring.variable(index).numerator for index in range(2))
        base = Series(constant + 2 * x + y + x * y + y**4, 8)
        return dict(ring.terms(ring.power(base, exponent)))

    whole = terms(MultivariateRing(2))
    kept = {(i, j): weight for (i, j), weight in whole.items() if i * (not unbounded) + j < 6}
    assert terms(MultivariateRing(2, 6, unbounded)) == kept


FACTORS = [
    [([1, 2], 7)],
    [([0, 1], 3)],
    [([3, 0, 2], 4)],
    [([2, 1, 5], 2), ([1, 3], 3), ([4], 2)],
    [([1, 1], 2), ([1, 1], 1)],
    [([5], 3)],
]


@pytest.mark.parametrize("factors", FACTORS)
@pytest.mark.parametrize("count", [1, 2])
def test_a_product_of_powers_lands_as_it_does_when_multiplied_out(factors, count):
    _, pools = pools_of(*[Harm(0, resisted_at=3), Harm(1, resisted_at=2)][:count])
    factors, start = [(fmpz_poly(terms), n) for terms, n in factors], {0: 2, 1: 3}
    function = prod(base**n for base, n in factors)
    waiting = {tokens: add({}, start, ways) for tokens, ways in enumerate(function.coeffs())}
    way = powers.in_one_pool if count == 1 else powers.in_two_pools
    expected = without_zeros(land_by_horner(waiting, pools))
    assert without_zeros(way(factors, *pools, start)) == expected != {}


@pytest.mark.parametrize("bits", [None, landing.LONG - 1, landing.LONG])
@pytest.mark.parametrize("kind", [int, fmpz])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("states", [3, 50])
def test_each_way_to_land_is_the_sum_of_the_powers(bits, kind, count, states):
    step = Transition([{n: 2, n + 1: 1} for n in range(states - 1)] + [{}], 3)
    polynomials = [{0: 5, 1: 1, 4: 2}, {3: 7}, {0: 1, 60: 1}][:count]
    start = {0: kind(2), 1: kind(1)}
    expected = [
        without_zeros(land_by_horner({n: add({}, start, c) for n, c in each.items()}, [step]))
        for each in polynomials
    ]
    assert list(map(without_zeros, Landing(polynomials, step).apply(start, bits))) == expected


def test_pools_shift_more_terms_for_a_vector_that_needs_them():
    chain, pools = pools_of(Harm(2), Harm(1), Harm(0))
    ways_of = {tokens: tokens + 1 for tokens in range(9)}
    both = Landing([ways_of], Pools(pools, chain))
    for left in (1, 4, 2):
        start = {chain.left.index(left): 1}
        expected = land_by_horner({n: add({}, start, w) for n, w in ways_of.items()}, pools)
        assert without_zeros(*both.apply(start, bits=100)) == without_zeros(expected)


def test_a_bundle_is_cut_into_shorter_ones():
    assert unbundle({0: 0x04030201, 1: 0x0500}, [1, 2, 1]) == [{0: 1}, {0: 0x0302, 1: 5}, {0: 4}]


def test_digits_are_picked_added_and_widened():
    parts = [{0: 0x02FF, 1: 0x07}, {0: 0x0403}]
    pickings = [Picking([[0, 2], [], [3], []]), Picking([[1]])]
    assert rebundle(parts, 2, 1, pickings, wider=2) == [{0: 0x4_0000_0102, 1: 7}, {0: 2}]


@pytest.mark.parametrize(("width", "kind"), [(400, int), (401, fmpz)])
def test_only_a_long_bundle_is_flints(width, kind):
    [again] = rebundle([{0: 0x0101}], 2, 1, [Picking([[0], [1]])], width)
    assert type(bundle([{0: 1}, {0: 1}], width)[0]) is type(again[0]) is kind


@pytest.mark.parametrize(("highest", "width"), [(0, 1), (127, 1), (128, 2), (2**15, 3)])
def test_a_digit_has_room_for_a_sign(highest, width):
    assert width_for(highest) == width


def test_a_pool_with_two_ends_from_one_state_has_no_resting_places():
    chain, _ = pools_of(Harm(2))
    assert chain.left == [4, 3, 2]
    assert resting_places(Transition([{1: 1, 2: 1}, {1: 2}, {2: 2}], 2), chain) is None


@pytest.mark.parametrize("tokens", [4, 5, 30])
@pytest.mark.parametrize("weight", [1, 2**7 - 1, 2**61])
def test_many_tokens_in_pools_fit_their_bundles(tokens, weight):
    chain, pools = pools_of(Harm(0, resisted_at=4), Harm(2), Harm(3, resisted_at=4), Harm(1))
    [by_basis] = Landing([{tokens: 1}], Pools(pools, chain)).apply({0: weight}, bits=100)
    assert without_zeros(by_basis) == without_zeros(land_by_horner({tokens: {0: weight}}, pools))


@pytest.mark.parametrize(
    ("degree", "states", "start", "is_dense"),
    [
        (3, 40, {0: 1}, True),  # twenty states for each way onwards but one
        (2, 40, {0: 1}, False),
        (3, 41, {0: 1}, False),
        (3, 60, {0: 1, 1: 1}, True),  # or for each, from several states
        (3, 61, {0: 1, 1: 1}, False),
    ],
)
def test_dense_steps_are_for_few_states_and_many_tokens(degree, states, start, is_dense):
    step = Transition([{0: 1, 1: 1, 2: 1}] * states, 3)
    assert Landing([{degree: 1}], step)._dense_is_quicker(start, step) == is_dense


@pytest.mark.parametrize(
    ("count", "bits", "kind", "by_matrix"),
    [(2, 2_499, int, False), (2, 2_500, fmpz, False), (3, 9, fmpz, True), (3, None, int, False)],
)
def test_long_numbers_are_flints_and_many_polynomials_a_matrix(
    count, bits, kind, by_matrix, monkeypatch
):
    matrices = calls_of(monkeypatch, landing, "_by_matrix")
    first, *_ = Landing([{1: fmpz(3)}] * count, Transition([{0: 2}], 2)).apply({0: 5}, bits)
    assert (first, type(first[0]), bool(matrices)) == ({0: 30}, kind, by_matrix)
