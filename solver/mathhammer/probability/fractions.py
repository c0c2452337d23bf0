"""Long fractions, and their text. Python refuses integers of over 4,300 digits; flint does not."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import floor, isfinite
from numbers import Rational, Real
from typing import NamedTuple, cast

from flint import fmpq, fmpz

from mathhammer.errors import InputError, quoted

_SHORT = 500  # bits; below this, converting costs more than flint saves
_FRACTION = re.compile(r"([0-9]+)(?:/(0*[1-9][0-9]*))?")
_SHARE = re.compile(r"([0-9]{1,30}/0*[1-9][0-9]{0,30}|[0-9]{0,30}\.?[0-9]{1,30}) ?(%?)")


@Rational.register
class _Reduced(NamedTuple):
    """`Fraction` copies a rational as it is, without looking for a common factor again."""

    numerator: int
    denominator: int


def ratio(weight: int, total: int) -> Fraction:
    """`weight / total`, reduced by flint, which is several times quicker at long numbers."""
    if total.bit_length() < _SHORT:
        return Fraction(int(weight), int(total))
    reduced = fmpq(weight, total)
    return Fraction(cast(Rational, _Reduced(int(reduced.p), int(reduced.q))))


def add_up_to_one(chances: Iterable[Fraction]) -> bool:
    return bool(sum(fmpq(chance.numerator, chance.denominator) for chance in chances) == 1)


def write_fraction(value: Fraction) -> str:
    """`p/q` in lowest terms, or `p` alone for a whole number."""
    numerator = str(fmpz(value.numerator))
    return numerator if value.denominator == 1 else f"{numerator}/{fmpz(value.denominator)}"


def read_chance(text: object) -> Fraction:
    """The chance that `write_fraction` wrote."""
    match = _FRACTION.fullmatch(text) if isinstance(text, str) else None
    if not match:
        raise InputError(
            f'should be an exact fraction in quotes, such as "1/6", not {quoted(text)} '
            "(a document written with --decimal cannot be read back)"
        )
    chance = ratio(int(fmpz(match[1])), int(fmpz(match[2] or 1)))
    if chance > 1:
        raise InputError(f"a chance cannot be more than 1, as {quoted(text)} is")
    return chance


def read_share(value: object) -> Fraction:
    """A number from 0 to 1, exactly as it is written.

    >>> read_share(0.1), read_share("12.5%"), read_share("2/3")
    (Fraction(1, 10), Fraction(1, 8), Fraction(2, 3))
    """
    share = None
    if isinstance(value, Rational) and not isinstance(value, bool):
        share = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Real) and not isinstance(value, bool) and isfinite(value):
        share = Fraction(str(value))
    elif isinstance(value, str) and (match := _SHARE.fullmatch(value.strip())):
        share = Fraction(match[1]) / (100 if match[2] else 1)
    if share is None or not 0 <= share <= 1:
        raise InputError(f'should be from 0 to 1, such as 0.9 or "90%", not {quoted(value)}')
    return share


def decimal(value: Fraction, places: int) -> str:
    """`value` rounded from the fraction itself, a half away from zero.

    >>> decimal(Fraction(1, 8), 2)
    '0.13'
    """
    units, rest = divmod(floor(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return f"{'-' if value < 0 else ''}{units}.{rest:0{places}}"


def percent(chance: Fraction) -> str:
    """A chance to one decimal place, which shows as 0% or 100% only if it is.

    >>> percent(Fraction(1, 6)), percent(Fraction(1, 10**6)), percent(Fraction(1))
    ('16.7%', '<0.1%', '100%')
    """
    if chance.denominator == 1:
        return f"{100 * chance}%"
    rounded = decimal(100 * chance, 1)
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(rounded, rounded) + "%"
