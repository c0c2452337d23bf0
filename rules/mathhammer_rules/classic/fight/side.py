"""One side of a combat: who strikes at each Initiative step, and with what effect."""

import re
from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from mathhammer.effects.fighting import Referee
from mathhammer.effects.steps import Plan
from mathhammer.errors import InputError
from mathhammer.probability.weights import Weights, certain
from mathhammer.scenario.fighter import Fighter, Survivors
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.fight.customs import Customs
from mathhammer_rules.classic.firers import is_risky
from mathhammer_rules.classic.plan import combat
from mathhammer_rules.classic.plan.state import Squad, State
from mathhammer_rules.classic.terms import Test

LAST_STEP = 1
_CONCUSSED = "concussed"
_OF_AN_ATTACK_ALONE = ("Initiative order", "own backfires", "_failed` is left out")
"""Words from those of an attack's assumptions that are not true of a fight."""

Rolled = frozenset[tuple[Hashable, int]]
"""The dice that are rolled once a round for a whole unit, such as Rampage's and a Fear test."""


class Blows(NamedTuple):
    copies: tuple[int, ...]  # of each of the unit's attacks
    weakened: tuple[str, ...]  # the rules that its harm has given them


class Ranks(NamedTuple):
    """A side between steps."""

    state: State
    dazed: frozenset[tuple[int, int]] = frozenset()  # attacks put off to the last step, and by whom


def bulk(fighter: Fighter, counts_bulky: bool) -> int:
    """How many models it counts as."""

    def size(group: int) -> int:
        found = (re.search("[0-9]+", x.text) for x in fighter.listed("Bulky", [group]))
        return max((int(match[0]) for match in found if match and counts_bulky), default=1)

    return sum(group.count * size(index) for index, group in enumerate(fighter.groups))


