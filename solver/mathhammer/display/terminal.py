"""Results and distributions as plain text, with bar charts."""

import textwrap
from collections.abc import Iterable, Iterator
from fractions import Fraction

from mathhammer.charts.style import heading
from mathhammer.errors import printable
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import decimal, percent, write_fraction
from mathhammer.result import Result

_WIDTH = 80
_BAR, _SHORT_BAR = 40, 24  # characters, for a chance of 1
_MOST_BARS = 24
_TAIL = Fraction(1, 2000)  # what rounds to 0.0%
_LONGEST_FRACTION = 25


def result_text(result: Result, *, stages: bool, block: str) -> str:
    measures = {_heading(name): chances for name, chances in result._measures(stages).items()}
    chances = [(printable(label), chance) for label, chance in result._chances()]
    width = max(map(len, [*measures, *dict(chances)]))
    lines = [printable(result._title()), ""]
    lines.append(f"{'':{width}}  {'mean':>8}  {'median':>6}")
    lines += (
        f"{name:{width}}  {decimal(distribution.mean(), 2):>8}  {distribution.median():>6}"
        for name, distribution in measures.items()
    )
    lines.append("")
    lines += (f"{name:{width}}  {percent(chance):>8}" for name, chance in chances)
    for name in measures if stages else [_heading(result._headline())]:
        lines += ["", f"{name}, at least:", *_at_least_chart(measures[name], block)]
    if not result.exact:
        lines += ["", result._rounding_note()]
    lines += _bullets("Assumptions:", result.assumptions)
    lines += _bullets("Ignored, as they are not modelled:", result.ignored)
    return "\n".join(lines)


def _heading(measure: str) -> str:
    return heading(measure.replace("attacker_", "attacker's "))


def wrapped(text: str, first: str = "", rest: str = "") -> list[str]:
    """Lines that fit, with these indents. A hyphen is no place to break: `re-roll` is one word."""
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def roll_text(name: str, summary: str, distribution: Distribution, block: str) -> str:
    lines = [*wrapped(f"{name}: {summary}"), ""]
    lines += [f"mean {decimal(distribution.mean(), 2)}, median {distribution.median()}", ""]
    width = max(len("outcome"), *(len(str(outcome)) for outcome in distribution))
    lines.append(f"{'outcome':>{width}}  {'exactly':>7}  {'at least':>8}")
    for outcome, chance in distribution.items():
        exact = write_fraction(chance)
        shown = exact if len(exact) <= _LONGEST_FRACTION else ""
        figures = f"{percent(chance):>7}  {percent(distribution.at_least(outcome)):>8}"
        bar = block * round(chance * _SHORT_BAR)
        lines.append(f"{outcome:>{width}}  {figures}  {bar:{_SHORT_BAR}}  {shown}")
    return "\n".join(line.rstrip() for line in lines)


def _at_least_chart(distribution: Distribution, block: str) -> Iterator[str]:
    """A long distribution is shown without its far tails, and in even steps."""
    outcomes = range(1, max(max(distribution), 1) + 1)
    if len(outcomes) > _MOST_BARS:
        chances, beyond = {}, Fraction(1) - distribution[0]
        for outcome in outcomes:
            chances[outcome] = beyond
            beyond -= distribution[outcome]
        first = max((k for k in outcomes if chances[k] > 1 - _TAIL), default=1)
        last = max((k for k in outcomes if chances[k] >= _TAIL), default=1)
        outcomes = range(first, last + 1, (last - first) // _MOST_BARS + 1)
    for outcome in outcomes:
        chance = distribution.at_least(outcome)
        yield f"{outcome:>5}  {percent(chance):>6}  {block * round(chance * _BAR)}".rstrip()


def _bullets(title: str, items: Iterable[str]) -> list[str]:
    lines = [line for item in items for line in wrapped(printable(item), "- ", "  ")]
    return ["", title, *lines] if lines else []
