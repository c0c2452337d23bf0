"""Sums of independent numbers whose distributions may be long."""

from flint import fmpz_poly

from mathhammer.errors import TooLargeError
from mathhammer.probability.polynomials import Ring, Series
from mathhammer.probability.weights import Weights, certain, summed

_MOST_BITS = 2 * 10**9  # in all the weights of one distribution: a few seconds' work
_MOST_PAIRS = 4 * 10**6


def sum_of_two(first: Weights[int], second: Weights[int]) -> Weights[int]:
    """A product of polynomials, unless the outcomes are so far apart that pairs are fewer."""
    outcomes, pairs = _span(first) + _span(second) + 1, len(first) * len(second)
    bits = _bits(first) + _bits(second)
    if pairs <= outcomes:
        _refuse_past_limit(pairs, bits)
        return summed(first, second)
    _refuse_past_limit(outcomes, bits)
    return _weights(_polynomial(first) * _polynomial(second), min(first) + min(second))


def sum_of_copies(weights: Weights[int], copies: int) -> Weights[int]:
    """The sum of so many independent copies, by squaring.

    >>> sum_of_copies({0: 5, 1: 1}, 2)
    {0: 25, 1: 10, 2: 1}
    """
    if len(weights) == 1 or not copies:
        return certain(min(weights) * copies)
    _refuse_past_limit((len(weights) - 1) * copies + 1, _bits(weights) * copies)
    if copies == 1:
        return weights
    half = sum_of_copies(weights, copies // 2)
    twice = sum_of_two(half, half)
    return sum_of_two(twice, weights) if copies % 2 else twice


def thinned(weights: Weights[int], keep: int, lose: int) -> dict[int, int]:
    """What is left of a count, when each one is kept or lost apart with these odds.

    >>> thinned({1: 1, 2: 1}, keep=1, lose=1)  # one or two coins, and how many are heads
    {0: 3, 1: 4, 2: 1}
    """
    one = Series(fmpz_poly([lose, keep]), keep + lose)
    return _weights(Ring().repeated(one, weights).numerator, 0)


def _span(weights: Weights[int]) -> int:
    return max(weights) - min(weights)


def _bits(weights: Weights[int]) -> int:
    return sum(weights.values()).bit_length()


def _refuse_past_limit(outcomes: int, bits: int) -> None:
    if outcomes > _MOST_PAIRS or outcomes * bits > _MOST_BITS:
        raise TooLargeError("this sum has too many outcomes, with fractions too long, to work out")


def _polynomial(weights: Weights[int]) -> fmpz_poly:
    return fmpz_poly([weights.get(k, 0) for k in range(min(weights), max(weights) + 1)])


def _weights(polynomial: fmpz_poly, lowest: int) -> dict[int, int]:
    return {k: int(weight) for k, weight in enumerate(polynomial.coeffs(), lowest) if weight}
