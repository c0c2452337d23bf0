"""The game as the engine sees it."""

from collections.abc import Hashable
from functools import partial
from itertools import groupby

from mathhammer.effects.steps import Change, Plan, Stage, Volley
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.events import tests
from mathhammer_rules.classic.firers import Firer, at_risk
from mathhammer_rules.classic.plan.backfire import OnFirer
from mathhammer_rules.classic.plan.hitting import Firing
from mathhammer_rules.classic.plan.state import Squad
from mathhammer_rules.classic.plan.turn import Turn


def plan(battle: Battle) -> Plan:
    squad = Squad(battle.groups, battle.style)
    turns = [Turn(battle, unit, squad) for unit in battle.units]
    stages: list[Stage | Change] = []
    for unit, turn in zip(battle.units, turns, strict=True):
        stages += turn.stages()
        if unit is nerve.last_to_shoot(battle) and (dread := nerve.wounding_test(battle)):
            stages.append(turn.wounds_by_margin(dread))
    if tests(battle):
        stages.append(Change(turns[-1].tests.end_of_phase))
    return squad.plan(stages)


def firer_plans(battle: Battle) -> list[Plan]:
    """For each model that its own weapons can harm, their dice as an attack on it."""
    plans = []
    for unit in battle.units:
        for model, copies, models in at_risk(unit):
            squad = Squad([model.group], battle.style)
            stages: list[Stage | Change] = []
            for _, run in groupby(copies, key=id):
                attack, *more = run
                for volley in _backfires(battle, unit, model, attack):
                    together = volley._replace(copies=1 + len(more))
                    stages.append(Stage(lambda state: None, partial(_alone, together)))
            plans += [squad.plan(stages)] * models  # one object, which the engine solves once
    return plans


def _backfires(battle: Battle, unit: Unit, model: Firer, attack: Attack) -> list[Volley]:
    rules, facts = attack.rules, attack.facts
    follows = OnFirer(attack, model, battle.style)
    shared: dict[Hashable, int] = dict.fromkeys(rules.values(a.SHARED_ATTACKS, facts), 0)
    leadership = unit.checks_against(rules, facts)
    volley = Firing(attack, facts, rules, battle.style, shared, leadership, follows).volley()
    if volley is None:
        return []
    return [volley, Volley(follows.hazard())] if rules.has(a.HAZARDOUS, facts) else [volley]


def _alone(volley: Volley, view: None) -> list[Volley]:
    return [volley]
