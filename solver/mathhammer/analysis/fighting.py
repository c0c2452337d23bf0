"""A round of close combat, in which both sides strike."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from mathhammer.analysis import limits, plotting
from mathhammer.analysis.carrying import final_states
from mathhammer.analysis.entrants import SIDES, entrants
from mathhammer.analysis.measures import Scale
from mathhammer.analysis.report import Caveats, Report, Rows, attributed
from mathhammer.analysis.variants import part_of
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.effects.fighting import Ending, Played
from mathhammer.effects.steps import Plan, State
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import decimal, percent, ratio
from mathhammer.probability.weights import Weights, followed_by, mapped
from mathhammer.scenario.reading import read_document

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

_BITS_A_PAIR = 1024
_SAMPLE, _SLACK = 50, 4  # the positions that a step is foreseen from, and how far off that may be
_UNLIKELY = Fraction(1, 2000)  # a row or column of the chart that would show as nothing but noughts


class Fight(Report):
    """How a round of close combat ends. Losses leave out the models that flee or are swept."""

    def __init__(self, names: tuple[str, str], played: Played, caveats: Caveats) -> None:
        super().__init__(f"{style.heading(names[0])} against {names[1]}", caveats)
        self._names = names
        self._endings = {ending: int(weight) for ending, weight in played.endings.items()}
        self._total = sum(self._endings.values())
        ways: Counter[str] = Counter()
        for ending, weight in self._endings.items():
            for event in _events(ending):
                ways[event] += weight
        reported = [*played.events, *(f"{side}_destroyed" for side in SIDES)]
        self._events = {event: ratio(ways[event], self._total) for event in reported}

    @property
    def losses(self) -> dict[tuple[int, int], Fraction]:
        """The chance of each pair of models slain: the attacker's, and the target's."""
        pairs = mapped(self._endings, lambda x: (x.attacker.models_slain, x.target.models_slain))
        return {pair: ratio(pairs[pair], self._total) for pair in sorted(pairs)}

    @property
    def models_slain(self) -> Distribution:
        """The target's."""
        return self._margin("target", "models_slain")

    @property
    def wounds_lost(self) -> Distribution:
        """The target's."""
        return self._margin("target", "wounds_lost")

    @property
    def attacker_models_slain(self) -> Distribution:
        return self._margin("attacker", "models_slain")

    @property
    def attacker_wounds_lost(self) -> Distribution:
        return self._margin("attacker", "wounds_lost")

    @property
    def events(self) -> Mapping[str, Fraction]:
        """The chance of each result, such as `attacker_wins` or `target_swept`."""
        return MappingProxyType(self._events)

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        """The joint losses: a row for each of the attacker's, and a column for the target's."""
        import pandas as pd

        rows, columns, losses = self.attacker_models_slain, self.models_slain, self.losses
        cells = [[losses.get((row, column), Fraction(0)) for column in columns] for row in rows]
        index = pd.Index(rows, name="attacker_models_slain")
        return self._frame(
            pd.DataFrame(cells, index, pd.Index(columns, name="models_slain")), exact
        )

    def _margin(self, side: str, measure: str) -> Distribution:
        weights: dict[int, int] = mapped(
            self._endings, lambda x: getattr(getattr(x, side), measure)
        )
        return Distribution(weights, name=measure if side == "target" else f"attacker_{measure}")

    def _verdict(self) -> list[str]:
        return (
            [f"Chance of a draw: {percent(self._events['draw'])}."]
            if "draw" in self._events
            else []
        )

    def _rows(self) -> Rows:
        rows: Rows = [["", *map(style.heading, self._names)]]
        for measure, label in (("models_slain", "models"), ("wounds_lost", "wounds")):
            means = (decimal(self._margin(side, measure).mean(), 2) for side in SIDES)
            rows.append([f"Mean {label} lost", *means])
        for kind in dict.fromkeys(event.partition("_")[2] for event in self._events):
            chances = [self._events.get(f"{side}_{kind}") for side in SIDES]
            if kind and not (kind == "leader_1_slain" and self._has_lone_leaders()):
                rows.append(
                    [style.heading(kind), *("-" if x is None else percent(x) for x in chances)]
                )
        return rows

    def _has_lone_leaders(self) -> bool:
        return not any(event.endswith("leader_2_slain") for event in self._events)

    def _likely(self) -> tuple[range, range]:
        def span(slain: Distribution) -> range:
            likely = [count for count, chance in slain.items() if chance >= _UNLIKELY]
            return range(likely[0], likely[-1] + 1)

        return span(self.attacker_models_slain), span(self.models_slain)

    def _size(self) -> tuple[float, float]:
        return plotting.size_of_grid(*(list(map(str, counts)) for counts in self._likely()))

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        ax = style.axes(ax, self._size())
        (rows, columns), losses = self._likely(), self.losses
        cells = [[losses.get((row, column)) for column in columns] for row in rows]
        labels = [list(map(str, counts)) for counts in (rows, columns)]
        plotting.heat_map(
            ax, cells, labels[0], labels[1], Scale("chance", "Chance", is_chance=True)
        )
        ax.invert_yaxis()
        y, x = (f"Models lost by {name}" for name in self._names)
        style.dress(ax, x=x, y=y, grid="")
        return legible(ax)


