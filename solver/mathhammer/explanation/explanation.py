"""The explanation that users read."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from mathhammer.charts import flow, page, style
from mathhammer.errors import InputError, printable, unknown
from mathhammer.explanation.funnel import Funnel
from mathhammer.explanation.paths import Paths
from mathhammer.probability.fractions import decimal, write_fraction

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from networkx import MultiDiGraph
    from pandas import DataFrame

TOTAL = "Total"
_WIDTH = 80
_HEADINGS = ("Attacks", "Hits", "Wounds", "Unsaved", "Damage", "Lost", "Overkill", "Slain")
_ABOUT_FUNNEL = (
    "Each weapon's row is the mean that it adds to those before it. Lost is the wounds that the "
    "target loses, and overkill the rest of the damage."
)
_ABOUT_ROLLS = (
    "The rolls are as against the target at its least hurt, with re-rolls worked in. Once-only "
    "rules are left out of them, but count in the funnel."
)
_MOST_GRAPHS_SHOWN = 6


class Explanation:
    """How a result comes about. It comes from `Result.explain`, and `str` gives it as text."""

    def __init__(
        self,
        title: str,
        funnels: Mapping[str, Funnel],
        paths: Mapping[str, Paths],
        notes: Sequence[str],
    ) -> None:
        self._title, self._funnels, self._paths, self._notes = title, funnels, paths, notes

    @property
    def weapons(self) -> Mapping[str, Funnel]:
        """What each weapon adds to those before it, in the order of attack."""
        return MappingProxyType(self._funnels)

    @property
    def total(self) -> Funnel:
        rows = self._funnels.values()
        return Funnel(*(sum((row[i] for row in rows), Fraction(0)) for i in range(len(_HEADINGS))))

    def to_pandas(self, *, exact: bool = False) -> "DataFrame":
        """The funnel, with a row for each weapon. Floats, unless `exact`."""
        import pandas as pd

        rows = [list(row if exact else map(float, row)) for row in self._funnels.values()]
        index = pd.Index(list(self._funnels), name="weapon")
        return pd.DataFrame(rows, index=index, columns=list(Funnel._fields))

    def graph(self, weapon: str | int = 0) -> "MultiDiGraph[str]":
        """A weapon's rolls, by its name or position, as a networkx DAG.

        An edge's start has `tries` goes on average, each with that `chance` to become its end. A
        node has a `note`, and the mean `damage` that it does.
        """
        import networkx as nx

        paths = self._paths[self._name(weapon)]
        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        for name, note in paths.notes.items():
            graph.add_node(name, note=note, damage=paths.damage.get(name, Fraction(0)))
        for start, end, tries, chance in paths.edges:
            graph.add_edge(start, end, tries=tries, chance=chance)
        return graph

    def draw(self, weapon: str | int = 0, *, ax: "Axes | None" = None) -> "Axes":
        """Draws a weapon's rolls, with their chances."""
        name = self._name(weapon)
        diagram = self._diagram(name)
        return diagram.draw(style.axes(ax, diagram.size()), name)

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        """Draws the funnel: a bar for each stage, with each weapon's share of it."""
        shares = {name: list(map(float, row[:-1])) for name, row in self._funnels.items()}
        stages = [style.heading(stage) for stage in Funnel._fields[:-1]]
        return flow.stacked_bars(style.axes(ax), stages, shares, "Mean number")

    def _name(self, weapon: object) -> str:
        names = list(self._paths)
        if type(weapon) is int and -len(names) <= weapon < len(names):
            return names[weapon]
        if isinstance(weapon, str):
            if weapon in names:
                return weapon
            for name in names:
                if name.casefold() == weapon.casefold():
                    return name
        raise InputError(unknown("weapon", weapon, names))

    def _diagram(self, name: str) -> flow.Diagram:
        paths = self._paths[name]
        return flow.Diagram(paths.notes, [(e.start, e.end, e.label()) for e in paths.edges])

    def _rows(self) -> list[tuple[str, ...]]:
        total = {TOTAL: self.total} if len(self._funnels) != 1 else {}
        rows = {**self._funnels, **total}.items()
        return [(name, *(decimal(mean, 2) for mean in row)) for name, row in rows]

    def _document(self, *, decimal: bool) -> list[dict[str, Any]]:
        write = float if decimal else write_fraction
        return [
            {"weapon": name} | {stage: write(mean) for stage, mean in row._asdict().items()}
            for name, row in self._funnels.items()
        ]

    def _text(self) -> str:
        rows = [("", *_HEADINGS), *((printable(name), *means) for name, *means in self._rows())]
        lines = ["The funnel:", *_columns(rows, "<" + ">" * len(_HEADINGS))]
        for name, paths in self._paths.items():
            lines += ["", f"{printable(name)}:", *(f"  {line}" for line in _rolls(paths))]
        for note in (_ABOUT_FUNNEL, _ABOUT_ROLLS):
            lines += ["", *textwrap.wrap(note, _WIDTH, break_on_hyphens=False)]
        return "\n".join(lines)

    def __str__(self) -> str:
        return "\n\n".join([printable(self._title), self._text(), *self._notes])

    def __repr__(self) -> str:
        return f"<Explanation of {printable(self._title)}>"

    def _repr_html_(self) -> str:
        parts = [page.title(self._title), page.table(("", *_HEADINGS), self._rows())]
        parts.append(page.image(self.plot(ax=style.detached_axes()), "The funnel, by weapon"))
        for name in list(self._paths)[:_MOST_GRAPHS_SHOWN]:
            ax = self.draw(name, ax=style.detached_axes(self._diagram(name).size()))
            parts.append(page.image(ax, f"{name}: its rolls and their chances"))
        notes = [_ABOUT_FUNNEL, _ABOUT_ROLLS, *self._notes]
        if len(self._paths) > _MOST_GRAPHS_SHOWN:
            notes.append("For the rolls of the other weapons, call draw with a name.")
        parts.append(page.paragraph(" ".join(notes)))
        return "".join(f"<div>{part}</div>" for part in parts)


def _rolls(paths: Paths) -> Iterator[str]:
    def noted(name: str) -> str:
        return f"{name} ({paths.notes[name]})" if paths.notes[name] else name

    rows, last = [], None
    for edge in paths.edges:
        first = noted(edge.start) if edge is paths.edges[0] else edge.start
        rows.append(("" if edge.start == last else first, edge.label(), "->", noted(edge.end)))
        last = edge.start
    yield from _columns(rows, "<><<") if rows else ["It rolls nothing that can do harm."]


def _columns(rows: Sequence[Sequence[str]], aligned: str) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = [f"{side}{width}" for side, width in zip(aligned, widths, strict=True)]
    return ["  ".join(map(format, row, layout)).rstrip() for row in rows]
