"""The figures that can be asked of an attack, such as a mean, and how they are spelled."""

import re
from collections.abc import Callable
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from mathhammer.effects.outcomes import STAGES, Outcome
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import decimal, read_share, write_fraction
from mathhammer.scenario.fields import text
from mathhammer.text import plain, whole

OF_OUTCOMES = ("models_slain", "wounds_lost")
ATTACKER_LOSSES = "attacker_models_slain"
QUANTITIES = (*OF_OUTCOMES, ATTACKER_LOSSES, *STAGES)
DESTROYED = "destroyed"
DEFAULT = ("mean models_slain", "mean wounds_lost", "chance_destroyed")

_PER_POINT = re.compile(r"(.*?) ?(?:per|/) ?([0-9]{1,9})? ?(?:points?|pts?)")
_SHARE = r"([0-9./]+ ?%?)"
_FORMS = {
    "mean": r"(?:mean|average|expected) ()(.*)",
    "variance": r"variance ()(.*)",
    "median": r"median ()(.*)",
    "quantile": rf"quantile {_SHARE} (.*)|{_SHARE} quantile (.*)",
    "percentile": r"p([0-9]+) (.*)|([0-9]+)(?:st|nd|rd|th)? percentile (.*)",
    "at_least": r"(?:chance )?at least ([0-9]+) (.*)",
    "at_most": r"(?:chance )?at most ([0-9]+) (.*)",
    "chance": r"chance ()(.*)|()(destroyed)",
}
_EXAMPLES = (
    *DEFAULT,
    "median models_slain",
    "quantile 0.9 models_slain",
    "at_least 3 models_slain",
    "mean wounds_lost per point",
)


class Measure(NamedTuple):
    """One statistic of a quantity, or the chance of an event; perhaps for so many points."""

    statistic: str
    of: str
    number: Fraction | int = 0  # a quantile's share, or the `k` of `at_least`
    per_points: int = 0

    @property
    def name(self) -> str:
        if self.of == DESTROYED:
            return f"chance_destroyed{self._per}"
        number = [_short(self.number)] if self.statistic in _NUMBERED else []
        return " ".join([self.statistic, *number, self.of]) + self._per

    @property
    def label(self) -> str:
        """For people.

        >>> read_measure("at_least 3 models_slain").label
        'Chance of at least 3 models slain'
        """
        of, statistic = self.of.replace("_", " "), self.statistic.replace("_", " ")
        if self.statistic == "chance":
            words = "Chance to destroy" if self.of == DESTROYED else f"Chance of {of}"
        elif self.statistic == "quantile":
            words = f"{_short(100 * self.number)}% quantile of {of}"
        elif self.statistic in _NUMBERED:
            words = f"Chance of {statistic} {self.number} {of}"
        else:
            words = f"{statistic.capitalize()} {of}"
        return words + self._per

    @property
    def _per(self) -> str:
        if self.per_points > 1:
            return f" per {self.per_points} points"
        return " per point" * self.per_points

    @property
    def is_chance(self) -> bool:
        return self.statistic in ("chance", "at_least", "at_most") and not self.per_points

    @property
    def is_whole(self) -> bool:
        return self.statistic in ("median", "quantile") and not self.per_points

    @property
    def event(self) -> str | None:
        return self.of if self.statistic == "chance" and self.of != DESTROYED else None

    def score(self) -> Callable[[Outcome], int] | None:
        """The function of an outcome whose mean this is, before any points; if there is one."""
        statistic, of, number, _ = self
        if statistic == "chance":
            return attrgetter(of) if of == DESTROYED else lambda outcome: of in outcome.events
        if of not in OF_OUTCOMES:
            return None
        if statistic == "at_least":
            return lambda outcome: getattr(outcome, of) >= number
        if statistic == "at_most":
            return lambda outcome: getattr(outcome, of) <= number
        return attrgetter(of) if statistic == "mean" else None

    def read_from(self, distribution: Distribution) -> Fraction:
        """Its value before any points. Each statistic but `chance` is a distribution's method."""
        arguments = [self.number] if self.statistic in _NUMBERED else []
        return Fraction(getattr(distribution, self.statistic)(*arguments))


_NUMBERED = ("quantile", "at_least", "at_most")


def read_measure(value: object) -> Measure:
    """
    >>> read_measure("90th percentile of Wounds Lost per 100 pts").name
    'quantile 0.9 wounds_lost per 100 points'
    """
    words = " ".join(re.sub(r"[_():]|(?<=[a-z])-", " ", plain(text(value))).split())
    words = re.sub(r" of\b", "", words)
    per_points = 0
    if match := _PER_POINT.fullmatch(words):
        words, per_points = match[1], whole(match[2] or 1, 1, 100_000)
    for statistic, form in _FORMS.items():
        if match := re.fullmatch(form, words):
            number, of = (part for part in match.groups() if part is not None)
            return _measure(statistic, number, of.replace(" ", "_"))._replace(per_points=per_points)
    if (event := plain(text(value))).isidentifier() and event not in QUANTITIES:
        return Measure("chance", event)
    raise InputError(unknown("measure", value, _EXAMPLES))


def _measure(statistic: str, number: str, of: str) -> Measure:
    if statistic == "chance":
        if of in QUANTITIES:
            raise InputError(f"a chance needs a number, as in {quoted(f'at_least 1 {of}')}")
        return Measure(statistic, DESTROYED if of == "to_destroy" else of)
    if of not in QUANTITIES:
        raise InputError(unknown("quantity", of, QUANTITIES))
    if statistic == "percentile":
        return Measure("quantile", of, read_share(f"{number}%"))
    if statistic == "quantile":
        return Measure(statistic, of, read_share(number))
    return Measure(statistic, of, whole(number, 0, 1_000_000) if number else 0)


def _short(number: Fraction | int) -> str:
    """As a decimal if it has a short one, and otherwise as a fraction."""
    number = Fraction(number)
    if 10**9 % number.denominator:
        return write_fraction(number)
    return decimal(number, 9).rstrip("0").rstrip(".")
