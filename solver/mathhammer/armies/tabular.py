"""The cells of a CSV or TSV file, as text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from unicodedata import normalize

from mathhammer.armies import files, limits
from mathhammer.armies.sheets import Row
from mathhammer.errors import InputError, TooLargeError

Grid = list[tuple[int, list[str]]]
"""The rows that hold anything, each with its line number."""

_LONGEST_ROW = 20_000
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)


class Merged(str):
    """A cell that is one with the cell above it."""


def text_grid(data: bytes, score: Callable[[list[str]], int]) -> Grid:
    """`score` says how like a header a row is, and so which separator is the file's."""
    text = files.decoded(data).replace("\0", "").rstrip("\x1a")
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS
    head = re.split(r"\r\n?|\n", text[:50_000])[:60]
    best = max(separators, key=lambda mark: max(score(line.split(mark)) for line in head))
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=best, skipinitialspace=True)
        return grid_of((reader.line_num, row) for row in reader)
    except InputError:
        raise
    except (csv.Error, TypeError, ValueError) as error:
        raise InputError(f"cannot be read as a table: {error}") from None


def grid_of(rows: Iterator[tuple[int, list[str]]]) -> Grid:
    grid: Grid = []
    for line, row in rows:
        cells = [normalize("NFC", " ".join(cell.split())) for cell in row[: limits.SHEET_COLUMNS]]
        if any(cells):
            grid.append((line, cells))
        if len(grid) > limits.SHEET_ROWS or line > 20 * limits.SHEET_ROWS:
            raise TooLargeError(f"has more than the limit of {limits.SHEET_ROWS:,} rows")
    return grid


def export_table(path: Path) -> list[Row]:
    """A table of a database's export: `|` between cells, and no quoting."""
    lines = re.split(r"\r\n?|\n", files.decoded(files.contents(path)))
    columns = [column.strip().lower() for column in lines[0].rstrip("|").split("|")]
    rows: list[Row] = []
    unfinished = ""
    for line in lines[1:]:
        cells = (unfinished + line).split("|")
        unfinished = ""
        if len(cells) >= len(columns):
            rows.append(dict(zip(columns, map(str.strip, cells), strict=False)))
        elif any(cells) and sum(map(len, cells)) < _LONGEST_ROW:  # a cell holds a line break
            unfinished = "|".join(cells) + " "
    return rows
