"""A file of samples as people save it: JSON, JSON lines, or a table with any usual separator."""

import csv
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from mathhammer.checking import limits
from mathhammer.checking.columns import Column
from mathhammer.checking.headings import Role, heading
from mathhammer.checking.json_reading import json_values
from mathhammer.checking.numbers import is_number, trials_of
from mathhammer.errors import InputError, TooLargeError
from mathhammer.scenario.reading import decoded

_SEPARATORS = ("\t", ";", "|", ",", ":", " ")
_RULED = re.compile(r"[\s,;|:+=\"-]*|sep=.|\"sep=.\"")  # an empty row, a rule, or Excel's hint
_COMMENT = re.compile(r"\s*#(?![A-Z/0]+[!?]|N/A)")  # and not a spreadsheet's `#DIV/0!`
_TOTAL = re.compile(r"[\s|\"]*(?:grand )?(?:total|sum)s?\b", re.IGNORECASE)
_NO_VALUE = re.compile(
    r"-?(?:nan|inf|infinity)|null|none|undefined|#?n/?a|error|#\S+[!?]", re.IGNORECASE
)
_FIGURE = re.compile(r"(?:[<>]=?|[\u2264\u2265]|at (?:least|most))?\W{0,3}\d[\d\W_eE]*(?:or \w+)?")
_TRIALS = "trials|iterations|simulations"
_STATED_TRIALS = re.compile(
    rf"(?:{_TRIALS}) ?[:=] ?(\d+(?:,\d{{3}})*)(?![.,]?\w| \d)"
    rf"|(?<![\w.,])(?<!\d )(\d+(?:,\d{{3}})*) (?:{_TRIALS})",
    re.IGNORECASE,
)
_LONGEST_HISTOGRAM_IN_DOUBT = 50
_ROWS_LOOKED_AT = 200


class Table(NamedTuple):
    """Each column's name and cells, with the line of each row."""

    columns: Sequence[tuple[str, Sequence[object]]]
    lines: Sequence[int] | None = None
    trials: int | None = None
    """As a title or a comment states them."""

    @classmethod
    def of_records(cls, records: Sequence[Any]) -> "Table":
        for position, record in enumerate(records):
            if not isinstance(record, Mapping) or record.keys() != records[0].keys():
                raise InputError("should have the same keys as the first", place=(position,))
        return cls([(str(key), [record[key] for record in records]) for key in records[0]])

    @property
    def rows(self) -> int:
        return len(self.columns[0][1]) if self.columns else 0

    def column(self, index: int) -> Column:
        return Column(self.columns[index][1], self.lines)

    def parted_by(self, index: int, read: Callable[[object], str]) -> dict[str, "Table"]:
        """A table for each value of one column, without that column."""
        rows: dict[str, list[int]] = {}
        for row, value in enumerate(self.column(index).read(read)):
            rows.setdefault(value, []).append(row)
        if not rows:
            raise InputError("holds no samples")
        rest = [column for position, column in enumerate(self.columns) if position != index]
        return {
            value: Table(
                [(name, [cells[row] for row in kept]) for name, cells in rest],
                self.lines and [self.lines[row] for row in kept],
                self.trials,
            )
            for value, kept in rows.items()
        }


def read_text(path: str) -> str:
    try:
        if path == "-":
            if sys.stdin is None:
                raise ValueError("it is closed")
            contents = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as stream:
                contents = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(contents) > limits.FILE_BYTES:
        raise TooLargeError(f"is larger than the limit of {limits.FILE_BYTES:,} bytes")
    if contents.startswith(b"PK\x03\x04"):
        raise InputError("is a workbook or an archive; save the samples as CSV")
    return decoded(contents)


def read_file(path: str) -> object:
    """What the JSON in a file holds, or else its `Table`."""
    text = read_text(path)
    if (bare := text.strip()).startswith("Counter({") and bare.endswith("})"):
        text = bare.removeprefix("Counter(").removesuffix(")")
    if text.lstrip()[:1] not in ("[", "{"):
        return _table(text)
    values = json_values(text)
    return values[0] if len(values) == 1 else values


def _table(text: str) -> Table:
    numbered = enumerate(text.split("\n"), start=1)
    lines = [(number, line) for number, line in numbered if not _RULED.fullmatch(line)]
    while lines and (_COMMENT.match(lines[-1][1]) or _TOTAL.match(lines[-1][1])):
        lines.pop()
    plain = [line for _, line in lines if not _COMMENT.match(line)]
    separator = _separator(plain[-_ROWS_LOOKED_AT:])
    split = partial(_cells, separator=separator)
    rows = [(number, split(line)) for number, line in lines]
    start = _start([cells for _, cells in rows])
    if start == len(rows):
        raise InputError("holds no samples")
    above = split(lines[start - 1][1].lstrip("# ")) if start else []
    if separator == " " and len(above) > len(rows[start][1]):
        above = re.split(r" {2,}", lines[start - 1][1].strip("# "))  # a name may hold a space
    body = [row for row in rows[start:] if row[1] != above and not _COMMENT.match(row[1][0])]
    if len(body) == 1 and len(above) != len(body[0][1]) and all(map(is_number, body[0][1])):
        return Table([("outcome", body[0][1])], [body[0][0]] * len(body[0][1]))
    if all(_labels_a_row(cells[0]) for _, cells in body):
        across = [(cells[0], [cell for cell in cells[1:] if cell]) for _, cells in body]
        if len({len(cells) for _, cells in across}) == 1 and len(above) != len(body[0][1]) > 0:
            return Table(across)
    return _in_columns(above, body)._replace(trials=_stated_trials(lines[:start]))


