"""The tokens that land on a unit: a wound or a hit, allocated to a model."""

from collections.abc import Callable, Sequence
from functools import partial
from math import lcm
from typing import Literal, NamedTuple

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.probability.weights import Weights, gathered, mapped
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.events import WRECKED
from mathhammer_rules.classic.facts import Body, Facts
from mathhammer_rules.classic.forces import Forces
from mathhammer_rules.classic.plan.fate import Fate, Fates
from mathhammer_rules.classic.plan.hulls import Hit
from mathhammer_rules.classic.plan.state import Hurt, Squad, State, Victim
from mathhammer_rules.classic.plan.wounds import Wound
from mathhammer_rules.classic.terms import Test

Aim = Literal["precise", "usual", "random"]
_Marks = frozenset[str | Test]
_Result = tuple[State, Spent, int, int]
_new_state = partial(tuple.__new__, State)  # several times quicker than the constructor
_NONE: frozenset[object] = frozenset()


class _Change(NamedTuple):
    """A `Fate` without the counts that no one asks for, so that fewer of them differ."""

    body: Body
    marks: _Marks
    counted: int  # of the measure
    follow_ups: int
    excess: int
    blown_up: bool


_Struck = tuple[Hurt, int, _Change, int]
"""A group's hurt models, how many fewer are unhurt, the fate that left them so, and its weight."""


