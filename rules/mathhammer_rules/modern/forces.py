"""The effects that bear on one weapon's attacks, whoever holds them."""

from collections.abc import Hashable, Sequence

from mathhammer.effects.aspects import Condition, Side
from mathhammer.effects.clauses import Clause, InForce
from mathhammer.probability.dice import Dice
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment, Tag
from mathhammer_rules.modern.facts import Facts, Group

_NOT_EXTRA_ATTACKS = Condition(
    "", Moment.PROFILE, lambda facts: Tag.EXTRA_ATTACKS not in facts.tags
)
_PLAIN_DAMAGE = Dice((), 1)
_OVERRULING = (a.IGNORE_PENALTIES, a.SET_DAMAGE)


def before_allocation(clause: Clause) -> bool:
    """Whether a model's effect is read while the attack is still aimed at the whole unit."""
    return (
        Moment.SETUP < clause.aspect.read_at < Moment.ALLOCATED and clause.aspect is not a.TOUGHNESS
    )


def likeness(clause: Clause) -> Hashable:
    """Equal for one effect from two rules, such as Stealth and the Stealth of a Smokescreen."""
    return clause.aspect, clause.value, clause.ability, *(c.text for c in clause.conditions)


def shared_by(groups: Sequence[Group]) -> list[Clause]:
    """The effects read before allocation that all of these groups have, copy for copy."""
    first, *others = groups
    shared = [clause for clause in first.clauses if before_allocation(clause)]
    for group in others:
        unmatched, matched = list(map(likeness, group.clauses)), []
        for clause in shared:
            if likeness(clause) in unmatched:
                unmatched.remove(likeness(clause))
                matched.append(clause)
        shared = matched
    return shared


class Forces:
    """A weapon's own clauses come first, so that its single re-roll is spent before its unit's.

    `damage` is the weapon's as printed, which tells whether to set it is to hinder the attack.
    """

    def __init__(
        self,
        own: Sequence[Clause],
        others: Sequence[Clause],
        groups: Sequence[Group],
        damage: Dice = _PLAIN_DAMAGE,
    ) -> None:
        self._own, self._others, self._groups, self._damage = own, others, groups, damage
        self._clauses = [*own, *map(_sparing_extra_attacks, others)]
        self._overruling = [
            clause
            for clause in self._clauses
            if clause.aspect in _OVERRULING and clause.side is Side.OFFENCE
        ]
        self.common = self._with(())
        self.against = [
            self._with(group.clauses) if group.clauses else self.common for group in groups
        ]
        self.last_read = self.against[0].last_read
        """As that of `InForce`, against any group."""
        for in_force in self.against[1:]:
            both = sorted([*self.last_read.items(), *in_force.last_read.items()])
            self.last_read = dict(both)  # of two for one moment, the later stays

    def against_unit(self, living: Sequence[int]) -> InForce:
        """What holds before allocation: a model's rule counts only if every living model has it."""
        if not self._groups[living[0]].clauses:
            return self.common
        shared = shared_by([self._groups[index] for index in living])
        return self._with(shared) if shared else self.common

    def with_owner(self, owner: Hashable) -> "Forces":
        """The same, but that the weapon's own single uses belong to `owner`."""
        own = [clause.held_by(owner) for clause in self._own]
        return Forces(own, self._others, self._groups, self._damage)

    def _with(self, more: Sequence[Clause]) -> InForce:
        clauses = [*map(_sparing_extra_attacks, more), *self._clauses]
        return InForce(map(self._unless_overruled, clauses) if self._overruling else clauses)

    def _unless_overruled(self, clause: Clause) -> Clause:
        overruling = [x for x in self._overruling if _overrules(x, clause, self._damage)]
        if not overruling:
            return clause

        def heeded(facts: Facts) -> bool:
            return not any(other.holds(facts) for other in overruling)

        return clause._replace(
            conditions=(*clause.conditions, Condition("", Moment.PROFILE, heeded))
        )


def _sparing_extra_attacks(clause: Clause) -> Clause:
    if clause.aspect is not a.ATTACKS:
        return clause
    return clause._replace(conditions=(*clause.conditions, _NOT_EXTRA_ATTACKS))


def _overrules(attackers: Clause, clause: Clause, damage: Dice) -> bool:
    if attackers.aspect is a.IGNORE_PENALTIES:
        return attackers.value is clause.aspect and _hinders(clause, damage)
    # Where both sides set one characteristic, the attacker's rule wins.
    return clause.aspect is attackers.aspect and clause.side is Side.DEFENCE


def _hinders(clause: Clause, damage: Dice) -> bool:
    if clause.aspect is a.SET_DAMAGE:
        # A number between the lowest roll and the highest is taken to help whoever set it.
        if clause.side is Side.DEFENCE:
            return bool(clause.value < max(1, damage.highest))
        return bool(clause.value <= max(1, len(damage.sides) + damage.bonus))
    if clause.aspect is a.SCALE_DAMAGE:
        return bool(clause.value < 1)
    if isinstance(clause.value, Dice):
        return clause.value.highest < 0
    return clause.value is True or bool(clause.value < 0)
