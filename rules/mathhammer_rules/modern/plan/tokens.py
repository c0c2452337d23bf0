"""The tokens that land on a unit, and the unit's state."""

from collections.abc import Sequence
from functools import partial

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import NO_USES, Change, Plan, Spent, Stage, TakesPoints
from mathhammer.probability.weights import Weights
from mathhammer_rules.leaders import leaders_slain
from mathhammer_rules.modern.battle import wounds_at_start
from mathhammer_rules.modern.facts import Group
from mathhammer_rules.modern.plan.harm import SAVED, Harm

_Result = tuple[int, Spent, int, int]
_Rolled = Weights[tuple[int, Spent]]
_NO_EVENTS: frozenset[str] = frozenset()
_outcome = partial(tuple.__new__, Outcome)  # twice as quick as the class, and every state has one


class Squad:
    """A unit that is being harmed. Within a group the wounded model goes first.

    Its state is one number, with a digit for each group: the wounds that the group has left.
    """

    def __init__(self, groups: Sequence[Group]) -> None:
        self.groups = groups
        self.digits: list[tuple[int, int]] = []
        self.personal: list[Spent] = []
        self.start, self._wounds_at_start, unit = 0, 0, 1
        self._layout: list[tuple[int, int, int, int]] = []
        bodyguard: list[int] = []
        leaders: list[int] = []
        for index, (group, left) in enumerate(zip(groups, wounds_at_start(groups), strict=True)):
            self.digits.append((unit, left + 1))
            self.personal.append(frozenset([c.use for c in group.clauses if c.use]))
            self._layout.append((unit, left + 1, group.model.count, group.wounds))
            (leaders if group.leader else bodyguard).append(index)
            self.start += left * unit
            self._wounds_at_start += left
            unit *= left + 1
        self.order, self.leaders_first = (*bodyguard, *leaders), (*leaders, *bodyguard)
        self._leaders = [self._layout[index] for index in leaders]
        self._blows: dict[object, Blow] = {}

    def plan(self, stages: Sequence[Stage | Change]) -> Plan:
        wounds_each = self.groups[0].wounds if len(self.groups) == 1 else None
        return Plan(self.start, stages, self.remaining, self.outcome, wounds_each)

    def left(self, state: int) -> list[int]:
        return [state // unit % base for unit, base in self.digits]

    def remaining(self, state: int) -> int:
        return state if len(self.digits) == 1 else sum(self.left(state))

    def or_stand_in(self, state: int) -> int:
        """Once the unit is gone, attacks are counted against its last model, on one wound."""
        return state or self.digits[self.order[-1]][0]

    def blow(
        self,
        harms: tuple[Harm, ...],
        order: tuple[int, ...],
        *,
        is_wound: bool = True,
        wounded_first: bool = False,
    ) -> "Blow":
        """One object for each distinct blow, so that the engine can tell them apart at a glance."""
        key = (harms, order, is_wound, wounded_first)
        return self._blows.setdefault(key, Blow(self, *key))

    def outcome(self, state: int) -> Outcome:
        slain = remaining = 0
        for unit, base, count, wounds in self._layout:
            left = state // unit % base
            slain += count + -left // wounds
            remaining += left
        events = self._leaders_slain(state) if self._leaders else _NO_EVENTS
        return _outcome((slain, self._wounds_at_start - remaining, not state, events))

    def _leaders_slain(self, state: int) -> frozenset[str]:
        dead: list[bool] = []
        for unit, base, count, wounds in self._leaders:
            slain = count + -(state // unit % base) // wounds
            dead += [position < slain for position in range(count)]
        return frozenset(leaders_slain(dead))


class Blow(TakesPoints):
    """A `Harm` for each group, of which one model takes its own. Excess is lost, unless it spills.

    A mortal wound "in addition" is damage, but it `is_wound` for no count of unsaved wounds.
    `wounded_first` picks a wounded model of any group, as Hazardous does.
    """

    def __init__(
        self,
        squad: Squad,
        harms: tuple[Harm, ...],
        order: tuple[int, ...],
        is_wound: bool,
        wounded_first: bool,
    ) -> None:
        self.uses = NO_USES.union(*squad.personal, *(harm.uses for harm in harms))
        self._squad = squad
        self._harms = harms
        self._order = [(i, *squad.digits[i], squad.groups[i].wounds) for i in order]
        self._is_wound = is_wound
        self._wounded_first = wounded_first
        self._rolls: dict[tuple[int, Spent], tuple[_Rolled, int]] = {}
        self._losses: dict[tuple[int, int, Spent, str | None], list[_Result]] = {}

    def land(self, state: int, spent: Spent, measure: str | None) -> list[_Result]:
        group, on_model = self._allocate(state)
        if self._harms[group].spills:
            return self._spill(state, group, on_model, spent, measure)
        key = group, on_model, spent, measure
        losses = self._losses.get(key) or self._losses.setdefault(key, self._work_out(*key))
        return [(state - loss, after, count, weight) for loss, after, count, weight in losses]

    def points(self) -> Weights[int] | None:
        [harm] = self._harms
        is_plain = not (self.uses or harm.spills or harm.felt_by == "each wound left")
        return harm.points() if is_plain else None

    def _allocate(self, state: int) -> tuple[int, int]:
        """The group that takes the blow, and the wounds that its first model has left."""
        if self._wounded_first:
            for group, unit, base, wounds in self._order:
                if on_model := state // unit % base % wounds:
                    return group, on_model
        for group, unit, base, wounds in self._order:
            if left := state // unit % base:
                return group, left % wounds or wounds
        return self._squad.order[-1], 0

    def _work_out(
        self, group: int, on_model: int, spent: Spent, measure: str | None
    ) -> list[_Result]:
        rolled, safe = self._rolled(group, on_model, spent)
        if on_model > safe:  # models that cannot die of this blow all lose alike
            key = group, safe, spent, measure
            return self._losses.get(key) or self._losses.setdefault(key, self._work_out(*key))
        unit, _ = self._squad.digits[group]
        losses: dict[tuple[int, Spent, int], int] = {}
        for (points, after), weight in rolled.items():
            count = self._count(points, measure) if measure else 0
            if points >= on_model > 0:
                # The next model of the group has its own once-only abilities still to use.
                loss = on_model * unit, after - self._squad.personal[group], count
            else:
                loss = (max(points, 0) * unit if on_model else 0), after, count
            losses[loss] = losses.get(loss, 0) + weight
        return [(*loss, weight) for loss, weight in losses.items()]

    def _rolled(self, group: int, on_model: int, spent: Spent) -> tuple[_Rolled, int]:
        """The harm to a model, and the fewest wounds with which it is sure to live."""
        harm = self._harms[group]
        if (group, spent) not in self._rolls:
            rolled = harm.roll(spent)
            self._rolls[group, spent] = rolled, max(1, *(points + 1 for points, _ in rolled))
        rolled, safe = self._rolls[group, spent]
        if harm.felt_by == "each wound left":
            return harm.roll(spent, most=on_model or 1), safe
        return rolled, safe

    def _spill(
        self, start: int, group: int, on_model: int, spent: Spent, measure: str | None
    ) -> list[_Result]:
        """The model that is struck rolls for all of the damage, which others then take too."""
        results = []
        for (points, after), weight in self._rolled(group, on_model, spent)[0].items():
            state, left = start, points
            while left > 0:
                taker, wounds = self._allocate(state)
                if not wounds:
                    break
                state -= min(left, wounds) * self._squad.digits[taker][0]
                if left >= wounds:
                    after -= self._squad.personal[taker]
                left -= wounds
            results.append((state, after, self._count(points, measure) if measure else 0, weight))
        return results

    def _count(self, points: int, measure: str) -> int:
        if measure == "damage":
            return max(points, 0)
        return measure == "unsaved_wounds" and self._is_wound and points != SAVED
