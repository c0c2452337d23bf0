"""Reading a YAML or JSON file as people really save it."""

import codecs
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mathhammer import limits
from mathhammer.errors import InputError, Place, TooLargeError

STANDARD_INPUT = "-"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ASIDE = re.compile(r"^[ \t]*(?:```|//).*", re.MULTILINE)  # a Markdown fence, or a JSON comment


class Document(NamedTuple):
    file: str
    data: Any
    lines: dict[Place, int]

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Gives this file and a line to an error that names no file yet."""
        try:
            yield
        except InputError as error:
            if error.file is None:
                error.file = self.file
                error.line = self.line_of(error.place) if error.place else None
            raise

    def line_of(self, place: Place) -> int | None:
        """The line of a field, or of the nearest thing around it that the file has."""
        if "profiles" in place and place not in self.lines:
            at = place.index("profiles")
            inherited = place[:at] + place[at + 2 : at + 3]  # given once, for all the profiles
            if len(place) > at + 2 and inherited in self.lines:
                return self.lines[inherited]
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place)


def read_document(path: str | Path) -> Document:
    from mathhammer.scenario.parsing import parsed  # which imports PyYAML

    file = "standard input" if path == STANDARD_INPUT else _from_home(path)
    try:
        return Document(file, *parsed(decoded(contents_of(path, limits.FILE_BYTES))))
    except InputError as error:
        error.file = file
        raise


def _from_home(path: str | Path) -> str:
    """In a notebook, no shell has expanded a `~`."""
    return os.path.expanduser(path) if str(path).startswith(("~/", "~\\")) else str(path)


def contents_of(path: str | Path, most: int) -> bytes:
    """A file or standard input, if it has no more than `most` bytes."""
    try:
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                raise ValueError("it is closed")
            contents = sys.stdin.buffer.read(most + 1)
        else:
            with open(_from_home(path), "rb") as stream:
                contents = stream.read(most + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(contents) > most:
        raise TooLargeError(f"is larger than the limit of {most:,} bytes")
    return contents


def decoded(contents: bytes) -> str:
    """A file's text, in whichever usual encoding, without what editors add unseen."""
    encoding = next((name for mark, name in _MARKS if contents.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in contents[:2]:
        encoding = "utf-16-be" if contents[0] == 0 else "utf-16-le"
    for attempt in (encoding, "cp1252"):
        try:
            text = contents.decode(attempt)
        except UnicodeDecodeError:
            continue
        text = text.rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        text = text if text.isascii() else _without_typography(text)
        return _ASIDE.sub("", text) if "```" in text or "//" in text else text
    raise InputError("is not text; save it as UTF-8")


def _without_typography(text: str) -> str:
    """Plain spaces and dashes for a word processor's, and none of its invisible marks."""
    text = re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", text)
    text = re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", "", text)
    return re.sub("(?m)^([ \t]*)[\u2010-\u2015\u2212\u2022\uff0d](?=[ \t])", r"\1-", text)
