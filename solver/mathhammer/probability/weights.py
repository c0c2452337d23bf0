"""Small distributions as plain mappings from outcome to integer weight.

An outcome's chance is its weight over the sum of the weights. No weight is zero. A long weight may
be one of flint's integers, since converting it costs more than multiplying it.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import comb, gcd, lcm
from typing import TypeVar

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

Weights = Mapping[A, int]


def certain(outcome: A) -> dict[A, int]:
    """The distribution of something that takes no roll.

    >>> certain("hit")
    {'hit': 1}
    """
    return {outcome: 1}


def uniform(outcomes: Iterable[A]) -> dict[A, int]:
    """Each of these is as likely as another, and one that is listed twice is twice as likely.

    >>> uniform(face >= 5 for face in range(1, 7))
    {False: 4, True: 2}
    """
    return gathered([(outcome, 1) for outcome in outcomes])


def gathered(pairs: Iterable[tuple[A, int]]) -> dict[A, int]:
    """The weights of equal outcomes added up."""
    weights: dict[A, int] = {}
    for outcome, weight in pairs:
        if weight:
            weights[outcome] = weights[outcome] + weight if outcome in weights else weight
    return weights


def mapped(weights: Weights[A], function: Callable[[A], B]) -> dict[B, int]:
    """The distribution of `function(outcome)`."""
    result: dict[B, int] = {}
    for outcome, weight in weights.items():
        key = function(outcome)
        result[key] = result[key] + weight if key in result else weight
    return result


def followed_by(weights: Weights[A], then: Callable[[A], Weights[B]]) -> dict[B, int]:
    """The distribution of a second roll, which depends on the first.

    >>> followed_by({"miss": 1, "hit": 2}, lambda roll: {0: 1, 1: 1} if roll == "hit" else {0: 1})
    {0: 2, 1: 1}
    """
    branches = [(weight, then(outcome)) for outcome, weight in weights.items()]
    totals = [sum(branch.values()) for _, branch in branches]
    common = lcm(*totals)
    joint: dict[B, int] = {}
    for (weight, branch), total in zip(branches, totals, strict=True):
        scale = weight * (common // total)
        for outcome, inner in branch.items():
            joint[outcome] = joint.get(outcome, 0) + scale * inner
    divisor = gcd(*joint.values())
    return {outcome: weight // divisor for outcome, weight in joint.items()}


def summed(*parts: Weights[int]) -> dict[int, int]:
    """The distribution of a sum of independent numbers."""
    total = dict(parts[0]) if parts else certain(0)
    for part in parts[1:]:
        total = gathered([(a + b, x * y) for a, x in total.items() for b, y in part.items()])
    return total


def successes(trials: int, succeed: int, fail: int) -> dict[int, int]:
    """The binomial distribution, where one trial's odds are `succeed` to `fail`.

    >>> successes(2, 1, 5)  # sixes on two dice
    {0: 25, 1: 10, 2: 1}
    """
    ways = [comb(trials, k) * succeed**k * fail ** (trials - k) for k in range(trials + 1)]
    return {k: weight for k, weight in enumerate(ways) if weight}