def _events(ending: Ending) -> set[str]:
    events = set(ending.events)
    for side, outcome in zip(SIDES, ending[:2], strict=True):
        events.update(f"{side}_{event}" for event in outcome.events)
        if outcome.destroyed:
            events.add(f"{side}_destroyed")
    return events


class _Referee:
    def __init__(self) -> None:
        self._strikes = 0

    def run(self, plan: Plan, read: Callable[[State], B]) -> Weights[B]:
        self._strikes += 1
        if self._strikes > limits.STRIKES:
            raise _too_large(f"{limits.STRIKES:,} attacks to be solved")
        return final_states(plan, read)

    def then(self, weights: Weights[A], step: Callable[[A], Weights[B]]) -> Weights[B]:
        branches, size = {}, 0
        for position, weight in weights.items():
            branch = branches[position] = step(position)
            bits = weight.bit_length() + next(iter(branch.values())).bit_length()
            size += len(branch) * (1 + bits // _BITS_A_PAIR)
            foreseen = size * len(weights) // max(len(branches), _SAMPLE)
            if size > limits.PAIRS or foreseen > _SLACK * limits.PAIRS:
                raise _too_large(f"{limits.PAIRS:,} ways for one step to go")
        return followed_by(weights, branches.__getitem__)


def _too_large(limit: str) -> TooLargeError:
    return TooLargeError(f"the fight needs more than the limit of {limit}; use fewer models")


def fight(scenario: Mapping[str, Any] | str | os.PathLike[str]) -> Fight:
    """One round of close combat, in the game's own order, in which the dead do not strike back.

    It is written as a scenario is, but that each side has both `models` and `weapons`. Either may
    be a unit from `load_units`. The `situation` is the attacker's: `charged` says that it charged.

    >>> blade = {"melee": True, "attacks": 1, "skill": "4+", "strength": 3, "ap": -2}
    >>> duellist = {"standard": "1 guardsman", "weapons": [blade]}  # who slays on 1/4
    >>> duel = {"game": "wh40k-10", "attacker": duellist, "target": duellist}
    >>> fight(duel | {"situation": {"charged": True}}).losses
    {(0, 0): Fraction(9, 16), (0, 1): Fraction(1, 4), (1, 0): Fraction(3, 16)}
    """
    if isinstance(scenario, Mapping):
        return _fight(scenario)
    if not isinstance(scenario, str | os.PathLike):
        raise InputError(f"a fight is a mapping or a file's path, not {quoted(scenario)}")
    document = read_document(os.fsdecode(scenario))
    with document.locating_errors():
        return _fight(document.data, os.path.dirname(document.file))


def _fight(data: object, folder: str = "") -> Fight:
    sides = entrants(data, folder)
    attacker, target = (side.fighter for side in sides)
    played: Played = part_of(attacker.game, "fight").play(attacker, target, _Referee())
    names = attacker.name, target.name
    own = [
        (style.heading(name), [*side.notes, *of_attacks])
        for name, side, of_attacks in zip(names, sides, played.of_attacks, strict=True)
    ]
    notes = [
        "This is one round, in which every living model can strike.",
        *played.assumptions,
        *attributed(own),
    ]
    ignored = [name for side in sides for name in side.ignored]
    return Fight(names, played, Caveats(notes, ignored, played.error_bound))
