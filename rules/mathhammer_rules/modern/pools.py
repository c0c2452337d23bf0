"""What the rules make alike in a game of pools: attacks, wounds, and the target's models."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from mathhammer.effects.aspects import NOTE
from mathhammer.effects.clauses import Clause, InForce
from mathhammer.effects.rules import Holder
from mathhammer.text import name_key
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.battle import Attack
from mathhammer_rules.modern.facts import Facts, Group, Standing
from mathhammer_rules.modern.forces import Forces

Pools = tuple[tuple[int, ...], ...]
"""Positions in a unit's list of attacks."""

SUB_POOLS = ((False, False), (False, True), (True, False), (True, True))
"""Whether the hit, and the wound, is critical, in the order that sub-pools are resolved."""

# These settle how many attacks there are, or act only through other effects.
_NO_PART_OF_AN_ATTACK = frozenset(
    [
        *(NOTE, a.SITUATION, a.TAG, a.BARRED, a.IGNORE_PENALTIES, a.MORTALS_FIRST, a.HAZARD),
        *(a.ATTACKS, a.ATTACK_DICE, a.ATTACKS_PER_FIVE_MODELS, *a.ATTACKS_ROLL),
        *(*a.HAZARD_ROLL, a.DENY_OBSCURED),
    ]
)
_REROLLS = (a.HIT_ROLL.reroll, a.WOUND_ROLL.reroll, a.DAMAGE_ROLL.reroll)


def is_character(group: Group) -> bool:
    """The unit's own keywords do not count, since they include those that its leaders bring."""
    return group.leader or "character" in map(name_key, group.model.keywords)


def defences(group: Group) -> Hashable:
    """Wounds, Save and invulnerable save: the models that agree in all three are one group."""
    own = InForce(clause for clause in group.clauses if not clause.conditions)
    save = min(own.values(a.SET_SAVE, None), default=group.model.save or 7)
    invulnerable = min([group.model.invulnerable or 7, *own.values(a.INVULNERABLE, None)])
    return group.wounds, max(2, save - sum(own.values(a.SAVE, None))), invulnerable


def pools(attacks: Sequence[Attack], groups: Sequence[Group], target: Standing) -> Pools:
    """The weapons that make identical attacks on the target as declared, by their first."""
    printed = [(x.weapon.strength, abs(x.weapon.ap), x.weapon.damage) for x in attacks]
    found: dict[Hashable, list[int]] = {}
    for position, (attack, profile) in enumerate(zip(attacks, printed, strict=True)):
        rest = _applying(attack, groups, target) if printed.count(profile) > 1 else None
        found.setdefault((profile, rest), []).append(position)
    return tuple(map(tuple, found.values()))


def _applying(attack: Attack, groups: Sequence[Group], target: Standing) -> Hashable:
    """The skill, and the effects that can change one of its attacks."""
    facts, rules = attack.facts._replace(target=target), attack.forces.against_unit(target.living)
    idle, skill = set(_NO_PART_OF_AN_ATTACK), attack.weapon.skill
    if rules.has(a.DENY_OBSCURED, facts):
        idle.add(a.OBSCURED)
    if rules.has(a.SKIP_HIT_ROLL, facts):
        skill = None
        idle |= {a.SKILL, a.OBSCURED, a.HIT_MODIFIER, *a.HIT_ROLL}
    if not any(is_character(groups[index]) for index in target.living):
        idle.add(a.LEADERS_FIRST)

    def effects(in_force: InForce) -> Iterator[Hashable]:
        best: dict[Hashable, Clause] = {}
        for position, clause in enumerate(in_force.all):
            if clause.aspect not in idle and _holds_by(Moment.PROFILE, clause, facts):
                name = clause.value if clause.aspect in _REROLLS else clause.ability or position
                key = clause.aspect, name, clause.use, _still_to_be_met(clause)
                if key not in best or clause.rank > best[key].rank:
                    best[key] = clause
        return ((c.aspect, c.value, c.use, _still_to_be_met(c)) for c in best.values())

    each = (Counter(effects(attack.forces.against[index])) for index in target.living)
    return skill, *(frozenset(counts.items()) for counts in each)


def _holds_by(moment: Moment, clause: Clause, facts: Facts) -> bool:
    return all(test.holds(facts) for test in clause.conditions if test.known_at <= moment)


def _still_to_be_met(clause: Clause) -> frozenset[str]:
    return frozenset(test.text for test in clause.conditions if test.known_at > Moment.PROFILE)


def altering(forces: Forces) -> list[Clause]:
    """The effects by which a critical hit or wound changes what its wound goes on to do."""
    return [
        clause
        for rules in dict.fromkeys(forces.against)
        for clause in rules.all
        if clause.aspect is a.LEADERS_FIRST
        or Moment.ALLOCATED <= clause.aspect.read_at <= Moment.SAVE
        if any(t.known_at in (Moment.HIT_ROLLED, Moment.WOUND_ROLLED) for t in clause.conditions)
    ]


def sub_pool(altered_by: Sequence[Clause], facts: Facts) -> int:
    """The place of a wound's sub-pool: 0 if its dice have not altered it."""
    if not altered_by:
        return 0

    def effects(hit: bool, wound: bool) -> list[bool]:
        given = facts._replace(critical_hit=hit, critical_wound=wound)
        return [_holds_by(Moment.WOUND_ROLLED, clause, given) for clause in altered_by]

    own = effects(facts.critical_hit, facts.critical_wound)
    return next(place for place, dice in enumerate(SUB_POOLS) if effects(*dice) == own)


def copy_by_copy(attack: Attack, position: int) -> list[Attack]:
    """Copies with a single use of their own for Damage, told apart, since their wounds mingle."""
    rules = attack.forces.common
    uses = (clause.use for aspect in a.DAMAGE_ROLL for clause in rules.about(aspect))
    if not any(use and use.owner == Holder.WEAPON for use in uses):
        return [attack]
    one = attack.weapon.model_copy(update={"count": 1})
    owners = ((Holder.WEAPON, position, copy) for copy in range(attack.weapon.count))
    return [attack._replace(weapon=one, forces=attack.forces.with_owner(o)) for o in owners]
