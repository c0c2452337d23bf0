"""One weapon's wounds within a pool: saves that land lowest first, and then mortal wounds."""

from collections.abc import Sequence
from typing import NamedTuple

from mathhammer import limits
from mathhammer.effects.steps import Land, Node, Repeat
from mathhammer.probability.dice import Dice
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.battle import Attack
from mathhammer_rules.modern.facts import Facts, Standing
from mathhammer_rules.modern.plan import harm
from mathhammer_rules.modern.plan.die import FACES, Die
from mathhammer_rules.modern.plan.groups import GroupedSquad, Line
from mathhammer_rules.modern.plan.harm import Harm
from mathhammer_rules.modern.plan.sequence import WOUND, Nodes, WeaponSteps, step, total
from mathhammer_rules.modern.pools import SUB_POOLS, altering, sub_pool

# A save die waits for its sub-pool, and then for each die that fewer groups would pass.
_SUB_POOL = limits.MODELS + 1
_DEVASTATING = len(SUB_POOLS) * _SUB_POOL
_SPILLING = _DEVASTATING + len(SUB_POOLS)
_PASSED = Die(((6, 1),), frozenset())


class Facing(NamedTuple):
    """The target as a pool finds it."""

    target: Standing
    line: Line
    first: int  # the group at the head of the line, unless one is picked


class PooledSteps(WeaponSteps):
    """If `patient`, nothing lands until the pool's dice are rolled, as they share a single use."""

    def __init__(self, attack: Attack, squad: GroupedSquad, facing: Facing, patient: bool) -> None:
        super().__init__(attack, squad, facing.target)
        self._grouped, self._facing, self._delay = squad, facing, int(patient)
        self._altered_by = altering(attack.forces)

    def _new_wound(self, facts: Facts) -> Nodes:
        in_addition = self._mortals(self._rules.values(a.MORTALS_ON_WOUND, facts), facts)
        line, place = self._facing.line, sub_pool(self._altered_by, facts)
        if line.picked and not self._rules.has(a.LEADERS_FIRST, facts):
            line = line._replace(picked=None)
        if self._rules.has(a.DAMAGE_AS_MORTALS, facts):
            facts = facts._replace(mortal=True)
        harms = self._harms(facts)
        if not facts.mortal:
            return WOUND, self._save(harms, line, self._delay + place * _SUB_POOL), *in_addition
        blow = self._grouped.blow_along(
            harms, self._grouped.mortal_line(line.stand_in, line.picked)
        )
        return WOUND, Land(blow, _DEVASTATING + place), *in_addition

    def _save(self, harms: tuple[Harm, ...], line: Line, waits: int) -> Node:
        """A token for each class of faces that the groups treat alike.

        Where every group needs the same, the failures are all alike and their order is no matter,
        so one token rolls its own save as it lands.
        """
        saves = [each.save or _PASSED for each in harms]
        die = saves[line.picked[0] if line.picked else self._facing.first]
        living = self._facing.target.living
        if not die.uses and all(saves[index].failed == die.failed for index in living):
            alike = tuple(each._replace(save=die) for each in harms)
            return Land(self._grouped.blow_along(alike, line), waits)
        follows: dict[int, Nodes] = {}
        for face in FACES:
            passing = {index for index in living if face not in saves[index].failed}
            if len(passing) < len(living):
                settled = tuple(
                    each._replace(save=_PASSED if index in passing else None)
                    for index, each in enumerate(harms)
                )
                follows[face] = (
                    Land(self._grouped.blow_along(settled, line), waits + len(passing)),
                )
        return step("save roll", die, follows)

    def _mortals(self, amounts: Sequence[Dice], facts: Facts) -> Nodes:
        if not amounts:
            return ()
        harms = tuple(harm.mortal_wounds(1, in_force, facts) for in_force in self._forces.against)
        line = self._grouped.mortal_line(self._facing.line.stand_in)
        point = self._grouped.blow_along(harms, line, is_wound=False)
        return (Repeat(Land(point, _SPILLING + sub_pool(self._altered_by, facts)), total(amounts)),)
