"""An exact distribution in floating point, and the tests of evidence against it.

Each test gives a p-value whose chance of being `x` or less is at most `x` when the samples are
honest. Tests are combined by multiplying by their number (Bonferroni), which keeps that so however
they depend on one another. Which tests are made never depends on the counts.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log, sqrt

import numpy as np
from scipy.special import ndtri

from mathhammer.checking.evidence import Counts, Evidence, Figures, Kind, Mean
from mathhammer.checking.tails import Floats, binomial_tail, caught_chance, mean_tail
from mathhammer.probability.distribution import Distribution

_FAMILIES = 3  # of tests on counts: single outcomes, running totals and the mean
_ROUNDING = 1e-13  # of our own floating point


class Expected:
    """`slack` is the result's error bound: any sum of its chances may be that far off."""

    def __init__(self, exact: Distribution, slack: Fraction) -> None:
        self.exact = exact
        self.slack = float(slack)
        self.outcomes = np.array(list(exact), dtype=float)
        self.chances = np.array([float(chance) for chance in exact.values()])
        # Summed from each end, so that a rare tail is never 1 less something near 1.
        self._before = np.concatenate([[0.0], np.cumsum(self.chances)])
        self._onwards = np.concatenate([np.cumsum(self.chances[::-1])[::-1], [0.0]])

    def chance(self, kind: Kind, outcomes: Sequence[int] | Floats) -> tuple[Floats, Floats]:
        """For each outcome, the chance of that kind, and the chance of all else."""
        first = np.searchsorted(self.outcomes, outcomes, "left")
        past = np.searchsorted(self.outcomes, outcomes, "right")
        if kind is Kind.AT_LEAST:
            return self._onwards[first], self._before[first]
        if kind is Kind.AT_MOST:
            return self._before[past], self._onwards[past]
        own = np.where(past > first, self.chances[np.minimum(first, len(self.chances) - 1)], 0.0)
        return own, self._before[first] + self._onwards[past]

    def listed(self, evidence: Figures) -> dict[int, Fraction]:
        """The figures in order. An outcome that a table of single chances lacks has none."""
        absent = dict.fromkeys(self.exact if evidence.kind is Kind.EXACTLY else (), Fraction(0))
        return dict(sorted({**absent, **evidence.figures}.items()))

    def impossible(self, evidence: Evidence) -> list[int]:
        """The outcomes that were seen and cannot happen."""
        if isinstance(evidence, Counts):
            seen = sorted(evidence.counts)
        elif isinstance(evidence, Figures) and evidence.kind is not Kind.AT_MOST:
            seen = sorted(k for k, share in evidence.figures.items() if share > evidence.tolerance)
            if evidence.kind is Kind.AT_LEAST:
                return [k for k in seen if k > self.outcomes[-1] and not self.slack]
        else:
            return []
        return [k for k in seen if k < 0 or (k not in self.exact and not self.slack)]

    def p_value(self, evidence: Evidence) -> float:
        """For a calculator's chances it is 1 or 0, as they are within the tolerance or not."""
        if self.impossible(evidence):
            return 0.0
        if isinstance(evidence, Counts):
            return min(1.0, _FAMILIES * min(self._tests_of_counts(evidence)))
        if isinstance(evidence, Mean):
            lowest, highest = evidence.mean - evidence.tolerance, evidence.mean + evidence.tolerance
            return self._test_mean(float(lowest), float(highest), evidence.trials)
        return min(1.0, float(self.p_values_by_row(evidence).min()))

    def p_values_by_row(self, evidence: Figures) -> Floats:
        """For each of the `listed` figures, allowing for how many are tested."""
        figures, trials = self.listed(evidence), evidence.trials
        if trials is None:
            allowed = float(evidence.tolerance) + self.slack + _ROUNDING
            return (np.abs(self.differences(evidence)) <= allowed).astype(float)
        spans = np.array([_span(share, evidence.tolerance, trials) for share in figures.values()])
        tests = self._test_spans(evidence.kind, list(figures), spans[:, 0], spans[:, 1], trials)
        return tests * self._number_of_tests(evidence)

    def differences(self, evidence: Figures) -> Floats:
        figures = self.listed(evidence)
        given = np.array([float(share) for share in figures.values()])
        differences: Floats = given - self.chance(evidence.kind, list(figures))[0]
        return differences

    def misfit(self, evidence: Evidence) -> float:
        """For ranking the distributions that fit: minus the log-likelihood, or a stand-in."""
        if isinstance(evidence, Counts):
            chances = self.chance(Kind.EXACTLY, list(evidence.counts))[0]
            counts = np.array(list(evidence.counts.values()), dtype=float)
            return float(-counts @ np.log(np.maximum(chances, 1e-300)))
        if isinstance(evidence, Mean):
            spread = max(float(self.exact.variance()), 1e-12)
            return evidence.trials * float(evidence.mean - self.exact.mean()) ** 2 / (2 * spread)
        return float((evidence.trials or 1) * (self.differences(evidence) ** 2).sum())

    def missable(self, evidence: Evidence, alpha: float, power: float) -> float:
        """The least error that is caught with this `power`, wherever it lies.

        It is an error in the mean for a `Mean`, and else in one chance.
        """
        if isinstance(evidence, Counts):
            return self.missable_in_counts(evidence.trials, alpha, power)
        rounding = 2 * float(evidence.tolerance)
        if isinstance(evidence, Mean):
            deviations = sqrt(2 * log(2 / alpha)) + float(ndtri(power))
            noise = deviations * sqrt(float(self.exact.variance()) / evidence.trials)
            return noise + rounding + 2 * self.slack * float(self.outcomes[-1])
        if evidence.trials is None:
            return float(evidence.tolerance) + 2 * self.slack
        level = alpha / self._number_of_tests(evidence)
        chances = self.chance(evidence.kind, list(self.listed(evidence)))
        return min(1.0, self._missable(chances, evidence.trials, level, power) + rounding)

    def missable_in_counts(self, trials: int, alpha: float, power: float) -> float:
        """As `missable`, for an error in the chance of at least any one outcome."""
        level = alpha / (_FAMILIES * len(self._cuts()))
        return self._missable(self.chance(Kind.AT_LEAST, self._cuts()), trials, level, power)

    def _missable(
        self, chances: tuple[Floats, Floats], trials: int, level: float, power: float
    ) -> float:
        both = np.concatenate(chances)
        caught = caught_chance(both + self.slack, trials, level / 2, power)
        return min(1.0, float((caught - both).max()) + self.slack)

    def _cuts(self) -> Floats:
        """Each outcome but the lowest. Where there is none, the first that is too high."""
        return self.outcomes[1:] if len(self.outcomes) > 1 else self.outcomes + 1

    def _number_of_tests(self, evidence: Figures) -> int:
        """No fewer than the distinct tests of a table, whichever outcomes it happens to list."""
        if self.slack:
            return max(len(self.listed(evidence)), int(self.outcomes[-1]) + 1)
        return len(self.outcomes)

    def _tests_of_counts(self, evidence: Counts) -> list[float]:
        trials, cuts = evidence.trials, self._cuts()
        seen = np.array(sorted(evidence.counts.items()), dtype=float)
        onwards = np.concatenate([np.cumsum(seen[::-1, 1])[::-1], [0.0]])
        totals = onwards[np.searchsorted(seen[:, 0], cuts)]
        singles = np.array([evidence.counts.get(k, 0) for k in self.exact], dtype=float)
        single = self._test_spans(Kind.EXACTLY, self.outcomes, singles, singles, trials)
        # An inexact result may lack an outcome that can happen, so these are one more outcome.
        others = binomial_tail(np.array([trials - singles.sum()]), trials, np.array([self.slack]))
        mean = float(np.minimum(seen[:, 0], self.outcomes[-1]) @ seen[:, 1]) / trials
        return [
            float(min(single.min(), others[0])) * (len(singles) + bool(self.slack)),
            float(self._test_spans(Kind.AT_LEAST, cuts, totals, totals, trials).min()) * len(cuts),
            self._test_mean(mean, mean, trials),
        ]

    def _test_spans(
        self,
        kind: Kind,
        outcomes: Sequence[int] | Floats,
        fewest: Floats,
        most: Floats,
        trials: int,
    ) -> Floats:
        """Two-sided binomial p-values, of counts each known to lie in a span."""
        chance, otherwise = self.chance(kind, outcomes)
        too_many = binomial_tail(fewest, trials, chance + self.slack)
        too_few = binomial_tail(trials - most, trials, otherwise + self.slack)
        return 2 * np.minimum(too_many, too_few)

    def _test_mean(self, lowest: float, highest: float, trials: int) -> float:
        bottom, top = (0.0 if self.slack else self.outcomes[0]), self.outcomes[-1]
        doubt = _ROUNDING * max(top, 1)
        if lowest - doubt > top or highest + doubt < bottom:
            return 0.0
        too_high = mean_tail(
            lowest - doubt, trials, *_raised(self.outcomes, self.chances, top, self.slack)
        )
        mirrored = _raised(-self.outcomes[::-1], self.chances[::-1], -bottom, self.slack)
        too_low = mean_tail(-highest - doubt, trials, *mirrored)
        return min(1.0, 2 * min(too_high, too_low))


def _span(share: Fraction, tolerance: Fraction, trials: int) -> list[float]:
    """The fewest and the most trials that a rounded share may stand for."""
    ends = ceil((share - tolerance) * trials), floor((share + tolerance) * trials)
    return sorted(map(float, ends))


def _raised(outcomes: Floats, chances: Floats, top: float, slack: float) -> tuple[Floats, Floats]:
    """The highest that the truth can be: the chance in doubt is moved from the bottom to `top`."""
    kept = np.clip(np.cumsum(chances) - slack, 0, chances) if slack else chances
    return np.append(outcomes, top), np.append(kept, min(slack, 1))
