"""The events that a scenario reports."""

from collections.abc import Sequence

from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.facts import Group
from mathhammer_rules.classic.terms import MORALE, Test
from mathhammer_rules.leaders import leader_events

SHAKEN, STUNNED, WEAPON_DESTROYED = "crew_shaken", "crew_stunned", "weapon_destroyed"
IMMOBILISED, EXPLODES, WRECKED, CRASHES = "immobilised", "explodes", "wrecked", "crashes"
HIGHEST_BUILDING_DIE = 9


def building_damage(die: int) -> str:
    return f"building_damage_{max(0, min(HIGHEST_BUILDING_DIE, die))}"


def tests(battle: Battle) -> list[Test]:
    found = [MORALE] if battle.tests_morale else []
    for attack in (attack for unit in battle.units for attack in unit.attacks):
        for aspect in a.TESTS:
            found += (clause.value for clause in attack.rules.about(aspect))
    return list(dict.fromkeys(found))


def of_the_damage_table(groups: Sequence[Group]) -> list[str]:
    """All but a crash, which only some rules allow."""
    names: list[str] = []
    if any("building" in group.keywords for group in groups):
        names += map(building_damage, range(HIGHEST_BUILDING_DIE + 1))
    if any("vehicle" in group.keywords for group in groups):
        names += (SHAKEN, STUNNED, WEAPON_DESTROYED, IMMOBILISED)
    return [*names, EXPLODES, WRECKED]


def _of_vehicles(battle: Battle) -> list[str]:
    first = battle.units[0]
    if not battle.style.has_damage_table:
        statuses = first.attacks[0].rules.about(a.GLANCE_STATUSES)
        return [status for clause in statuses for status in clause.value]
    living = first.facts.target.living
    crashes = any(first.forces.against(living, group).mentions(a.CRASHES_ON) for group in living)
    return of_the_damage_table(battle.groups) + [CRASHES] * crashes


def events(battle: Battle) -> dict[str, str]:
    """Each event's name, with its label."""
    names = _of_vehicles(battle) if battle.vehicles else []
    for test in tests(battle):
        known = any(getattr(group.model, test.against) is not None for group in battle.groups)
        names += [test.forced, test.failed] if test.failed and known else [test.forced]
    leaders = [group.model for group in battle.groups if group.model.character]
    return {name: name.replace("_", " ").capitalize() for name in names} | leader_events(leaders)
