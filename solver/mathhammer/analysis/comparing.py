"""Loadouts side by side, and for their points."""

import os
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from mathhammer.analysis import plotting
from mathhammer.analysis.measures import Asked, Scale, measure_for
from mathhammer.analysis.report import Caveats, Report, Rows, attributed
from mathhammer.analysis.variants import as_list, as_scenario, rebuilt, trying
from mathhammer.api import solve
from mathhammer.armies.points import read_points
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.places import under
from mathhammer.probability.fractions import percent
from mathhammer.result import Result
from mathhammer.scenario.parts import Attacker, Target, Weapon
from mathhammer.scenario.scenario import Scenario
from mathhammer.scenario.schema import keyed

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_PER = 100  # points, so that the figures shown are not all noughts


class Comparison(Report, Mapping[str, Fraction]):
    """The measure for each loadout, by name."""

    def __init__(
        self,
        results: Mapping[str, Result],
        figures: Mapping[str, Fraction],
        points: Mapping[str, Fraction],
        scale: Scale,
    ) -> None:
        notes = attributed([(name, result.assumptions) for name, result in results.items()])
        super().__init__(scale.label, Caveats.of(results.values())._replace(assumptions=notes))
        self._results, self._figures, self._points = dict(results), dict(figures), dict(points)
        self._scale = scale

    def __getitem__(self, name: str) -> Fraction:
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    @property
    def results(self) -> Mapping[str, Result]:
        """Each loadout's whole result."""
        return MappingProxyType(self._results)

    @property
    def per_point(self) -> dict[str, Fraction]:
        """The measure over the cost, for each loadout that has one."""
        return {name: self[name] / points for name, points in self._points.items()}

    @property
    def best(self) -> str:
        """The loadout with the highest measure; of equals, the first."""
        return max(self, key=self.__getitem__)

    @property
    def best_per_point(self) -> str | None:
        """None if no loadout has a cost."""
        return max(self.per_point, key=self.per_point.__getitem__, default=None)

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        import pandas as pd

        columns: dict[str, list[Any]] = {self._scale.name: list(self.values())}
        columns["chance_destroyed"] = [r.chance_destroyed for r in self._results.values()]
        if self._points:
            columns["points"] = list(map(self._points.get, self))
            columns["per_point"] = list(map(self.per_point.get, self))
        return self._frame(pd.DataFrame(columns, pd.Index(self, name="loadout")), exact)

    def plot(self, *, ax: "Axes | None" = None, per_point: bool = False) -> "Axes":
        """A bar for each loadout, best first. With `per_point`, for each 100 points."""
        if per_point and not self._points:
            raise InputError("needs the loadouts' `points`", place=("per_point",))
        ax, figures, label = style.axes(ax, self._size()), self._figures, self._scale.label
        if per_point:
            figures = {name: _PER * figure for name, figure in self.per_point.items()}
            label += f" per {_PER} points"
        plotting.bars(ax, sorted(figures.items(), key=lambda pair: -pair[1]), self._scale, label)
        return legible(ax)

    def _size(self) -> tuple[float, float]:
        return plotting.size_of_bars(list(self))

    def _rows(self) -> Rows:
        show, rates = self._scale.show, self.per_point
        columns = {"": list(self), self._scale.label: list(map(show, self.values()))}
        columns["Chance to destroy"] = [percent(r.chance_destroyed) for r in self._results.values()]
        if rates:
            costs = self._points
            columns["Points"] = [f"{float(costs[x]):g}" if x in costs else "-" for x in self]
            columns[f"Per {_PER} points"] = [
                show(_PER * rates[x]) if x in rates else "-" for x in self
            ]
        return [list(columns), *zip(*columns.values(), strict=True)]


