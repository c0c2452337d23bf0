"""A side when the blows are over."""

from dataclasses import dataclass
from functools import cached_property

from mathhammer.effects.outcomes import Outcome
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.facts import Standing
from mathhammer_rules.classic.fight.side import Side
from mathhammer_rules.classic.plan.state import Squad, State


@dataclass(frozen=True)
class Remnant:
    """One serves every ending in which its side is left so."""

    side: Side
    squad: Squad
    state: State

    @cached_property
    def outcome(self) -> Outcome:
        return self.squad.outcome(State(self.state.groups))

    @cached_property
    def models(self) -> int:
        return sum(len(hurt) + unhurt for hurt, unhurt in self.state.groups)

    @cached_property
    def living(self) -> tuple[int, ...]:
        return tuple(index for index, group in enumerate(self.state.groups) if group != ((), 0))

    def has(self, rule: str) -> bool:
        """Whether a model that is left has the rule."""
        return bool(self.side.fighter.listed(rule, self.living))

    def best(self, characteristic: str) -> int | None:
        values = (getattr(self.side.fighter.groups[n], characteristic) for n in self.living)
        return max((value for value in values if value is not None), default=None)

    def standing(self, attack: Battle) -> Standing:
        """As the other side's `attack` finds it."""
        return attack.standing(attack.units[0], self.squad.alive(self.state), self.state.marks)
