"""What each rule, circumstance or buff is worth: the result with it and without."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from mathhammer.analysis import plotting
from mathhammer.analysis.changes import changed, label_of
from mathhammer.analysis.measures import Asked, Scale, measure_for
from mathhammer.analysis.report import Caveats, Report, Rows
from mathhammer.analysis.variants import Data, Source, as_list, as_scenario, at, rebuilt, trying
from mathhammer.api import solve
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, Place, TooLargeError, quoted
from mathhammer.scenario.loadout import loadout
from mathhammer.scenario.scenario import Scenario

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


_Buff: TypeAlias = str | Sequence[str] | Mapping[str, Any]


class _Pair(NamedTuple):
    present: Fraction
    absent: Fraction


class Worth(Report, Mapping[str, Fraction]):
    """How much each thing adds to the measure, the greatest gain first."""

    def __init__(
        self, title: str, pairs: Mapping[str, _Pair], scale: Scale, caveats: Caveats
    ) -> None:
        super().__init__(f"{title}: {scale.label.lower()}", caveats)
        self._pairs = dict(sorted(pairs.items(), key=lambda item: item[1].absent - item[1].present))
        self._scale = scale

    def __getitem__(self, name: str) -> Fraction:
        return self._pairs[name].present - self._pairs[name].absent

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        import pandas as pd

        rows = [[*pair, self[name]] for name, pair in self._pairs.items()]
        index = pd.Index(self, name="rule")
        return self._frame(pd.DataFrame(rows, index, ["with", "without", "worth"]), exact)

    def _size(self) -> tuple[float, float]:
        return plotting.size_of_bars(list(self))

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        ax = style.axes(ax, self._size())
        label = f"Change in {self._scale.label.lower()}"
        plotting.bars(ax, list(self.items()), self._scale, label, self._scale.show_change)
        return legible(ax)

    def _verdict(self) -> list[str]:
        return [] if self else ["The scenario has no rule to leave out; name some buffs to try."]

    def _rows(self) -> Rows:
        show, change = self._scale.show, self._scale.show_change
        rows = ([name, *map(show, pair), change(self[name])] for name, pair in self._pairs.items())
        return [["", "With", "Without", "Worth"], *rows]


def worth(scenario: Source, *buffs: _Buff | Iterable[_Buff], measure: Asked = None) -> Worth:
    """What each of the scenario's rules and circumstances is worth, by leaving it out.

    Given `buffs`, what each of those would add instead. A buff is a rule, a list of rules, or a
    mapping of fields to new values, as `sweep` names them. A list given alone is a list of buffs.

    >>> gun = {"attacks": 1, "skill": "3+", "strength": 4}
    >>> shot = {"game": "wh40k-10", "attacker": {"weapons": [gun]}, "target": "guardsman"}
    >>> worth(shot, "+1 to Hit")["+1 to Hit"]  # one more face in six, 2/3 wound, 2/3 unsaved
    Fraction(2, 27)
    """
    base = as_scenario(scenario)
    wanted = measure_for(measure, [base])
    results = [solve(base)]
    as_it_is = wanted.of(results[0])
    pairs: dict[str, _Pair] = {}
    notes = ["Each is weighed alone, with all else as it is, so that worths need not add up."]

    def weigh(other: Scenario) -> Fraction:
        results.append(solve(other))
        return wanted.of(results[-1])

    for buff in _each(buffs):
        name = _unused(label_of(buff), pairs)
        with trying(f"with {quoted(name)}"):
            other = changed(base, buff if isinstance(buff, Mapping) else {"rules": buff})
            pairs[name] = _Pair(weigh(other), as_it_is)
    for name, place in () if buffs else _removable(base):
        data = base.to_dict()
        del at(data, place[:-1])[place[-1]]
        try:
            pairs[_unused(name, pairs)] = _Pair(as_it_is, weigh(rebuilt(base, data)))
        except TooLargeError:
            raise
        except InputError as error:
            notes.append(f"{name} is not weighed, as the scenario needs it ({error}).")
    return Worth(base._title(), pairs, wanted.scale, Caveats.of(results, notes))


def _each(buffs: Sequence[object]) -> Sequence[object]:
    if len(buffs) == 1 and (listed := as_list(buffs[0])) is not None:
        buffs = listed or [None]
    if any(buff is None or (isinstance(buff, Sized) and len(buff) == 0) for buff in buffs):
        cause = "should each be a rule or a change; give none to weigh the scenario's own rules"
        raise InputError(cause, place=("buffs",))
    return buffs


def _unused(name: str, taken: Mapping[str, object]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(x for x in (name, *numbered) if x not in taken)


def _removable(scenario: Scenario) -> Iterator[tuple[str, Place]]:
    """Each rule and key of a situation. Its holder is named where the scenario has others."""
    spec, data = scenario._spec, scenario.to_dict()
    holders: list[tuple[str, Place]] = [("", ())]
    for number, unit in enumerate(spec.units):
        place, armed = spec.place_of(number), loadout(unit).weapons
        own = (unit.name or f"attacker {number + 1}") * (len(spec.units) > 1)
        holders.append((own, place))
        holders += ((x.label if len(armed) > 1 else own, (*place, *x.place)) for x in armed)
        for index, model in enumerate(unit.models):
            holders.append((model.name or own or "attacker", (*place, "models", index)))
    holders.append(("target", ("target",)))
    for index, model in enumerate(spec.target.models):
        holders.append((model.name or "target", ("target", "models", index)))
    for owner, place in holders:
        holder: Data = at(data, place)
        whose = f"{owner}: " if owner else ""
        for position, text in enumerate(holder.get("rules", ())):
            yield whose + text, (*place, "rules", position)
        for key, value in holder.get("situation", {}).items():
            yield whose + label_of({key: value}), (*place, "situation", key)
