"""A finished table, as users read it."""

import os
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from mathhammer.errors import InputError, quoted, unknown
from mathhammer.scenario.fighter import written
from mathhammer.scenario.measures import read_measure
from mathhammer.scenario.scenario import Scenario
from mathhammer.tables import outputs
from mathhammer.tables.figures import Figures, Panel
from mathhammer.tables.job import Line, Variant
from mathhammer.tables.outputs import frames, picture, prose
from mathhammer.text import name_key

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Failure(NamedTuple):
    """A cell that could not be worked out."""

    attacker: str
    target: str
    variant: str
    cause: str


class Table:
    """Exact figures for every attacker into every target. It comes from `table`.

    Where a method takes a `measure` or a `variant`, the default is the first.
    """

    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self._job = figures.job

    @property
    def game(self) -> str:
        return self._job.game.id

    @property
    def title(self) -> str:
        return self._figures.title

    @property
    def attackers(self) -> list[str]:
        """The names of the rows."""
        return [row.name for row in self._job.rows]

    @property
    def targets(self) -> list[str]:
        """The names of the columns."""
        return [column.name for column in self._job.columns]

    @property
    def variants(self) -> list[str]:
        return [variant.name for variant in self._job.variants if variant.name]

    @property
    def measures(self) -> list[str]:
        """In their usual spellings."""
        return [measure.name for measure in self._job.measures]

    @property
    def assumptions(self) -> list[str]:
        """Each player's choice or disputed reading that some cell depends on."""
        return self._figures.notes.assumptions

    @property
    def ignored(self) -> list[str]:
        """The abilities that are not modelled, and changed nothing."""
        return self._figures.notes.ignored

    @property
    def exact(self) -> bool:
        """False only where a continuous quantity was rounded in some cell."""
        return not self.error_bound

    @property
    def error_bound(self) -> Fraction:
        """The largest of the cells' error bounds."""
        return self._figures.notes.error_bound

    @property
    def failures(self) -> list[Failure]:
        """The cells that have no figures, each with its cause."""
        rows, columns, variants = self._job.axes
        return [
            Failure(rows[row].name, columns[column].name, variants[variant].name, said.failure)
            for row, column, variant, _, said in self._figures.cells()
            if said.failure
        ]

    def figure(
        self, attacker: str, target: str, measure: str | None = None, variant: str | None = None
    ) -> Fraction:
        """One figure, by its names."""
        panel, job = self._panel(measure, variant), self._job
        row, column = _find("attacker", attacker, job.rows), _find("target", target, job.columns)
        cell = self._figures.cells_of(row)[column * len(job.variants) + panel.variant]
        value = self._figures.figure(cell, panel.measure)
        if value is None:
            raise InputError(cell.remarks.failure or f"{quoted(attacker)} has no points")
        return value

    def scenario(self, attacker: str, target: str, variant: str | None = None) -> Scenario:
        """The scenario behind a cell, for `solve`."""
        job = self._job
        row, column = _find("attacker", attacker, job.rows), _find("target", target, job.columns)
        spec = job.spec(row, column, self._panel(None, variant).variant)
        return Scenario._of_game(job.game, job.setting | written(spec))

    def to_pandas(self) -> "DataFrame":
        """Tidy: one figure a line, as a float in `value` and as a `Fraction` in `exact`."""
        return frames.tidy(self._figures)

    def pivot(
        self, measure: str | None = None, variant: str | None = None, *, exact: bool = False
    ) -> "DataFrame":
        """One measure, with attackers down and targets across. Floats, unless `exact`."""
        return frames.pivoted(self._figures, self._panel(measure, variant), exact=exact)

    def plot(
        self, measure: str | None = None, variant: str | None = None, *, ax: "Axes | None" = None
    ) -> "Axes":
        """Draws one measure as a heat map, on `ax` or on a new figure."""
        return picture.plot(self._figures, self._panel(measure, variant), ax)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file in the format of its suffix. It is replaced whole or not at all."""
        outputs.save(self._figures, path)

    def _panel(self, measure: str | None, variant: str | None) -> Panel:
        job, position = self._job, 0
        if measure is not None:
            if (wanted := read_measure(measure)) not in job.measures:
                listed = ", ".join(self.measures)
                raise InputError(f"this table has no {quoted(measure)}; it has {listed}")
            position = job.measures.index(wanted)
        position *= len(job.variants)
        if variant is not None:
            position += _find("variant", variant, job.variants)
        return self._figures.panels()[position]

    def __repr__(self) -> str:
        sizes = f"{len(self.attackers):,} by {len(self.targets):,}"
        variants = f" in {len(self.variants)} variants" * (len(self.variants) > 1)
        return f"<Table {self.game}: {sizes}{variants}; {', '.join(self.measures)}>"

    def __str__(self) -> str:
        return "\n".join(prose.for_terminal(self._figures))

    def _repr_html_(self) -> str:
        return prose.for_notebook(self._figures)

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (Figures(self._job, self._figures.store),)


def _find(what: str, name: object, among: Sequence[Line | Variant]) -> int:
    """By its very name, or else whatever its case and punctuation, if that fits only one."""
    names = [line.name for line in among]
    if name in names:
        return names.index(name)
    key = name_key(name) if isinstance(name, str) else None
    alike = [i for i, own in enumerate(names) if name_key(own[:300]) == key]
    if len(alike) != 1:
        raise InputError(unknown(what, name, filter(None, names)))
    return alike[0]
