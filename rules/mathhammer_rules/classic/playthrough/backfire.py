"""What a weapon does to its own firer, a die at a time."""

from functools import partial

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.enumeration.worlds import CERTAIN, Budget, Die, Ways, Worlds, every_way
from mathhammer.probability.weights import Weights
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import terms
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.firers import Firer, firer, turned_on
from mathhammer_rules.classic.playthrough.field import Field, Table, passes
from mathhammer_rules.classic.playthrough.landing import land
from mathhammer_rules.classic.playthrough.rolling import Shooter
from mathhammer_rules.classic.playthrough.scoring import USUAL, Scored, Scorer
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import (
    LEADERSHIP,
    MORTAL_WOUND,
    NO_AP,
    PERILS_WOUNDS,
    REMOVAL,
    Kind,
    Result,
    Saves,
    Tag,
)

_Firing = tuple[Table, int, Spent]  # the shots left, and the weapon's single re-rolls spent


class Bearer:
    """One firer, as the target of its own weapon."""

    def __init__(self, model: Firer, attack: Attack, style: Style) -> None:
        self._model = model
        self._attack = attack
        self._field = Field([model.group], style)
        self.start = self._field.start

    def overheat(self, die: Die, table: Table) -> Table:
        attack, group, style = self._attack, self._model.group, self._field.style
        if attack.rules.has(a.OVERHEAT_IS_A_HIT, attack.facts):
            return self._hit_by(die, table, turned_on(self._model, attack))
        faces = max(attack.rules.values(a.OVERHEATS, attack.facts))
        if (group.model.armour or "vehicle" in group.keywords) and die(6) > faces:
            return table
        if "vehicle" in group.keywords and not group.model.armour:
            return self._suffer(die, table, MORTAL_WOUND)
        ap = attack.zones[0][1] if style.overheat_has_ap else NO_AP
        return self._suffer(die, table, Result(Kind.GLANCES, saves=Saves.NO_COVER), ap)

    def perils(self, die: Die, table: Table, wounds: int) -> Table:
        kind = Kind.GLANCES if self._field.wrecks else Kind.PENETRATES
        peril = Result(kind, saves=Saves.INVULNERABLE, mitigable=False)

        def suffer(wounds: int, die: Die) -> Table:
            before = (
                die.settled((self._model.forces, table, wounds - 1), partial(suffer, wounds - 1))
                if wounds > 1
                else table
            )
            return self._suffer(die, before, peril, NO_AP, Tag.PSYCHIC)

        return (
            die.settled((self._model.forces, table, wounds), partial(suffer, wounds))
            if wounds
            else table
        )

    def hazard(self, die: Die, table: Table) -> Table:
        if die(6) > 1:
            return table
        hardy = self._attack.rules.values(a.HAZARDOUS, self._attack.facts)[0]
        for harm in [MORTAL_WOUND] * die(3) if hardy & self._model.group.keywords else [REMOVAL]:
            table = self._suffer(die, table, harm)
        return table

    def _hit_by(self, die: Die, table: Table, attack: Attack) -> Table:
        shooter = Shooter(attack, attack.facts.target, {}, self._field.style)
        vehicle = self._model.group.model.armour is not None
        score = Scorer(die, shooter, (0, 0), False, NO_USES).score(
            vehicle=vehicle, characters=False
        )
        for scored in score.scored:
            if table.bodies[0].wounds:
                table = land(die, self._field, table, attack.forces, shooter.facts, scored)
        return self._kept(table)

    def _suffer(self, die: Die, table: Table, result: Result, ap: int = NO_AP, *tags: Tag) -> Table:
        if not table.bodies[0].wounds:
            return table
        _, forces, facts = self._model
        scored = Scored(False, ap, 0, USUAL, result=result, table=terms.Table(0, (result,) * 6))
        facts = facts._replace(tags=facts.tags.union(tags))
        return self._kept(land(die, self._field, table, forces, facts, scored))

    def _kept(self, table: Table) -> Table:
        return Table(table.bodies, table.marks & self._field.style.seen_by_wounds)


def survives_perils(die: Die, unit: Unit, attack: Attack, style: Style) -> bool:
    if attack.bearer is None:
        return True
    bearer = Bearer(firer(unit, attack.bearer), attack, style)
    return bool(bearer.perils(die, bearer.start, die(3)).bodies[0].wounds)


def losses(battle: Battle, unit: Unit, model: Firer, copies: list[Attack]) -> Weights[int]:
    """1 if this model is slain by the weapons that it fires."""
    budget = Budget()
    worlds = Worlds.at(Field([model.group], battle.style).start, budget)
    for attack in copies:
        shooter = Shooter(attack, attack.facts.target, {}, battle.style)
        if not shooter.all(a.BARRED):
            bearer = Bearer(model, attack, battle.style)
            started = worlds.then(partial(_begin, unit, bearer, shooter, budget))
            fired = started.count_down(
                lambda firing: firing[1], partial(_fire, bearer, shooter, budget)
            )
            worlds = fired.change(lambda firing: firing[0])
            if shooter.all(a.HAZARDOUS):
                worlds = worlds.then(partial(_hazard, bearer, budget))
    return worlds.weights(lambda table: int(not table.bodies[0].wounds))


def _begin(
    unit: Unit, bearer: Bearer, shooter: Shooter, budget: Budget, table: Table
) -> Ways[_Firing]:
    def play(die: Die) -> _Firing:
        checks = shooter.all(a.PSYCHIC_CHECK)
        number = unit.checks_against(shooter.rules, shooter.facts)
        if checks and not passes(die, shooter.style, LEADERSHIP, number):
            return (
                bearer.perils(die, table, die(3)),
                shooter.shots(die) if all(checks) else 0,
                NO_USES,
            )
        if shooter.all(a.WILL_CHECK) and (die(6), die(6)) in ((1, 1), (6, 6)):
            return bearer.perils(die, table, max(0, PERILS_WOUNDS - number)), 0, NO_USES
        return table, shooter.shots(die), NO_USES

    return every_way(play, budget)


def _fire(bearer: Bearer, shooter: Shooter, budget: Budget, firing: _Firing) -> Ways[_Firing]:
    table, shots, spent = firing
    if not shooter.all(a.OVERHEATS):
        return [((table, 0, spent), CERTAIN)]

    def play(die: Die) -> _Firing:
        overheats, now_spent = die.settled(
            (shooter, spent), lambda die: shooter.fire(die, spent)[1:]
        )
        return bearer.overheat(die, table) if overheats else table, shots - 1, now_spent

    return every_way(play, budget)


def _hazard(bearer: Bearer, budget: Budget, table: Table) -> Ways[Table]:
    return every_way(lambda die: bearer.hazard(die, table), budget)
