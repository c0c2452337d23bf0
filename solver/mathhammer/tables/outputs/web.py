"""A table as one self-contained page, and the index of a site. The templates are in `pages/`.

Every figure is in the page's HTML, rounded here. Its script only sorts, filters and shows details.
"""

import hashlib
from base64 import b64encode
from collections.abc import Hashable, Mapping
from fractions import Fraction
from importlib.resources import files
from typing import Any, BinaryIO

from mathhammer.errors import printable
from mathhammer.probability.fractions import write_fraction
from mathhammer.scenario.fighter import written
from mathhammer.tables.figures import Figures, Panel
from mathhammer.tables.job import Line
from mathhammer.tables.outputs import shades
from mathhammer.tables.rounding import shown
from mathhammer.version import __version__

_PREVIEW = 8, 12  # rows and columns


def write_page(figures: Figures, stream: BinaryIO, site: str = "", slug: str = "") -> None:
    job, panels = figures.job, figures.panels()
    highest = [figures.highest(measure) for measure in range(len(job.measures))]
    _render(
        "table.html",
        stream,
        script=_asset("table.js"),
        title=figures.title,
        job=job,
        panels=[(panel, _shaded(figures, panel, highest[panel.measure])) for panel in panels],
        sections=figures.notes.sections(),
        byline=figures.notes.byline,
        exact=not figures.notes.error_bound,
        data=_data(figures),
        site=site,
        slug=slug,
    )


def write_index(tables: Mapping[str, Figures], title: str, stream: BinaryIO) -> None:
    rows, columns = _PREVIEW
    entries = []
    for slug, figures in tables.items():
        grid = _shaded(figures, figures.panels()[0], figures.highest(0))
        entries.append((slug, figures, [row[:columns] for row in grid[:rows]]))
    byline = f"Worked out by mathhammer {__version__}."
    _render("index.html", stream, script="", title=title, entries=entries, byline=byline)


def _shaded(figures: Figures, panel: Panel, highest: Fraction) -> list[list[tuple[str, int]]]:
    measure = figures.job.measures[panel.measure]
    return [
        [(shown(value, measure), shades.step(value, highest) if value else 0) for value in row]
        for row in figures.grid(panel)
    ]


def _data(figures: Figures) -> dict[str, Any]:
    """What a cell opens. Distributions and notes that several cells have are given once."""
    job = figures.job
    spreads: dict[Hashable, int] = {}
    remarks: dict[Any, int] = {}
    cells = []
    for cell in figures.cells():
        values = (figures.figure(cell, measure) for measure in range(len(job.measures)))
        cells.append(
            [
                [None if value is None else write_fraction(value) for value in values],
                [spreads.setdefault(x, len(spreads)) for x in cell.answer.split("\n")[1:]],
                remarks.setdefault(cell.remarks, len(remarks)),
            ]
        )
    return {
        "setting": job.setting,
        "rows": list(map(_line, job.rows)),
        "columns": list(map(_line, job.columns)),
        "variants": [
            {"name": name, "situation": written(situation), "attacker": written(attacker)}
            | {"target": written(target)}
            for name, situation, attacker, target in job.variants
        ],
        "measures": [{"label": measure.label, "of": measure.of} for measure in job.measures],
        "quantities": job.spreads,
        "spreads": list(spreads),
        "remarks": [
            said._asdict() | {"assumptions": list(map(printable, said.assumptions))}
            for said in remarks
        ],
        "cells": cells,
        "steps": shades.STEPS,
    }


def _line(line: Line) -> dict[str, Any]:
    return {
        "name": line.name,
        "points": line.points and float(line.points),
        "parts": list(map(written, line.parts)),
        "ignored": list(map(printable, line.ignored())),
    }


def _asset(name: str) -> str:
    return (files(__package__) / "pages" / name).read_text(encoding="utf-8")


def _render(template: str, stream: BinaryIO, *, script: str, **values: object) -> None:
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    sheet = _asset("style.css") + "".join(
        f".s{step}{{background:{shades.colour(step)};color:{shades.ink(step)}}}\n"
        for step in range(shades.STEPS + 1)
    )
    # The page may run its own script and style, and load nothing at all.
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(sheet)}"
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": str}
    parts = environment.get_template(template).generate(
        values, script=script, sheet=sheet, policy=policy, version=__version__
    )
    stream.writelines(part.encode() for part in parts)


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
