"""Landing tokens that are each drawn into one of several pools, and land pool by pool.

Saves that are applied lowest first are such pools, one for each class of faces. A pool is a
transition `A` whose denominator is in proportion to its odds. `m` tokens then land as the sum over
`j` of `comb(m, j)` times `m - j` of them in the earlier pools, and `A**j`.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias

from mathhammer.engine.bundles import bundle, width_for
from mathhammer.engine.chain import Chain
from mathhammer.engine.vector import Row, Transition, add

Basis: TypeAlias = dict[int, list[Row]]
"""Vectors `basis[c][j]`. Tokens whose number has the generating function `G(y)` land as the sum of
these, each times the coefficient of `y**j` in `G(c + y)`."""

_STEPS_PER_TRIM = 8


def land_by_horner(waiting: Mapping[int, Row], pools: Sequence[Transition]) -> Row:
    """The sum over `m` of the vector `waiting[m]` after `m` tokens, which it uses up.

    This is the definition. As a polynomial `V(y)` in the tokens still to be drawn, each pool turns
    it into `V(y + A)`, and the last pool takes all that are left.
    """
    parts = [waiting.get(tokens, {}) for tokens in range(max(waiting) + 1)]
    for pool in pools[:-1]:
        shifted: list[Row] = []
        for part in reversed(parts):
            shifted = list(map(pool.step, [*shifted, {}], [part, *shifted]))
        parts = shifted
    total: Row = {}
    for part in reversed(parts):
        total = pools[-1].step(total, part)
    return total


class Pools:
    """The same for tokens that all find one vector, by shortcuts that bring in `G` last.

    If a pool's tokens soon bring every state to rest, a vector is its resting part, on which they
    are idle, and a part that a few of them use up. The work is then the same for any number.
    """

    def __init__(self, pools: Sequence[Transition], chain: Chain) -> None:
        self._pools = pools
        self._chain = chain

    def basis(self, weights: Row, degree: int) -> Basis:
        """For at most `degree` tokens."""
        if self._chain.measure is not None:
            vectors = self._pools[0].powers(weights, degree)
            for pool in self._pools[1:]:
                vectors = _pascal(vectors, pool, degree)
            return {0: vectors}
        basis, size, odds = {0: [weights]}, int(sum(weights.values())), 0
        depth = max(self._chain.left)
        for pool in self._pools:
            places = resting_places(pool, self._chain) if degree > depth else None
            # A vector, its resting part and their difference: at most three times its weights.
            size, odds = 3 * size, odds + pool.denominator
            following: Basis = {}
            for idle, vectors in basis.items():
                most = degree
                if places is not None:
                    most = min(degree, len(vectors) + depth)
                    resting = [_at_rest(vector, places) for vector in vectors]
                    vectors = list(map(_less, vectors, resting))
                    _add_all(following, idle + pool.denominator, resting)
                _add_all(
                    following, idle, _pascal_in_bundles(vectors, pool, most, size * odds**most)
                )
            basis = following
        return basis


def resting_places(pool: Transition, chain: Chain) -> list[int | None] | None:
    """For each state, the one that enough tokens surely bring it to, with None for the sink.

    There is no such list if a state can end in either of two, or may stay or go at a token.
    """
    places: list[int | None] = [None] * len(pool.rows)
    for state in sorted(range(len(places)), key=chain.left.__getitem__):
        row = pool.rows[state]
        if row == {state: pool.denominator}:
            places[state] = state
            continue
        ends = {places[following] for following in row}
        if sum(row.values()) < pool.denominator:
            ends.add(None)
        if len(ends) > 1 or any(chain.left[following] >= chain.left[state] for following in row):
            return None
        places[state] = ends.pop()
    return places


def _at_rest(weights: Row, places: Sequence[int | None]) -> Row:
    resting: Row = {}
    for state, weight in weights.items():
        if (place := places[state]) is not None:
            resting[place] = resting.get(place, 0) + weight
    return resting


def _less(weights: Row, part: Row) -> Row:
    return {state: weight for state, weight in add(dict(weights), part, -1).items() if weight}


def _add_all(basis: Basis, idle: int, vectors: list[Row]) -> None:
    while vectors and not any(vectors[-1].values()):
        vectors = vectors[:-1]
    if idle in basis:
        pairs = zip_longest(basis[idle], vectors, fillvalue=Row())
        vectors = [add(dict(known), more) for known, more in pairs]
    if vectors:
        basis[idle] = vectors


def _pascal(row: list[Row], pool: Transition, most: int) -> list[Row]:
    """For each `m` up to `most`, the sum over `j` of `comb(m, j)·row[m - j]·A**j`.

    These are the first of each row of a Pascal's triangle. From one row to the next, each vector
    takes a step and the one after it is added. A row may fill memory, so the caller gives it up.
    """
    firsts: list[Row] = []
    while len(firsts) <= most:
        firsts.append(row[0])
        needed = most + 1 - len(firsts)
        for at in range(min(needed, len(row))):
            row[at] = pool.step(row[at], dict(row[at + 1]) if at + 1 < len(row) else {})
        del row[needed:]
    return firsts


def _pascal_in_bundles(vectors: list[Row], pool: Transition, most: int, highest: int) -> list[Row]:
    """The same with each row as one bundle, where no weight on the way exceeds `highest`."""
    if len(vectors) == 1:
        return pool.powers(vectors[0], most)
    width = width_for(highest)
    bits = 8 * width
    row, firsts = bundle(vectors, width), list[Row]()
    base = 1 << bits
    mask = type(next(iter(row.values()), 0))(base - 1)
    while row and len(firsts) <= most:
        first, rest = {}, {}
        for state, number in row.items():
            digit, higher = int(number & mask), number >> bits
            if digit:
                negative = digit >> (bits - 1)
                first[state] = digit - base if negative else digit
                higher = higher + 1 if negative else higher
            if higher:
                rest[state] = higher
        firsts.append(first)
        row = pool.step(row, rest)
        needed = most + 1 - len(firsts)
        if needed < len(vectors) and needed % _STEPS_PER_TRIM == 0:
            kept = ((mask + 1) << (bits * needed)) - 1
            row = {state: number & kept for state, number in row.items()}
    return firsts
