"""The kinds of value in the classic rules' names."""

from collections.abc import Iterable
from typing import Annotated

from mathhammer.effects.parameters import AMOUNT, KEYWORD_LIST, number, pattern
from mathhammer.effects.spelling import Parameter
from mathhammer.probability.dice import Dice

Shots = Annotated[Dice | None, AMOUNT]
Foe = Annotated[tuple[str, ...] | None, KEYWORD_LIST]
Inches = Annotated[int, number(1, 48, "6", "12")]
Words = Annotated[str | None, Parameter("X", pattern(r"[^\W_][\w+|]*", str.title), str, ("Any",))]
"""A label that plays no part in an attack, such as a Legion's name."""


def singular_and_plural(words: Iterable[str]) -> tuple[str, ...]:
    """Datasheets name a foe in the plural, and a keyword may be given either way."""
    return tuple(word.removesuffix("s") + ending for word in words for ending in ("", "s"))
