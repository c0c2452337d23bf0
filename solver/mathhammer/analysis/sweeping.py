"""A measure for every value of one field, or of two."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from mathhammer.analysis import limits, plotting
from mathhammer.analysis.changes import changed, label_of
from mathhammer.analysis.measures import Asked, Scale, measure_for
from mathhammer.analysis.report import Caveats, Report, Rows
from mathhammer.analysis.variants import Source, as_list, as_scenario, trying
from mathhammer.api import solve
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.places import under
from mathhammer.text import name_key

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Sweep(Report, Mapping[Any, Fraction]):
    """The measure by the field's value or, for two fields, by the pair of values."""

    def __init__(
        self,
        title: str,
        axes: Mapping[str, list[Hashable]],
        figures: Mapping[Any, Fraction],
        scale: Scale,
        caveats: Caveats,
    ) -> None:
        super().__init__(f"{title}: {scale.label.lower()}", caveats)
        self._fields, self._values = list(axes), list(axes.values())
        self._figures: dict[Any, Fraction] = dict(figures)
        self._scale = scale

    def __getitem__(self, key: Hashable) -> Fraction:
        return self._figures[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        """A row for each value of the first field, and a column for each of the second."""
        import pandas as pd

        index, *rest = (
            pd.Index(values, name=field, tupleize_cols=False)
            for field, values in zip(self._fields, self._values, strict=True)
        )
        columns = rest[0] if rest else pd.Index([self._scale.name])
        return self._frame(pd.DataFrame(self._grid(), index, columns), exact)

    def _grid(self) -> list[list[Fraction]]:
        if len(self._fields) == 1:
            return [[figure] for figure in self.values()]
        return [[self[row, column] for column in self._values[1]] for row in self._values[0]]

    def _labels(self, axis: int) -> list[str]:
        return list(map(label_of, self._values[axis]))

    def _heading(self, axis: int) -> str:
        field = self._fields[axis]
        return field.upper() if len(field) <= 2 else style.heading(field.replace(".", ": "))

    def _is_a_curve(self) -> bool:
        return len(self._fields) == 1 and all(type(value) is int for value in self._values[0])

    def _size(self) -> tuple[float, float]:
        if len(self._fields) == 2:
            return plotting.size_of_grid(self._labels(0), self._labels(1))
        return style.SIZE if self._is_a_curve() else plotting.size_of_bars(self._labels(0))

    def plot(self, *, ax: "Axes | None" = None, label: str | None = None) -> "Axes":
        ax = style.axes(ax, self._size())
        scale = self._scale
        if len(self._fields) == 2:
            plotting.heat_map(ax, self._grid(), self._labels(0), self._labels(1), scale)
            style.dress(ax, x=self._heading(1), y=self._heading(0), grid="")
        elif self._is_a_curve():
            plotting.line(ax, sorted(self.items()), label)
            style.dress(ax, x=self._heading(0), y=scale.label, percent="y" * scale.is_chance)
        else:
            figures = list(zip(self._labels(0), self.values(), strict=True))
            plotting.bars(ax, figures, scale, scale.label)
            style.dress(ax, y=self._heading(0), grid="")
        return legible(ax)

    def _rows(self) -> Rows:
        columns = self._labels(1) if len(self._fields) == 2 else [self._scale.label]
        rows = zip(self._labels(0), self._grid(), strict=True)
        header = [" \\ ".join(self._fields), *columns]
        return [header, *([name, *map(self._scale.show, row)] for name, row in rows)]


def sweep(
    scenario: Source,
    fields: Mapping[str, Iterable[Any]] | None = None,
    /,
    *,
    measure: Asked = None,
    **named: Iterable[Any],
) -> Sweep:
    """The measure for every value of one field, or every pair of values of two.

    A field is a keyword, or a key of `fields` where it needs a scope: `"target.count"`.

    >>> gun = {"attacks": 1, "skill": "3+", "strength": 4}
    >>> shot = {"game": "wh40k-10", "attacker": {"weapons": [gun]}, "target": "guardsman"}
    >>> sweep(shot, toughness=[3, 4], save=["3+", "4+"])[4, "4+"]  # 2/3 hit, 1/2 wound, 1/2 unsaved
    Fraction(1, 6)
    """
    base = as_scenario(scenario)
    if not isinstance(fields, Mapping | None):
        cause = f"should be a mapping from a field to its values, not {quoted(fields)}"
        raise InputError(cause, place=("fields",))
    axes: dict[str, dict[Hashable, Any]] = {}
    for field, values in (*(fields or {}).items(), *named.items()):
        with under(str(field)):
            if name_key(str(field)) in (name_key(str(other)) for other in axes):
                raise InputError("is given twice")
            axes[field] = _axis(values)
    if not 1 <= len(axes) <= 2:
        raise InputError(f"sweep one field or two, as in toughness=[3, 4], and not {len(axes)}")
    if prod(map(len, axes.values())) > limits.SWEPT:
        raise TooLargeError(f"the sweep has more than the limit of {limits.SWEPT:,} cells")
    cells = {}
    for keys in product(*axes.values()):
        changes = {field: axes[field][key] for field, key in zip(axes, keys, strict=True)}
        with trying(_where(axes, keys)):
            cells[keys] = changed(base, changes)
    wanted = measure_for(measure, cells.values())
    figures, results = {}, []
    for keys, cell in cells.items():
        with trying(_where(axes, keys)):
            results.append(solve(cell))
            figures[keys if len(keys) > 1 else keys[0]] = wanted.of(results[-1])
    values = {field: list(axis) for field, axis in axes.items()}
    return Sweep(base._title(), values, figures, wanted.scale, Caveats.of(results))


def _where(fields: Iterable[str], keys: Iterable[Hashable]) -> str:
    pairs = zip(fields, keys, strict=True)
    return "with " + " and ".join(f"{field} {quoted(label_of(key))}" for field, key in pairs)


def _axis(values: object) -> dict[Hashable, Any]:
    """The values by their keys. A value that is no number or text has its label for a key."""
    if isinstance(values, Mapping):
        pairs = list(values.items())
    elif (listed := as_list(values)) is not None:
        pairs = [(x if isinstance(x, int | float | str) else label_of(x), x) for x in listed]
    else:
        raise InputError(f"should be a list of values, not {quoted(values)}")
    if not pairs:
        raise InputError("should list at least one value")
    if len(dict(pairs)) < len(pairs):
        raise InputError("lists a value, or a name, twice; a mapping can give each its own label")
    return dict(pairs)
