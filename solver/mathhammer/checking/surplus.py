"""Refusing a text that plainly holds too many samples, in far less time than reading it takes.

Nothing here counts too many. A run of samples past the limit fills most of the largest file, so it
is looked for only around the middle.
"""

import re

from mathhammer.checking import limits
from mathhammer.checking.columns import too_many_outcomes, too_many_samples

_NOT_SAMPLES = 200  # lines or cells, such as titles and totals
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_PAIRS = re.compile(r"\s*\[\s*\[[^][,]+,[^][,]+\]")


def check_table(text: str, separators: tuple[str, ...]) -> None:
    """Of the `separators`, the first that a line has is the one between its cells."""
    most = limits.RAW_OUTCOMES + _NOT_SAMPLES
    if len(text) <= 2 * most:
        return
    if text.count("\n") - 2 * text.count("\n\n") > most:
        raise too_many_samples()
    line = _around_the_middle(text, "\n", "\n").encode().translate(_DIGITS_ALIKE)
    between = next((mark for mark in map(str.encode, separators) if mark in line), None)
    if between and line.count(b"0" + between) > most:
        raise too_many_samples()


def check_json(text: str) -> None:
    innermost = _around_the_middle(text, "[{", "]}")
    if any(bracket in innermost for bracket in "[]{}"):
        innermost = ""
    listed = 0 if "[" in text else innermost.count(":")
    if listed > limits.LISTED_OUTCOMES and text.count(":") <= listed + 1:  # with perhaps its name
        raise too_many_outcomes()
    if innermost.count(",") > limits.RAW_OUTCOMES:
        raise too_many_samples()
    is_one_list_of_pairs = _PAIRS.match(text) and text.count("[[") <= 1
    if is_one_list_of_pairs and text.count("[") > 1 + limits.LISTED_OUTCOMES:
        raise too_many_outcomes()


def _around_the_middle(text: str, openings: str, closings: str) -> str:
    middle = len(text) // 2
    start = max(text.rfind(mark, 0, middle) for mark in openings) + 1
    ends = [end for mark in closings if (end := text.find(mark, middle)) >= 0]
    return text[start : min(ends, default=len(text))]
