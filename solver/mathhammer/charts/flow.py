"""The charts of an explanation: boxes joined by arrows, and stacked bars."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from mathhammer.charts import style
from mathhammer.charts.fonts import legible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMN, _ROW, _MARGIN = 1.9, 0.85, 0.45  # inches
_BOX = 0.3  # half of a box's width, in columns
_LINE = 15  # characters in a box
_PORT = 0.2  # the most, in rows, by which arrows that leave one box are spread
_HATCHES = ("", "//", "..", "xx", "\\\\")

_Stop = str | tuple[int, int]
"""A box, or a point by which an arrow, by its number, passes a column."""


def depths(nodes: Iterable[str], edges: Sequence[tuple[str, str]]) -> dict[str, int]:
    """For each node of a DAG, the length of the longest path to it."""
    depth = dict.fromkeys(nodes, 0)
    for _ in depth:
        for start, end in edges:
            depth[end] = max(depth[end], depth[start] + 1)
    return depth


class Diagram(NamedTuple):
    """A DAG, drawn from left to right."""

    boxes: Mapping[str, str]  # each with a note beneath its name
    arrows: Sequence[tuple[str, str, str]]  # from, to and label

    def size(self) -> tuple[float, float]:
        places = self._places()[0].values()
        columns, rows = (max(place[axis] for place in places) + 1 for axis in (0, 1))
        return max(2, columns) * _COLUMN, rows * _ROW + _MARGIN

    def _places(self) -> tuple[dict[_Stop, tuple[int, int]], list[list[_Stop]]]:
        """Each stop's column and row, and each arrow's stops. No arrow passes through a box."""
        column = depths(self.boxes, [(start, end) for start, end, _label in self.arrows])
        columns: dict[_Stop, int] = dict(column.items())
        routes: list[list[_Stop]] = []
        for number, (start, end, _label) in enumerate(self.arrows):
            passed = {(number, at): at for at in range(column[start] + 1, column[end])}
            columns |= passed.items()
            routes.append([start, *passed, end])
        legs = [leg for route in routes for leg in pairwise(route)]
        places: dict[_Stop, tuple[int, int]] = {}
        for at in range(max(columns.values()) + 1):
            # Each stop is as level as it can be with those that lead to it, so few arrows cross.
            before = {
                stop: [places[a][1] for a, b in legs if b == stop] or [0]
                for stop in dict.fromkeys([*(end for _, end in legs), *columns])
                if columns[stop] == at
            }
            row = -1
            for stop, rows in sorted(before.items(), key=lambda s: sum(s[1]) / len(s[1])):
                row = max(row + 1, min(rows))
                places[stop] = at, row
        return places, routes

    def draw(self, ax: "Axes", title: str) -> "Axes":
        from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
        from matplotlib.path import Path

        places, routes = self._places()
        starts = {start for start, _, _ in self.arrows}
        for name, note in self.boxes.items():
            x, y = places[name]
            edge, face = (style.BLUE, "#E3F0F8") if name in starts else (style.VERMILION, "#FBEBDD")
            corner = x - _BOX, y - 0.3
            shape = "round,pad=0,rounding_size=0.04"
            ax.add_patch(FancyBboxPatch(corner, 2 * _BOX, 0.6, shape, fc=face, ec=edge))
            lines = (line for part in (name, note) for line in textwrap.wrap(part, _LINE))
            words = "\n".join(map(style.literal, lines))
            ax.text(x, y, words, ha="center", va="center", fontsize=8.5, color=style.INK)
        for route, (start, _, label) in zip(routes, self.arrows, strict=True):
            leaving = [other for other in routes if other[0] == start]
            leaving.sort(key=lambda other: places[other[1]][1])
            place = next(i for i, other in enumerate(leaving) if other is route)
            port = _PORT * (2 * place / (len(leaving) - 1) - 1) if len(leaving) > 1 else 0
            stops = [places[stop] for stop in route]
            points = [(x + side * _BOX, float(y)) for x, y in stops for side in (-1, 1)][1:-1]
            points[0] = points[0][0], points[0][1] + port
            if stops[0][1] == stops[1][1] and len(stops) == 2:
                points[1] = points[1][0], points[0][1]
            arrow = FancyArrowPatch(
                path=Path(points), arrowstyle="-|>", mutation_scale=11, color=style.GREY
            )
            ax.add_patch(arrow)
            (x0, y0), (x1, y1) = points[1:3] if len(stops) > 2 else points[:2]
            along = 0.5 if len(stops) > 2 else 0.36 if y0 != y1 else 0.45
            ax.text(
                x0 + along * (x1 - x0),
                y0 + along * (y1 - y0),
                label.replace("x ", "\u00d7 ").replace("mean ", "mean\n"),
                ha="center",
                va="center",
                fontsize=8.5,
                color=style.INK,
                bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
            )
        columns, rows = (max(place[axis] for place in places.values()) for axis in (0, 1))
        ax.set(xlim=(-0.35, max(columns, 1) + 0.35), ylim=(rows + 0.4, -0.4))
        ax.set_title(style.literal(title), fontsize="medium", fontweight="bold", loc="left")
        ax.set_axis_off()
        return legible(ax)


def stacked_bars(
    ax: "Axes", bars: Sequence[str], shares: Mapping[str, Sequence[float]], measure: str
) -> "Axes":
    """Bars from the top down, each made of every series' share, with its total at its end."""
    totals = [0.0] * len(bars)
    for series, (name, widths) in enumerate(shares.items()):
        hatch = _HATCHES[series // len(style.COLOURS) % len(_HATCHES)]
        looks: dict[str, Any] = {
            "color": style.colour(series),
            "edgecolor": "white",
            "hatch": hatch,
        }
        ax.barh(range(len(bars)), widths, left=totals, label=style.literal(name), **looks)
        totals = [total + width for total, width in zip(totals, widths, strict=True)]
    for position, total in enumerate(totals):
        ax.text(max(total, 0), position, f" {total:.2f}", va="center", color=style.INK)
    ax.set_yticks(range(len(bars)), bars)
    ax.set(xlim=(0, 1.14 * max(*totals, 1)), ylim=(len(bars) - 0.4, -0.6))
    style.dress(ax, x=measure, grid="x")
    if len(shares) > 1:
        ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize="small")
    return legible(ax)
