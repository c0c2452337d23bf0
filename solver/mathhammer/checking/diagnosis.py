"""Which of the known mistakes would give the samples that failed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from math import ceil, floor
from typing import NamedTuple

from mathhammer.api import solve
from mathhammer.checking import edits, limits
from mathhammer.checking.evidence import MEASURES, Counts, Evidence, Figures, Kind
from mathhammer.checking.expected import Expected
from mathhammer.checking.mistakes import AVERAGES, AVERAGES_SUMMARY, mistakes
from mathhammer.errors import InputError, TooLargeError
from mathhammer.probability.distribution import Distribution
from mathhammer.result import Result
from mathhammer.scenario.scenario import Scenario

MOST_TRIED = 150
_NEGLIGIBLE = 1e-9  # a chance of more damage than is allowed for


class Suspect(NamedTuple):
    rank: int
    """Suspects that give the same distributions share one."""
    summary: str


class Diagnosis(NamedTuple):
    suspects: dict[str, Suspect]
    """What fits, by name, the likeliest first."""
    untried: list[str]


class _Account(NamedTuple):
    """One way that the samples may have come about."""

    name: str
    summary: str
    expected: Mapping[str, Expected]
    evidence: Mapping[str, Evidence]


def diagnosed(result: Result, evidence: Mapping[str, Evidence], alpha: float) -> Diagnosis:
    """A mistake fits if the samples would pass the same check against its distributions."""
    if result._scenario is None and result._contents.scenario is None:
        return Diagnosis({}, [])  # it was read from a document that holds only the odds
    untried: list[str] = []
    fitting = []
    for account in (*_mistaken(result, evidence, untried), *_mislabelled(result, evidence)):
        pairs = [(account.expected[m], account.evidence[m]) for m in evidence]
        if all(expected.p_value(seen) > alpha / len(pairs) for expected, seen in pairs):
            fitting.append((sum(expected.misfit(seen) for expected, seen in pairs), account))
    suspects: dict[str, Suspect] = {}
    ranks: dict[float, int] = {}
    for misfit, account in sorted(fitting, key=lambda entry: entry[0]):
        if account.name not in suspects:
            rank = ranks.setdefault(misfit, len(suspects) + 1)
            suspects[account.name] = Suspect(rank, account.summary)
    return Diagnosis(suspects, [name for name in dict.fromkeys(untried) if name not in suspects])


def _mistaken(
    result: Result, evidence: Mapping[str, Evidence], untried: list[str]
) -> Iterator[_Account]:
    scenario = result.scenario
    known = mistakes(scenario._game, edits.spelled_out(scenario), _overkill(result))
    tried = []
    for name, summary, game, data in islice(known, MOST_TRIED):
        if (game, data) in tried:
            continue
        tried.append((game, data))
        try:
            other = solve(Scenario._of_game(game, data))
            expected = {m: Expected(getattr(other, m), other.error_bound) for m in evidence}
        except TooLargeError:
            untried.append(name)
        except InputError:
            pass  # the scenario makes no sense so, as without a weapon's `strength`
        else:
            yield _Account(name, summary, expected, evidence)
    untried += (mistake.name for mistake in known)
    for rounded in (floor, ceil):  # every roll is an average, so that all trials are alike
        sure = {m: Distribution({rounded(getattr(result, m).mean()): 1}) for m in evidence}
        if all(isinstance(e, Counts) and e.trials > 1 for e in evidence.values()):
            expected = {m: Expected(sure[m], Fraction(0)) for m in evidence}
            yield _Account(AVERAGES, AVERAGES_SUMMARY, expected, evidence)


def _overkill(result: Result) -> int:
    try:
        damage = result.damage
    except InputError:
        return 2 * max(result.wounds_lost)
    beyond = 0.0
    for outcome in reversed(list(damage)):
        beyond += float(damage[outcome])
        if beyond > _NEGLIGIBLE:
            return outcome
    return 0


def _mislabelled(result: Result, evidence: Mapping[str, Evidence]) -> Iterator[_Account]:
    """The simulator may be right, and its figures not what they were taken for."""
    if len(evidence) > 1:
        return
    ((measure, seen),) = evidence.items()
    for other in MEASURES[:-1]:
        try:
            expected = {measure: Expected(getattr(result, other), result.error_bound)}
        except InputError:
            continue
        if other != measure:
            name = f"the samples are of {other}"
            yield _Account(name, f"If so, name them `{other}`.", expected, evidence)
        elif isinstance(seen, Counts) and len(seen.counts) > 1:
            yield from _cumulative(measure, seen, expected)
            yield from _numbered(measure, seen, expected)


def _numbered(measure: str, seen: Counts, expected: dict[str, Expected]) -> Iterator[_Account]:
    """As pandas saves a column in JSON: each trial's number, and then its outcome."""
    trials = max(seen.counts) + 1
    if min(seen.counts) >= 0 and max(seen.counts.values()) < trials <= limits.RAW_OUTCOMES:
        counts = Counter(seen.counts.values()) + Counter({0: trials - len(seen.counts)})
        if len(counts) < len(seen.counts) > len(expected[measure].exact):
            summary = "If so, give the outcomes alone, as a list."
            yield _Account("the trials are numbered", summary, expected, {measure: Counts(counts)})


def _cumulative(measure: str, seen: Counts, expected: dict[str, Expected]) -> Iterator[_Account]:
    trials = max(seen.counts.values())
    shares = {k: Fraction(count, trials) for k, count in seen.counts.items()}
    for kind in (Kind.AT_LEAST, Kind.AT_MOST):
        if list(shares.values()) == sorted(shares.values(), reverse=kind is Kind.AT_LEAST):
            evidence = {measure: Figures(shares, kind, trials, Fraction(0))}
            summary = f"If so, name them `{kind}`."
            yield _Account("the counts are cumulative", summary, expected, evidence)
