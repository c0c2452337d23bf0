"""A table as a heat map, for a blog or a chat."""

import textwrap
import warnings
from math import ceil
from threading import Lock
from typing import TYPE_CHECKING, Any, BinaryIO

from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import TooLargeError
from mathhammer.tables import limits
from mathhammer.tables.figures import Figures, Panel
from mathhammer.tables.job import Job
from mathhammer.tables.outputs import shades
from mathhammer.tables.rounding import shown
from mathhammer.version import __version__

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In inches.
_ROW, _COLUMN, _LETTER, _LINE, _MARGIN, _NARROWEST = 0.3, 0.72, 0.075, 0.16, 0.25, 5.5
_LETTERS_A_HEADER, _LETTERS_A_NAME, _MOST_NOTES = 13, 45, 10
_DPI = 150
_SETTINGS = Lock()  # of matplotlib and of warnings; two threads could restore them out of turn


def check_size(job: Job, panels: int) -> None:
    if len(job.rows) * panels > limits.PICTURE_ROWS or len(job.columns) > limits.PICTURE_COLUMNS:
        raise TooLargeError(
            f"a picture holds {limits.PICTURE_ROWS} rows over all its measures and variants, and "
            f"{limits.PICTURE_COLUMNS} columns; this has {len(job.rows) * panels:,} and "
            f"{len(job.columns):,}"
        )


def _wrapped(words: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(words, width, max_lines=lines, placeholder="...") or [""]


class _Layout:
    """Names as they are drawn, and the room that they take."""

    def __init__(self, job: Job) -> None:
        cut = _LETTERS_A_NAME - 3
        self.rows = [x.name if len(x.name) <= cut + 3 else f"{x.name[:cut]}..." for x in job.rows]
        headers = [_wrapped(column.name, _LETTERS_A_HEADER, 4) for column in job.columns]
        self.columns = ["\n".join(lines) for lines in headers]
        self.left = _LETTER * max(map(len, self.rows)) + 0.15
        self.above = _LINE * max(map(len, headers)) + 0.45
        column = max(_COLUMN, _LETTER * max(len(x) for lines in headers for x in lines) + 0.14)
        self.grid = column * len(job.columns), _ROW * len(job.rows)


def _draw(figures: Figures, panel: Panel, layout: _Layout, ax: "Axes") -> None:
    from matplotlib.colors import ListedColormap

    measure, highest = figures.job.measures[panel.measure], figures.highest(panel.measure)
    grid = list(figures.grid(panel))
    steps = [[shades.step(value, highest) if value else 0 for value in row] for row in grid]
    colours = ListedColormap([shades.colour(step) for step in range(shades.STEPS + 1)])
    ax.pcolormesh(steps, cmap=colours, vmin=0, vmax=shades.STEPS, edgecolors="white", linewidth=1)
    for y, row in enumerate(grid):
        for x, value in enumerate(row):
            looks: dict[str, Any] = {"color": shades.ink(steps[y][x]), "fontsize": 9}
            ax.text(x + 0.5, y + 0.5, shown(value, measure), ha="center", va="center", **looks)
    for axis, names in ((ax.xaxis, layout.columns), (ax.yaxis, layout.rows)):
        axis.set_ticks([n + 0.5 for n in range(len(names))], names, parse_math=False, fontsize=9)
    ax.set_ylim(len(grid), 0)
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=style.INK)
    ax.spines[:].set_visible(False)
    ax.grid(False)


def plot(figures: Figures, panel: Panel, ax: "Axes | None") -> "Axes":
    check_size(figures.job, 1)
    layout = _Layout(figures.job)
    size = layout.left + layout.grid[0] + _MARGIN, layout.above + layout.grid[1] + _MARGIN
    ax = style.axes(ax, size)
    _draw(figures, panel, layout, ax)
    ax.set_title(style.literal(panel.heading), fontsize="medium", fontweight="bold")
    return legible(ax)


def _footer(figures: Figures, letters: int) -> list[str]:
    lines = []
    for heading, sentences in figures.notes.sections().items():
        wrapped = textwrap.wrap(f"{heading}. {' '.join(_ended(x) for x in sentences)}", letters)
        lines += wrapped[:_MOST_NOTES]
        if len(wrapped) > _MOST_NOTES:
            lines.append("... and more; the picture's description has all.")
    return lines + textwrap.wrap(figures.notes.byline, letters)


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith(".") else f"{sentence}."


def write(figures: Figures, stream: BinaryIO, kind: str) -> None:
    """Every panel, one above another, between the title and the notes."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    layout, panels = _Layout(figures.job), figures.panels()
    inner = max(layout.left + layout.grid[0], _NARROWEST)
    title = textwrap.wrap(figures.title, ceil(inner * 8))
    about = textwrap.wrap(figures.job.description, ceil(inner * 14))
    footer = _footer(figures, ceil(inner * 17))
    width = inner + 2 * _MARGIN
    height = 2 * _MARGIN + 0.27 * len(title) + _LINE * len(about) + 0.125 * len(footer) + 0.15
    height += len(panels) * (layout.above + layout.grid[1])
    figure, top = Figure(figsize=(width, height), facecolor="white"), height - _MARGIN

    def put(lines: list[str], line_height: float, **looks: Any) -> None:
        nonlocal top
        for line in lines:
            figure.text(_MARGIN / width, top / height, line, va="top", parse_math=False, **looks)
            top -= line_height

    put(title, 0.27, fontsize=14, fontweight="bold", color=style.INK)
    put(about, _LINE, fontsize=9, color=style.INK)
    for panel in panels:
        top -= 0.15
        heading = _wrapped(panel.heading, ceil(inner * 11), 1)
        put(heading, layout.above - 0.15 + layout.grid[1], fontsize=10, fontweight="bold")
        left, (across, down) = _MARGIN + layout.left, layout.grid
        ax = figure.add_axes((left / width, top / height, across / width, down / height))
        _draw(figures, panel, layout, ax)
    top -= 0.15
    put(footer, 0.125, fontsize=7, color="#555555")
    # A fixed salt gives an SVG file the same ids each time. A missing glyph is drawn as a box.
    with _SETTINGS, rc_context({"svg.hashsalt": "mathhammer"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        legible(figure).savefig(stream, format=kind, dpi=_DPI, metadata=_metadata(figures, kind))


def _metadata(figures: Figures, kind: str) -> dict[str, Any]:
    notes = figures.notes
    sections = (f"{head}: {' '.join(map(_ended, said))}" for head, said in notes.sections().items())
    said, maker = "\n".join([notes.byline, *sections]), f"mathhammer {__version__}"
    by_kind: dict[str, dict[str, Any]] = {
        "png": {"Description": said, "Software": maker},
        "svg": {"Description": said, "Creator": maker, "Date": None},
        "pdf": {"Subject": said, "Creator": maker, "CreationDate": None},
    }
    return {"Title": figures.title} | by_kind[kind]
