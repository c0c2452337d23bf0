"""The distribution that users read."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, chain
from math import lcm, sqrt
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from flint import fmpz

from mathhammer.charts import chances
from mathhammer.errors import InputError, quoted
from mathhammer.probability import views
from mathhammer.probability.fractions import decimal, percent, ratio, read_share
from mathhammer.probability.sums import sum_of_copies, sum_of_two
from mathhammer.probability.weights import certain, mapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_OUTCOMES_IN_REPR = 12
_PLAIN = {int, fmpz, Fraction}


class Distribution(Mapping[int, Fraction]):
    """A read-only mapping from each possible outcome, in rising order, to its exact chance.

    It is made from whole-number or `Fraction` weights, which need not add up to 1. Its `name`
    says what it counts, for charts and tables, and plays no part in equality.

    >>> sixes = Distribution({0: 25, 1: 10, 2: 1})  # on two dice
    >>> sixes[2], sixes[3], 3 in sixes
    (Fraction(1, 36), Fraction(0, 1), False)
    """

    __slots__ = ("_name", "_total", "_weights")
    __array_ufunc__ = None  # or numpy, in `number + distribution`, would add to a list of outcomes

    def __init__(
        self, weights: Mapping[int, int] | Mapping[int, Fraction], name: str | None = None
    ) -> None:
        if not isinstance(name, str | None):
            raise InputError(f"should be text, not {quoted(name)}", place=("name",))
        self._name = name
        given: Mapping[int, Any] = weights
        if isinstance(given, Mapping) and {*map(type, chain(given, given.values()))} - _PLAIN:
            given = {_plain(outcome): _plain(weight) for outcome, weight in given.items()}
        if not isinstance(given, Mapping) or not set(map(type, given)) <= {int}:
            raise InputError("should be a mapping whose outcomes are whole numbers")
        kinds = set(map(type, given.values()))
        if not kinds <= _PLAIN or min(given.values(), default=0) < 0:
            raise InputError("weights should be whole numbers or fractions, and not negative")
        if Fraction in kinds:
            common = lcm(*(weight.denominator for weight in given.values()))
            given = {k: w.numerator * (common // w.denominator) for k, w in given.items()}
        self._weights: dict[int, int] = {k: given[k] for k in sorted(given) if given[k]}
        self._total = sum(self._weights.values())
        if not self._total:
            raise InputError("a distribution needs an outcome that can happen")

    def __getitem__(self, outcome: int) -> Fraction:
        return ratio(self._weights.get(outcome, 0), self._total)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._weights

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[type["Distribution"], tuple[dict[int, int], str | None]]:
        return Distribution, ({k: int(weight) for k, weight in self._weights.items()}, self._name)

    def __repr__(self) -> str:
        shown = list(self)[:_OUTCOMES_IN_REPR]
        listed = [f"{outcome}: {percent(self[outcome])}" for outcome in shown]
        if len(self) > len(shown):
            listed.append(f"... up to {max(self)}")
        return f"<Distribution, mean {decimal(self.mean(), 2)}; {', '.join(listed)}>"

    def _repr_html_(self) -> str:
        return views.html(self)

    @classmethod
    def _of(cls, weights: Mapping[int, int], total: int, name: str) -> "Distribution":
        """From the engine's own weights, which need no checking."""
        made = object.__new__(cls)
        made._weights, made._total, made._name = dict(sorted(weights.items())), total, name
        return made

    @property
    def name(self) -> str | None:
        """What is counted, such as `models_slain`."""
        return self._name

    def mean(self) -> Fraction:
        """The average outcome."""
        return ratio(sum(k * weight for k, weight in self._weights.items()), self._total)

    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        squares = sum(k * k * weight for k, weight in self._weights.items())
        return ratio(squares, self._total) - self.mean() ** 2

    def std(self) -> float:
        """The standard deviation. It is a square root, and so the one figure that is a float."""
        return sqrt(self.variance())

    def median(self) -> int:
        """The lowest outcome that half of all results, or more, do not exceed."""
        return self.quantile(Fraction(1, 2))

    def mode(self) -> int:
        """The likeliest outcome; the lowest of them, if several are as likely."""
        return max(self._weights, key=self._weights.__getitem__)

    def quantile(self, share: Fraction | float | str) -> int:
        """The lowest outcome that this share of all results, or more, do not exceed.

        A float is read as it is written, so 0.9 is exactly nine tenths, as is `"90%"`.

        >>> Distribution({0: 25, 1: 10, 2: 1}).quantile(0.9)
        1
        """
        part, whole = read_share(share).as_integer_ratio()
        so_far = zip(self._weights, accumulate(self._weights.values()), strict=True)
        return next(outcome for outcome, weight in so_far if weight * whole >= self._total * part)

    def at_least(self, outcome: int) -> Fraction:
        """The chance of `outcome` or more.

        >>> Distribution({0: 25, 1: 10, 2: 1}).at_least(1)  # a six on either of two dice
        Fraction(11, 36)
        """
        _check_number(outcome)
        return ratio(sum(w for k, w in self._weights.items() if k >= outcome), self._total)

    def at_most(self, outcome: int) -> Fraction:
        """The chance of `outcome` or less."""
        _check_number(outcome)
        return ratio(sum(w for k, w in self._weights.items() if k <= outcome), self._total)

    def chance(self, test: Callable[[int], object]) -> Fraction:
        """The chance of an outcome that passes `test`."""
        return ratio(sum(self._passing(test).values()), self._total)

    def given(self, test: Callable[[int], object]) -> "Distribution":
        """The distribution once it is known that the outcome passes `test`.

        >>> Distribution({0: 25, 1: 10, 2: 1}).given(lambda sixes: sixes > 0)[2]
        Fraction(1, 11)
        """
        if not (passing := self._passing(test)):
            raise InputError("no outcome that can happen meets this condition")
        return Distribution(passing, self._name)

    def _passing(self, test: Callable[[int], object]) -> dict[int, int]:
        _check_function(test)
        return {k: weight for k, weight in self._weights.items() if test(k)}

    def map(self, function: Callable[[int], int], name: str | None = None) -> "Distribution":
        """The distribution of `function(outcome)`, a whole number; true is 1 and false is 0."""
        _check_function(function)
        return Distribution(mapped(self._weights, lambda k: _whole(function(k))), name)

    def __add__(self, other: "Distribution | int") -> "Distribution":
        """The sum of two independent outcomes, or of an outcome and a number."""
        if not isinstance(other, Distribution | Integral):
            return NotImplemented
        alike = not isinstance(other, Distribution) or other._name == self._name
        total = sum_of_two(self._weights, _as_distribution(other)._weights)
        return Distribution(total, self._name if alike else None)

    __radd__ = __add__

    def __neg__(self) -> "Distribution":
        return self.map(lambda outcome: -outcome)

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        if not isinstance(other, Distribution | Integral):
            return NotImplemented
        difference = sum_of_two(self._weights, (-_as_distribution(other))._weights)
        return Distribution(difference, None if isinstance(other, Distribution) else self._name)

    def __rsub__(self, other: int) -> "Distribution":
        return _as_distribution(other) - self

    def repeated(self, times: int) -> "Distribution":
        """The sum of so many independent outcomes."""
        if not isinstance(times, Integral) or times < 0:
            raise InputError(f"should be a whole number from 0 up, not {quoted(times)}")
        return Distribution(sum_of_copies(self._weights, int(times)), self._name)

    def beats(self, other: "Distribution | int") -> Fraction:
        """The chance that this outcome is higher than another, independent one.

        >>> d6 = Distribution(dict.fromkeys(range(1, 7), 1))
        >>> d6.beats(d6), d6.ties(d6)
        (Fraction(5, 12), Fraction(1, 6))
        """
        theirs = _as_distribution(other)
        ways = below = 0
        for outcome in sorted({*self, *theirs}):
            ways += self._weights.get(outcome, 0) * below
            below += theirs._weights.get(outcome, 0)
        return ratio(ways, self._total * theirs._total)

    def ties(self, other: "Distribution | int") -> Fraction:
        """The chance that this outcome equals another, independent one."""
        theirs = _as_distribution(other)
        ways = sum(weight * theirs._weights.get(k, 0) for k, weight in self._weights.items())
        return ratio(ways, self._total * theirs._total)

    def to_pandas(self, *, exact: bool = False) -> "DataFrame":
        """A row for each outcome: `exactly`, `at_least`, `at_most`. Floats, unless `exact`."""
        return views.frame(self._weights, self._name, exact=exact)

    def to_scipy(self) -> Any:
        """A `scipy.stats.rv_discrete`, whose chances are floats."""
        return views.random_variable(self._weights, self._name)

    def plot(
        self,
        kind: str = "exactly",
        *,
        ax: "Axes | None" = None,
        label: str | None = None,
        **looks: Any,
    ) -> "Axes":
        """Draws the chance of `"exactly"`, `"at least"` or `"at most"` each outcome.

        It draws on `ax`, or else on pyplot's current axes, and returns them. Further keywords go to
        matplotlib.
        """
        return chances.draw(views.floats(self._weights), kind, ax, self._name, label, looks)


def _as_distribution(value: object) -> Distribution:
    if isinstance(value, Distribution):
        return value
    if isinstance(value, Integral):
        return Distribution(certain(int(value)))
    raise InputError(f"should be a Distribution or a whole number, not {quoted(value)}")


def _plain(value: Any) -> Any:
    """numpy's whole numbers as Python's own."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _check_number(outcome: object) -> None:
    if not isinstance(outcome, Real):
        raise InputError(f"should be a number, not {quoted(outcome)}")


def _check_function(function: object) -> None:
    if not callable(function):
        raise InputError(f"should be a function of the outcome, not {quoted(function)}")


def _whole(value: Any) -> int:
    try:
        if int(value) == value:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"an outcome should be a whole number, not {quoted(value)}")
