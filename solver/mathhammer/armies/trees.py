"""BattleScribe's XML and New Recruit's JSON, as one kind of tree with no namespaces."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, SubElement, XMLParser

from mathhammer.armies import limits
from mathhammer.armies.files import decoded
from mathhammer.errors import InputError, TooLargeError

KINDS = ("catalogue", "gameSystem", "roster")
_NAMESPACE = re.compile(rb"""\sxmlns\s*=\s*(?:"[^"]*"|'[^']*')""")
_NOT_AN_ARMY = "is not a BattleScribe or New Recruit catalogue, game system or roster"


def opening(data: bytes) -> str:
    """The first character that counts: `<` for XML and `{` for JSON."""
    return decoded(data[:400]).lstrip("\ufeffï»¿ \t\r\n")[:1]


def parsed(data: bytes) -> Element:
    if not data.strip():
        raise InputError("is empty")
    root = _from_xml(data) if opening(data) == "<" else _from_json(decoded(data))
    if root.tag not in KINDS:
        raise InputError(_NOT_AN_ARMY)
    return root


def _from_xml(data: bytes) -> Element:
    if b"\0" not in data[:4]:
        try:
            return _from_utf8(data.removeprefix(b"\xef\xbb\xbf"))
        except ParseError:
            pass  # it may be in another encoding
    try:
        return _from_utf8(decoded(data).encode())
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise InputError(f"is not well-formed XML: {cause}", line=error.position[0]) from None


def _from_utf8(data: bytes) -> Element:
    if b"<!DOCTYPE" in data or b"\0" in data:
        raise InputError("declares a document type or entities, or is binary; no army file does")
    parser = XMLParser(encoding="utf-8")
    # Without its namespace, a tag is found by plain comparison.
    parser.feed(_NAMESPACE.sub(b"", data[:8192].lstrip(), count=1))
    parser.feed(memoryview(data)[8192:])
    root: Element = parser.close()
    if "{" in root.tag:
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root


def _from_json(text: str) -> Element:
    try:
        data = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(f"is not well-formed JSON: {error.msg}", line=error.lineno) from None
    except RecursionError:
        raise too_deep() from None
    for kind in KINDS:
        if isinstance(data, dict) and isinstance(data.get(kind), dict):
            root = Element(kind)
            _fill(root, data[kind], 0)
            return root
    raise InputError(_NOT_AN_ARMY)


def _fill(element: Element, fields: dict[str, object], depth: int) -> None:
    if depth > limits.NESTING:
        raise too_deep()
    attributes = element.attrib
    for key, value in fields.items():
        if type(value) is str:
            attributes[key] = value
        elif type(value) is bool:
            attributes[key] = "true" if value else "false"
        elif type(value) is list:
            container, tag = SubElement(element, key), _singular(key)
            for item in value:
                if type(item) is dict:
                    _fill(SubElement(container, tag), item, depth + 1)
    if "$text" in attributes:
        element.text = attributes["$text"]


@lru_cache(maxsize=256)
def _singular(key: str) -> str:
    """
    >>> _singular("sharedSelectionEntries"), _singular("costs")
    ('selectionEntry', 'cost')
    """
    name = re.sub("ies$", "y", key.removeprefix("shared")).removesuffix("s")
    return name[:1].lower() + name[1:]


def too_deep() -> TooLargeError:
    return TooLargeError(f"is nested more than {limits.NESTING} deep")


def too_many_steps(most: int) -> TooLargeError:
    return TooLargeError(f"its links take more than {most:,} steps to follow")


def within(element: Element, container: str) -> Iterable[Element]:
    """The items of one of an element's lists."""
    found = element.find(container)
    return () if found is None else found


def tidy(text: str) -> str:
    return " ".join(text.split())


def number(text: str | None, default: float = 0) -> float:
    """A count or a cost, which the formats write as `5` or `5.0`."""
    try:
        value = float(text) if text else default
    except ValueError:
        return default
    return value if abs(value) < 1e9 else default
