"""One wound on a model, from the save to the last Wound."""

from mathhammer.enumeration.worlds import Die
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Radiation
from mathhammer_rules.classic.playthrough.field import passes
from mathhammer_rules.classic.playthrough.rolling import total
from mathhammer_rules.classic.playthrough.striking import Strike
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import (
    LEADERSHIP,
    MORTAL_WOUND,
    ONE,
    RECOVERY_TEST,
    REMOVAL,
    Kind,
    Peril,
    Result,
)


class Wound(Strike):
    def _strike(self) -> None:
        scored, model = self._scored, self._group.model
        if self._all(a.IMMUNE):
            return
        if scored.test:
            rolled = total(self._die, scored.test.dice)
            fails = rolled >= (model.strength or 0) + scored.test.margin
            if len(scored.test.dice.sides) == 1:
                fails = rolled == 6 or (fails and rolled > scored.test.margin)
            if not fails:
                return
        self._count("wounds", scored.result.kind != Kind.MORTAL)
        self._marks += self._all(a.TEST_ON_WOUND)
        for _ in range(self._times(self._all(a.SAVES_PER_WOUND))):
            self._facts = self._facts._replace(instant_death=False)
            self._facts = self._facts._replace(instant_death=self._is_instant_death())
            if not self._saves(scored.ap, scored.result.saves):
                for _ in range(self._times(self._all(a.WOUNDS_PER_SAVE))):
                    self._suffer(scored.result)
            if scored.result.regardless:
                self._lose_wounds(total(self._die, scored.result.regardless))

    def _is_instant_death(self) -> bool:
        scored = self._scored
        if self._all(a.IMMUNE_TO_DEATH):
            return False
        if scored.instant_death and not scored.spares & self._group.keywords:
            return True
        toughness = max(
            1, (self._group.model.toughness or 0) - (self._body.irradiated is Radiation.FELT)
        )
        doubled = scored.strength >= 2 * (toughness + sum(self._all(a.HARDINESS)))
        return doubled and not self._all(a.STRENGTH_NEVER_SLAYS)

    def _suffer(self, result: Result) -> None:
        if self._all(a.MITIGATES_POINTS):
            cost = self._unmitigated(self._cost(result), result)
            if not cost:
                return
        elif self._mitigates(result):
            return
        else:
            cost = self._cost(result)
        self._count("unsaved_wounds", result.kind != Kind.MORTAL)
        recovers = self._all(a.RECOVERS_ON)
        if recovers and RECOVERY_TEST not in (*self.table.marks, *self._marks):
            self._marks.append(RECOVERY_TEST)
            cost -= self._rolls(min(recovers))
        self._lose_wounds(cost)
        if self._body.wounds and (perils := self._all(a.PERIL)):
            self._suffer_perils(perils[0])

    def _unmitigated(self, points: int, result: Result) -> int:
        needs = self._all(a.MITIGATION) if result.mitigable else []
        if not needs:
            return points
        return _failures(self._die, points, min(needs))

    def _suffer_perils(self, peril: Peril) -> None:
        leadership = peril.leadership or self._group.model.leadership or 0
        passed = passes(self._die, self._field.style, LEADERSHIP, leadership)
        mortal_wounds = (peril.passed if passed else peril.failed)[self._die(6) - 1]
        if mortal_wounds is None:
            self._trigger(1)
            self._lose_wounds(self._cost(REMOVAL))
        else:
            facts, self._facts = self._facts, self._facts._replace(instant_death=False)
            felt = self._unmitigated(mortal_wounds, MORTAL_WOUND)
            self._facts = facts
            self._lose_wounds(felt)

    def _cost(self, result: Result) -> int:
        if result.kind == Kind.REMOVES:
            instead = self._all(a.REMOVAL_COSTS)
        elif self._facts.instant_death and not self._all(a.USUAL_LOSS):
            instead = self._all(a.INSTANT_DEATH_COSTS)
            if instead and result.cost != ONE and not self._all(a.SINGLE_WOUND):
                instead = [result.cost]
        elif result.kind == Kind.MORTAL:
            return 1
        else:
            cost = total(self._die, result.cost)
            for _ in self._all(a.DOUBLE_LOSS):
                cost *= 2
            return cost and max(1, cost - sum(self._all(a.LESS_DAMAGE)))
        return total(self._die, min(instead)) if instead else self._body.wounds

    def _lose_wounds(self, cost: int) -> None:
        body, tags = self._body, self._facts.tags
        lost = min(cost, body.wounds)
        self._count("damage", cost)
        self._marks += self._all(a.TEST_ON_UNSAVED)
        self._excess += cost - lost if self._all(a.SPILLS) else 0
        counted = [follow_up.counts for follow_up in self._all(a.FOLLOW_UP)]
        if self._all(a.DEFLAGRATES) or "unsaved" in counted:
            self._trigger(lost if Reading.DEFLAGRATE_LOST in tags else min(lost, 1))
        elif "slain" in counted:
            self._trigger(0 < lost == body.wounds)
        self._body = body._replace(wounds=body.wounds - lost)
        if self._body.wounds and body.irradiated is Radiation.NONE and self._all(a.IRRADIATES):
            radiation = Radiation.FELT if Reading.RAD_AT_ONCE in tags else Radiation.PENDING
            self._body = self._body._replace(irradiated=radiation)

    def _trigger(self, follow_ups: int) -> None:
        if self._model is not None:
            self.table = self.table._replace(unsaved=self.table.unsaved + follow_ups)

    def _times(self, amounts: list[Dice]) -> int:
        times = 1
        for dice in amounts:
            times *= max(0, total(self._die, dice))
        return times


def _failures(die: Die, dice: int, needs: int) -> int:
    """How many of so many dice fall short. All but the last are settled first."""
    if not dice:
        return 0
    return die.settled(
        ("failures", dice, needs), lambda die: _failures(die, dice - 1, needs) + (die(6) < needs)
    )
