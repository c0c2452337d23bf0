"""The lines and cells of a text that may have millions, most of them alike."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress, islice, tee

from mathhammer.checking import limits
from mathhammer.errors import TooLargeError

Row = tuple[int, list[str]]
"""A line's number, and its cells."""

ALIKE = 4096
"""How many distinct lines are remembered, so that each is read once and its cells are shared."""

_RULED = re.compile(r"[\s,;|:+=\"-]*|sep=.|\"sep=.\"")  # an empty row, a rule, or Excel's hint
_PIECE = 1 << 16  # characters


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that hold anything, each with its number."""
    lines, same_lines = tee(chain.from_iterable(_pieces(text)))
    return compress(enumerate(lines, start=1), map(lru_cache(ALIKE)(_is_filled), same_lines))


def filled_lines_backwards(text: str) -> Iterator[tuple[int, str]]:
    """Those that hold anything from the last up, each with the position at which it ends."""
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        if _is_filled(line := text[start:end]):
            yield end, line
        end = start - 1


def _is_filled(line: str) -> bool:
    return not _RULED.fullmatch(line)


def _pieces(text: str) -> Iterator[list[str]]:
    start = 0
    while (end := text.find("\n", start + _PIECE)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def cells_of(line: str, separator: str) -> list[str]:
    """Without empty ones at the end, but never none."""
    line = line.strip(" |") if separator == "|" else line.strip(" ")
    cells = line.split(None if separator == " " else separator)
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = list(map(str.strip, cells))
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells or [""]


class Rows:
    """Their cells are kept end to end, since a list for each would take ten times the memory."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.lines, self.widths = array("I"), array("I")
        self._cells: list[str] = []
        self.extend(rows)

    def extend(self, rows: Iterable[Row]) -> None:
        for line, cells in rows:
            self.lines.append(line)
            self.widths.append(len(cells))
            self._cells += cells

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[list[str]]:
        cells = iter(self._cells)
        return (list(islice(cells, width)) for width in self.widths)

    def columns(self, count: int) -> list[list[str]]:
        """No row may be wider than `count`. One that is narrower ends in blanks."""
        if count * len(self) > limits.CELLS:
            raise TooLargeError(f"has more than the limit of {limits.CELLS:,} cells")
        cells = self._cells
        if len(cells) < count * len(self):
            cells = [cell for row in self for cell in row + [""] * (count - len(row))]
        return [cells] if count == 1 else [cells[n::count] for n in range(count)]
