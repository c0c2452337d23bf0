"""From YAML or JSON text to plain data, with each field's line.

YAML 1.1 misreads what players type (`ap: -`, `No`, `010`), so every scalar is kept as text, and
the schema converts it.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any
from unicodedata import normalize

import yaml

from mathhammer import limits
from mathhammer.collector import collector_paused
from mathhammer.errors import InputError, Place, TooLargeError, quoted
from mathhammer.scenario import fields
from mathhammer.scenario.composing import composed
from mathhammer.scenario.schema import HOUSE_RULES, field_key
from mathhammer.scenario.size import TOO_DEEP

_TAB_WIDTHS = (2, 4, 8)
# A tab after text; a block of text, which keeps its indents; or one of YAML's other line breaks.
_TAB_IN_TEXT = r"\S *\t|[|>][-+0-9]* *(?:#|$)|[\x85\u2028\u2029]"
_MOST_TO_COMPARE = 2_000  # characters in all the different indents
_NULLS = ("", "~", "null", "Null", "NULL")
# Patterns for what is not ASCII are slow to compile, so that is left until they are needed.
_SMART_QUOTED = "[\u2018\u201c\u201d\u201e]([^\u2018\u201c\u201e]*)[\u2019\u201c\u201d]"
_FULL_WIDTH_SIGN = "[\uff0c\uff0d\uff1a\uff3b\uff3d\uff5b\uff5d]"
_FULL_WIDTH_KEY = " *[a-z_]+\uff1a"

_Parsed = tuple[Any, dict[Place, int]]


def parsed(text: str) -> _Parsed:
    """The data, and the line of each place in it."""
    try:
        with collector_paused():
            return _parse_with_tabs(text)
    except TooLargeError:
        raise
    except InputError as error:
        line = text.split("\n")[error.line - 1 : error.line] if error.line else ()
        if sign := re.search(_FULL_WIDTH_SIGN, "".join(line)):
            usual = normalize("NFKC", sign[0])
            error.cause += f' (this line has a full-width "{sign[0]}"; type "{usual}")'
        raise


def _parse_with_tabs(text: str) -> _Parsed:
    """YAML forbids tabs in indentation. They pass if the usual widths allow only one reading."""
    tab = "\t" in text and re.search(r"^[ -]*\t", text, re.MULTILINE)
    if not tab:
        return _parse(text.replace("\t", " "))
    readings, errors = [], []
    for width in _widths_to_try(text):
        try:
            readings.append(_parse(text.expandtabs(width)))
        except TooLargeError:
            raise
        except InputError as error:
            errors.append(error)
    if not readings:
        furthest = max(errors, key=lambda error: error.line or 0)
        raise InputError(f"{furthest.cause} (the file is indented with tabs)", line=furthest.line)
    if any(data != readings[0][0] for data, _ in readings):
        cause = "its meaning depends on how wide a tab is; indent with spaces"
        raise InputError(cause, line=text.count("\n", 0, tab.start()) + 1)
    return readings[0]


def _widths_to_try(text: str) -> Iterable[int]:
    """Where tabs only indent, widths that put the indents in the same order read alike."""
    if re.search(_TAB_IN_TEXT, text, re.MULTILINE):
        return _TAB_WIDTHS
    starts = set(re.findall(r"^(?:[ \t]|[-?:](?=\s))*", text, re.MULTILINE))
    if sum(map(len, starts)) > _MOST_TO_COMPARE:
        return _TAB_WIDTHS
    indents = [
        x[:end] for x in starts for end in range(len(x) + 1) if not x[end : end + 1].isspace()
    ]
    by_order: dict[tuple[int, ...], int] = {}
    for width in _TAB_WIDTHS:
        columns = [len(indent.expandtabs(width)) for indent in indents]
        by_order.setdefault(tuple(map(sorted(set(columns)).index, columns)), width)
    return by_order.values()


def _parse(text: str) -> _Parsed:
    builder = _Builder(text)
    return builder.build(composed(text), ()), builder.lines


class _Builder:
    def __init__(self, text: str) -> None:
        self._text = text
        self.lines: dict[Place, int] = {}
        # Aliases may name one long text many times.
        self._scalar, self._key = cache(_scalar), cache(field_key)

    def build(self, node: yaml.Node, place: Place, depth: int = 0) -> Any:
        line = self.lines.setdefault(place, node.start_mark.line + 1)
        if depth > limits.NESTING:
            raise TooLargeError(TOO_DEEP, line=line)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*place, i), depth + 1) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place, depth)
        return self._scalar(node)

    def _mapping(self, node: yaml.MappingNode, place: Place, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError("a key should be text", place=place, line=line)
            if key.value == "<<":
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(source, yaml.MappingNode):
                        raise InputError("`<<` should merge a mapping", place=place, line=line)
                    merged = self.build(source, place, depth + 1) | merged
                continue
            try:
                name = (fields.text if place[-1:] == (HOUSE_RULES,) else self._key)(key.value)
            except InputError as error:
                error.place, error.line = place, line
                raise
            if name in own:
                cause = (
                    f"{quoted(key.value)} is given twice; first on line {self.lines[*place, name]}"
                )
                raise InputError(cause, place=place, line=line)
            if ":" in name and not value.value:
                cause = f"{quoted(key.value)} needs a space after its colon"
                raise InputError(cause, place=place, line=line)
            if value.value == "" and self._lacks_colon(key, value):
                cause = (
                    f"{quoted(key.value)} has no value; write `key: value`, put a list in "
                    "[square brackets], and put text with a comma in quotes"
                )
                raise InputError(cause, place=place, line=line)
            if node.flow_style:  # where the next key would pass for part of a name
                _refuse_hidden_key(value, after="\uff0c")
            self.lines[*place, name] = line
            own[name] = self.build(value, (*place, name), depth + 1)
        return merged | own

    def _lacks_colon(self, key: yaml.Node, value: yaml.Node) -> bool:
        """YAML reads `{cover}`, and the `Lance` of `{rules: Heavy, Lance}`, as an empty key."""
        start, end = key.end_mark.index, value.start_mark.index
        return start <= end and ":" not in self._text[start:end]


def _refuse_hidden_key(node: yaml.Node, after: str) -> None:
    """YAML reads a key with a full-width colon as text. `after` is the pattern before it."""
    if not isinstance(node, yaml.ScalarNode) or node.style is not None or node.value.isascii():
        return
    if key := re.search(after + _FULL_WIDTH_KEY, node.value):
        cause = f"{quoted(key[0].strip())} is read as text, not as a key"
        raise InputError(cause, line=node.start_mark.line + 1)


def _scalar(node: yaml.ScalarNode) -> str | None:
    text: str = node.value
    if node.style is None and text in _NULLS:
        return None
    if text.isascii():
        return text
    if node.style is None:
        if within := re.fullmatch(_SMART_QUOTED, text):
            return within[1]
        if node.start_mark.line < node.end_mark.line:  # a mapping's lines, run together
            _refuse_hidden_key(node, after="^")
    # JSON writes a character outside the basic plane as two escapes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
