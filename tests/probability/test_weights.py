"""Distributions as weights: how they are made, added up and shown."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from flint import fmpz

from mathhammer import Distribution, InputError, TooLargeError
from mathhammer.probability import sums, views
from mathhammer.probability.weights import followed_by, gathered, mapped, successes, summed
from toy_plans import calls_of

COIN = {0: 1, 1: 1}


def die(sides, name=None):
    return Distribution(dict.fromkeys(range(1, sides + 1), 1), name)


def test_equal_outcomes_add_up_and_impossible_ones_are_left_out():
    assert gathered([("a", 2), ("b", 0), ("a", 3)]) == {"a": 5}
    assert mapped({1: 2, 2: 3, 3: 5}, lambda k: k % 2) == {1: 7, 0: 3}
    assert successes(2, 3, 0) == {2: 9}


def test_a_second_roll_is_in_lowest_terms():
    # Half of the time a coin, and half of the time 0 to 2: 1/4 + 1/6 is 5/12.
    rolls = {"coin": COIN, "die": {0: 2, 1: 2, 2: 2}}
    assert followed_by({"coin": 4, "die": 4}, rolls.get) == {0: 5, 1: 5, 2: 2}


def test_a_sum_of_nothing_is_surely_nothing():
    assert summed() == sums.sum_of_copies(COIN, 0) == {0: 1}
    assert summed(COIN, COIN, {5: 2}) == {5: 2, 6: 4, 7: 2}


def test_copies_of_a_certainty_are_not_limited():
    assert sums.sum_of_copies({3: 6}, 10**9) == {3 * 10**9: 1}


def test_outcomes_that_are_skipped_have_no_weight():
    gappy = {2: 1, 3: 1, 5: 1}
    assert sums.sum_of_two(gappy, gappy) == {4: 1, 5: 2, 6: 1, 7: 2, 8: 2, 10: 1}


@pytest.mark.parametrize(
    ("add", "outcomes", "bits"),
    [
        # Sums from 2 to 7, of 12 pairs; the totals 3 and 4 have two bits and three.
        (lambda: sums.sum_of_two({1: 1, 2: 1, 3: 1}, {1: 1, 2: 1, 3: 1, 4: 1}), 6, 2 + 3),
        # Four pairs, which are fewer than the sums from 0 to 29.
        (lambda: sums.sum_of_two({0: 1, 9: 1}, {0: 1, 20: 1}), 4, 2 + 2),
        (lambda: sums.sum_of_two({0: 1, 9: 1}, {0: 1, 20: 1, 40: 1}), 2 * 3, 2 + 2),
        (lambda: sums.sum_of_copies({1: 1, 2: 1, 3: 1}, 1), 3, 2),
        (lambda: sums.sum_of_copies({1: 1, 2: 1, 3: 1}, 3), 7, 3 * 2),
    ],
)
@pytest.mark.parametrize("limit", ["_MOST_PAIRS", "_MOST_BITS"])
def test_a_sum_may_reach_a_limit_but_not_pass_it(add, outcomes, bits, limit, monkeypatch):
    size = outcomes if limit == "_MOST_PAIRS" else outcomes * bits
    monkeypatch.setattr(sums, limit, size)
    assert len(add()) == outcomes
    monkeypatch.setattr(sums, limit, size - 1)
    with pytest.raises(TooLargeError):
        add()


@pytest.mark.parametrize(("outcomes", "bits"), [(4_000_000, 1), (1, 2_000_000_000)])
def test_the_limits_are_four_million_outcomes_and_two_billion_bits(outcomes, bits):
    sums._refuse_past_limit(outcomes, bits)
    with pytest.raises(TooLargeError):
        sums._refuse_past_limit(outcomes + (bits == 1), bits + (outcomes == 1))


def test_a_sum_is_a_product_of_polynomials_only_if_there_are_more_pairs_than_outcomes(monkeypatch):
    in_pairs = calls_of(monkeypatch, sums, "summed")
    near, far = {0: 1, 1: 1}, {0: 1, 2: 1}
    assert sums.sum_of_two(near, near) == {0: 1, 1: 2, 2: 1}
    assert sums.sum_of_two(near, far) == dict.fromkeys(range(4), 1)
    assert in_pairs == [(near, far)]


@pytest.mark.parametrize(
    "weights",
    [
        {2: 3, 1: 2, 0: 0},
        {1: F(1, 3), 2: F(1, 2)},
        {1: F(2, 3), 2: 1},
        {np.int64(1): np.int32(2), 2: 3},
        {1: fmpz(2), 2: 3},
    ],
)
def test_weights_of_any_exact_kind_give_their_shares(weights):
    assert list(Distribution(weights).items()) == [(1, F(2, 5)), (2, F(3, 5))]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        *((odd, "outcomes are whole numbers") for odd in ([1], 3, {"1": 1}, {True: 1}, {0.5: 1})),
        *((odd, "weights should be") for odd in ({1: 0.5}, {1: True}, {1: 3, 2: -1})),
        *((none, "needs an outcome that can happen") for none in ({}, {1: 0})),
    ],
)
def test_other_weights_are_refused(weights, cause):
    with pytest.raises(InputError, match=cause):
        Distribution(weights)


def test_at_most_and_at_least_both_hold_the_outcome():
    assert (die(6).at_most(2), die(6).at_least(2)) == (F(2, 6), F(5, 6))


def test_a_repr_lists_twelve_outcomes_at_most():
    assert repr(die(2)) == "<Distribution, mean 1.50; 1: 50.0%, 2: 50.0%>"
    assert repr(die(12)).endswith("11: 8.3%, 12: 8.3%>")
    assert repr(die(13)).endswith("11: 7.7%, 12: 7.7%, ... up to 13>")


def test_a_notebook_shows_four_figures_of_each_distribution():
    shown = views.summaries_html({"wounds_lost": die(20), "hits": die(2)})
    # A D20's variance is (20² - 1) / 12, whose root is 5.766.
    assert re.findall(r">([^<]+)<", shown) == [
        *("Mean", "Std. dev.", "Median", "Middle 90%"),
        *("Wounds lost", "10.50", "5.77", "10", "1 to 19"),
        *("Hits", "1.50", "0.50", "1", "1 to 2"),
    ]
    assert re.findall(r">([^<]+)<", views.summaries_html({"hits": die(2)}))[0] == "Mean"


@pytest.mark.parametrize(("name", "shown"), [("hits", "hits"), (None, "outcome")])
def test_other_forms_carry_the_name(name, shown):
    assert die(2, name).to_pandas().index.name == die(2, name).to_scipy().name == shown
    assert f'alt="{shown.title()}: the chance of each outcome"' in die(2, name)._repr_html_()
