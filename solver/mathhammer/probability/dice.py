"""Dice expressions such as `2D6+1`."""

import re
from fractions import Fraction
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from mathhammer import limits
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.probability.weights import certain
from mathhammer.text import plain, whole

_TERM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
DICE_PATTERN = rf"{_TERM}(?:\+{_TERM}|-[0-9]+(?![0-9]*d[0-9]))*"
_EXPRESSION = re.compile(DICE_PATTERN)
_DIGITS = re.compile("[0-9]{1,9}")
_SIGNED_TERM = re.compile(r"([+-]?[0-9]*)(?:d([0-9]+))?")
_LOOSE_SPACE = re.compile(r"(?<![0-9\s])\s+|\s+(?![0-9\s])")


class Dice(NamedTuple):
    """Some dice and a fixed number, added up. A fixed number alone is `Dice((), number)`.

    >>> dice = Dice.read("d3 + 1")
    >>> str(dice), dice.mean, dice.weights()
    ('D3+1', Fraction(3, 1), {2: 1, 3: 1, 4: 1})
    """

    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def read(cls, value: object) -> "Dice":
        """Dice from a number or an expression, whose highest total is at least 1."""
        if isinstance(value, Dice):
            return value
        if type(value) is int or (isinstance(value, str) and _DIGITS.fullmatch(value)):
            return cls((), whole(int(value), 1))
        text = _LOOSE_SPACE.sub("", plain(value)) if isinstance(value, str) else ""
        if not _EXPRESSION.fullmatch(text):
            try:
                number = whole(value, -limits.NUMBER)
            except TooLargeError:
                raise
            except InputError:
                cause = f'should be a number or dice, such as "2" or "D6+1", not {quoted(value)}'
                raise InputError(cause) from None
            return cls((), whole(number, 1))
        sides: list[int] = []
        bonus = 0
        for number, faces in _SIGNED_TERM.findall(text):
            if faces:
                sides += _dice(int(number.lstrip("+") or 1), int(faces), len(sides))
            elif number:
                bonus += int(number)
        whole(sum(sides) + bonus, 1)
        return cls(tuple(sorted(sides, reverse=True)), bonus)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.sides) + len(self.sides), 2) + self.bonus

    @property
    def highest(self) -> int:
        return sum(self.sides) + self.bonus

    def natural(self) -> dict[int, int]:
        """The weights of the dice alone, without the bonus."""
        ways = [1]
        for faces in self.sides:  # each total comes of any of the last `faces` totals
            running = [0] * faces + list(accumulate(ways + [0] * (faces - 1)))
            ways = list(map(sub, running[faces:], running))
        return dict(enumerate(ways, start=len(self.sides)))

    def weights(self) -> dict[int, int]:
        """The weights of the total, which is never below 0."""
        if not self.sides:
            return certain(self.bonus)
        totals: dict[int, int] = {}
        for rolled, weight in self.natural().items():
            total = max(0, rolled + self.bonus)
            totals[total] = totals.get(total, 0) + weight
        return totals

    def __str__(self) -> str:
        counts = {faces: self.sides.count(faces) for faces in self.sides}
        dice = "+".join(f"{n if n > 1 else ''}D{faces}" for faces, n in counts.items())
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+}" if self.bonus else dice


def _dice(count: int, faces: int, already: int) -> list[int]:
    if count < 1 or faces < 2:
        raise InputError("dice need a count of at least 1, and at least 2 sides")
    if faces > limits.DIE_SIDES:
        raise TooLargeError(f"a die may have {limits.DIE_SIDES} sides at most")
    if already + count > limits.DICE_IN_EXPRESSION:
        raise TooLargeError(f"an expression may have {limits.DICE_IN_EXPRESSION} dice at most")
    return [faces] * count
