"""Landing a random number of like tokens: polynomials in their transition, applied to a vector."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from flint import fmpz, fmpz_mat, fmpz_poly

from mathhammer.engine.pools import Pools
from mathhammer.engine.vector import Row, Transition, add, matrix

_DENSE_STATES_PER_ENTRY = 20  # flint's dense step beats a sparse one up to this many per entry
FEW = 2  # polynomials; more are worth a product of matrices
LONG = 2_500  # bits; with longer numbers, flint's arithmetic is worth converting them for


class Landing:
    """Several polynomials in one transition `T`, each a mapping from a power to its coefficient.

    For a vector `v`, each gives the sum of its coefficients times `v·T**k`, where `T` is the matrix
    of the transition's weights. The three ways below differ only in speed.
    """

    def __init__(self, polynomials: list[Row], step: Transition | Pools) -> None:
        self._polynomials = polynomials
        self._step = step
        self._degree = max(map(max, polynomials))
        self._shifted: dict[int, tuple[int, list[list[fmpz]]]] = {}  # with how many terms

    def apply(self, weights: Row, bits: int | None) -> Iterable[Row]:
        """`bits` is the length of the results, or None where they are bundles or polynomials."""
        step, polynomials = self._step, self._polynomials
        few, short = len(polynomials) <= FEW, bits is not None and bits < LONG
        powers: Iterable[Row]
        if isinstance(step, Pools):
            polynomials, powers = self._in_pools(weights, step)
            if few and short:
                polynomials = [_as(int, polynomial) for polynomial in polynomials]
        elif bits is not None and few and self._dense_is_quicker(weights, step):
            return self._by_dense_steps(weights, step.dense)
        elif few and short:
            polynomials, powers = self._in_python, _powers(step, _as(int, weights), self._degree)
        elif bits is None:
            powers = _powers(step, weights, self._degree)
            if isinstance(next(iter(weights.values())), int):
                polynomials = self._in_python
        else:
            powers = _powers(step.in_flint, _as(fmpz, weights), self._degree)
        if few or bits is None:
            return _by_loop(polynomials, powers)
        return _by_matrix(polynomials, list(powers))

    @cached_property
    def _in_python(self) -> list[Row]:
        return [_as(int, polynomial) for polynomial in self._polynomials]

    def _dense_is_quicker(self, weights: Row, step: Transition) -> bool:
        if self._degree < 3:
            return False
        width = len(step.rows[min(weights)])
        return len(step.rows) <= _DENSE_STATES_PER_ENTRY * (width + (len(weights) > 1) - 1)

    def _in_pools(self, weights: Row, pools: Pools) -> tuple[list[Row], list[Row]]:
        """The basis as one list, and each polynomial's coefficients for it."""
        coefficients: list[Row] = [{} for _ in self._polynomials]
        vectors: list[Row] = []
        for idle, some in pools.basis(weights, self._degree).items():
            known = self._shifted.get(idle)
            if known is None or known[0] < len(some):
                shifted = [_shifted(each, idle, len(some)) for each in self._polynomials]
                known = self._shifted[idle] = len(some), shifted
            for row, terms in zip(coefficients, known[1], strict=True):
                row.update(enumerate(terms[: len(some)], start=len(vectors)))
            vectors += some
        return coefficients, vectors

    def _by_dense_steps(self, weights: Row, step: fmpz_mat) -> Iterator[Row]:
        """By Horner's rule, in which the long coefficients meet only the first vector."""
        start = matrix([weights], step.nrows())
        for polynomial in self._polynomials:
            highest = max(polynomial)
            total = start * polynomial[highest]
            for power in range(highest - 1, -1, -1):
                total *= step
                if power in polynomial:
                    total += start * polynomial[power]
            yield {state: weight for state, weight in enumerate(total.entries()) if weight}


def _as(kind: type, weights: Row) -> Row:
    """Python's integers and flint's are slow to mix."""
    return dict(zip(weights, map(kind, weights.values()), strict=True))


def _shifted(polynomial: Row, by: int, count: int) -> list[fmpz]:
    """The first `count` coefficients of `G(by + y)`, to which `(y - by)**count` adds nothing.

    >>> _shifted({3: 1}, by=10, count=2)
    [1000, 300]
    """
    dense = [polynomial.get(power, 0) for power in range(max(polynomial) + 1)]
    if not by:
        return dense[:count]
    rest = fmpz_poly(dense) % fmpz_poly([-by, 1]) ** count
    return rest(fmpz_poly([by, 1])).coeffs()


def _powers(step: Transition, weights: Row, most: int) -> Iterator[Row]:
    """As `Transition.powers`, but only one is held at a time."""
    yield weights
    for _ in range(most):
        if not (weights := step.step(weights)):
            return
        yield weights


def _by_loop(polynomials: list[Row], powers: Iterable[Row]) -> list[Row]:
    totals: list[Row] = [{} for _ in polynomials]
    for power, weights in enumerate(powers):
        for total, polynomial in zip(totals, polynomials, strict=True):
            if power in polynomial:
                add(total, weights, polynomial[power])
    return totals


def _by_matrix(polynomials: list[Row], powers: list[Row]) -> Iterator[Row]:
    states = list(set().union(*powers))
    columns = {state: column for column, state in enumerate(states)}
    right = fmpz_mat(len(powers), len(states))
    for power, weights in enumerate(powers):
        for state, weight in weights.items():
            right[power, columns[state]] = weight
    for totals in (matrix(polynomials, len(powers)) * right).tolist():
        yield {state: weight for state, weight in zip(states, totals, strict=True) if weight}
