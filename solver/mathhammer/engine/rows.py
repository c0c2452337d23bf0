"""Where one token takes each state of a chain, and that as a transition."""

from functools import cached_property
from itertools import chain, repeat
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpz_poly

from mathhammer.engine.vector import Row, Transition, Weight

Terms = tuple[int, ...]
"""For each result in turn: the place in the row of the state that follows, a count and a weight."""


class _Shape(NamedTuple):
    """A row's weights without its states. Most rows have the same as many others."""

    weights: list[Weight]  # shared between rows, and so never changed in place
    by_count: fmpz_poly
    total: int
    counting: int  # the results that add to the measure

    @classmethod
    def of(cls, terms: Terms) -> "_Shape":
        places, counts, weights = terms[::3], terms[1::3], terms[2::3]
        each = [fmpz_poly() for _ in range(max(places) + 1)]
        for place, count, weight in zip(places, counts, weights, strict=True):
            each[place][count] += weight
        plain = [weight if weight.degree() > 0 else int(weight[0]) for weight in each]
        return cls(plain, sum(each, fmpz_poly()), sum(weights), len(counts) - counts.count(0))


class Rows:
    """A row for each state that has been explored. The cached figures are for when all have."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._shapes: dict[Terms, _Shape] = {}
        self._totals: list[int] = []  # of each row, where a measure is counted

    def add_counted(self, states: dict[int, int], terms: Terms) -> int:
        """Adds the next row, and gives the number of its results that add to the measure."""
        shape = self._shapes.get(terms) or self._shapes.setdefault(terms, _Shape.of(terms))
        self.rows.append(dict(zip(states, shape.weights)))  # noqa: B905
        self._totals.append(shape.total)
        return shape.counting

    def total(self, number: int) -> int:
        return self._totals[number] if self._totals else sum(self.rows[number].values())

    @cached_property
    def most_counted(self) -> int:
        """The most that one such token adds to the measure."""
        return max((shape.by_count.degree() for shape in self._shapes.values()), default=0)

    @cached_property
    def counts(self) -> list[int] | None:
        """The weight of each amount that the token adds to the measure, if no state differs."""
        if not self.most_counted:
            return [1]
        rest = (shape.by_count / shape.by_count.content() for shape in self._shapes.values())
        first = next(rest)
        return list(map(int, first.coeffs())) if all(other == first for other in rest) else None

    @cached_property
    def width(self) -> float:
        """The mean number of states to which the token can take one."""
        return sum(map(len, self.rows)) / len(self.rows)

    @cached_property
    def lingering(self) -> float:
        """The share of the states that the token can leave alone and yet add to the measure."""
        if not self.most_counted:
            return 0
        stays = map(dict.get, self.rows, range(len(self.rows)))
        return list(map(type, stays)).count(fmpz_poly) / len(self.rows)

    def factored(self, sink: int | None) -> tuple[Transition, int, int]:
        """Its transition, and its weights of being idle and active. See `chain.Move`."""
        totals = self._totals or list(map(sum, map(dict.values, self.rows)))
        common = lcm(*set(totals))
        # Copies, since the token's own rows are still needed as they are.
        rows = [
            row.copy() if total == common else {n: w * (common // total) for n, w in row.items()}
            for row, total in zip(self.rows, totals, strict=True)
        ]
        return _counting(rows, common) if self.most_counted else _plain(rows, common, sink)


def _plain(rows: list[Row], common: int, sink: int | None) -> tuple[Transition, int, int]:
    stays = list(map(dict.pop, rows, range(len(rows)), repeat(0)))
    idle = _idle(stays, common)
    active = common - idle
    divisor = gcd(active, *chain.from_iterable(map(dict.values, rows)))
    for number, row in enumerate(rows):
        if stays[number] != idle:
            row[number] = stays[number] - idle
        if sink in row:
            del row[sink]
        if divisor > 1:
            for following, weight in row.items():
                row[following] = weight // divisor
    shared = gcd(idle, active)
    return Transition(rows, active // divisor), idle // shared, active // shared


def _counting(rows: list[Row], common: int) -> tuple[Transition, int, int]:
    """Here, to be idle is also to add nothing to the measure."""
    stays = map(dict.get, rows, range(len(rows)), repeat(0))
    idle = _idle([int(stay[0]) if type(stay) is fmpz_poly else stay for stay in stays], common)
    for number, row in enumerate(rows if idle else ()):
        if rest := row.pop(number) - idle:
            row[number] = rest
    shared = gcd(idle, common)
    return Transition(rows, common - idle), idle // shared, (common - idle) // shared


def _idle(stays: list[int], common: int) -> int:
    idles = set(stays) - {common}  # a state that the token never moves fits any idle chance
    return idles.pop() if len(idles) == 1 else 0
