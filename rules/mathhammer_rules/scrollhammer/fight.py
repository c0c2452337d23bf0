"""A combat, as in the family, but for No Retreat and for units with no Initiative."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from mathhammer.effects.aspects import Effects, Side
from mathhammer.effects.fighting import Referee
from mathhammer.effects.rules import rule
from mathhammer.effects.steps import Plan
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.scenario.fighter import Rules
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import fight
from mathhammer_rules.classic.fight import side
from mathhammer_rules.classic.fight.customs import Customs
from mathhammer_rules.classic.fight.remnant import Remnant
from mathhammer_rules.classic.fight.result import Fate, Reckoning
from mathhammer_rules.classic.plan import combat
from mathhammer_rules.classic.plan.state import State
from mathhammer_rules.classic.rolls import characteristic_test
from mathhammer_rules.classic.terms import D3, Tag


@rule("A Wound of No Retreat", side=Side.OFFENCE)
def _no_retreat() -> Effects:
    """Each attack is a wound, which only the target's saves can stop."""
    fixed = a.ATTACKS_ARE_FIXED(True), a.TAG(Tag.FEARLESS_FIRER)
    return a.SKIP_HIT_ROLL(True), a.SKIP_WOUND_ROLL(0), a.STRENGTH_NEVER_SLAYS(True), fixed


class _Reckoning(Reckoning):
    customs = Customs(foe_outnumbered="target_outnumbered", played=("No Retreat",))

    def __init__(self, sides: Sequence[side.Side], referee: Referee) -> None:
        super().__init__(sides, referee)
        self._wounded = cache(self._after_wounds)
        self._wounding = cache(self._plan_of_wounds)

    def fate(self, own: Remnant, foe: Remnant, lost_by: int) -> Weights[Fate]:
        if lost_by <= 0 or not self.is_exempt(own, foe):
            return super().fate(own, foe, lost_by)
        initiative = own.best("initiative")
        fewer = mapped(D3.weights(), lambda spared: max(0, lost_by - spared))
        test = characteristic_test(initiative) if initiative else certain(0)
        wounds = followed_by(test, lambda passes: fewer if passes else certain(lost_by))
        return followed_by(wounds, partial(self._wounded, own.side, own.state))

    def _after_wounds(self, own: side.Side, state: State, wounds: int) -> Weights[Fate]:
        if not wounds:
            return certain(Fate(state))
        plan = self._wounding(own, wounds)._replace(start=state)
        return self.referee.run(plan, lambda after: Fate(State(after.groups)))

    def _plan_of_wounds(self, own: side.Side, wounds: int) -> Plan:
        """They come from a side with no models and no rules, as no one inflicts them."""
        weapon = {**STANCE.bare_hands, "attacks": wounds, "rules": [_no_retreat.name]}
        nobody = replace(
            own.fighter,
            game=own.fighter.game.with_rules(_no_retreat),
            stance=STANCE._replace(bare_hands=weapon),
            offence={},
            groups=(),
            group_names=(),
            rules=Rules((), ()),
            group_rules=(),
            arms=(),
        )
        return combat.blows(nobody.attack_on(own.fighter, {})._battle)

    def can_sweep(self, winner: Remnant, loser: Remnant) -> bool:
        return bool(winner.best("initiative")) and super().can_sweep(winner, loser)

    def swept(self, winner: Remnant, loser: Remnant) -> Weights[bool]:
        return super().swept(winner, loser) if loser.best("initiative") else certain(True)

    def scoring(self) -> Iterator[str]:
        yield from super().scoring()
        yield (
            "Ranks and standards add nothing to either score. The Morale check and the Sweeping "
            "Advance are recalled from 40k's 6th edition, and unconfirmed."
        )
        if any(x.fighter.listed("Fearless", range(len(x.fighter.groups))) for x in self.sides):
            yield (
                "A beaten Fearless unit takes its Initiative test, and then its No Retreat wounds "
                "as mundane blows with no AP. They are among its losses."
            )


STANCE = fight.STANCE
play = partial(fight.play, reckoning=_Reckoning)
