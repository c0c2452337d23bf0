"""The result: short integer weights, and a bound on how far they are from the truth."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, gcd
from typing import NamedTuple

from flint import fmpz_poly

Counts = tuple[int, ...]
"""The models covered in each zone, innermost first, each in the innermost that touches it."""

GRAIN = 2**24
"""The most that a result's weights add up to."""


class Coverage(NamedTuple):
    """How many models are covered."""

    weights: dict[Counts, int]
    error: Fraction
    """A bound on the total variation distance from the true distribution."""


def in_all(counts: Counts) -> int:
    """The models covered in all the zones."""
    return sum(counts)


def by_hits(weights: fmpz_poly) -> dict[Counts, int]:
    """The weight of each number of hits, which the polynomial holds at that power."""
    return {(hits,): int(weights[hits]) for hits in range(len(weights))}


def repeated(shots: Mapping[int, int], total: int) -> Callable[[fmpz_poly], fmpz_poly]:
    """From the hits of one shot, out of `total`, to those of a random number of shots.

    They are out of `total` to the power of the most shots, times the weight of all the `shots`.

    >>> repeated({1: 1, 2: 1}, 2)(fmpz_poly([1, 1]))  # one coin or two, out of 8
    x^2 + 4*x + 3
    """
    fewest, most = min(shots), max(shots)
    more = fmpz_poly([shots.get(n, 0) * total ** (most - n) for n in range(fewest, most + 1)])
    return lambda one: one**fewest * more(one)


def rounded(least: Mapping[Counts, int], total: int, error: Fraction = Fraction(0)) -> Coverage:
    """The coverage in which each outcome's chance is known to be at least `least` out of `total`.

    The distance between two distributions is the sum of what one gives in excess of the other, so
    the excess over the lower bounds is a bound on it. Any `error` made earlier is added.

    >>> rounded({(0,): 20, (1,): 40}, 60)
    Coverage(weights={(0,): 1, (1,): 2}, error=Fraction(0, 1))
    """
    known = sum(least.values())
    weights = {counts: least[counts] for counts in sorted(least) if least[counts]}
    if known > GRAIN * gcd(*weights.values()):
        # However rare an outcome is, it stays possible.
        weights = {
            counts: max(1, (2 * weight * GRAIN + known) // (2 * known))
            for counts, weight in weights.items()
        }
        weights[max(weights, key=weights.__getitem__)] += GRAIN - sum(weights.values())
    divisor, whole = gcd(*weights.values()), sum(weights.values())
    excess = sum(max(0, weights[counts] * total - least[counts] * whole) for counts in weights)
    error += Fraction(excess, whole * total)
    return Coverage(
        {counts: weight // divisor for counts, weight in weights.items()},
        min(Fraction(1), Fraction(ceil(error * 2**32), 2**32)),
    )
