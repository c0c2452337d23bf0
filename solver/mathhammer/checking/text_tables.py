"""Finding the header and the samples in a text, among its titles, comments and totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, takewhile

from mathhammer.checking import limits, surplus
from mathhammer.checking.columns import too_many_outcomes
from mathhammer.checking.headings import Role, heading
from mathhammer.checking.numbers import is_number, trials_of
from mathhammer.checking.tabular import FIGURES, Table
from mathhammer.checking.text_rows import (
    ALIKE,
    Row,
    Rows,
    cells_of,
    filled_lines,
    filled_lines_backwards,
)
from mathhammer.errors import InputError

_SEPARATORS = ("\t", ";", "|", ",", ":", " ")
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


def text_table(text: str) -> Table:
    surplus.check_table(text, _SEPARATORS)
    text = _without_footer(text)
    backwards = (line for _, line in filled_lines_backwards(text) if not _COMMENT.match(line))
    last = list(islice(backwards, _ROWS_LOOKED_AT))
    separator = _separator(last[::-1])
    start = _start(text, separator, len(cells_of(last[0], separator)))
    lines, above = filled_lines(text), ""
    stated: set[str] = set()
    for _, above in islice(lines, start):
        stated.update(m[1] or m[2] for m in _STATED_TRIALS.finditer(above[:200]))
    if (first := next(lines, None)) is None:
        raise InputError("holds no samples")
    header = cells_of(above.lstrip("# "), separator) if start else []
    if separator == " " and len(header) > len(cells_of(first[1], separator)):
        header = re.split(r" {2,}", above.strip("# "))  # a name may hold a space
    rows = _rows(chain([first], lines), separator, header)
    body = Rows(islice(rows, limits.LISTED_OUTCOMES + 1))
    if not body:
        raise InputError("holds no samples")
    if _is_too_long_a_histogram(header, body):
        raise too_many_outcomes()
    body.extend(rows)
    if table := _in_rows(header, body):
        return table
    table = _in_columns(header, body)
    return table._replace(trials=trials_of(stated.pop())) if len(stated) == 1 else table


def _without_footer(text: str) -> str:
    for end, line in filled_lines_backwards(text):
        if not _COMMENT.match(line) and not _TOTAL.match(line):
            return text[:end]
    raise InputError("holds no samples")


def _separator(lines: list[str]) -> str:
    """The first that the rows of figures all have, since a title may have any."""
    bare = [re.sub(r'"[^"]*"', "0", line).strip(" ") for line in lines]
    figures = [line for line in bare if not re.search(r"[^\W\d]{2}", line)] or bare[-1:]
    in_all = (s for s in _SEPARATORS if all(s in line for line in figures))
    in_any = (s for s in _SEPARATORS[:4] if any(s in line for line in figures))
    return next(in_all, None) or next(in_any, ",")


def _start(text: str, separator: str, width: int) -> int:
    """Where the samples begin: after a header with a known name, or else at the first figures.

    It counts the lines that hold anything. `width` is that of the last row.
    """
    holds_data = lru_cache(ALIKE)(lambda line: _holds_data(cells_of(line, separator)))
    first = sum(1 for _ in takewhile(lambda line: not holds_data(line[1]), filled_lines(text)))
    before = islice(filled_lines(text), min(first, _ROWS_LOOKED_AT))
    for index, (_, line) in reversed(list(enumerate(before))):
        names = cells_of(line, separator)
        is_title = len(names) < width or (len(names) == 1 and " " in names[0])
        if not is_title and any(map(_is_known, names)) and not any(map(_FIGURE.fullmatch, names)):
            return first if names[0].startswith("#") else index + 1
    return first


def _holds_data(cells: list[str]) -> bool:
    """A row of figures, which may have one label such as a stage's name."""
    filled = [cell for cell in dict.fromkeys(cells) if cell]
    words = [x for x in filled if not _FIGURE.fullmatch(x) and not _NO_VALUE.fullmatch(x)]
    if _COMMENT.match(cells[0]) or len(words) == len(filled):
        return False
    return not words or any(heading(word).measure or _labels_a_row(word) for word in words)


def _labels_a_row(cell: str) -> bool:
    return not cell[:1].isdigit() and _is_known(cell)


def _is_known(name: str) -> bool:
    return heading(name).role is not Role.UNKNOWN


def _rows(lines: Iterable[tuple[int, str]], separator: str, header: list[str]) -> Iterator[Row]:
    """Without comments, or the header again where several runs were put end to end."""

    @lru_cache(ALIKE)
    def samples_in(line: str) -> list[str] | None:
        cells = cells_of(line, separator)
        return None if cells == header or _COMMENT.match(cells[0]) else cells

    return ((number, cells) for number, line in lines if (cells := samples_in(line)))


def _is_too_long_a_histogram(header: list[str], body: Rows) -> bool:
    if len(body) <= limits.LISTED_OUTCOMES or len(header) != body.widths[0]:
        return False
    roles = {heading(name).role for name in header}
    return Role.OUTCOME in roles and Role.MEASURE not in roles and not roles.isdisjoint(FIGURES)


def _in_rows(above: list[str], body: Rows) -> Table | None:
    """A table that runs across: one line of outcomes, or lines that each begin with a name."""
    if len(above) == body.widths[0]:
        return None
    if len(body) == 1 and all(map(is_number, set(outcomes := next(iter(body))))):
        return Table([("outcome", outcomes)], body.lines * len(outcomes))
    if all(_labels_a_row(cells[0]) for cells in body):
        across = [(cells[0], [cell for cell in cells[1:] if cell]) for cells in body]
        if len({len(cells) for _, cells in across}) == 1:
            return Table(across)
    return None


def _in_columns(above: list[str], body: Rows) -> Table:
    """`above` is the header if it has a name for each column, and else it must be a title."""
    width, widest = body.widths[0], max(body.widths)
    if len(above) == width or 1 < widest <= len(above):
        names, width = above, len(above)
    elif max(width, len(above)) > 1 and any(map(_is_known, above[-1:])):
        cause = f"has {width} cell{'s' * (width > 1)}, where the header has {len(above)}"
        raise InputError(cause, line=body.lines[0])
    else:
        names = [""] * width
    if widest > width:
        cells, line = next(x for x in zip(body.widths, body.lines, strict=True) if x[0] > width)
        raise InputError(f"has {cells} cells, where those above have {width}", line=line)
    columns = list(zip(names, body.columns(width), strict=True))
    columns = [c for c in columns if any(c[1]) or _is_known(c[0])]
    if len(columns) > 1 and not columns[0][0] and any(names):
        columns = columns[1:] if len(columns) > 2 or _is_index(columns) else columns
    if len(columns) == 2 and not any(names):
        _refuse_if_ambiguous(columns[0][1], columns[1][1])
    return Table(columns, body.lines)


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
