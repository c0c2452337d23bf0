"""What arithmetic costs. The unit is about 150 ns: Python's time for one step of a short loop."""

from math import sqrt
from typing import NamedTuple

_PER_NUMBER = 2  # to fetch one, make another of it and file that
_PER_POLYNOMIAL, _PER_COEFFICIENT = 5, 0.75
_PER_TERM = 0.25  # within one of flint's products, where nothing is allocated
_PER_DIGIT, _STEPS_TO_MOVE = 0.5, 12  # from one bundle to another
_BITS_PER_STEP = 4_000  # that are multiplied by one word and added, in a unit of work
_BITS_PER_CONVOLUTION = 200
_WORD = 64
_LONG_MULTIPLICATION = 36  # words; with more, flint has quicker ways
_BYTES_PER_NUMBER, _BYTES_PER_COEFFICIENT = 120, 40


class Numbers(NamedTuple):
    """How many weights there are. Each has some `digits`: a bundle's, or a polynomial's terms."""

    number: float
    digits: float = 1
    are_polynomials: bool = False

    def times(self, bits: float, others: float = 0) -> float:
        """The work of adding up multiples of them all, by a factor that is `others` bits long."""
        each = _arithmetic(bits, others)
        if self.are_polynomials:
            return self.number * (_PER_POLYNOMIAL + self.digits * (_PER_COEFFICIENT + each))
        return self.number * (_PER_NUMBER + self.digits * each)

    def rebundling(self, bits: float) -> float:
        """The work of moving all their digits, if they are bundles."""
        if self.are_polynomials or self.digits == 1:
            return 0
        return _STEPS_TO_MOVE * self.times(bits) + self.number * self.digits * _PER_DIGIT

    def bytes(self, bits: float) -> float:
        each = bits / 8 + _BYTES_PER_COEFFICIENT * self.are_polynomials
        return self.number * (_BYTES_PER_NUMBER + self.digits * each)


ONE = Numbers(1)


def work_of_term(bits: float, others: float) -> float:
    """Of multiplying two terms, within a product in several variables."""
    return _PER_TERM + _arithmetic(bits, others)


def work_of_convolution(terms: float, bits: float) -> float:
    """Of a product that has so many terms in one variable. flint makes it one long product."""
    return terms * (_PER_TERM + bits / _BITS_PER_CONVOLUTION)


def _arithmetic(bits: float, others: float) -> float:
    """Each word of the shorter factor adds a third of what a step takes."""
    short, long = sorted((bits, others))
    words = short / _WORD
    return long / _BITS_PER_STEP * (1 + min(words, sqrt(words * _LONG_MULTIPLICATION)) / 3)
