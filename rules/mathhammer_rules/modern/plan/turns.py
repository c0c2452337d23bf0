"""A stage for each unit, whose attacks are resolved one at a time; and its Hazardous tests."""

from functools import partial

from mathhammer.effects.rules import Holder
from mathhammer.effects.steps import (
    Land,
    Plan,
    Repeat,
    Stage,
    Volley,
)
from mathhammer.errors import Place
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.battle import Battle, Unit
from mathhammer_rules.modern.bearers import Bearers, bearers
from mathhammer_rules.modern.facts import Facts, Standing
from mathhammer_rules.modern.plan import harm
from mathhammer_rules.modern.plan.asking import as_asked
from mathhammer_rules.modern.plan.die import FACES, pass_die
from mathhammer_rules.modern.plan.groups import GroupedSquad
from mathhammer_rules.modern.plan.sequence import Nodes, WeaponSteps, mortal_wound, step
from mathhammer_rules.modern.plan.tokens import Squad


def plan(battle: Battle) -> Plan:
    squad = Squad(battle.groups)
    seen = {squad.start: battle.at_start}

    def view(state: int) -> Standing:
        if state not in seen:
            seen[state] = battle.standing(squad.left(squad.or_stand_in(state)))
        return seen[state]

    asked: dict[tuple[Place, Standing], Standing] = {}

    def unit_view(unit: Unit, state: int) -> Standing:
        """Without what the unit's rules never ask, so that fewer views differ."""
        target = view(state)
        if unit is battle.units[0] and state == squad.start:
            return target
        if (unit.place, target) not in asked:
            plain = as_asked(unit, target)
            asked[unit.place, target] = plain._replace(
                living=target.living, keywords=target.keywords
            )
        return asked[unit.place, target]

    stages = []
    for unit in battle.units:
        if unit.forces.common.mentions(a.MORTALS_FIRST):
            stages.append(Stage(view, partial(_mortals_first, unit, squad)))
        renews = unit.forces.common.uses(Holder.ATTACKER)
        stages.append(Stage(partial(unit_view, unit), partial(_volleys, unit, squad), renews))
    return squad.plan(stages)


def hazard_plans(battle: Battle) -> list[Plan]:
    """For each unit with Hazardous weapons, its tests as an attack on their bearers."""
    plans = []
    for carried in filter(None, map(bearers, battle.units)):
        squad = GroupedSquad(carried.groups) if battle.style.pools else Squad(carried.groups)
        volleys = []
        for _, weapon, declared, forces, _ in carried.hazardous:
            facts = declared._replace(target=battle.at_start)
            points = max(forces.common.values(a.HAZARD, facts))
            burns = _burns(squad, carried, points, facts)
            die = pass_die(
                a.HAZARD_ROLL, forces.common, facts, FACES[facts.style.hazard_fails_up_to :]
            )
            test = step("Hazardous test", die, dict.fromkeys(die.failed, burns))
            volleys.append(Volley(test, weapon.count, forces.common.uses(Holder.WEAPON)))
        stage = Stage(view=lambda left: None, volleys=partial(_regardless, volleys))
        plans.append(squad.plan([stage]))
    return plans


def _burns(squad: Squad, carried: Bearers, points: int, facts: Facts) -> Nodes:
    def harms(size: int) -> tuple[harm.Harm, ...]:
        return tuple(harm.mortal_wounds(size, defence, facts) for defence in carried.defences)

    if isinstance(squad, GroupedSquad):
        return (Land(squad.blow_along(harms(1), squad.mortal_line(squad.order[-1]))),) * points
    return (Land(squad.blow(harms(points), squad.order, wounded_first=True)),)


def _regardless(volleys: list[Volley], view: None) -> list[Volley]:
    return volleys


def _volleys(unit: Unit, squad: Squad, target: Standing) -> list[Volley]:
    return [WeaponSteps(attack, squad, target).volley() for attack in unit.attacks]


def _mortals_first(unit: Unit, squad: Squad, target: Standing) -> list[Volley]:
    facts = unit.facts._replace(target=target)
    point = Land(mortal_wound(unit.forces, squad, squad.order, facts))
    amounts = unit.forces.common.values(a.MORTALS_FIRST, facts)
    return [Volley(Repeat(point, dict(amount))) for amount in amounts]
