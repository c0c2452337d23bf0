"""Checking the samples of one scenario."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from mathhammer.api import solve
from mathhammer.checking import limits, wording
from mathhammer.checking.columns import Given
from mathhammer.checking.comparison import POWER, Comparison
from mathhammer.checking.evidence import Evidence
from mathhammer.checking.headings import measure_named
from mathhammer.checking.numbers import share_of, trials_of
from mathhammer.checking.samples import read_samples
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.result import Result
from mathhammer.scenario.scenario import Scenario

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from mathhammer.checking.diagnosis import Diagnosis

FORMAT = 1
ALPHA = 0.001
_LEAST_ALPHA = Fraction(1, 10**100)

Question: TypeAlias = Scenario | Result | Mapping[str, Any] | str | os.PathLike[str]


class Verdict:
    """Whether samples agree with the exact answer. It is true if so, and prints as a report."""

    def __init__(self, result: Result, evidence: Mapping[str, Evidence], alpha: float) -> None:
        self._result = result
        self._alpha = alpha
        self._comparisons: Sequence[Comparison] = [
            Comparison(m, getattr(result, m), result.error_bound, seen, alpha / len(evidence))
            for m, seen in evidence.items()
        ]

    @property
    def passed(self) -> bool:
        return all(comparison.passed for comparison in self._comparisons)

    @property
    def p_value(self) -> float:
        """Honest samples give `x` or less with a chance of at most `x`. Up to alpha, it fails."""
        least = min(comparison.p_value for comparison in self._comparisons)
        return min(1.0, least * len(self._comparisons))

    @property
    def first_divergence(self) -> str | None:
        """The earliest measure in the attack that differs, such as `wounds`."""
        return next((c.measure for c in self._comparisons if not c.passed), None)

    @property
    def suspects(self) -> list[str]:
        """The known mistakes that would give these samples, the likeliest first."""
        return [] if self.passed else list(self._diagnosis.suspects)

    @property
    def could_have_missed(self) -> float:
        """An error this large in any one chance, or in a mean given alone, is caught 19 in 20."""
        return max(comparison.missable for comparison in self._comparisons)

    def plot(self, of: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """The samples against the exact chances, for `of` or else the first measure to differ."""
        from mathhammer.checking.plotting import plot

        by_measure = {comparison.measure: comparison for comparison in self._comparisons}
        measure = measure_named(of) if of else self.first_divergence or list(by_measure)[-1]
        if measure not in by_measure:
            raise InputError(f"the samples hold {', '.join(by_measure)}, but not {measure}")
        return plot(by_measure[measure], ax)

    def to_dict(self) -> dict[str, Any]:
        """The verdict, ready for `json.dump`."""
        return {
            "format": FORMAT,
            "passed": self.passed,
            "alpha": self._alpha,
            "p_value": self.p_value,
            "first_divergence": self.first_divergence,
            "suspects": self.suspects,
            "measures": {c.measure: _measure_dict(c) for c in self._comparisons},
        }

    @cached_property
    def _diagnosis(self) -> "Diagnosis":
        from mathhammer.checking.diagnosis import diagnosed

        evidence = {comparison.measure: comparison.evidence for comparison in self._comparisons}
        return diagnosed(self._result, evidence, self._alpha)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        diagnosis = None if self.passed else self._diagnosis
        return wording.verdict_text(self._result, self._comparisons, diagnosis, self._alpha)

    def __repr__(self) -> str:
        finding = "passed" if self.passed else f"failed on {self.first_divergence}"
        return f"<Verdict: {finding}, p = {self.p_value:.2g}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def _measure_dict(comparison: Comparison) -> dict[str, Any]:
    return {
        "passed": comparison.passed,
        "trials": comparison.evidence.trials,
        "could_have_missed": comparison.missable,
        "impossible": comparison.expected.impossible(comparison.evidence),
        "exact_mean": float(comparison.exact.mean()),
        "given_mean": comparison.given_mean,
        "kind": comparison.kind.value,
        "rows": [row._asdict() for row in comparison.rows],
    }


def check(
    scenario: Question,
    samples: object,
    of: str | None = None,
    alpha: float = ALPHA,
    *,
    trials: int | None = None,
    tolerance: float | None = None,
) -> Verdict:
    """Whether a simulator's samples agree with a scenario's exact answer.

    `samples` is a sequence of outcomes, a mapping from outcome to count, another shape that
    docs/checking.md lists, or a file's path. They are of `of`: by default the measures that they
    name, or else `models_slain`. Honest samples fail with a chance of at most `alpha`. `trials`
    goes with shares or a mean, and `tolerance` with a calculator's chances.

    >>> shot = {"attacks": 1, "skill": "3+", "strength": 4, "rules": ["Lethal Hits"]}
    >>> scenario = {"game": "wh40k-10", "attacker": {"weapons": [shot]}, "target": "guardsman"}
    >>> check(scenario, {0: 6667, 1: 3333}).passed  # (1/6 + 3/6 * 2/3) * 2/3
    True
    >>> check(scenario, {0: 7037, 1: 2963}).suspects  # 2/3 * 2/3 * 2/3
    ['Lethal Hits left out']
    """
    level = read_alpha(alpha)
    given = Given(None if trials is None else trials_of(trials), read_tolerance(tolerance))
    result = answer_to(scenario)
    return Verdict(result, read_samples(samples, of, given), level)


def trials_needed(
    scenario: Question,
    error: float,
    of: str = "models_slain",
    alpha: float = ALPHA,
    *,
    power: float = POWER,
) -> int:
    """Trials enough for `check` to catch, with this `power`, an `error` in any `at least` chance.

    An `error` of 0.01 is one percentage point.
    """
    from mathhammer.checking.expected import Expected

    level, size, sureness = read_alpha(alpha), _within(error, "error"), _within(power, "power")
    result = answer_to(scenario)
    expected = Expected(getattr(result, measure_named(of)), result.error_bound)
    if size <= 2 * result.error_bound:
        cause = f"the exact answer may itself be off by {float(result.error_bound):.2g}"
        raise InputError(f"is too small to be seen: {cause}", place=("error",))
    too_few, enough = 0, 1
    while expected.missable_in_counts(enough, level, sureness) > size:
        too_few, enough = enough, 2 * enough
        if enough > limits.TRIALS:
            raise TooLargeError(f"would take more than {limits.TRIALS:,} trials", place=("error",))
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if expected.missable_in_counts(middle, level, sureness) > size:
            too_few = middle
        else:
            enough = middle
    return enough


def answer_to(scenario: Question) -> Result:
    return scenario if isinstance(scenario, Result) else solve(scenario)


def read_alpha(alpha: object) -> float:
    return _within(alpha, "alpha")


def read_tolerance(tolerance: object) -> Fraction | None:
    return None if tolerance is None else share_of(tolerance, "tolerance")


def _within(value: object, what: str) -> float:
    share = share_of(value, what)
    if share < _LEAST_ALPHA or float(share) == 1:
        raise InputError(f"should be between 0 and 1, not {quoted(value)}", place=(what,))
    return float(share)
