"""The formats that people read as text: Markdown, a terminal and a notebook's output."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from mathhammer.charts import page
from mathhammer.saving import write_lines
from mathhammer.tables.figures import Figures, Panel
from mathhammer.tables.rounding import shown

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~#$@]|^[-+=]|(?<=[0-9])[.)](?= )|(?<=www)\.|:(?=//|\w+:)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;"})
_NOTEBOOK_PANELS, _NOTEBOOK_ROWS, _NOTEBOOK_COLUMNS, _NOTEBOOK_NOTES = 4, 30, 16, 50


def grid_lines(figures: Figures, panel: Panel) -> Iterator[list[str]]:
    """The header, and then each row with its name first."""
    job = figures.job
    yield ["", *(column.name for column in job.columns)]
    for row, values in zip(job.rows, figures.grid(panel), strict=True):
        yield [row.name, *(shown(value, job.measures[panel.measure]) for value in values)]


def _markdown(words: str) -> str:
    r"""
    >>> print(_markdown("A|B & C_D <script>"))
    A\|B &amp; C\_D &lt;script&gt;
    """
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", words).translate(_ENTITIES)


def write_markdown(figures: Figures, stream: BinaryIO) -> None:
    def lines() -> Iterator[str]:
        yield f"# {_markdown(figures.title)}"
        if figures.job.description:
            yield f"\n{_markdown(figures.job.description)}"
        for panel in figures.panels():
            yield f"\n## {_markdown(panel.heading)}\n"
            for position, cells in enumerate(grid_lines(figures, panel)):
                names = 1 if position else len(cells)
                yield f"| {' | '.join([*map(_markdown, cells[:names]), *cells[names:]])} |"
                if not position:
                    yield "| --- |" + " ---: |" * (len(cells) - 1)
        for heading, sentences in figures.notes.sections().items():
            yield f"\n## {heading}\n"
            yield from (f"- {_markdown(sentence)}" for sentence in sentences)
        yield f"\n{_markdown(figures.notes.byline)}"

    write_lines(lines(), stream)


def _width(words: str) -> int:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in words)
    return len(words) + wide - sum(map(bool, map(unicodedata.combining, words)))


def for_terminal(figures: Figures) -> Iterator[str]:
    yield from filter(None, [figures.title, figures.job.description])
    for panel in figures.panels():
        lines = list(grid_lines(figures, panel))
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        yield f"\n{panel.heading}"
        for cells in lines:
            gaps = [" " * (width - _width(x)) for x, width in zip(cells, widths, strict=True)]
            yield "  ".join([cells[0] + gaps[0], *map(str.__add__, gaps[1:], cells[1:])])
    for heading, sentences in figures.notes.sections().items():
        yield f"\n{heading}"
        yield from (f"- {sentence}" for sentence in sentences)
    yield f"\n{figures.notes.byline}"


def for_notebook(figures: Figures) -> str:
    """The corner of a large table, and its first few panels."""
    job, panels = figures.job, figures.panels()
    parts = [page.title(figures.title)]
    for panel in panels[:_NOTEBOOK_PANELS]:
        lines = islice(grid_lines(figures, panel), _NOTEBOOK_ROWS + 1)
        header, *rows = (cells[: _NOTEBOOK_COLUMNS + 1] for cells in lines)
        parts += [page.paragraph(panel.heading), page.table(header, rows)]
    sizes = len(panels), len(job.rows), len(job.columns)
    if any(map(int.__gt__, sizes, (_NOTEBOOK_PANELS, _NOTEBOOK_ROWS, _NOTEBOOK_COLUMNS))):
        rest = "This is part of {:,} grids of {:,} by {:,}; `pivot` gives any of them whole."
        parts.append(page.paragraph(rest.format(*sizes)))
    for heading, sentences in figures.notes.sections().items():
        if (more := len(sentences) - _NOTEBOOK_NOTES) > 0:
            sentences = [*sentences[:_NOTEBOOK_NOTES], f"And {more:,} more."]
        parts.append(page.folded_list(heading, sentences))
    return "".join([*parts, page.paragraph(figures.notes.byline)])
