"""From a column of outcomes, and the figures beside them, to evidence."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Sized
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeVar

from mathhammer.checking import limits
from mathhammer.checking.evidence import Counts, Evidence, Figures, Kind, Mean
from mathhammer.checking.headings import Heading, Role
from mathhammer.checking.numbers import Number, integer, number, outcome_of, rounding, ungrouped
from mathhammer.checking.running_totals import direction, falls, rises
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.text import plain

T = TypeVar("T")

_FLOAT_NOISE = Fraction(1, 10**6)  # a calculator may work in single precision
_COARSEST_CHANCE = Fraction(1, 200)
_COARSEST_MEAN = Fraction(1, 20)
_MARKS = {
    Kind.AT_LEAST: re.compile(r"(?:\u2265|>=|at least) ?(.+)|(.+?) ?(?:\+|or more)"),
    Kind.AT_MOST: re.compile(r"(?:\u2264|<=|at most) ?(.+)|(.+?) ?or (?:fewer|less)"),
}


class Given(NamedTuple):
    """What is said of some figures, beside the figures themselves."""

    trials: int | None = None
    tolerance: Fraction | None = None

    def of_trials(self, trials: int) -> "Given":
        if self.trials not in (None, trials):
            raise InputError(f"the trials are given both as {self.trials:,} and as {trials:,}")
        return self._replace(trials=trials)


class Column(NamedTuple):
    cells: Sequence[object]
    lines: Sequence[int] | None = None

    def read(self, reader: Callable[[object], T]) -> list[T]:
        values = []
        for row, cell in enumerate(self.cells):
            try:
                values.append(reader(cell))
            except InputError as error:
                raise self.located(error, row) from None
        return values

    def located(self, error: InputError, row: int) -> InputError:
        if self.lines:
            error.line = self.lines[row]
        return error


def too_many_samples() -> TooLargeError:
    return TooLargeError(
        f"has more than the limit of {limits.RAW_OUTCOMES:,} samples; give a histogram"
    )


def too_many_outcomes() -> TooLargeError:
    return TooLargeError(f"lists more than the limit of {limits.LISTED_OUTCOMES:,} outcomes")


def raw_outcomes(cells: Iterable[object], lines: Sequence[int] | None = None) -> Counts:
    if isinstance(cells, Sized) and len(cells) > limits.RAW_OUTCOMES:
        raise too_many_samples()
    try:
        tally = Counter(islice(cells, limits.RAW_OUTCOMES + 1))
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        raise InputError("each sample should be one whole number") from None
    if tally.total() > limits.RAW_OUTCOMES:
        raise too_many_samples()
    counts: Counter[int] = Counter()
    for cell, count in tally.items():
        try:
            counts[outcome_of(cell)] += count
        except InputError as error:
            if isinstance(cells, list) and lines:
                error.line = lines[cells.index(cell)]
            elif isinstance(cells, list):
                error.place = (cells.index(cell),)
            raise
    return _counted(counts)


def mean_of(cell: object, given: Given) -> Mean:
    if given.trials is None:
        raise InputError("a mean cannot be judged without its number of `trials`")
    mean = number(cell)
    if mean.percent or abs(mean.value) > limits.NUMBER:
        raise InputError(f"should be a mean, not {quoted(cell)}")
    rounded = min(rounding([mean]), _COARSEST_MEAN) + _FLOAT_NOISE * (mean.written is not None)
    return Mean(mean.value, given.trials, rounded if given.tolerance is None else given.tolerance)


def tabulated(outcomes: Column, figures: Column, heading: Heading, given: Given) -> Evidence:
    """Figures by outcome. With an unknown role they are counts, unless more is said of them."""
    if len(outcomes.cells) != len(figures.cells):
        raise InputError("should have as many figures as outcomes")
    if not 0 < len(outcomes.cells) <= limits.LISTED_OUTCOMES:
        if outcomes.cells:
            raise too_many_outcomes()
        raise InputError("holds no samples")
    keys, kind = _outcomes(outcomes, heading.kind)
    figures = _without_separators(figures, heading.role, given)
    values = dict(sorted(zip(keys, figures.read(_figure), strict=True)))
    role = _role(list(values.values()), heading.role, kind, given)
    if role is Role.COUNT:
        counts = dict(zip(keys, figures.read(lambda cell: integer(cell, "a count")), strict=True))
        return _from_counts(dict(sorted(counts.items())), kind, given)
    if heading.sampled and given == Given():
        raise InputError("shares of a simulation cannot be judged without its number of `trials`")
    return _from_shares(values, 100 if role is Role.PERCENT else 1, kind, given)


def _figure(cell: object) -> Number:
    figure = number(cell)
    if figure.value < -_FLOAT_NOISE:
        raise InputError(f"a count or a chance cannot be negative, as {quoted(cell)} is")
    return figure


def _marked(cell: object) -> tuple[int, Kind]:
    if isinstance(cell, str):
        for kind, pattern in _MARKS.items():
            if match := pattern.fullmatch(plain(cell)):
                return outcome_of(match[1] or match[2]), kind
    return outcome_of(cell), Kind.EXACTLY


def _outcomes(column: Column, kind: Kind | None) -> tuple[list[int], Kind | None]:
    """The outcomes, and the kind of figure, which labels such as `3+` may be the ones to name."""
    marked = column.read(_marked)
    first_mark, seen = marked[0][1], set()
    for row, (outcome, mark) in enumerate(marked):
        if outcome in seen:
            raise column.located(InputError(f"the outcome {outcome} is listed twice"), row)
        seen.add(outcome)
        suits_heading = mark is Kind.EXACTLY or kind in (mark, Kind.EXACTLY, None)
        if mark is not first_mark or not suits_heading:
            cause = (
                f"{quoted(column.cells[row])} is not of a kind with the other rows; make every "
                "row a single outcome, or every row `at least`"
            )
            raise column.located(InputError(cause), row)
    return [outcome for outcome, _ in marked], kind if first_mark is Kind.EXACTLY else first_mark


def _without_separators(figures: Column, role: Role, given: Given) -> Column:
    """`1,234` may be a thousand and more, or one and a bit. The rest of the column must tell."""
    if role in (Role.CHANCE, Role.PERCENT):
        return figures
    cells = [ungrouped(cell, " _") for cell in figures.cells]
    grouped = [row for row, cell in enumerate(cells) if ungrouped(cell) is not cell]
    rest = [cell for cell in cells if ungrouped(cell) is cell]
    if not grouped or not all(re.fullmatch("[0-9]+", str(cell).strip()) for cell in rest):
        return figures._replace(cells=cells)
    totals = sum(number(ungrouped(cell)).value for cell in cells)
    commas = role is Role.COUNT and all("," in str(cells[row]) for row in grouped)
    beyond_doubt = any(not re.fullmatch(r"\d+[.,]\d+", str(cells[row]).strip()) for row in grouped)
    if commas or beyond_doubt or totals == given.trials or (role is Role.COUNT and rest):
        return figures._replace(cells=[ungrouped(cell) for cell in cells])
    cause = (
        f"{quoted(cells[grouped[0]])} may hold a decimal mark or a thousands separator; write "
        "counts without separators, or name the column `percent`"
    )
    raise figures.located(InputError(cause), grouped[0])


def _role(values: list[Number], named: Role, kind: Kind | None, given: Given) -> Role:
    if any(value.percent for value in values):
        if not all(value.percent or not value.value for value in values):
            raise InputError("only some of the figures are marked with %")
        return Role.PERCENT
    whole = all(value.value.denominator == 1 for value in values)
    if named in (Role.CHANCE, Role.PERCENT) or (named is Role.COUNT and whole):
        return named
    if all(value.written is None and value.value <= 1 for value in values):  # exact fractions
        return Role.CHANCE
    highest = max(value.value for value in values)
    if named is Role.RUNNING or kind is not Kind.EXACTLY:
        if highest <= 1 + _FLOAT_NOISE:
            return Role.CHANCE
        if whole and (highest > 100 or given.trials):
            return Role.COUNT
        raise InputError("these may be counts or percentages; put `count` or `%` in their name")
    if whole and (given.tolerance is None or highest > 1):
        return Role.COUNT
    if highest > 1 + _FLOAT_NOISE:
        raise InputError(
            "counts should be whole numbers; if these are percentages, name them `percent`"
        )
    if given != Given():
        return Role.CHANCE
    raise InputError(
        "these are not counts; for shares of a simulation give its `trials`, and for a "
        "calculator's chances name them `probabilities` or give a `tolerance`"
    )


def _counted(counts: dict[int, int]) -> Counts:
    found = Counts({k: count for k, count in sorted(counts.items()) if count})
    if not found.counts:
        raise InputError("holds no samples")
    if found.trials > limits.TRIALS:
        raise TooLargeError(f"has more than the limit of {limits.TRIALS:,} trials")
    return found


def _from_counts(counts: dict[int, int], kind: Kind | None, given: Given) -> Evidence:
    if kind is Kind.EXACTLY:
        return with_trials(_counted(counts), given)
    trials = given.trials or max(counts.values())
    if not trials or max(counts.values()) > trials:
        raise InputError("a count is more than the trials" if trials else "holds no samples")
    shares = {k: Fraction(count, trials) for k, count in counts.items()}
    kind = direction(shares, kind, Fraction(0))
    if kind is Kind.AT_LEAST and min(counts) > 0 and not given.trials:
        raise InputError("counts of `at least` need a row for 0, or the number of `trials`")
    return Figures(shares, kind, trials, Fraction(0))


def with_trials(counts: Counts, given: Given) -> Counts:
    if given.trials not in (None, counts.trials):
        raise InputError(
            f"the counts add up to {counts.trials:,}, but there are {given.trials:,} trials; "
            "if they are cumulative or percentages, name them so"
        )
    return counts


def _from_shares(values: dict[int, Number], whole: int, kind: Kind | None, given: Given) -> Figures:
    shares = {k: figure.value / whole for k, figure in values.items()}
    tolerance = given.tolerance
    if tolerance is None:
        tolerance = min(rounding(list(values.values()), whole) / whole, _COARSEST_CHANCE)
        if any(figure.written is not None for figure in values.values()):
            tolerance += _FLOAT_NOISE
    if max(shares.values()) > 1 + tolerance:
        hint = "; if these are percentages, name them `percent`" if whole == 1 else ""
        raise InputError(f"a chance cannot be more than {'1' if whole == 1 else '100%'}{hint}")
    total, room = sum(shares.values(), Fraction(0)), len(shares) * tolerance
    if kind is not Kind.EXACTLY:
        return Figures(shares, direction(shares, kind, tolerance), given.trials, tolerance)
    if total > 1 + room and (falls(shares, tolerance) or rises(shares, tolerance)):
        raise InputError(
            f"the chances add up to {float(total):.4g}; if they are cumulative, name them "
            "`at least` or `at most`"
        )
    if whole == 100 and abs(100 * total - 1) <= Fraction(1, 100):
        raise InputError("the percentages add up to 1; if they are chances, name them so")
    return Figures(shares, kind, given.trials, tolerance)
