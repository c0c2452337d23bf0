"""Fractions as text, and back."""

from fractions import Fraction as F

import pytest

from mathhammer import InputError
from mathhammer.probability import fractions
from mathhammer.probability.fractions import (
    add_up_to_one,
    decimal,
    percent,
    ratio,
    read_chance,
    read_share,
    write_fraction,
)
from toy_plans import calls_of


@pytest.mark.parametrize(
    ("chance", "text"), [(F(0), "0"), (F(1), "1"), (F(1, 2), "1/2"), (F(25, 36), "25/36")]
)
def test_a_chance_is_written_in_lowest_terms_and_read_back(chance, text):
    assert write_fraction(chance) == text
    assert read_chance(text) == chance


def test_a_chance_may_have_more_digits_than_python_will_print():
    assert write_fraction(F(1, 10**5_000)) == "1/1" + "0" * 5_000
    assert read_chance("3/3" + "0" * 5_000) == F(1, 10**5_000)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *((odd, "should be an exact fraction") for odd in (1, "0.5", "1/0", "-1/2", "")),
        *((large, "cannot be more than 1") for large in ("7/6", "2")),
    ],
)
def test_what_is_no_exact_chance_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        read_chance(given)


def test_chances_add_up_to_one_exactly_or_not_at_all():
    assert add_up_to_one([F(1, 2), F(1, 3), F(1, 6)])
    assert not add_up_to_one([F(1, 2), F(1, 2) - F(1, 10**40)])


@pytest.mark.parametrize(
    ("given", "share"),
    [(0, 0), (0.0, 0), ("0%", 0), (1, 1), (1.0, 1), ("100 %", 1), (".5", F(1, 2))],
)
def test_a_share_is_from_nothing_to_all(given, share):
    assert read_share(given) == share


@pytest.mark.parametrize("given", [F(-1, 9), -0.5, F(10, 9), 1.5, "101%", float("inf"), False])
def test_any_other_share_is_refused(given):
    with pytest.raises(InputError, match="should be from 0 to 1"):
        read_share(given)


def test_nothing_has_no_sign():
    assert decimal(F(0), 2) == "0.00"


def test_only_a_certainty_shows_as_one():
    chances = F(0), F(1, 2_001), F(1, 2_000), F(1, 2), F(1_999, 2_000), F(1)
    assert [*map(percent, chances)] == ["0%", "<0.1%", "0.1%", "50.0%", ">99.9%", "100%"]


def test_only_a_long_fraction_is_reduced_by_flint(monkeypatch):
    by_flint, longest = calls_of(monkeypatch, fractions, "fmpq"), 2 ** (fractions._SHORT - 1)
    assert (ratio(2, longest // 2), ratio(2, longest)) == (F(4, longest), F(2, longest))
    assert by_flint == [(2, longest)]
