"""A cost in points, as people write it."""

import re
from fractions import Fraction

from mathhammer.errors import InputError, quoted
from mathhammer.text import is_blank, word

_COST = re.compile(
    r"([0-9]{1,9}(?:[.,][0-9]{1,20})?(?:e[+-]?0?[0-9])?|[0-9]{1,9}/[1-9][0-9]{0,9})"
    r" ?(?:points?|pts?)?"
)
# Hardly a unit costs ten thousand points, so a bare `12.500` is twelve and a half.
THOUSANDS = re.compile(
    r"^(?![0-9]{2,}\.[0-9]{3}(?!,))([1-9][0-9]{0,5})([., ])(?=[0-9]{3}(?![0-9e]))"
)
"""The start of `1,250` or `1.250`, whose mark may be a decimal one or a thousands separator."""


def read_points(value: object, doubtful: str = ".,") -> Fraction | None:
    """Exactly as written; None for a blank. `1,250` is refused if its mark is a `doubtful` one.

    >>> read_points("12,5 pts"), read_points(0.1), read_points("-")
    (Fraction(25, 2), Fraction(1, 10), None)
    """
    if value is None or is_blank(value):
        return None
    if isinstance(value, float | Fraction) and 0 <= value < 10**9:
        return Fraction(str(value)) if isinstance(value, float) else value
    match = _COST.fullmatch(word(value))
    if match is None:
        raise InputError(f"should be a number, such as 90 or 12.5, not {quoted(value)}")
    if (grouped := THOUSANDS.match(match[1])) and grouped[2] in doubtful:
        raise InputError(
            "should be a number with no thousands separator, and two decimal places at most, "
            f"not {quoted(value)}"
        )
    return Fraction(match[1].replace(",", "."))