class Side:
    """Its `battle` is its own attack at full strength, with each weapon named by its number."""

    def __init__(
        self,
        fighter: Fighter,
        foe: Fighter,
        situation: dict[str, Any],
        customs: Customs,
        referee: Referee,
    ) -> None:
        self.fighter, self._foe, self._situation = fighter, foe, situation
        self._customs, self._referee = customs, referee
        self.strike = cache(self._strike)
        self.after_the_blows = cache(self._after_the_blows)
        self.with_only = cache(self._with_only)
        self._plan, self._weakened = cache(self._plan_of), cache(self._battle_with)
        try:
            self.battle = self._weakened(())
        except InputError:
            fighter.attack_on(foe, situation, None, self._timed)  # says it with the weapon's name
            raise
        self._attacks = self.battle.units[0].attacks if fighter.arms else []
        self._arms = [fighter.arms[int(attack.weapon.name)] for attack in self._attacks]
        self.steps = {attack.initiative or LAST_STEP for attack in self._attacks}
        style = self.battle.style
        self._kept = style.seen_by_weapons.union(style.seen_by_wounds, customs.weakening)

    def tests(self) -> list[Test]:
        """Those that its unsaved wounds can force."""
        return [c.value for x in self._attacks for c in x.rules.about(a.TEST_ON_UNSAVED)]

    def assumptions(self) -> list[str]:
        notes = self.fighter.assumptions(self._foe, self._situation, self._timed)
        for attack, arm in zip(self._attacks, self._arms, strict=True):
            if is_risky(attack):
                notes.append(f"What {arm.label} does to its own bearer is left out of the losses.")
        played = (self.battle.style.nerve.melee_note, *_OF_AN_ATTACK_ALONE, *self._customs.played)
        return [note for note in notes if not any(words in note for words in played)]

    def due(self, step: int, ranks: Ranks) -> tuple[Blows, Ranks]:
        """The blows of those who live to strike at this step, and the ranks with any put off."""
        copies, dazed, marks = [], set(ranks.dazed), ranks.state.marks
        for number, (attack, arm) in enumerate(zip(self._attacks, self._arms, strict=True)):
            hurt, unhurt = ranks.state.groups[arm.group]
            dead = self.fighter.groups[arm.group].count - len(hurt) - unhurt
            alive = [model for model in arm.carriers if model >= dead]
            if (attack.initiative or LAST_STEP) != step:
                copies.append(sum(step == LAST_STEP and (number, n) in dazed for n in alive))
                continue
            if step > LAST_STEP and marks & self._customs.slowing:
                dazed.update((number, n) for n in alive)
            elif step > LAST_STEP and any(map(dazes, marks)):
                dazed.update((number, n) for n in alive if n < dead + len(hurt))
            copies.append(sum((number, n) not in dazed for n in alive))
        weakened = tuple(rule for mark, rule in self._customs.weakening.items() if mark in marks)
        return Blows(tuple(copies), weakened), Ranks(ranks.state, frozenset(dazed))

    def _strike(self, blows: Blows, rolled: Rolled, foe: State) -> Weights[State]:
        if not any(blows.copies):
            return certain(foe)
        plan = self._plan(blows)._replace(start=foe._replace(rolled=rolled))
        return self._referee.run(plan, self._lasting)

    def _lasting(self, state: State) -> State:
        """Each model's body, and the marks that bear on the rest of the round."""
        is_hurt = any(hurt for hurt, _ in state.groups)

        def lasts(mark: str | Test) -> bool:
            if not isinstance(mark, Test):
                return mark in self._kept
            is_reckoned = mark.forced in self._customs.reckoned
            return is_reckoned or mark.wounds_by_margin or (is_hurt and dazes(mark))

        return State(state.groups, frozenset(filter(lasts, state.marks)))

    def _after_the_blows(self, foe: State) -> Weights[State]:
        if not any(isinstance(mark, Test) and mark.wounds_by_margin for mark in foe.marks):
            return certain(foe)
        return self._referee.run(combat.dread(self.battle, foe), self._lasting)

    def _plan_of(self, blows: Blows) -> Plan:
        battle = self._weakened(blows.weakened)
        [unit] = battle.units
        step = [
            attack._replace(weapon=attack.weapon.model_copy(update={"count": copies}))
            for attack, copies in zip(unit.attacks, blows.copies, strict=True)
            if copies
        ]
        return combat.blows(replace(battle, units=[unit._replace(steps=[step])]))

    def _battle_with(self, rules: tuple[str, ...]) -> Battle:
        own, added = self.fighter.rules, map(self.fighter.game.rulebook.read, rules)
        fighter = replace(self.fighter, rules=own._replace(attacking=(*own.attacking, *added)))
        battle: Battle = fighter.attack_on(self._foe, self._situation, None, self._numbered)._battle
        return battle

    def _with_only(self, living: tuple[int, ...]) -> Battle:
        """Its attack with only these groups, for the rules that they still bring."""
        groups = self.fighter.groups
        if len(living) == len(groups):
            return self.battle
        left = [Survivors(group.count * (n in living), 0) for n, group in enumerate(groups)]
        attack = self.fighter.attack_on(self._foe, self._situation, left, self._timed)
        battle: Battle = attack._battle
        return battle

    def _timed(self, number: int) -> dict[str, Any]:
        arm = self.fighter.arms[number]
        given = (arm.weapon.initiative, self.fighter.groups[arm.group].initiative)
        if given == (None, None):
            place = (self.fighter.key, "models", arm.group, "initiative")
            raise InputError(f"is missing, and {arm.label} needs it to strike", place=place)
        return {"initiative": next(value for value in given if value is not None)}

    def _numbered(self, number: int) -> dict[str, Any]:
        return self._timed(number) | {"name": str(number)}


def at_start(as_target: Battle) -> Ranks:
    return Ranks(Squad(as_target.groups, as_target.style).start)


def dazes(mark: str | Test) -> bool:
    return isinstance(mark, Test) and mark.forced == _CONCUSSED
