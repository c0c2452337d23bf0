"""Reading a finished table back from its store, a row at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple

from flint import fmpq

from mathhammer.probability.fractions import ratio
from mathhammer.tables.answers import Remarks, unpacked
from mathhammer.tables.job import Job
from mathhammer.tables.notes import Notes
from mathhammer.tables.store import Store


class Cell(NamedTuple):
    row: int
    column: int
    variant: int
    answer: str
    remarks: Remarks


class Panel(NamedTuple):
    """One measure in one variant: a grid of rows by columns."""

    measure: int
    variant: int
    heading: str


@dataclass(frozen=True)
class Figures:
    job: Job
    store: Store

    @property
    def title(self) -> str:
        return self.job.title or "Exact odds"

    def cells(self) -> Iterator[Cell]:
        for row in range(len(self.job.rows)):
            yield from self.cells_of(row)

    def cells_of(self, row: int) -> list[Cell]:
        job, cells = self.job, []
        for strip in job.strips_of(row):
            places = product(job.bands[strip.band], range(len(job.variants)))
            found = zip(places, unpacked(self.store[strip.number]), strict=True)
            cells += [Cell(row, *place, *said) for place, said in found]
        return sorted(cells)

    def figure(self, cell: Cell, measure: int) -> Fraction | None:
        """None if the cell failed, or is asked per point of a row that has no points."""
        per, points = self.job.measures[measure].per_points, self.job.rows[cell.row].points
        if not cell.answer or (per and not points):
            return None
        value = read_fraction(cell.answer.partition("\n")[0].split()[measure])
        return value * per / points if per and points else value

    def panels(self) -> list[Panel]:
        return [
            Panel(m, v, f"{measure.label}: {variant.name}" if variant.name else measure.label)
            for m, measure in enumerate(self.job.measures)
            for v, variant in enumerate(self.job.variants)
        ]

    def grid(self, panel: Panel) -> Iterator[list[Fraction | None]]:
        for row in range(len(self.job.rows)):
            cells = (cell for cell in self.cells_of(row) if cell.variant == panel.variant)
            yield [self.figure(cell, panel.measure) for cell in cells]

    def highest(self, measure: int) -> Fraction:
        """What the darkest shade stands for, in all of a measure's variants."""
        if self.job.measures[measure].is_chance:
            return Fraction(1)
        figures = filter(None, (self.figure(cell, measure) for cell in self.cells()))
        return max(figures, default=Fraction(1))

    @cached_property
    def notes(self) -> Notes:
        notes = Notes(self.job)
        for row, column, variant, _, remarks in self.cells():
            notes.add(row, column, variant, remarks)
        return notes


def read_fraction(text: str) -> Fraction:
    number = fmpq(text)
    return ratio(int(number.p), int(number.q))