class Blow:
    """A wound on a model with Toughness, or a hit on a vehicle. With `tally`, Deflagrate counts."""

    uses = NO_USES

    def __init__(
        self,
        squad: Squad,
        harm: Wound | Hit,
        aim: Aim,
        forces: Forces,
        facts: Facts,
        *,
        tally: bool = False,
    ) -> None:
        self._squad = squad
        self._harm = harm
        self._aim = aim
        self._forces = forces
        self._facts = facts._replace(precise=aim == "precise")
        self._tally = tally
        self._duel = facts.melee and bool(facts.situation.challenge)
        self._picked = self._duel or aim == "precise"
        self._order = squad.characters + squad.others if self._picked else squad.order
        rules = forces.against(facts.target.living)
        self._duel_only = bool(self._duel and squad.characters) and rules.has(a.DUEL_ONLY, facts)
        spares = rules.values(a.PASSES_OVER, facts)
        self._spared = {i for i, g in enumerate(squad.groups) if not g.keywords.isdisjoint(spares)}
        self._rows: dict[tuple[object, ...], list[_Result]] = {}
        self._look_out_on: dict[int, int] = {}
        self._groups_struck: dict[tuple[object, ...], tuple[list[_Struck], int]] = {}
        self._strikers: dict[tuple[object, ...], Callable[[Body], Fates]] = {}
        self._fates: dict[tuple[object, ...], tuple[list[tuple[_Change, int]], int]] = {}

    def land(self, state: State, spent: Spent, measure: str | None) -> list[_Result]:
        """What a blow does depends on the models and the marks watched; all else is carried."""
        groups, marks, wreck, seen, follow_ups, rolled = state
        watched = marks & self._squad.watched
        key = groups, watched, wreck, spent, measure
        if (row := self._rows.get(key)) is None:
            row = self._rows[key] = self._land_bare(State(groups, watched, wreck), spent, measure)
        if not (seen or follow_ups or rolled or marks):
            return row
        gone = self._squad.gone
        results = []
        for after, _, count, weight in row:
            if after is not gone:
                groups, more, wreck, _, scored, _ = after
                now = marks if more <= marks else marks | more
                after = _new_state((groups, now, wreck, seen, follow_ups + scored, rolled))
            results.append((after, spent, count, weight))
        return results

    def _land_bare(self, state: State, spent: Spent, measure: str | None) -> list[_Result]:
        victims = self._victims(state)
        if not victims:
            return self._land_on_nothing(state, spent, measure)
        (groups, marks, wreck), one_copy = state[:3], self._squad.states.setdefault
        struck = [self._struck(g, groups[g][0], at, marks, measure) for g, at in victims]
        common, results = lcm(*[total for _, total in struck]), []
        for ((group, _), ways), (fates, total) in zip(victims.items(), struck, strict=True):
            before, unhurt, behind = groups[:group], groups[group][1], groups[group + 1 :]
            ways *= common // total
            for hurt, fewer, fate, weight in fates:
                left = (*before, (hurt, unhurt - fewer), *behind)
                after = _new_state((left, fate.marks or marks, wreck, None, fate.follow_ups, _NONE))
                if fate.excess or not fate.body.wounds:
                    after = self._after_a_loss(after, fate, measure)
                else:
                    after = one_copy(after, after)
                results.append((after, spent, fate.counted, weight * ways))
        return results

    def _first(self, state: State, order: Sequence[int]) -> Victim | None:
        if self._spared:
            order = [group for group in order if group not in self._spared]
        return self._squad.first(state, order)

    def _victims(self, state: State) -> Weights[Victim]:
        squad = self._squad
        if self._duel_only and squad.duellist_fell(state):
            return {}
        if self._aim == "random":
            victims = squad.anyone(state)
        else:
            first = self._first(state, self._order if self._picked else squad.usual_order(state))
            victims = {first: 1} if first else {}
        if (
            not squad.characters
            or self._duel
            or squad.vehicles
            or not (other := self._first(state, squad.others))
        ):
            return victims
        looked_out: list[tuple[Victim, int]] = []
        for victim, ways in victims.items():
            needs = self._look_out_on.get(victim[0]) or self._look_out_sir(victim[0])
            looked_out += ((victim, ways * (needs - 1)), (other, ways * (7 - needs)))
        return gathered(looked_out)

    def _look_out_sir(self, group: int) -> int:
        """The roll that passes a blow on this group to another model."""
        rules = self._forces.against(self._facts.target.living, group)
        may = group in self._squad.characters and rules.values(a.LOOK_OUT_SIR, self._facts)
        return self._look_out_on.setdefault(group, min(may) if may else 7)

    def _struck(
        self, group: int, hurt: Hurt, position: int, marks: _Marks, measure: str | None
    ) -> tuple[list[_Struck], int]:
        """What comes of a group whose model is struck, however many of the others are unhurt."""
        key = group, hurt, position, marks, measure
        if (found := self._groups_struck.get(key)) is None:
            squad = self._squad
            fates, total = self._strike(group, squad.body(group, hurt, position), marks, measure)
            struck = [(*squad.replaced(group, hurt, position, x.body), x, w) for x, w in fates]
            found = self._groups_struck[key] = struck, total
        return found

    def _strike(
        self, group: int, body: Body, marks: _Marks, measure: str | None
    ) -> tuple[list[tuple[_Change, int]], int]:
        key = group, body, marks, measure
        if key not in self._fates:
            fates = self._striker(group, marks)(body)
            merged = mapped(fates, lambda fate: _change(fate, measure, self._tally))
            self._fates[key] = list(merged.items()), sum(merged.values())
        return self._fates[key]

    def _striker(self, group: int, marks: _Marks) -> Callable[[Body], Fates]:
        if (group, marks) not in self._strikers:
            struck = self._squad.groups[group]
            rules = self._forces.against(self._facts.target.living, group)
            facts = self._facts._replace(model=struck.keywords, marks=marks)
            self._strikers[group, marks] = self._harm.against(struck.model, rules, facts)
        return self._strikers[group, marks]

    def _after_a_loss(self, state: State, fate: _Change, measure: str | None) -> State:
        squad = self._squad
        for _ in range(fate.excess):
            if following := squad.first(state, self._order):
                state = squad.less_a_wound(state, following[0])
        if fate.body.wounds:
            return state
        last = state.groups == squad.gone.groups
        if squad.wrecks and not fate.blown_up:
            return state._replace(wreck=True) if last else state.marked(WRECKED)
        return squad.gone if last and not squad.wrecks and measure is None else state

    def _land_on_nothing(self, state: State, spent: Spent, measure: str | None) -> list[_Result]:
        """On the last vehicle's wreck; or, for a count, on a stand-in."""
        last = len(self._squad.groups) - 1
        body = Body(0) if state.wreck else self._squad.groups[last].fresh
        fates, _ = self._strike(last, body, state.marks, measure)

        def after(fate: _Change) -> State:
            return (
                state.marked(*fate.marks)._replace(wreck=False)
                if state.wreck and fate.blown_up
                else state
            )

        return [(after(fate), spent, fate.counted, weight) for fate, weight in fates]


class Shock(NamedTuple):
    """A hit that forces a test, whether or not it wounds."""

    test: Test

    @property
    def uses(self) -> Spent:
        return NO_USES

    def land(self, state: State, spent: Spent, measure: str | None) -> list[_Result]:
        return [(state.marked(self.test), spent, 0, 1)]


def _change(fate: Fate, measure: str | None, tally: bool) -> _Change:
    counted = getattr(fate, measure, 0) if measure else 0
    follow_ups = fate.follow_ups if tally else 0
    return _Change(fate.body, fate.marks, counted, follow_ups, fate.excess, fate.blown_up)
