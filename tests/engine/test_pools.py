"""Tokens that land pool by pool: the shortcuts are taken, and their numbers stay short."""

from math import comb

import pytest
from flint import fmpz

from engine.test_arithmetic import Harm, pools_of, without_zeros
from mathhammer.engine import landing, pools
from mathhammer.engine.landing import Landing
from mathhammer.engine.pools import Pools
from mathhammer.engine.vector import Transition
from toy_plans import calls_of


@pytest.mark.parametrize(("tokens", "rests"), [(4, False), (5, True)])
def test_pools_are_brought_to_rest_only_by_more_tokens_than_there_are_wounds(tokens, rests):
    chain, steps = pools_of(Harm(2), Harm(1))
    basis = Pools(steps, chain).basis({0: 1}, tokens)
    assert (list(basis) != [0]) == rests


def test_the_work_for_pools_that_come_to_rest_is_the_same_for_any_number_of_tokens():
    chain, steps = pools_of(Harm(2), Harm(1), Harm(0))
    assert Pools(steps, chain).basis({0: 1}, 20) == Pools(steps, chain).basis({0: 1}, 2_000)


def test_a_basis_ends_with_its_last_vector_that_is_not_zero():
    basis = {}
    pools._add_all(basis, 7, [{}, {0: 1}, {0: 0}, {}])
    assert basis == {7: [{}, {0: 1}]}


def test_a_digit_has_room_for_three_times_the_weights_with_each_pool(monkeypatch):
    bounded = calls_of(monkeypatch, pools, "_pascal_in_bundles")
    chain, steps = pools_of(Harm(2), Harm(1))  # whose denominators are 2 and 4
    Pools(steps, chain).basis({0: 5}, 3)
    assert [highest for *_, highest in bounded] == [3 * 5 * 2**3, 3 * 3 * 5 * (2 + 4) ** 3]


def test_one_vector_needs_no_bundle(monkeypatch):
    bundled = calls_of(monkeypatch, pools, "bundle")
    chain, steps = pools_of(Harm(2), Harm(1))
    Pools(steps, chain).basis({0: 1}, 3)
    assert len(bundled) == 1  # for the second pool


DOUBLES = Transition([{0: 2}], 2)


def triangle(count, most):
    """The vectors are 1, -1, 1 and so on, and a step doubles."""
    vectors = [{0: (-1) ** n} for n in range(count)]
    expected = [
        {0: sum(comb(m, n) * (-1) ** n * 2 ** (m - n) for n in range(min(count, m + 1)))}
        for m in range(most + 1)
    ]
    return vectors, list(map(without_zeros, expected))


@pytest.mark.parametrize(("count", "most"), [(2, 5), (20, 19), (20, 30), (30, 12)])
def test_the_triangle_is_the_sum_over_the_tokens_that_each_pool_takes(count, most):
    vectors, expected = triangle(count, most)
    assert list(map(without_zeros, pools._pascal([*vectors], DOUBLES, most))) == expected
    assert pools._pascal_in_bundles(vectors, DOUBLES, most, highest=3**most) == expected


def test_a_row_of_the_triangle_keeps_only_the_vectors_that_can_still_reach_its_start(monkeypatch):
    steps = calls_of(monkeypatch, Transition, "step")
    pools._pascal([{0: 1}] * 4, DOUBLES, most=3)
    assert len(steps) == 3 + 2 + 1


def test_a_bundle_drops_such_digits_every_few_steps(monkeypatch):
    monkeypatch.setattr(pools, "_STEPS_PER_TRIM", 3)
    steps, stays = calls_of(monkeypatch, Transition, "step"), Transition([{0: 1}], 1)
    pools._pascal_in_bundles([{0: 1}] * 8, stays, most=6, highest=127)
    # The digits are bytes. Of eight, six are needed and then three, and one is kept to spare.
    assert [(row[0].bit_length() + 7) // 8 for _, row, _ in steps] == [8, 7, 7, 7, 4, 4, 4]
    steps.clear()
    pools._pascal_in_bundles([{0: -1}] * 3, stays, most=4, highest=127)
    assert all(row[0] < 0 for _, row, _ in steps)  # a row that is short enough is left alone


def test_a_digit_is_negative_only_by_its_highest_bit():
    firsts = pools._pascal_in_bundles([{0: 127}, {0: -127}], DOUBLES, most=1, highest=127)
    assert firsts == [{0: 127}, {0: 2 * 127 - 127}]


def test_polynomials_are_shifted_once_for_vectors_that_need_no_more_terms(monkeypatch):
    shifted = calls_of(monkeypatch, landing, "_shifted")
    chain, steps = pools_of(Harm(2), Harm(1))
    both = Landing([{3: 1}], Pools(steps, chain))
    for weight in (1, 5):
        both.apply({0: weight}, bits=100)
    assert len(shifted) == 1


@pytest.mark.parametrize(("bits", "is_long"), [(landing.LONG - 1, False), (landing.LONG, True)])
def test_short_numbers_stay_pythons_own_through_the_pools(bits, is_long):
    chain, steps = pools_of(Harm(2), Harm(1))
    [landed] = Landing([{3: fmpz(1)}], Pools(steps, chain)).apply({0: 1}, bits)
    assert (fmpz in map(type, landed.values())) == is_long
