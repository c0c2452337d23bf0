"""The cells of an XLSX file, as its sheets show them."""

import datetime
import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from operator import itemgetter
from threading import Lock
from typing import Any

from mathhammer.armies import files, limits
from mathhammer.armies.tabular import Grid, Merged, grid_of
from mathhammer.errors import InputError

_LAST_ROW = 2**20  # of any sheet
_WARNINGS = Lock()  # two threads could restore their filters out of turn, and silence all for good
UNCALCULATED = "a formula with no saved value"
# openpyxl's quick reader tells of neither of these, so they are found in a sheet's XML.
_MERGED = re.compile(r'<mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_BARE_FORMULA = re.compile(
    r'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^<>]*t="str")[^<>]*><f\b[^<]*(?:</f>)?'
    r"(?:<v ?/>|<v></v>)?</c>"
)


def is_workbook(data: bytes) -> bool:
    return files.is_zip(data) and b"xl/workbook" in data


def grids(data: bytes) -> dict[str, Grid]:
    """Each visible sheet, by name."""
    import openpyxl

    with files.opened_zip(data, limits.SHEET_BYTES) as archive:
        parts = {x.filename: files.member_bytes(archive, x) for x in archive.infolist()}
    if any(b"<!DOCTYPE" in part.replace(b"\0", b"") for part in parts.values()):
        raise InputError("declares a document type or entities, which no workbook does")
    try:
        with _WARNINGS, warnings.catch_warnings(action="ignore"):
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                sheet.title: _grid(sheet, parts[sheet._worksheet_path].decode(errors="replace"))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl raises errors of every kind on a damaged file
        raise InputError(f"is not a workbook that can be read: {error}") from None


def _grid(sheet: Any, xml: str) -> Grid:
    rows = sheet.iter_rows(max_row=_LAST_ROW, max_col=limits.SHEET_COLUMNS, values_only=True)
    filled = ((n, row) for n, row in enumerate(rows, 1) if row.count(None) < len(row))
    texts = ((n, list(map(_text, row))) for n, row in filled)
    grid = grid_of((n, row) for n, row in texts if any(map(str.strip, row)))
    by_line = dict(grid)
    for column, line in _places(_BARE_FORMULA, xml):
        if line in by_line:  # left blank, it would pass for a field's default
            by_line[line][column] = UNCALCULATED
    reached = dict[int, int]()  # for each column, the last line of its merged cells so far
    for column, first, last in sorted(_places(_MERGED, xml)):
        if first in by_line and first > reached.get(column, 0):
            reached[column] = last
            start, end = (bisect_right(grid, line, key=itemgetter(0)) for line in (first, last))
            for _, row in grid[start:end]:
                row[column] = Merged(by_line[first][column])
    return grid


def _places(pattern: re.Pattern[str], xml: str) -> Iterator[tuple[int, ...]]:
    """For each match in a column that is read: that column's position, and its lines."""
    from openpyxl.utils import column_index_from_string

    for letters, *lines in pattern.findall(xml):
        if (column := column_index_from_string(letters) - 1) < limits.SHEET_COLUMNS:
            yield column, *map(int, lines)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return f"the date {value:%Y-%m-%d}"
    return "" if value is None else str(value)
