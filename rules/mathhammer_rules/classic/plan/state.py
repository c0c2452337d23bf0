"""What the target remembers, and which of its models a wound or a hit goes to."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import Change, Plan, Records, Stage
from mathhammer.probability.weights import gathered
from mathhammer_rules.classic.events import WRECKED, of_the_damage_table
from mathhammer_rules.classic.facts import Body, Group, Standing
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import Test
from mathhammer_rules.leaders import leaders_slain

Victim = tuple[int, int]
"""A group, and a position among its hurt models. The one after the last is an unhurt model."""

Hurt = tuple[Body, ...]
"""A group's hurt models, sorted."""

Groups = tuple[tuple[Hurt, int], ...]
"""Each group's hurt models, and how many others it has."""


class State(NamedTuple):
    groups: Groups
    marks: frozenset[str | Test] = frozenset()  # events, and tests that are still to be taken
    wreck: bool = False  # the last vehicle has no Hull Points, and may yet explode
    seen: Standing | None = None  # by the first weapon of this Initiative step
    follow_ups: int = 0
    rolled: frozenset[tuple[Hashable, int]] = frozenset()  # once, for the whole attacking unit

    def marked(self, *marks: str | Test) -> "State":
        return State(self.groups, self.marks.union(marks), *self[2:])

    def without_wreck(self) -> "State":
        return self.marked(WRECKED)._replace(wreck=False) if self.wreck else self


class Squad:
    def __init__(self, groups: Sequence[Group], style: Style) -> None:
        self.groups = groups
        self.vehicles = groups[0].model.armour is not None
        self.wrecks = self.vehicles and style.has_damage_table
        self.watched = style.seen_by_wounds
        self._hurt_go_first = style.hurt_go_first
        self.start = State(
            tuple(
                ((), g.model.count) if g.at_start == g.fresh else ((g.at_start,), g.model.count - 1)
                for g in groups
            ),
            frozenset().union(*(group.marks for group in groups)),
        )
        self.gone = State((((), 0),) * len(groups))
        self.order = tuple(sorted(range(len(groups)), key=lambda i: groups[i].goes_last))
        self.characters = tuple(i for i, group in enumerate(groups) if group.model.character)
        self.others = tuple(i for i in self.order if not groups[i].model.character)
        self.models_at_start = sum(group.model.count for group in groups)
        self._wounds_at_start = self.wounds(self.start)
        self.states: dict[State, State] = {}  # one copy of each, since blows keep their results
        self._make_ups: dict[Hashable, Hashable] = {}
        self._outcomes: dict[Hashable, Outcome] = {}

    def plan(self, stages: Sequence[Stage | Change]) -> Plan:
        results = frozenset(of_the_damage_table(self.groups) if self.wrecks else ())
        records = Records(results, lambda state, given: state.marked(*given)) if results else None
        return Plan(self.start, stages, self.remaining, self.outcome, records=records)

    def wounds(self, state: State) -> int:
        total = 0
        for group, (hurt, unhurt) in zip(self.groups, state.groups, strict=True):
            total += unhurt * group.fresh.wounds
            for body in hurt:
                total += body.wounds
        return total

    def lost(self, state: State) -> int:
        return self._wounds_at_start - self.wounds(state)

    def remaining(self, state: State) -> int:
        wounds = self.wounds(state)
        return wounds + 1 if state.wreck or (wounds and self.wrecks) else wounds

    def alive(self, state: State) -> list[tuple[int, Body, int]]:
        """Once the unit is gone, attacks are counted against a fresh model of its last group."""
        alive = []
        for index, (hurt, unhurt) in enumerate(state.groups):
            alive += [(index, body, 1) for body in hurt]
            if unhurt:
                alive.append((index, self.groups[index].fresh, unhurt))
        return alive or [(len(self.groups) - 1, self.groups[-1].fresh, 1)]

    def make_up(self, state: State) -> Hashable:
        """Equal for states that an attacker cannot tell apart. Wounds do not show, and neither
        does the number of models while all are alike."""
        if state.groups not in self._make_ups:
            kinds = gathered(((i, b.irradiated, b.immobilised), n) for i, b, n in self.alive(state))
            self._make_ups[state.groups] = tuple(kinds.items() if len(kinds) > 1 else kinds)
        return self._make_ups[state.groups]

    def first(self, state: State, order: Sequence[int]) -> Victim | None:
        for group in order:
            if state.groups[group] != ((), 0):
                return group, 0
        return None

    def usual_order(self, state: State) -> Sequence[int]:
        if not self._hurt_go_first or len(self.order) == 1:
            return self.order
        hurt = (
            i
            for i in self.order
            if state.groups[i][0]
            and state.groups[i] != self.start.groups[i]
            and not self.groups[i].goes_last
        )
        return (*hurt, *self.order)

    def duellist_fell(self, state: State) -> bool:
        hurt, unhurt = state.groups[self.characters[0]]
        return len(hurt) + unhurt < self.groups[self.characters[0]].model.count

    def anyone(self, state: State) -> dict[Victim, int]:
        """Each living model is as likely as another."""
        victims = {
            (i, at): 1 for i, (hurt, _) in enumerate(state.groups) for at in range(len(hurt))
        }
        return victims | {(i, len(hurt)): n for i, (hurt, n) in enumerate(state.groups) if n}

    def body(self, group: int, hurt: Hurt, position: int) -> Body:
        return hurt[position] if position < len(hurt) else self.groups[group].fresh

    def replaced(self, group: int, hurt: Hurt, position: int, body: Body) -> tuple[Hurt, int]:
        """A group's hurt models once one has this body, and how many fewer are unhurt."""
        was_unhurt = position == len(hurt)
        if was_unhurt and body == self.groups[group].fresh:
            return hurt, 0
        others = hurt[:position] + hurt[position + 1 :]
        return tuple(sorted((*others, body))) if body.wounds else others, was_unhurt

    def less_a_wound(self, state: State, group: int) -> State:
        """With one taken from the group's first model."""
        hurt, unhurt = state.groups[group]
        body = self.body(group, hurt, 0)
        hurt, fewer = self.replaced(group, hurt, 0, body._replace(wounds=body.wounds - 1))
        groups = (*state.groups[:group], (hurt, unhurt - fewer), *state.groups[group + 1 :])
        return State(groups, *state[1:])

    def slain(self, state: State) -> int:
        return self.models_at_start - sum(len(hurt) + unhurt for hurt, unhurt in state.groups)

    def outcome(self, state: State) -> Outcome:
        if (bare := self._outcomes.get(state.groups)) is None:
            bare = self._outcomes[state.groups] = self._without_marks(state)
        events = bare.events.union([mark for mark in state.marks if type(mark) is str])
        return Outcome(bare[0], bare[1], bare[2], events | {WRECKED} if state.wreck else events)

    def _without_marks(self, state: State) -> Outcome:
        dead: list[bool] = []
        for index in self.characters:
            count, (hurt, unhurt) = self.groups[index].model.count, state.groups[index]
            dead += (n >= len(hurt) + unhurt for n in reversed(range(count)))
        events = leaders_slain(dead) if dead else ()
        wounds = self.wounds(state)
        return Outcome(
            self.slain(state), self._wounds_at_start - wounds, not wounds, frozenset(events)
        )
