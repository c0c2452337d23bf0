"""Probability generating functions, as integer polynomials over one denominator.

The coefficient of `x**i * y**j` is the chance of `i` tokens of one kind and `j` of another, so the
product of two polynomials is the convolution of two independent rolls.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate, repeat
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

from flint import fmpz, fmpz_mpoly_ctx, fmpz_poly

_BOUNDS_AT_ONCE = 2  # up to this many bounds, a whole power is quicker than its first terms
_DEGREE_TO_COMPOSE = 32  # up to this, one call to flint is quicker than cutting off on the way
_POWERS_PER_TERM = 24  # with a higher exponent, the recurrence is quicker than squaring


class Series(NamedTuple):
    """`numerator / denominator`, where the numerator is a polynomial of some `Ring`."""

    numerator: Any
    denominator: int

    def scaled(self, weight: int, total: int) -> "Series":
        if weight == total:
            return self
        return Series(self.numerator * weight, self.denominator * total)

    def reduced(self) -> "Series":
        """In lowest terms, which keeps every later power short."""
        divisor = gcd(int(self.numerator.content()), self.denominator)
        if divisor == 1:
            return self
        return Series(self.numerator / divisor, self.denominator // divisor)

    def with_variable_over(self, divisor: int) -> "Series":
        """`G(x / divisor)`, for a series `G` in one variable.

        >>> Series(fmpz_poly([1, 1, 1]), 3).with_variable_over(2)
        Series(numerator=x^2 + 2*x + 4, denominator=12)
        """
        degree = self.numerator.degree()
        if divisor == 1 or degree < 1:
            return self
        scales = list(accumulate(repeat(fmpz(divisor), degree), mul, initial=fmpz(1)))
        scaled = fmpz_poly(list(map(mul, self.numerator.coeffs(), reversed(scales))))
        return Series(scaled, self.denominator * int(scales[-1]))


def added(parts: Iterable[Series]) -> Series:
    """The sum of one or more series."""
    first, *rest = parts
    if not rest:
        return first
    common = lcm(first.denominator, *(part.denominator for part in rest))
    total = first.numerator * (common // first.denominator)
    for numerator, denominator in rest:
        total += numerator if denominator == common else numerator * (common // denominator)
    return Series(total, common)


class Ring:
    """Polynomials in one variable. Terms of degree `bound` or more, if there is one, are cut off.

    >>> ring = Ring(bound=2)
    >>> ring.power(added([ring.constant(5, 6), ring.variable(0).scaled(1, 6)]), 3)
    Series(numerator=75*x + 125, denominator=216)
    """

    def __init__(self, bound: int | None = None) -> None:
        self.bound = bound
        self.one = self.constant(1, 1)

    def constant(self, weight: int, total: int) -> Series:
        return Series(fmpz_poly([weight]), total)

    def variable(self, index: int) -> Series:
        return Series(fmpz_poly([0, 1]), 1)

    def in_variable(self, index: int, polynomial: fmpz_poly) -> Any:
        """A polynomial in one of the variables, as a numerator of this ring."""
        return polynomial

    def product(self, a: Series, b: Series) -> Series:
        if self.bound is None:
            return Series(a.numerator * b.numerator, a.denominator * b.denominator)
        return Series(a.numerator.mul_low(b.numerator, self.bound), a.denominator * b.denominator)

    def power(self, base: Series, exponent: int) -> Series:
        if exponent == 1:
            return base
        factor, raised = self.power_in_two(base, exponent)
        return raised.scaled(factor, 1)

    def power_in_two(self, base: Series, exponent: int) -> tuple[int, Series]:
        """A factor that all the terms of a power share, and the power without it.

        Where most terms are cut off, each of the rest takes the constant from most of the copies.

        >>> factor, rest = Ring(bound=2).power_in_two(Series(fmpz_poly([5, 1]), 6), 100)
        >>> factor == 5**99, rest.numerator
        (True, 100*x + 5)
        """
        numerator, bound = base.numerator, self.bound
        degree, factor = numerator.degree(), 1
        if bound is None or degree * exponent < bound:
            raised = numerator**exponent
        elif numerator[0] and min(degree, bound) * _POWERS_PER_TERM < exponent:
            shared = max(0, exponent - bound + 1)
            factor = numerator[0] ** shared
            raised = _power_by_recurrence(numerator, exponent, bound, shared)
        else:
            raised = numerator.pow_trunc(exponent, bound)
        return factor, Series(raised, base.denominator**exponent)

    def repeated(self, once: Series, times: Mapping[int, int]) -> Series:
        """The sum of a random number of copies: that number's polynomial, composed with `once`.

        >>> Ring().repeated(Series(fmpz_poly([1, 1]), 2), {1: 1, 2: 1})  # one or two coins
        Series(numerator=x^2 + 4*x + 3, denominator=8)
        """
        most, (numerator, denominator) = max(times), once
        if len(times) == 1 or most * numerator.degree() > _DEGREE_TO_COMPOSE:
            return self._by_horner(once, times)
        outer = fmpz_poly([times.get(k, 0) * denominator ** (most - k) for k in range(most + 1)])
        whole = outer(numerator)
        if self.bound is not None:
            whole = whole.truncate(self.bound)
        return Series(whole, sum(times.values()) * denominator**most)

    def _by_horner(self, once: Series, times: Mapping[int, int]) -> Series:
        """From the most repeats to the fewest, cutting off at each step."""
        highest, *lower = sorted(times, reverse=True)
        if not lower:
            return self.power(once, highest)
        value = self.constant(times[highest], 1)
        for count, last in zip(lower, (highest, *lower), strict=False):
            numerator, denominator = self.product(value, self.power(once, last - count))
            value = Series(numerator + times[count] * denominator, denominator)
        return self.product(value, self.power(once, lower[-1])).scaled(1, sum(times.values()))

    def terms(self, series: Series) -> Iterator[tuple[tuple[int, ...], Any]]:
        """Each term of the numerator, as its exponents and its coefficient."""
        return (((k,), weight) for k, weight in enumerate(series.numerator.coeffs()) if weight)


def _power_by_recurrence(base: fmpz_poly, exponent: int, bound: int, shared: int) -> fmpz_poly:
    """The first terms of `c = a**N`, each from those before it, since `a·c' = N·a'·c`.

    All are divided by the constant to the power `shared`.

    >>> _power_by_recurrence(fmpz_poly([5, 1]), 3, bound=3, shared=1)
    3*x^2 + 15*x + 25
    """
    first, second, *rest = map(int, base.coeffs())
    last = fmpz(first) ** (exponent - shared)
    terms, further = [last], list(enumerate(rest[:bound], start=2))
    for n in range(1, bound):
        last *= (exponent + 1 - n) * second
        for k, coefficient in further:
            if k <= n:
                last += terms[n - k] * ((k * (exponent + 1) - n) * coefficient)
        last //= n * first
        terms.append(last)
    return fmpz_poly(terms)


class MultivariateRing(Ring):
    """Polynomials in several variables, for counts that come from the same dice.

    The `bound` is on the total degree in all variables but the `unbounded`. Each of them carries
    one more, hidden factor, so that cutting off is the remainder by a power of that factor.
    """

    def __init__(
        self, variables: int, bound: int | None = None, unbounded: Collection[int] = ()
    ) -> None:
        self._context = fmpz_mpoly_ctx.get(("x", variables + 1), "lex")
        self._degree, *plain = self._context.gens()
        self._variables = [x if i in unbounded else self._degree * x for i, x in enumerate(plain)]
        super().__init__(bound)

    def constant(self, weight: int, total: int) -> Series:
        return Series(self._context.constant(weight), total)

    def variable(self, index: int) -> Series:
        return Series(self._variables[index], 1)

    def in_variable(self, index: int, polynomial: fmpz_poly) -> Any:
        [one] = self._variables[index].monoms()
        terms = enumerate(polynomial.coeffs())
        return self._context.from_dict({tuple(k * n for n in one): c for k, c in terms if c})

    def product(self, a: Series, b: Series) -> Series:
        return Series(self._cut(a.numerator * b.numerator), a.denominator * b.denominator)

    def power(self, base: Series, exponent: int) -> Series:
        """By flint's own powering, unless most of its terms would be cut off.

        Then `c = a**N` is worked out a power of the hidden factor at a time, by `a·c' = N·a'·c`.
        """
        numerator, denominator = base.numerator, base.denominator**exponent
        if self.bound is None or numerator.degrees()[0] * exponent <= _BOUNDS_AT_ONCE * self.bound:
            return Series(self._cut(numerator**exponent), denominator)
        parts = []
        while numerator:
            numerator, part = divmod(numerator, self._degree)
            parts.append(part)
        lowest = next(degree for degree, part in enumerate(parts) if part)
        first, *rest = parts[lowest:]
        terms = [first**exponent]
        for n in range(1, self.bound - lowest * exponent):
            each = enumerate(rest[:n], start=1)
            total = sum(
                (terms[n - k] * (part * (k * (exponent + 1) - n)) for k, part in each), 0 * first
            )
            terms.append(total / (first * n))
        raised = sum(term * self._degree**n for n, term in enumerate(terms, lowest * exponent))
        return Series(self._cut(raised), denominator)

    def repeated(self, once: Series, times: Mapping[int, int]) -> Series:
        return self._by_horner(once, times)

    def terms(self, series: Series) -> Iterator[tuple[tuple[int, ...], Any]]:
        return ((tuple(map(int, powers[1:])), c) for powers, c in series.numerator.terms())

    def _cut(self, numerator: Any) -> Any:
        if self.bound is None or numerator.degrees()[0] < self.bound:
            return numerator
        return numerator % self._degree**self.bound


def ring_for(variables: int, bound: int | None = None, unbounded: Collection[int] = ()) -> Ring:
    if len(unbounded) >= variables:
        bound = None
    return Ring(bound) if variables <= 1 else MultivariateRing(variables, bound, unbounded)
