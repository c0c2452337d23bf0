"""JSON as programs print it, which is not always as the standard has it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from sys import intern
from typing import Any

from mathhammer.checking.text_rows import ALIKE
from mathhammer.errors import InputError, quoted

_NOT_SPACE = re.compile(r"\S")
_SHORT_LINE = 200


def json_values(text: str) -> list[Any]:
    """Each JSON value in a text. Decimals keep their digits, which tell how they were rounded."""
    decoder = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_object)
    text = re.sub(r",(?=\s*[\]}])", " ", re.sub("[\u201c\u201d]", '"', text))
    if '"' not in text:  # as Python prints a dict, or JavaScript an object
        text = re.sub(r"([{,]\s*)'?([\w+-]+)'?\s*:", r'\1"\2":', text).replace("'", '"')
    try:
        return list(_decoded(text, decoder))
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}", line=error.lineno) from None
    except InputError:
        raise
    except (RecursionError, ValueError, InvalidOperation):
        raise InputError("is nested too deeply, or holds too long a number") from None


def _decoded(text: str, decoder: json.JSONDecoder) -> Iterator[Any]:
    """Lines that are alike share one value, since a file may have a line for each trial."""
    position, known = 0, dict[str, Any]()
    while (found := _NOT_SPACE.search(text, position)) is not None:
        start = found.start()
        end = text.find("\n", start, start + _SHORT_LINE)
        if end > 0 and (line := text[start:end]) in known:
            value, position = known[line], end
        else:
            value, position = decoder.raw_decode(text, start)
            if position == end and len(known) < ALIKE:
                known[line] = value
        yield value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(made := {intern(key): value for key, value in pairs}) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quoted(twice)} is given twice")
    return made