def _stated_trials(titles: list[tuple[int, str]]) -> int | None:
    stated = {m[1] or m[2] for _, line in titles for m in _STATED_TRIALS.finditer(line[:200])}
    return trials_of(stated.pop()) if len(stated) == 1 else None


def _separator(lines: list[str]) -> str:
    """The first that the rows of figures all have, since a title may have any."""
    bare = [re.sub(r'"[^"]*"', "0", line).strip(" ") for line in lines]
    figures = [line for line in bare if not re.search(r"[^\W\d]{2}", line)] or bare[-1:]
    in_all = (s for s in _SEPARATORS if all(s in line for line in figures))
    in_any = (s for s in _SEPARATORS[:4] if any(s in line for line in figures))
    return next(in_all, None) or next(in_any, ",")


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip(" |") if separator == "|" else line.strip(" ")
    cells = line.split(None if separator == " " else separator)
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells or [""]


def _start(rows: list[list[str]]) -> int:
    """Where the samples begin: after a header with a known name, or else at the first figures."""
    first = next((index for index, cells in enumerate(rows) if _holds_data(cells)), len(rows))
    for index in reversed(range(min(first, _ROWS_LOOKED_AT))):
        names = rows[index]
        known = any(map(_is_known, names))
        is_title = len(names) < len(rows[-1]) or (len(names) == 1 and " " in names[0])
        if known and not is_title and not any(map(_FIGURE.fullmatch, names)):
            return first if names[0].startswith("#") else index + 1
    return first


def _holds_data(cells: list[str]) -> bool:
    """A row of figures, which may have one label such as a stage's name."""
    words = [cell for cell in cells if cell and not _FIGURE.fullmatch(cell)]
    words = [word for word in words if not _NO_VALUE.fullmatch(word)]
    if _COMMENT.match(cells[0]) or len(words) == sum(map(bool, cells)):
        return False
    return not words or any(heading(word).measure or _labels_a_row(word) for word in words)


def _labels_a_row(cell: str) -> bool:
    return not cell[:1].isdigit() and _is_known(cell)


def _is_known(name: str) -> bool:
    return heading(name).role is not Role.UNKNOWN


def _in_columns(above: list[str], body: list[tuple[int, list[str]]]) -> Table:
    """`above` is the header if it has a name for each column, and else it must be a title."""
    first, width = body[0][0], len(body[0][1])
    if len(above) == width or 1 < max(len(cells) for _, cells in body) <= len(above):
        names, width = above, len(above)
    elif max(width, len(above)) > 1 and any(map(_is_known, above[-1:])):
        raise InputError(f"has {width} cells, where the header has {len(above)}", line=first)
    else:
        names = [""] * width
    for number, cells in body:
        if len(cells) > width:
            raise InputError(f"has {len(cells)} cells, where those above have {width}", line=number)
        cells += [""] * (width - len(cells))
    columns = [(name, [cells[i] for _, cells in body]) for i, name in enumerate(names)]
    columns = [c for c in columns if any(c[1]) or _is_known(c[0])]
    if len(columns) > 1 and not columns[0][0] and any(names):
        columns = columns[1:] if len(columns) > 2 or _is_index(columns) else columns
    if len(columns) == 2 and not any(names):
        _refuse_if_ambiguous(columns[0][1], columns[1][1])
    return Table(columns, [number for number, _ in body])


def _is_index(columns: list[tuple[str, list[str]]]) -> bool:
    """Whether an unnamed first column only numbers the rows, as pandas and R write one."""
    return heading(columns[1][0]).role is Role.OUTCOME


def _refuse_if_ambiguous(first: list[str], second: list[str]) -> None:
    if not all(cell.isdecimal() and len(cell) < 20 for cell in (*first, *second)):
        return
    left, right = list(map(int, first)), list(map(int, second))
    if _is_numbered(left) and may_be_trials(right):
        raise InputError(
            "may be a histogram or numbered trials; add the header `outcome,count` or "
            "`trial,outcome`"
        )
    disordered = _ascends(right) and not _ascends(left) and len(left) > 2
    if disordered or (_is_numbered(right) and not _is_numbered(left) and max(left) > max(right)):
        raise InputError(
            "may give each count before its outcome; add the header `count,outcome` or "
            "`outcome,count`"
        )


def may_be_trials(cells: Sequence[object]) -> bool:
    """Whether these are too many and too small to be taken for a histogram's counts."""
    return len(cells) > _LONGEST_HISTOGRAM_IN_DOUBT and all(
        isinstance(cell, int) and cell < len(cells) for cell in cells
    )


def _is_numbered(values: list[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(values))


def _ascends(values: list[int]) -> bool:
    return all(a < b for a, b in pairwise(values))
