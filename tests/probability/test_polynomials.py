"""Generating functions, and which way each power is taken."""

import pytest
from flint import fmpz_poly

from mathhammer.probability import polynomials
from mathhammer.probability.polynomials import MultivariateRing, Ring, Series, added, ring_for
from toy_plans import calls_of


def series(terms, denominator):
    return Series(fmpz_poly(terms), denominator)


def test_a_common_factor_is_taken_out():
    assert series([2, 4], 6).reduced() == series([1, 2], 3)
    assert series([3, 9], 12).reduced() == series([1, 3], 4)


def test_a_sum_is_over_the_least_common_denominator():
    parts = series([1], 4), series([0, 1], 12), series([1, 1], 6)
    assert added(parts) == series([3 + 2, 1 + 2], 12)


def test_work_that_would_change_nothing_is_not_done():
    coin, constant = series([1, 1], 2), series([1], 2)
    for same in (coin.reduced(), coin.scaled(3, 3), coin.with_variable_over(1), added([coin])):
        assert same is coin
    assert Ring().power(coin, 1) is coin
    assert constant.with_variable_over(6) is constant


@pytest.mark.parametrize("terms", [[5, 1], [5, 1, 1], [5, 1, 1, 1, 1]])
def test_a_high_power_that_is_cut_off_keeps_its_shared_factor_apart(terms):
    ring, base = Ring(bound=3), series(terms, 9)
    highest_squared = polynomials._POWERS_PER_TERM * min(len(terms) - 1, 3)
    assert ring.power_in_two(base, highest_squared)[0] == 1
    # A term in x² takes the 5 from all but two of the copies, at the least.
    assert ring.power_in_two(base, highest_squared + 1)[0] == 5 ** (highest_squared + 1 - 2)


def test_a_whole_power_has_its_shared_factor_back():
    n = 2 * polynomials._POWERS_PER_TERM
    assert Ring(bound=2).power(series([2, 1], 3), n) == series([2**n, n * 2 ** (n - 1)], 3**n)


def test_a_power_is_cut_off_just_at_the_bound():
    assert Ring(bound=3).power(series([1, 1], 2), 2) == series([1, 2, 1], 4)
    assert Ring(bound=3).power(series([1, 1], 2), 3) == series([1, 3, 3], 8)


def test_a_high_power_shares_no_factor_if_a_term_that_is_kept_lacks_the_constant():
    base = series([5, 1, 1], 7)
    factor, rest = Ring(bound=100).power_in_two(base, 60)
    assert (factor, rest.numerator) == (1, (base.numerator**60).truncate(100))


def test_a_product_in_two_variables_is_cut_off_just_at_the_bound():
    ring = MultivariateRing(2, bound=2)
    x, y = ring.variable(0), ring.variable(1)
    either = added([ring.one, x, y])
    assert either.denominator == 1
    assert dict(ring.terms(ring.product(either, either))) == {(0, 0): 1, (1, 0): 2, (0, 1): 2}
    assert dict(ring.terms(ring.product(x, x))) == {}


def test_a_power_in_two_variables_is_the_same_on_either_side_of_the_recurrence():
    ring, edge = MultivariateRing(2, bound=3), 3 * polynomials._BOUNDS_AT_ONCE
    for n in (edge, edge + 1):
        power = ring.power(added([ring.one, ring.variable(0), ring.variable(1)]), n)
        assert dict(ring.terms(power))[1, 1] == n * (n - 1)


def test_only_a_high_power_in_two_variables_is_spared_the_terms_that_are_cut_off(monkeypatch):
    ring, edge = MultivariateRing(2, bound=6), 6 * polynomials._BOUNDS_AT_ONCE // 2
    x, y = ring.variable(0).numerator, ring.variable(1).numerator
    before_cutting = calls_of(monkeypatch, ring, "_cut")
    for base, n in ((1 + x * y, edge), (1 + x * y, edge + 1), (x + x * y + x * x * y, 5)):
        ring.power(Series(base, 1), n)
    assert [power.degrees()[0] for (power,) in before_cutting] == [2 * edge, 4, 5]


@pytest.mark.parametrize(
    ("variables", "unbounded", "kind", "bound"),
    [
        (0, [], Ring, None),
        (1, [], Ring, 5),
        (1, [0], Ring, None),
        (2, [1], MultivariateRing, 5),
        (2, [0, 1], MultivariateRing, None),
    ],
)
def test_a_ring_is_the_plainest_that_will_do(variables, unbounded, kind, bound):
    ring = ring_for(variables, 5, unbounded)
    assert (type(ring), ring.bound) == (kind, bound)


@pytest.mark.parametrize("bound", [None, 1, 3, 40])
@pytest.mark.parametrize(
    "times", [{2: 1}, {0: 1, 1: 2}, {1: 1, 4: 3}, {3: 2, 16: 1}, {2: 1, 17: 5}]
)
def test_a_random_number_of_copies_is_the_weighted_sum_of_the_powers(times, bound):
    once, most = fmpz_poly([3, 2, 1]), max(times)
    whole = sum(ways * once**count * 6 ** (most - count) for count, ways in times.items())
    numerator, denominator = Ring(bound).repeated(Series(once, 6), times)
    assert denominator == sum(times.values()) * 6**most
    assert numerator == whole.truncate(bound or len(whole))


@pytest.mark.parametrize(
    ("times", "by_horner"),
    [({3: 1}, True), ({1: 1, 16: 1}, False), ({1: 1, 2: 1, 17: 1}, True), ({1: 1, 17: 1}, True)],
)
def test_a_short_random_number_of_copies_is_one_composition(times, by_horner, monkeypatch):
    monkeypatch.setattr(polynomials, "_DEGREE_TO_COMPOSE", 2 * 16)
    stepped = calls_of(monkeypatch, Ring, "_by_horner")
    Ring().repeated(series([3, 2, 1], 6), times)
    assert bool(stepped) == by_horner
