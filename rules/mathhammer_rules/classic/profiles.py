"""The numbers of a weapon's profile, and the checks that a scenario gives all that it needs."""

from collections.abc import Sequence
from itertools import cycle, islice

from mathhammer import limits
from mathhammer.effects.clauses import InForce
from mathhammer.errors import InputError, TooLargeError
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack, has_hit_roll
from mathhammer_rules.classic.facts import Facts, Group
from mathhammer_rules.classic.schema import Weapon

FIRST_STEP, LAST_STEP = 10, 1
_NEEDS_NO_STRENGTH = (
    a.WOUNDS_AT_WORST_ON,
    a.WOUNDS_EXACTLY_ON,
    a.WOUND_AGAINST,
    a.TABLE,
    a.VICTIM_TEST,
    a.SET_STRENGTH,
)


def printed_attacks(weapon: Weapon, rules: InForce) -> Dice:
    given = {*rules.values(a.PRINTED_SHOTS, None), *([weapon.attacks] if weapon.attacks else [])}
    given = given or set(rules.values(a.USUAL_SHOTS, None))
    if not given:
        raise InputError("is missing; give it, or a type such as `Heavy 2`", place=("attacks",))
    if len(given) > 1:
        numbers = " and ".join(sorted(map(str, given)))
        cause = f"and the weapon's type must agree, but they give {numbers}; rules add to it later"
        raise InputError(cause, place=("attacks",))
    return given.pop()


def zones_of(weapon: Weapon, rules: InForce) -> tuple[tuple[int, int], ...]:
    if None in weapon.strength and not rules.mentions(*_NEEDS_NO_STRENGTH):
        raise InputError("is missing", place=("strength",))
    zones = max(
        (len(m.sizes) for m in rules.values(a.MARKER, None) if m.shape == "blast"), default=1
    )
    for key in ("strength", "ap"):
        if len(getattr(weapon, key)) > zones:
            raise InputError(
                "has three zones, as only an Apocalyptic Mega-blast does", place=(key,)
            )
    strengths = [value if isinstance(value, int) else 1 for value in weapon.strength]
    return tuple(islice(zip(cycle(strengths), cycle(weapon.piercing)), zones))


def initiative_step(weapon: Weapon, rules: InForce, facts: Facts) -> int | None:
    if rules.has(a.STRIKES_AT_ONE, facts):
        return LAST_STEP
    bonus = sum(rules.values(a.INITIATIVE, facts))
    if weapon.initiative is None:
        return -bonus or None  # no real step, so that only like weapons share it
    return max(LAST_STEP, min(FIRST_STEP, weapon.initiative + bonus))


def most_attacks(attack: Attack) -> int:
    """The most that one copy can make, whichever rules hold. Past the limit, it is refused."""
    rules = attack.rules
    printed = [attack.attacks, *rules.values(a.SET_ATTACKS, attack.facts)]
    most = max(dice.highest for dice in printed) << len(rules.about(a.DOUBLE_ATTACKS))
    most += sum(max(0, clause.value.highest) for clause in rules.about(a.ATTACKS))
    if (total := attack.weapon.count * most) > limits.ATTACKS:
        cause = f"can make {total:,} attacks, past the limit of {limits.ATTACKS:,}"
        raise TooLargeError(cause, place=("attacks",))
    return most


def check_complete(attack: Attack, groups: Sequence[Group]) -> None:
    """Refuses a scenario that leaves out a number on which this attack's odds depend."""
    weapon, facts, rules = attack.weapon, attack.facts, attack.rules
    rolls_to_hit = has_hit_roll(rules, facts)
    if rolls_to_hit and weapon.skill is None:
        raise InputError("is missing", place=("skill",))
    needs = {
        "weapon_skill": rolls_to_hit and weapon.melee and not rules.has(a.TARGET_SKILL, facts),
        "strength": rules.mentions(a.VICTIM_TEST),
        "initiative": any(clause.value == "initiative" for clause in rules.about(a.WOUND_AGAINST)),
        "leadership": any(clause.value.wounds_by_margin for clause in rules.about(a.TEST_ON_HIT)),
    }
    for index, group in enumerate(groups):
        perils = rules.values(a.PERIL, facts._replace(model=group.keywords))
        imperilled = any(peril.leadership is None for peril in perils)
        for key, needed in (*needs.items(), ("leadership", imperilled)):
            applies = key == "weapon_skill" or group.model.armour is None
            if needed and applies and getattr(group.model, key) is None:
                cause = f"is missing, and {attack.label} needs it"
                raise InputError(cause, place=("target", "models", index, key))
