"""What a wound does to the model that it is allocated to."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from mathhammer.effects.clauses import InForce
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import (
    Weights,
    certain,
    followed_by,
    gathered,
    mapped,
    successes,
    uniform,
)
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Body, Facts, Radiation, toughness
from mathhammer_rules.classic.plan.fate import Fate, Fates, either, passing, repeated
from mathhammer_rules.classic.plan.saves import mitigation_fails, save_fails
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.rolls import leadership_test
from mathhammer_rules.classic.schema import Model
from mathhammer_rules.classic.terms import (
    NO_AP,
    ONE,
    PLAIN_WOUND,
    RECOVERY_TEST,
    Kind,
    Peril,
    Result,
    VictimTest,
)


class Wound(NamedTuple):
    """The wounds of one pool are all equal."""

    strength: int = 0
    ap: int = NO_AP
    instant_death: bool = False
    result: Result = PLAIN_WOUND
    test: VictimTest | None = None  # which it has still to pass, to be a wound at all
    spares: frozenset[str] = frozenset()  # the keywords that its Instant Death does not

    def against(self, model: Model, rules: InForce, facts: Facts) -> Callable[[Body], Fates]:
        """What it does to such a model, in each condition that the model may be in."""
        wounds = Fraction(0) if rules.has(a.IMMUNE, facts) else self._wounding_chance(model)
        marks = frozenset(rules.values(a.TEST_ON_WOUND, facts))
        saves = _product(rules.values(a.SAVES_PER_WOUND, facts))
        injuries: dict[bool, _Injury] = {}

        def once(fate: Fate) -> Fates:
            slays = self._slays(model, fate.body, rules, facts)
            if slays not in injuries:
                injuries[slays] = _Injury(self, model, rules, facts._replace(instant_death=slays))
            return injuries[slays].saved_or_suffered(fate)

        def strike(body: Body) -> Fates:
            start = Fate(body, marks, wounds=int(self.result.kind != Kind.MORTAL))
            return either(wounds, lambda: repeated(saves, start, once), Fate(body))

        return strike

    def _wounding_chance(self, model: Model) -> Fraction:
        if self.test is None:
            return Fraction(1)
        dice, margin = self.test
        assert model.strength is not None  # or the scenario was refused
        needs = model.strength + margin
        if len(dice.sides) == 1:  # on which a 6 always wounds
            needs = min(6, needs)
        weights = dice.weights()
        return Fraction(
            sum(w for total, w in weights.items() if total >= needs), sum(weights.values())
        )

    def _slays(self, model: Model, body: Body, rules: InForce, facts: Facts) -> bool:
        resists = toughness(model, body) + sum(rules.values(a.HARDINESS, facts))
        by_strength = self.strength >= 2 * resists and not rules.has(a.STRENGTH_NEVER_SLAYS, facts)
        by_rule = self.instant_death and self.spares.isdisjoint(facts.model)
        return (by_strength or by_rule) and not rules.has(a.IMMUNE_TO_DEATH, facts)


class _Injury:
    """A wound from its saving throw onwards, once it is known whether it is Instant Death."""

    def __init__(self, wound: Wound, model: Model, rules: InForce, facts: Facts) -> None:
        self._result = result = wound.result
        self._model = model
        self._rules = rules
        self._facts = facts
        self._unsaved = save_fails(model, rules, facts, wound.ap, result.saves)
        self._felt = mitigation_fails(rules, facts) if result.mitigable else Fraction(1)
        self._times = _product(rules.values(a.WOUNDS_PER_SAVE, facts))

    def saved_or_suffered(self, fate: Fate) -> Fates:
        fates = either(self._unsaved, lambda: repeated(self._times, fate, self._suffer), fate)
        if self._result.regardless is None:
            return fates
        more = self._result.regardless.weights()
        return followed_by(fates, lambda after: mapped(more, partial(self._hurt, after)))

    def _suffer(self, fate: Fate) -> Fates:
        losses, lose = self._loss(fate.body), partial(self._lose, fate)
        if self._rules.has(a.MITIGATES_POINTS, self._facts):
            felt = followed_by(losses, partial(_felt, self._felt))
            return followed_by(felt, lambda loss: lose(loss) if loss else certain(fate))
        return either(self._felt, lambda: followed_by(losses, lose), fate)

    def _loss(self, body: Body) -> Weights[int]:
        rules, facts, cost = self._rules, self._facts, self._result.cost
        if self._result.kind == Kind.REMOVES:
            return self._removal(body)
        if self._result.kind == Kind.MORTAL:
            return certain(1)
        if not facts.instant_death or rules.has(a.USUAL_LOSS, facts):
            doublings = len(rules.values(a.DOUBLE_LOSS, facts))
            less = sum(rules.values(a.LESS_DAMAGE, facts))
            return mapped(cost.weights(), lambda n: max(min(1, n), (n << doublings) - less))
        instead = rules.values(a.INSTANT_DEATH_COSTS, facts)
        if not instead:
            return certain(body.wounds)
        several = cost != ONE and not rules.has(a.SINGLE_WOUND, facts)
        return (cost if several else min(instead)).weights()

    def _removal(self, body: Body) -> Weights[int]:
        instead = self._rules.values(a.REMOVAL_COSTS, self._facts)
        return min(instead, default=Dice((), body.wounds)).weights()

    def _lose(self, fate: Fate, loss: int) -> Fates:
        if self._result.kind != Kind.MORTAL:
            fate = fate._replace(unsaved_wounds=fate.unsaved_wounds + 1)
        fates = self._recovering(fate, loss)
        perils = self._rules.values(a.PERIL, self._facts)
        return followed_by(fates, partial(self._imperilled, perils[0])) if perils else fates

    def _recovering(self, fate: Fate, loss: int) -> Fates:
        """The unit's one Recovery Test is taken for its first unsaved wound."""
        needs = self._rules.values(a.RECOVERS_ON, self._facts)
        if not needs or RECOVERY_TEST in self._facts.marks | fate.marks:
            return certain(self._hurt(fate, loss))
        healed = passing(min(needs))
        return mapped(healed, lambda n: self._hurt(fate.marked(RECOVERY_TEST), loss - n))

    def _imperilled(self, peril: Peril, fate: Fate) -> Fates:
        if not fate.body.wounds:
            return certain(fate)
        felt = mitigation_fails(self._rules, self._facts._replace(instant_death=False))

        def suffer(mortal_wounds: int | None) -> Fates:
            if mortal_wounds is not None:
                return mapped(_felt(felt, mortal_wounds), partial(self._hurt, fate))
            return mapped(
                self._removal(fate.body),
                lambda n: self._hurt(fate, n)._replace(follow_ups=fate.follow_ups + 1),
            )

        rows = followed_by(
            leadership_test(peril.leadership or self._model.leadership or 0),
            lambda passes: uniform(peril.passed if passes else peril.failed),
        )
        return followed_by(rows, suffer)

    def _hurt(self, fate: Fate, loss: int) -> Fate:
        rules, facts, body = self._rules, self._facts, fate.body
        lost = min(loss, body.wounds)
        if lost == body.wounds:
            body = Body(0, irradiated=body.irradiated)
        else:
            body = Body(body.wounds - lost, *body[1:])
            if body.irradiated is Radiation.NONE and rules.has(a.IRRADIATES, facts):
                body = body._replace(irradiated=Radiation.PENDING)
                body = body.settled() if Reading.RAD_AT_ONCE in facts.tags else body
        return Fate(
            body,
            fate.marks.union(rules.values(a.TEST_ON_UNSAVED, facts)),
            fate.wounds,
            fate.unsaved_wounds,
            fate.damage + loss,
            fate.follow_ups + self._triggers(lost, slain=not body.wounds),
            fate.excess + (loss - lost if rules.has(a.SPILLS, facts) else 0),
        )

    def _triggers(self, lost: int, *, slain: bool) -> int:
        """What one wound adds to the weapon's follow-up hits."""
        for follow_up in self._rules.values(a.FOLLOW_UP, self._facts):
            if follow_up.counts != "unsaved":
                return int(follow_up.counts == "slain" and slain and lost > 0)
        return lost if Reading.DEFLAGRATE_LOST in self._facts.tags else int(lost > 0)


def _felt(chance: Fraction, points: int) -> Weights[int]:
    """The points that are left after a mitigation roll for each."""
    return successes(points, chance.numerator, chance.denominator - chance.numerator)


def _product(amounts: list[Dice]) -> Weights[int]:
    total: Weights[int] = certain(1)
    for dice in amounts:
        total = gathered(
            (n * m, v * w) for n, v in total.items() for m, w in dice.weights().items()
        )
    return total