def compare(
    loadouts: Mapping[str, Any] | Iterable[Any],
    *,
    game: str | None = None,
    target: Target | Mapping[str, Any] | str | None = None,
    situation: Mapping[str, Any] | None = None,
    points: Mapping[str, object] | None = None,
    measure: Asked = None,
) -> Comparison:
    """Which loadout does most, and most for its points.

    A loadout is a weapon, a list of weapons, an attacker, a unit from `load_units` or a whole
    scenario. `game`, `target` and `situation` hold for them all.

    >>> rifle = {"attacks": 2, "skill": "3+", "strength": 4}
    >>> guns = {"rifle": rifle, "pistol": rifle | {"attacks": 1}}
    >>> found = compare(guns, game="wh40k-10", target="marine", measure="mean wounds_lost")
    >>> found.best, found["pistol"]  # 2/3 hit, 1/2 wound, 1/3 unsaved
    ('rifle', Fraction(1, 9))
    """
    if isinstance(target, Mapping) and "target" in target:  # a unit from `load_units`
        target = target["target"]
    shared = {"game": game, "target": target, "situation": situation}
    shared = {key: value for key, value in shared.items() if value is not None}
    scenarios: dict[str, Scenario] = {}
    costs: dict[str, object] = {}
    for position, (given, loadout) in enumerate(_entries(loadouts), start=1):
        with trying(f"in loadout {position if given is None else quoted(given)}"):
            scenario, name, cost = _read(loadout, shared)
        name = str(given) if given is not None else name or f"loadout {position}"
        name = f"{name} ({position})" if name in scenarios else name
        scenarios[name], costs[name] = scenario, cost or None
    prices = _prices(costs, points)
    wanted = measure_for(measure, scenarios.values())
    results = {}
    for name, scenario in scenarios.items():
        with trying(f"in loadout {quoted(name)}"):
            results[name] = solve(scenario)
    figures = {name: wanted.of(result) for name, result in results.items()}
    return Comparison(results, figures, prices, wanted.scale)


def _entries(loadouts: object) -> list[tuple[object, object]]:
    if isinstance(loadouts, Mapping) and loadouts:
        if {"attacks", "skill"} <= loadouts.keys() or {"attacker", "target"} <= loadouts.keys():
            raise InputError("is one loadout; put it in a list", place=("loadouts",))
        return list(loadouts.items())
    with under("loadouts"):
        if listed := as_list(loadouts):
            return [(None, loadout) for loadout in listed]
    cause = "should be a list of loadouts, or a mapping from names to them, with at least one"
    raise InputError(cause, place=("loadouts",))


def _read(loadout: object, shared: dict[str, Any]) -> tuple[Scenario, str, object]:
    """The loadout's scenario, and any name and cost that it gives itself."""
    own = None
    if isinstance(loadout, Scenario | Result | str | os.PathLike):
        own = as_scenario(loadout)
        data = own.to_dict()
    elif isinstance(loadout, list | tuple | Weapon):
        data = {"attacker": {"weapons": loadout}}
    elif isinstance(loadout, Mapping | Attacker):
        data = keyed(loadout)
    else:
        raise InputError(f"should be weapons, an attacker or a scenario, not {quoted(loadout)}")
    cost, name = data.pop("points", None), None
    if "options" in data:  # a unit from `load_units`, whose `target` is itself
        for key in data.keys() & {"rules", "situation", "weapons", "phase"}:
            raise InputError("belongs inside the unit's `attacker`", place=(key,))
        data, name = {key: data.get(key) for key in ("game", "attacker")}, data.get("name")
    elif not data.keys() & {"attacker", "attackers"}:
        data = {"attacker": data if data.keys() & {"weapons", "unit"} else {"weapons": [data]}}
    data |= shared
    scenario = rebuilt(own, data) if own and "game" not in shared else Scenario.from_dict(data)
    unit = scenario._spec.units[0]
    weapons = ", ".join(weapon.name for weapon in unit.weapons if weapon.name)
    return scenario, str(name or unit.name or weapons), cost


def _prices(costs: dict[str, object], points: Mapping[str, object] | None) -> dict[str, Fraction]:
    if points is not None and not hasattr(points, "items"):  # a pandas Series will do
        cause = f"should be a mapping from each loadout's name to its cost, not {quoted(points)}"
        raise InputError(cause, place=("points",))
    given = {} if points is None else {str(name): cost for name, cost in points.items()}
    for name in given.keys() - costs.keys():
        raise InputError(unknown("loadout", name, costs), place=("points",))
    prices = {}
    for name, cost in (costs | given).items():
        with under("points", name):
            if (price := read_points(cost, doubtful=",")) == 0:
                raise InputError(f"should be a number above 0, not {quoted(cost)}")
        if price:
            prices[name] = price
    return prices
