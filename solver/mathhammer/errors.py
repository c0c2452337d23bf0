"""The errors that bad input raises, and the wording that they share."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from numbers import Rational

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a field."""

_JOINING = (  # slow to compile, and seldom needed
    r"((?<=[^\x00-\u02ff\u200c\u200d])[\u200c\u200d](?=[^\x00-\u02ff\u200c\u200d])"
    r"|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f)"  # a region's flag
)


class InputError(ValueError):
    """Input that cannot be used, with the file, the place and the cause.

    >>> print(InputError("is missing", place=("models", 0, "wounds"), file="squad.yaml", line=7))
    squad.yaml:7: models[0].wounds: is missing
    """

    def __init__(
        self, cause: str, *, place: Place = (), file: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.file = file
        self.line = line

    def __str__(self) -> str:
        source = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        field = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.place)
        parts = (source, field.removeprefix("."), self.cause)
        return printable(": ".join(part for part in parts if part))


class TooLargeError(InputError):
    """Input that is past one of the stated limits."""


def printable(text: str) -> str:
    r"""`text` with its control characters spelled out, so that a terminal does not obey them.

    >>> print(printable("Bolter\x1b[2J"))
    Bolter\x1b[2J

    Any kind of space becomes a plain one. What joins the parts of an emoji, or of a word in a
    script such as Persian, is kept.
    """
    if text.isprintable():
        return text
    pieces = re.split(_JOINING, text)
    pieces[::2] = ("".join(map(_visible, piece)) for piece in pieces[::2])
    return "".join(pieces)


def _visible(char: str) -> str:
    if char.isprintable():
        return char
    return " " if unicodedata.category(char) == "Zs" else ascii(char)[1:-1]


def quoted(value: object) -> str:
    """A user's value as a message shows it. What may be vast or endless is only named."""
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    if is_dataclass(value) or (isinstance(value, Collection) and not isinstance(value, str)):
        return f"a value of type {type(value).__name__}"
    if isinstance(value, Rational) and abs(int(value.numerator)) + int(value.denominator) > 10**60:
        return "a huge number"
    text = str(value)
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """The cause for a name that is not among `known`, with the nearest spellings.

    >>> unknown("key", "strenght", ["skill", "strength"])
    'unknown key "strenght"; did you mean "strength"?'
    """
    by_case = {name.casefold(): name for name in known}
    cause = f"unknown {what} {quoted(given)}"
    if near := get_close_matches(quoted(given).strip('"').casefold(), by_case, n=3):
        return f"{cause}; did you mean {' or '.join(quoted(by_case[name]) for name in near)}?"
    if 0 < len(by_case) <= 25:
        return f"{cause}; choose from {', '.join(by_case.values())}"
    return cause
