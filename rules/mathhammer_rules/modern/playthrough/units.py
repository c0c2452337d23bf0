"""The attacking units, one after another, each against the target as the last left it."""

from mathhammer.effects.outcomes import Outcome
from mathhammer.enumeration.worlds import Budget, Worlds
from mathhammer.probability.weights import Weights
from mathhammer_rules.modern.battle import Battle
from mathhammer_rules.modern.facts import Standing
from mathhammer_rules.modern.playthrough.models import Models, Table
from mathhammer_rules.modern.playthrough.pools import take_pooled_turn
from mathhammer_rules.modern.playthrough.turn import deal_mortals_first, take_turn

_STEPS_PER_ATTACK_AND_STATE = 15


def _play(battle: Battle, measure: str | None) -> tuple[Models, Worlds[Table]]:
    listed = [attack for unit in battle.units for attack in unit.attacks]
    each = [(x.weapon.count * x.weapon.attacks.highest, x.place) for x in listed]
    models = Models(battle.groups, Budget(each), measure)
    attacks = sum(number for number, _ in each)
    states = attacks if measure else min(attacks, sum(models.start))
    models.budget.foresee(_STEPS_PER_ATTACK_AND_STATE * attacks * states)

    def look(table: Table) -> Standing:
        return battle.standing(models.standing_wounds(table))

    worlds = Worlds.at(Table(models.start), models.budget)
    attack = take_pooled_turn if battle.style.pools else take_turn
    for unit in battle.units:
        for act in (deal_mortals_first, attack):
            found = worlds.split(look).items()
            worlds = worlds.merged(act(unit, models, target, part) for target, part in found)
    return models, worlds


def outcomes(battle: Battle) -> Weights[Outcome]:
    models, worlds = _play(battle, None)
    return worlds.weights(models.outcome)


def measured(battle: Battle, measure: str) -> Weights[int]:
    return _play(battle, measure)[1].weights(lambda table: table.tally)
