"""The kinds of chart that answers use: bars, a line and a heat map."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from textwrap import wrap
from typing import TYPE_CHECKING

from mathhammer.analysis.measures import Scale
from mathhammer.charts import style
from mathhammer.probability.fractions import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE = 36  # characters of a name
_MOST_LINES = 4
_MOST_LABELLED_CELLS = 14  # along either side of a heat map
_MOST_TICKS = 24
_MOST_MARKERS = 40
_SERIES = "series"


def size_of_bars(names: Sequence[str]) -> tuple[float, float]:
    longest = min(_LINE, max(map(len, names), default=0))
    lines = max((_short(name).count("\n") + 1 for name in names), default=1)
    return 4.4 + 0.075 * longest, min(30, 1.0 + (0.17 + 0.17 * lines) * max(2, len(names)))


def size_of_grid(rows: Sequence[str], columns: Sequence[str]) -> tuple[float, float]:
    margin = 2.0 + 0.08 * min(_LINE, max(map(len, rows)))
    cell = 0.62 if _are_slanted(columns) else max(0.62, 0.095 * max(map(len, columns)))
    width, height = margin + cell * len(columns), 1.3 + 0.36 * len(rows) + _are_slanted(columns)
    return min(11.0, max(5.0, width)), min(7.5, max(2.8, height))


def _are_slanted(columns: Sequence[str]) -> bool:
    longest = max(map(len, columns))
    return longest > 4 and longest * len(columns) > 70


def _short(name: str) -> str:
    lines = wrap(name, _LINE, max_lines=_MOST_LINES, placeholder="...")
    return "\n".join(map(style.literal, lines))


def bars(
    ax: "Axes",
    figures: Sequence[tuple[str, Fraction]],
    scale: Scale,
    label: str,
    show: Callable[[Fraction], str] | None = None,
) -> None:
    """A bar for each name, from the top down, with its figure at the end."""
    values = [value for _, value in figures]
    colours = [style.BLUE if value >= 0 else style.VERMILION for value in values]
    drawn = ax.barh(range(len(values)), list(map(float, values)), height=0.62, color=colours)
    ax.bar_label(drawn, list(map(show or scale.show, values)), padding=3, fontsize="small")
    ax.set_yticks(range(len(values)), [_short(name) for name, _ in figures])
    ax.set_ylim(max(1, len(values)) - 0.4, -0.6)
    low, high = min([0.0, *map(float, values)]), max([0.0, *map(float, values)])
    room = 0.18 * (high - low) or 1
    ax.set_xlim(low - room * (low < 0), high + room)
    ax.axvline(0, color=style.GREY, linewidth=0.8)
    style.dress(ax, x=label, percent="x" * scale.is_chance, grid="x")


def curve(
    ax: "Axes",
    points: Sequence[tuple[int, Fraction]],
    confidence: Fraction,
    answer: int | None,
    label: str | None,
) -> None:
    """A chance that grows with a count, and where it first reaches the `confidence`."""
    line(ax, points, label)
    ax.axhline(float(confidence), color=style.GREY, linestyle="--", linewidth=1)
    if answer is not None:
        reached = dict(points)[answer]
        ax.plot(answer, float(reached), "o", color=style.INK, fillstyle="none", markersize=10)
        ax.annotate(
            f"{answer}: {percent(reached)}",
            (answer, float(reached)),
            xytext=(-8, 7),
            textcoords="offset points",
            ha="right",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1, "alpha": 0.85},
        )
    ax.set_ylim(0, 1.09)


def heat_map(
    ax: "Axes",
    cells: Sequence[Sequence[Fraction | None]],
    rows: Sequence[str],
    columns: Sequence[str],
    scale: Scale,
) -> None:
    """A cell that is None cannot happen, and is left blank."""
    values = [[float("nan") if cell is None else float(cell) for cell in row] for row in cells]
    known = [float(cell) for row in cells for cell in row if cell is not None]
    low, high = min(known), max(known) if len(set(known)) > 1 else max(known) + 1
    image = ax.imshow(values, cmap=style.HEAT_MAP, vmin=low, vmax=high, aspect="auto")
    for axis, names in ((ax.xaxis, columns), (ax.yaxis, rows)):
        every = -(-len(names) // _MOST_TICKS)
        axis.set_ticks(range(0, len(names), every), list(map(_short, names[::every])))
    if _are_slanted(columns):
        for tick in ax.get_xticklabels():
            tick.set(rotation=30, ha="right", rotation_mode="anchor")
    if max(len(rows), len(columns)) <= _MOST_LABELLED_CELLS:
        for y, row in enumerate(cells):
            for x, cell in enumerate(row):
                if cell is not None:
                    ink = "black" if cell > (low + high) / 2 else "white"
                    ax.text(x, y, scale.show(cell), ha="center", va="center", color=ink, size=8)
    bar = ax.figure.colorbar(image, ax=ax, label=style.literal(scale.label))
    if scale.is_chance:
        bar.ax.yaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 9):g}%")


def line(ax: "Axes", points: Sequence[tuple[int, Fraction]], label: str | None) -> None:
    """A figure for each whole number. A second line on the same axes takes the next colour."""
    from matplotlib.ticker import MaxNLocator

    series = sum(drawn.get_gid() == _SERIES for drawn in ax.lines)
    ax.plot(
        [number for number, _ in points],
        [float(figure) for _, figure in points],
        color=style.colour(series),
        marker=style.marker(series) if len(points) <= _MOST_MARKERS else "",
        markersize=4,
        gid=_SERIES,
        label=style.literal(label) if label else None,
    )
    if label:
        ax.legend(frameon=False)
    ax.update_datalim([(points[0][0], 0)])
    ax.autoscale_view()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
