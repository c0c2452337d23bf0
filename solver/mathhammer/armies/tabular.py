"""The cells of a CSV, TSV or XLSX file, as text."""

import csv
import datetime
import io
import re
import warnings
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


def is_workbook(data: bytes) -> bool:
    return files.is_zip(data) and b"xl/workbook" in data


def grids(data: bytes, score: Callable[[list[str]], int]) -> dict[str, Grid]:
    """A workbook's sheets by name, or a text's one. `score` says how like a header a row is."""
    if len(data) > limits.SHEET_BYTES:
        raise TooLargeError(f"is larger than the limit of {limits.SHEET_BYTES:,} bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old or encrypted Excel file; save it as .xlsx or .csv")
    if is_workbook(data):
        return _workbook(data)
    text = files.decoded(data).replace("\0", "").rstrip("\x1a")
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS
    head = re.split(r"\r\n?|\n", text[:50_000])[:60]
    best = max(separators, key=lambda mark: max(score(line.split(mark)) for line in head))
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=best, skipinitialspace=True)
        return {"": _grid((reader.line_num, row) for row in reader)}
    except (csv.Error, TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot be read as a table: {error}") from None


def _grid(rows: Iterator[tuple[int, list[str]]]) -> Grid:
    grid: Grid = []
    for line, row in rows:
        cells = [normalize("NFC", " ".join(cell.split())) for cell in row[: limits.SHEET_COLUMNS]]
        if any(cells):
            grid.append((line, cells))
        if len(grid) > limits.SHEET_ROWS or line > 20 * limits.SHEET_ROWS:
            raise TooLargeError(f"has more than the limit of {limits.SHEET_ROWS:,} rows")
    return grid


def _workbook(data: bytes) -> dict[str, Grid]:
    import openpyxl

    with files.opened_zip(data, limits.SHEET_BYTES) as archive:
        for member in archive.infolist():
            if b"<!DOCTYPE" in files.member_bytes(archive, member).replace(b"\0", b""):
                raise InputError("declares a document type or entities, which no workbook does")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            found = {}
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    rows = sheet.iter_rows(
                        max_row=4 * limits.SHEET_ROWS,
                        max_col=limits.SHEET_COLUMNS,
                        values_only=True,
                    )
                    filled = (
                        (n, row) for n, row in enumerate(rows, 1) if row.count(None) < len(row)
                    )
                    found[sheet.title] = _grid((n, list(map(_cell, row))) for n, row in filled)
            return found
    except InputError:
        raise
    except Exception as error:  # openpyxl raises errors of every kind on a damaged file
        raise InputError(f"is not a workbook that can be read: {error}") from None


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return f"the date {value:%Y-%m-%d}"
    return "" if value is None else str(value)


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
