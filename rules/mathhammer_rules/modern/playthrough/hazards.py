"""The Hazardous tests that a unit takes after its attacks."""

from functools import partial

from mathhammer.effects.rules import Holder
from mathhammer.enumeration.worlds import CERTAIN, Budget, Ways, Worlds
from mathhammer.probability.weights import Weights, summed
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.battle import Battle
from mathhammer_rules.modern.bearers import Bearers, bearers
from mathhammer_rules.modern.facts import Facts, Standing
from mathhammer_rules.modern.playthrough.hand import Hand
from mathhammer_rules.modern.playthrough.models import Models, Table


def _hazards(carried: Bearers, target: Standing) -> Weights[int]:
    models = Models(carried.groups, Budget())

    def spill(table: Table, points: int, facts: Facts) -> Ways[Table]:
        def one_point(before: Table) -> Ways[Table]:
            model = models.pick_for_mortal(before)
            return models.suffer(before, model, 1, carried.defences[models.group_of[model]], facts)

        worlds = Worlds.at(table, models.budget)
        for _ in range(points):
            worlds = worlds.then(one_point)
        return worlds.ways()

    def test(weapon: int, before: Table) -> Ways[Table]:
        _, _, facts, forces, _ = carried.hazardous[weapon]
        points = max(forces.common.values(a.HAZARD, facts))
        living = [m for m in models.bodyguard + models.leaders if before.models[m]]
        wounded = [m for m in living if before.models[m] < models.groups[models.group_of[m]].wounds]
        ways: Ways[Table] = []
        for (table, failed), chance in models.throw(
            weapon, forces.common, facts, before, Hand.fails_hazard
        ):
            suffered = [(table, CERTAIN)]
            if failed and facts.style.pools:
                suffered = spill(table, points, facts._replace(target=target, mortal=True))
            elif failed and living:
                model = (wounded or living)[0]
                rules = carried.defences[models.group_of[model]]
                suffered = models.suffer(
                    table, model, points, rules, facts._replace(target=target, mortal=True)
                )
            ways += ((after.renewing(Holder.WEAPON), chance * felt) for after, felt in suffered)
        return ways

    worlds = Worlds.at(Table(models.start), models.budget)
    for weapon, attack in enumerate(carried.hazardous):
        for _ in range(attack.weapon.count):
            worlds = worlds.then(partial(test, weapon))
    return worlds.weights(lambda table: table.models.count(0))


def attacker_losses(battle: Battle) -> Weights[int] | None:
    target = battle.at_start
    losses = [_hazards(carried, target) for carried in filter(None, map(bearers, battle.units))]
    return summed(*losses) if losses else None
