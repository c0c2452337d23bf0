"""Reading numbers and names as people type them."""

import re
import unicodedata
from fractions import Fraction

from mathhammer import limits
from mathhammer.errors import InputError, TooLargeError, quoted

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_DIRECTIONS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_QUOTES = "'\"\u00ab\u00bb\u2018\u2019\u201a\u201c\u201d\u201e\u2032\u2033\u300c\u300d"
_USUAL = str.maketrans(
    _DASHES + "\u3010\u3011\u3001", "-" * len(_DASHES) + "[],", _INVISIBLE + _DIRECTIONS
)
_UNQUOTED = str.maketrans("", "", _QUOTES)
_WHOLE = re.compile(r"([+-]?)0*([0-9]+)(?:[.,]0{1,2})?")
_DISTANCE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,20})?) ?(?:in|inch|inches)?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ROLLS = {f"{face}+": face for face in range(1, 13)}
_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def plain(text: str) -> str:
    """`text` in lower case, without quotes, typographic dashes or invisible characters."""
    if len(text) > limits.TEXT_LENGTH:
        raise TooLargeError(f"is longer than the limit of {limits.TEXT_LENGTH} characters")
    if text.isascii():
        return text.replace('"', "").replace("'", "").lower().strip()
    return usual_signs(text).translate(_UNQUOTED).casefold().strip()


def usual_signs(text: str) -> str:
    """`text` with ASCII for full-width and typographic signs, and no invisible characters.

    A footnote's mark stays apart from the number before it, so that it is never read as a digit.

    >>> usual_signs("\\uff33\\uff14 AP\\u22121 D2\\u00b9")
    'S4 AP-1 D2^1'
    """
    marked = (f"^{char}" if char.isdigit() and not char.isdecimal() else char for char in text)
    return unicodedata.normalize("NFKC", "".join(marked)).translate(_USUAL)


def word(value: object) -> str:
    """Any value as `plain` text, to be matched against what a field accepts."""
    return plain(value if isinstance(value, str) else quoted(value))


def name_key(name: str) -> str:
    """What two spellings of one name have in common.

    >>> name_key("EPIC HERO") == name_key("Epic-hero")
    True
    """
    return _NOT_ALPHANUMERIC.sub("", plain(name))


def whole(value: object, lowest: int, highest: int | None = None) -> int:
    """A whole number, from a number or from text. With no `highest`, the general limit holds."""
    if type(value) is int:
        number = value
    elif match := _WHOLE.fullmatch(re.sub(r"(?<=[+-])\s+", "", word(value))):
        number = int(match[1] + match[2])
    else:
        raise InputError(f"should be a whole number, not {quoted(value)}")
    if highest is None:
        if number > limits.NUMBER:
            raise TooLargeError(f"{quoted(number)} is past the limit of {limits.NUMBER}")
        if number < lowest:
            raise InputError(f"should be at least {lowest}, not {quoted(number)}")
    elif not lowest <= number <= highest:
        raise InputError(f"should be from {lowest} to {highest}, not {quoted(number)}")
    return number


def roll_needed(value: object, lowest: int, highest: int) -> int:
    """The roll that a die needs, written `3+`, `3++` or `3`."""
    if isinstance(value, str) and value in _ROLLS and lowest <= _ROLLS[value] <= highest:
        return _ROLLS[value]
    try:
        return whole(
            plain(value).rstrip("+ ") if isinstance(value, str) else value, lowest, highest
        )
    except InputError:
        cause = f"should be a roll from {lowest}+ to {highest}+, not {quoted(value)}"
        raise InputError(cause) from None


def inches(value: object) -> Fraction:
    """A distance such as `9`, `9.5` or `9,5"`, exactly."""
    match = _DISTANCE.fullmatch(word(value))
    if not match:
        raise InputError(f"should be a distance in inches, such as 9 or 9.5, not {quoted(value)}")
    return Fraction(match[1].replace(",", "."))


def truth(value: object) -> bool:
    """True or false, also from `yes`, `no`, `on`, `off`, `1` and `0`."""
    if isinstance(value, bool):
        return value
    if word(value) not in _TRUTH:
        raise InputError(f"should be true or false, not {quoted(value)}")
    return _TRUTH[word(value)]


def is_blank(value: object) -> bool:
    """Whether `value` is a datasheet's way to say that there is none."""
    return isinstance(value, str) and plain(value) in ("", "-", "n/a", "none")
