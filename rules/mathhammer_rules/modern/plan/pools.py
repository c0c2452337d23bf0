"""A stage for each pool of attacks, and what is remembered from one to the next."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mathhammer.effects.rules import Holder
from mathhammer.effects.steps import NO_USES, Change, Land, Plan, Repeat, Stage, Volley
from mathhammer.probability.weights import Weights, certain
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.battle import Battle, Unit
from mathhammer_rules.modern.facts import Standing
from mathhammer_rules.modern.plan import harm
from mathhammer_rules.modern.plan.asking import as_asked
from mathhammer_rules.modern.plan.groups import GroupedSquad
from mathhammer_rules.modern.plan.sorting import Facing, PooledSteps
from mathhammer_rules.modern.pools import Pools, pools


class _Declared(NamedTuple):
    """What holds for all of a unit's attacks. The target has only what its rules can ask."""

    target: Standing
    pools: Pools


_View = tuple[tuple[int, ...], Facing]
"""The weapons of a pool, and what they face."""


def plan(battle: Battle) -> Plan:
    squad = GroupedSquad(battle.groups)
    stages: list[Stage | Change] = []
    for unit in battle.units:
        turn = _Turn(battle, unit, squad)
        if unit.forces.common.mentions(a.MORTALS_FIRST):
            stages.append(Stage(turn.standing, turn.mortals_first))
        stages += turn.stages(untouched=not stages)
    return squad.plan(stages)


class _Turn:
    """One unit's attacks."""

    def __init__(self, battle: Battle, unit: Unit, squad: GroupedSquad) -> None:
        self._battle, self._unit, self._squad = battle, unit, squad
        self._declarations: list[_Declared] = []
        self._numbers: dict[Standing, int] = {}
        self._views: dict[tuple[int, int, int], _View | None] = {}
        self._patient = self._dice_share_a_use()

    def stages(self, *, untouched: bool) -> Iterator[Stage | Change]:
        """An `untouched` target is as the scenario gives it, so nothing need be remembered."""
        count = len(self._unit.attacks)
        if untouched:
            found = pools(self._unit.attacks, self._squad.groups, self._battle.at_start)
            self._declarations.append(_Declared(self._battle.at_start, found))
            count = len(found)
        else:
            yield Change(self._declare)
        of_unit = self._unit.forces.common.uses(Holder.ATTACKER)
        for pool in range(count):
            renews = of_unit if pool == count - 1 else NO_USES
            yield Stage(partial(self._view, pool), self._volleys, renews)

    def standing(self, state: int) -> Standing:
        return self._battle.standing(self._left(state))

    def mortals_first(self, target: Standing) -> list[Volley]:
        forces, facts = self._unit.forces, self._unit.facts._replace(target=target)
        harms = tuple(harm.mortal_wounds(1, in_force, facts) for in_force in forces.against)
        line = self._squad.mortal_line(self._squad.order[-1])
        point = Land(self._squad.blow_along(harms, line, is_wound=False))
        amounts = forces.common.values(a.MORTALS_FIRST, facts)
        return [Volley(Repeat(point, dict(amount))) for amount in amounts]

    def _left(self, state: int) -> list[int]:
        return self._squad.left(self._squad.or_stand_in(state % self._squad.memory))

    def _dice_share_a_use(self) -> bool:
        """Whether a wound that landed early could spend, or renew, a use that a roll looks at."""
        for rules in {r for attack in self._unit.attacks for r in attack.forces.against}:
            once = [(c.use, c.aspect) for c in rules.all if c.use]
            on_damage = {use for use, aspect in once if aspect in a.DAMAGE_ROLL}
            for use, aspect in once:
                if use in on_damage and aspect not in a.DAMAGE_ROLL:
                    return True
                if aspect in a.SAVE_ROLL and use.owner != Holder.TARGET:
                    return True
        return False

    def _declare(self, state: int) -> Weights[int]:
        target = self.standing(state)
        if target not in self._numbers:
            found = pools(self._unit.attacks, self._squad.groups, target)
            declared = _Declared(as_asked(self._unit, target), found)
            if declared not in self._declarations:
                self._declarations.append(declared)
            self._numbers[target] = self._declarations.index(declared)
        return certain(state % self._squad.memory + self._numbers[target] * self._squad.memory)

    def _view(self, pool: int, state: int) -> _View | None:
        number, wounds = divmod(state, self._squad.memory)
        # A unit of like models looks the same to a pool however hurt it is.
        if len(self._squad.groups) == 1:
            wounds = 1
        if (pool, number, wounds) not in self._views:
            self._views[pool, number, wounds] = self._look(pool, self._declarations[number], wounds)
        return self._views[pool, number, wounds]

    def _look(self, pool: int, declared: _Declared, state: int) -> _View | None:
        if pool >= len(declared.pools):
            return None
        weapons, groups, left = declared.pools[pool], self._squad.groups, self._left(state)
        living = tuple(index for index, wounds in enumerate(left) if wounds)
        keywords = frozenset().union(*(groups[index].keywords for index in living))
        precise = len(groups) > 1 and any(
            self._unit.attacks[position].forces.common.mentions(a.LEADERS_FIRST)
            for position in weapons
        )
        target = declared.target._replace(living=living, keywords=keywords)
        return weapons, Facing(target, *self._squad.line(left, precise=precise))

    def _volleys(self, view: _View | None) -> list[Volley]:
        if view is None:
            return []
        weapons, facing = view
        attacks = (self._unit.attacks[position] for position in weapons)
        return [PooledSteps(x, self._squad, facing, self._patient).volley() for x in attacks]
