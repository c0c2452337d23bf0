"""Numbers as programs and spreadsheets write them, and how far they may have been rounded."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import NamedTuple

from flint import fmpz

from mathhammer.checking import limits
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.places import under
from mathhammer.probability.fractions import ratio
from mathhammer.text import plain

_LARGEST_OUTCOME = 2**64  # what an unsigned number that wraps round can give

_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?")
_FRACTION = re.compile(r"([0-9]+) ?/ ?(0*[1-9][0-9]*)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. _])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,]0+)?")


class Number(NamedTuple):
    value: Fraction
    written: Decimal | None = None
    """Its digits, unless it is a fraction."""
    percent: bool = False


def number(cell: object) -> Number:
    """A number, or text such as `0,25`, `25 %`, `2.5e-1` or `1/4`."""
    if isinstance(cell, Integral):
        return Number(Fraction(int(cell)), Decimal(int(cell)))
    if isinstance(cell, Rational):
        return Number(Fraction(int(cell.numerator), int(cell.denominator)))
    if isinstance(cell, str) and (match := _FRACTION.fullmatch(cell.strip())):
        return Number(ratio(int(fmpz(match[1])), int(fmpz(match[2]))))
    text = plain(str(cell)) if isinstance(cell, str | Real | Decimal) else ""
    digits = text.removesuffix("%").rstrip().replace(",", ".")
    if not _DECIMAL.fullmatch(digits):
        raise InputError(f"should be a number, not {quoted(cell)}")
    return Number(Fraction(Decimal(digits)), Decimal(digits), text.endswith("%"))


def is_number(cell: object) -> bool:
    try:
        number(ungrouped(cell))
    except InputError:
        return False
    return True


def ungrouped(cell: object, marks: str = ",. _") -> object:
    """Text such as `12,345` without its thousands separators, if they are among `marks`."""
    if not isinstance(cell, str) or len(cell) > 40:
        return cell
    match = _GROUPED.fullmatch(text := plain(cell))
    return text.replace(match[1], "") if match and match[1] in marks else cell


def integer(cell: object, what: str, most: int = limits.NUMBER) -> int:
    found = number(cell)
    if found.percent or found.value.denominator != 1:
        raise InputError(f"{what} should be a whole number, not {quoted(cell)}")
    if abs(found.value) > most:
        raise TooLargeError(f"{what} is past the limit of {most:,}")
    return int(found.value)


def outcome_of(cell: object) -> int:
    return integer(cell, "an outcome", _LARGEST_OUTCOME)


def trials_of(cell: object) -> int:
    trials = integer(ungrouped(cell), "the number of trials")
    if trials < 1:
        raise InputError(f"the number of trials should be at least 1, not {trials}")
    return trials


def share_of(cell: object, what: str) -> Fraction:
    """A number from 0 to 1, which may be written as a percentage."""
    with under(what):
        found = number(cell)
    share = found.value / 100 if found.percent else found.value
    if not 0 <= share <= 1:
        raise InputError(f"should be from 0 to 1, not {quoted(cell)}", place=(what,))
    return share


def rounding(column: Sequence[Number], whole: int | None = None) -> Fraction:
    """How far a column may be off, whether it was rounded to some places or to some digits.

    Trailing zeros are often dropped, so the longest figure speaks for all. None and the `whole`
    are short however finely they are rounded, so they speak last.

    >>> rounding([number("0.5"), number("0.125")]), rounding([number("0.25"), number("0.0012")])
    (Fraction(1, 2000), Fraction(1, 200))
    """
    decimals = [n.written for n in column if n.written is not None]
    written = [figure for figure in decimals if figure not in (0, whole)] or decimals
    if not written:
        return Fraction(0)
    finest_place = min(int(figure.as_tuple().exponent) for figure in written)
    most_digits = max(len(figure.as_tuple().digits) for figure in written)
    last_digit = max(figure.adjusted() for figure in written) - most_digits + 1
    return Fraction(10) ** max(finest_place, last_digit) / 2
