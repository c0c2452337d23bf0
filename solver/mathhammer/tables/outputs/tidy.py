"""The formats for programs, with one figure a record: CSV, JSON and Parquet."""

import csv
import json
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from io import TextIOWrapper
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

from mathhammer.errors import printable
from mathhammer.probability.fractions import write_fraction
from mathhammer.saving import write_lines
from mathhammer.scenario.measures import Measure
from mathhammer.tables.answers import Remarks
from mathhammer.tables.circumstances import circumstances
from mathhammer.tables.figures import Figures
from mathhammer.tables.rounding import as_float, as_text
from mathhammer.version import __version__

FORMAT = 1
COLUMNS = ("attacker", "target", "measure", "value", "exact", "variant", "error_bound", "error")
_FORMULA_SIGNS = ("=", "+", "-", "@")
_RECORDS_A_GROUP = 50_000


class Record(NamedTuple):
    attacker: str
    target: str
    variant: str
    measure: Measure
    value: Fraction | None
    remarks: Remarks
    at: tuple[int, int]

    @property
    def error(self) -> str | None:
        return None if self.value is not None else self.remarks.failure or "has no points"

    def fields(self) -> tuple[Any, ...]:
        """In the order of `COLUMNS`."""
        attacker, target, variant, measure, value, remarks, _ = self
        figure = (
            (None, None) if value is None else (as_float(value, measure), write_fraction(value))
        )
        return attacker, target, measure.name, *figure, variant, remarks.error_bound, self.error


def records(figures: Figures) -> Iterator[Record]:
    rows, columns, variants = figures.job.axes
    for cell in figures.cells():
        names = rows[cell.row].name, columns[cell.column].name, variants[cell.variant].name
        for position, measure in enumerate(figures.job.measures):
            value = figures.figure(cell, position)
            yield Record(*names, measure, value, cell.remarks, (cell.row, cell.column))


def about(figures: Figures) -> dict[str, Any]:
    """All but the figures."""
    job, notes = figures.job, figures.notes
    return {
        "format": FORMAT,
        "version": __version__,
        "game": job.game.id,
        "title": figures.title,
        "description": job.description,
        "exact": not notes.error_bound,
        "error_bound": write_fraction(notes.error_bound),
        "attackers": [row.name for row in job.rows],
        "targets": [column.name for column in job.columns],
        "variants": [variant.name for variant in job.variants if variant.name],
        "measures": [measure.name for measure in job.measures],
        "circumstances": circumstances(job),
        "assumptions": notes.assumptions,
        "ignored": notes.ignored,
        "warnings": job.warnings,
    }


def write_csv(figures: Figures, stream: BinaryIO) -> None:
    """Each line carries its own cell's notes, since a CSV file has no place for a comment."""
    job, cell = figures.job, lru_cache(maxsize=10_000)(_spreadsheet_text)
    rows, columns = ([line.ignored() for line in lines] for lines in (job.rows, job.columns))
    under = {x.name: " ".join(circumstances(job, x)) for x in job.variants}
    text = TextIOWrapper(stream, encoding="utf-8", newline="")
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*COLUMNS, "game", "version", "assumptions", "ignored", "circumstances"])
    for record in records(figures):
        attacker, target, variant, measure, value, remarks, (row, column) = record
        figure = ("", "") if value is None else (as_text(value, measure), write_fraction(value))
        ignored = "; ".join(dict.fromkeys(rows[row] + columns[column]))
        writer.writerow(
            [
                *(cell(attacker), cell(target), measure.name, *figure, cell(variant)),
                *(remarks.error_bound, cell(record.error or ""), cell(job.game.id), __version__),
                *(cell(" ".join(remarks.assumptions)), cell(ignored), cell(under[variant])),
            ]
        )
    text.detach()


def _spreadsheet_text(words: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula."""
    words = printable(words)
    return f"'{words}" if words.lstrip().startswith(_FORMULA_SIGNS) else words


def write_json(figures: Figures, stream: BinaryIO) -> None:
    head = json.dumps(about(figures), indent=2).removesuffix("\n}")
    write_lines([f'{head},\n  "figures": ['], stream)
    last = figures.job.figures - 1
    lines = (
        f"    {json.dumps(dict(zip(COLUMNS, record.fields(), strict=True)))}{',' * (n < last)}"
        for n, record in enumerate(records(figures))
    )
    write_lines(lines, stream)
    write_lines(["  ]\n}"], stream)


def write_parquet(figures: Figures, stream: BinaryIO) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    fields = [(name, pa.float64() if name == "value" else pa.string()) for name in COLUMNS]
    # pandas reads the second key into a frame's `attrs`.
    said = dict.fromkeys(("mathhammer", "PANDAS_ATTRS"), json.dumps(about(figures)))
    schema, rest = pa.schema(fields, metadata=said), records(figures)
    with ParquetWriter(stream, schema) as writer:
        while group := [record.fields() for record in islice(rest, _RECORDS_A_GROUP)]:
            writer.write_table(pa.table(list(map(list, zip(*group, strict=True))), schema=schema))
