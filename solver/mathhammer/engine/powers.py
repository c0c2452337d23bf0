"""Landing tokens whose number has the generating function `G = q1**n1 · q2**n2 ···`, for short `q`.

`G` itself has long coefficients, and in two pools it takes a triangle of vectors. Here it is never
multiplied out, and each token takes a few steps with short numbers.
"""

from collections import deque
from collections.abc import Sequence
from math import prod
from typing import TypeAlias

from flint import fmpz_poly

from mathhammer.engine.vector import Row, Transition, add

Powers: TypeAlias = Sequence[tuple[fmpz_poly, int]]


def in_one_pool(powers: Powers, pool: Transition, weights: Row) -> Row:
    """`v·G(T)`, a factor at a time."""
    for base, exponent in powers:
        terms = base.coeffs()
        for _ in range(exponent):
            total: Row = {}
            for term in reversed(terms):
                total = pool.step(total, {s: w * term for s, w in weights.items()} if term else {})
            weights = total
    return weights


def in_two_pools(powers: Powers, first: Transition, second: Transition, weights: Row) -> Row:
    """The sum over `d` of `u(d)·second**d`, where `u(d)` is `v·G_d(first)`.

    `G_d(x)` is the coefficient of `y**d` in `G(x + y)`. Let `q` be the product of the bases, of
    degree `m`, and `q·G' = r·G`. The terms of that equation at `x + y` give each `u` from the `m`
    above it, where `k` is the degree of `G`:

        q_m·(k - d)·u(d) = the sum for t from 1 to m of u(d + t)·((d + t)·q_(m-t) - r_(m-1-t))
    """
    q = prod((base for base, _ in powers), start=fmpz_poly([1]))
    r = sum((base.derivative() * (q // base) * n for base, n in powers), fmpz_poly())
    degree = sum(base.degree() * exponent for base, exponent in powers)
    highest = prod(base.leading_coefficient() ** exponent for base, exponent in powers)
    qs, rs = _expanded(q)[-2::-1], [*_expanded(r)[-2::-1], fmpz_poly()]
    above = deque([add({}, weights, highest)], maxlen=q.degree())
    total = add({}, weights, highest)
    for count in range(degree - 1, -1, -1):
        factors = [(count + t + 1) * qs[t] - rs[t] for t in range(len(above))]
        summed: Row = {}
        for power in range(len(above), -1, -1):
            summed = first.step(summed)
            for vector, factor in zip(above, factors, strict=True):
                if term := factor[power]:
                    add(summed, vector, term)
        divisor = q.leading_coefficient() * (degree - count)
        above.appendleft({state: weight // divisor for state, weight in summed.items()})
        total = second.step(total, dict(above[0]))
    return total


def _expanded(polynomial: fmpz_poly) -> list[fmpz_poly]:
    """The coefficient of each power of `y` in `polynomial(x + y)`.

    >>> _expanded(fmpz_poly([0, 0, 1]))
    [x^2, 2*x, 1]
    """
    terms = []
    while polynomial:
        terms.append(polynomial)
        polynomial = polynomial.derivative() / len(terms)
    return terms
