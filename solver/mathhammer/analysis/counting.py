"""How many models it takes."""

from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import TYPE_CHECKING

from mathhammer.analysis import limits, plotting
from mathhammer.analysis.measures import Scale, measure_for
from mathhammer.analysis.report import Caveats, Report, Rows
from mathhammer.analysis.variants import (
    Source,
    as_scenario,
    at,
    read_confidence,
    rebuilt,
    trying,
    units_in,
)
from mathhammer.api import solve
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, Place, quoted, unknown
from mathhammer.limits import NUMBER
from mathhammer.probability.fractions import percent
from mathhammer.result import Result
from mathhammer.scenario.loadout import loadout
from mathhammer.scenario.scenario import Scenario
from mathhammer.text import name_key

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_ROWS = 8


class ModelsNeeded(Report):
    """The fewest models that reach the confidence."""

    def __init__(
        self,
        title: str,
        chances: dict[int, Fraction],
        confidence: Fraction,
        scale: Scale,
        caveats: Caveats,
    ) -> None:
        super().__init__(title, caveats)
        self._chances = dict(sorted(chances.items()))
        self._confidence, self._scale = confidence, scale

    @property
    def models(self) -> int | None:
        """None if no number that a scenario can hold is enough."""
        return next((n for n, chance in self._chances.items() if chance >= self._confidence), None)

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of success with each number of models that was tried."""
        return dict(self._chances)

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        import pandas as pd

        index = pd.Index(self._chances, name="models")
        return self._frame(pd.DataFrame({self._scale.name: self._chances.values()}, index), exact)

    def _verdict(self) -> list[str]:
        wanted = percent(self._confidence)
        if self.models is None:
            return [f"Even {max(self._chances):,} models do not reach {wanted}."]
        return [f"Models needed to reach {wanted}: {self.models}."]

    def _rows(self) -> Rows:
        tried = [n for n in self._chances if n <= (self.models or NUMBER)]
        shown = sorted({*tried[:: -(-len(tried) // _ROWS)], *tried[-2:]})
        rows = ([str(n), percent(self._chances[n])] for n in shown)
        return [["Models", self._scale.label], *rows]

    def plot(self, *, ax: "Axes | None" = None, label: str | None = None) -> "Axes":
        ax = style.axes(ax, self._size())
        plotting.curve(ax, list(self._chances.items()), self._confidence, self.models, label)
        style.dress(ax, x="Models", y=self._scale.label, percent="y")
        return legible(ax)


def models_needed(
    scenario: Source,
    confidence: float | Fraction | str = 0.9,
    *,
    aim: str | Callable[[Result], Fraction] = "chance_destroyed",
    weapon: str | None = None,
) -> ModelsNeeded:
    """How many models it takes to destroy the target, or to reach another `aim`, in one attack.

    The attacker is scaled as a whole. Given a `weapon`'s name, only the copies of that one change.

    >>> gun = {"attacks": 1, "skill": "2+", "strength": 8, "ap": -3}
    >>> shot = {"game": "wh40k-10", "attacker": {"weapons": [gun]}, "target": "1 guardsman"}
    >>> models_needed(shot, 0.9).models  # each fails on 11/36, and both on 121/1296
    2
    """
    base, wanted_chance = as_scenario(scenario), read_confidence(confidence)
    wanted = measure_for(aim, [base], "aim")
    if not wanted.scale.is_chance and not callable(aim):
        cause = f'should be a chance, such as "at least 3 models_slain", not {quoted(aim)}'
        raise InputError(cause, place=("aim",))
    shares, note = _whole_unit(base) if weapon is None else _one_weapon(base, weapon)
    results: dict[int, Result] = {}
    chances: dict[int, Fraction] = {}

    def is_enough(models: int) -> bool:
        data = base.to_dict()
        for place, share in shares.items():
            at(data, place)["count"] = models * share
        with trying(f"with {models} models"):
            results[models] = solve(rebuilt(base, data))
        chances[models] = wanted.of(results[models])
        if not 0 <= chances[models] <= 1:
            raise InputError("should give a chance, from 0 to 1", place=("aim",))
        return chances[models] >= wanted_chance

    _search(is_enough, NUMBER // max(shares.values()))
    notes = [note]
    if max(chances) > limits.COUNTED_ONE_BY_ONE:
        notes.append(
            f"Past {limits.COUNTED_ONE_BY_ONE} models not every number was tried: "
            "more models are taken never to do worse."
        )
    caveats = Caveats.of(results.values(), notes)
    scale = wanted.scale._replace(is_chance=True)
    return ModelsNeeded(base._title(), chances, wanted_chance, scale, caveats)


def _search(is_enough: Callable[[int], bool], most: int) -> None:
    """Tries numbers until it has met the lowest that is enough: one by one, then by halving."""
    too_few = min(most, limits.COUNTED_ONE_BY_ONE)
    if any(map(is_enough, range(1, too_few + 1))):
        return
    while too_few < most and not is_enough(enough := min(most, 2 * too_few)):
        too_few = enough
    while too_few < most and enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)


def _in_use(scenario: Scenario) -> list[tuple[str, Place, int]]:
    spec = scenario._spec
    return [
        (label, (*spec.place_of(number), *place), weapon.count)
        for number, unit in enumerate(spec.units)
        for label, weapon, place in loadout(unit).weapons
    ]


def _whole_unit(scenario: Scenario) -> tuple[dict[Place, int], str]:
    """What each count is for one model: the smallest whole numbers in the same proportions."""
    spec, weapons = scenario._spec, _in_use(scenario)
    if not weapons:
        raise InputError("should list at least one weapon", place=(*spec.place_of(0), "weapons"))
    counts = {place: count for _, place, count in weapons}
    for number, unit in enumerate(units_in(scenario.to_dict())):
        for index, group in enumerate(unit.get("models", ())):
            counts[(*spec.place_of(number), "models", index)] = group.get("count", 1)
    models = gcd(*counts.values())
    carried = ", ".join(f"{count // models} x {label}" for label, _, count in weapons)
    note = f"One model stands for: {carried}."
    return {place: count // models for place, count in counts.items()}, note


def _one_weapon(scenario: Scenario, name: str) -> tuple[dict[Place, int], str]:
    weapons, key = _in_use(scenario), name_key(str(name))
    for label, place, _ in weapons:
        if key in (name_key(label), name_key(label.rpartition(" (")[0] or label)):
            return {place: 1}, f"Each model has one {label}; all other weapons stay as listed."
    raise InputError(unknown("weapon", name, (x for x, _, _ in weapons)), place=("weapon",))
