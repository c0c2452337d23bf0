"""The one figure of a result that is compared, swept or aimed at."""

from collections.abc import Callable, Collection
from fractions import Fraction
from numbers import Rational
from typing import NamedTuple, TypeAlias

from mathhammer.charts import style
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.places import under
from mathhammer.probability.fractions import decimal, percent
from mathhammer.result import Result
from mathhammer.scenario.measures import DEFAULT, DESTROYED, read_measure
from mathhammer.scenario.scenario import Scenario

Asked: TypeAlias = str | Callable[[Result], Fraction | int] | None

_MOST_PLACES = 7


class Scale(NamedTuple):
    """What an answer keeps of its measure: its names, and how a figure is written."""

    name: str
    label: str
    is_chance: bool

    def show(self, value: Fraction) -> str:
        if not self.is_chance:
            return decimal(value, 2)
        return percent(value) if value <= 1 else f"{decimal(100 * value, 1)}%"

    def show_change(self, change: Fraction) -> str:
        """With its sign, and to its first figure at least, so that it is not taken for none."""
        sign = "+" if change > 0 else "-" if change < 0 else ""
        size, usual = (100 * abs(change), 1) if self.is_chance else (abs(change), 2)
        enough = (n for n in range(usual, _MOST_PLACES) if not 0 < size * 10**n < 1)
        return sign + decimal(size, next(enough, _MOST_PLACES)) + "%" * self.is_chance


class Measure(NamedTuple):
    scale: Scale
    of: Callable[[Result], Fraction]


def measure_for(
    asked: Asked, scenarios: Collection[Scenario], argument: str = "measure"
) -> Measure:
    """If none is asked for: the mean models slain, or wounds lost where a target is one model."""
    if asked is None:
        sizes = (sum(group.count for group in s._spec.target.models) for s in scenarios)
        asked = "mean wounds_lost" if 1 in sizes else "mean models_slain"
    if callable(asked):
        return _computed(asked, argument)
    with under(argument):
        return _named(asked, scenarios)


def _computed(function: Callable[[Result], Fraction | int], argument: str) -> Measure:
    def of(result: Result) -> Fraction:
        value: object = function(result)
        if not isinstance(value, Rational):
            cause = f"should give a Fraction or a whole number, not {quoted(value)}"
            raise InputError(cause, place=(argument,))
        return Fraction(value)

    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "value"
    return Measure(Scale(name, style.heading(name), is_chance=False), of)


def _named(text: str, scenarios: Collection[Scenario]) -> Measure:
    measure = read_measure(text)
    if measure.per_points:
        raise InputError("cannot be per point; `compare` gives that, from its `points`")
    for scenario in scenarios if measure.event else ():
        if measure.event not in (events := scenario._game.events(scenario._battle)):
            cause = unknown("measure", measure.event, [*DEFAULT, *events])
            raise InputError(f"{cause} (for {scenario._title()})")

    def of(result: Result) -> Fraction:
        if measure.statistic != "chance":
            return measure.read_from(getattr(result, measure.of))
        return result.chance_destroyed if measure.of == DESTROYED else result.events[measure.of]

    return Measure(Scale(measure.name, measure.label, measure.is_chance), of)
