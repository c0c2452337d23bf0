"""Common datasheet abilities that are neither re-rolls nor plain modifiers."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, once, when
from mathhammer.effects.parameters import AMOUNT, NEEDS, Amount, Needs, choice, number
from mathhammer.effects.rules import Holder, rule
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, followed_by, mapped, successes
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.conditions import CRITICAL_HIT, CRITICAL_WOUND
from mathhammer_rules.rolling import D6

Timing = Annotated[str, choice({timing: timing for timing in ("on failed save", "on allocation")})]
MaybeNeeds = Annotated[int | None, NEEDS]
MaybeAmount = Annotated[Dice | None, AMOUNT]
Cap = Annotated[int | None, number(1, None, "1", "2")]
Few = Annotated[int, number(1, 100, "2", "3")]

_UNIT = (Holder.ATTACKER,)


@rule("Critical Hits {needs}", "Critical Hits on {needs}", side=Side.OFFENCE)
def critical_hits(needs: Needs) -> Effects:
    """A natural hit roll of X+ is critical, and so hits whatever the skill."""
    return a.CRITICAL_HIT_ON(needs)


@rule("Critical Hits {needs} (successful)", side=Side.OFFENCE)
def successful_critical_hits(needs: Needs) -> Effects:
    """A natural hit roll of X+ is critical if it hits anyway."""
    return a.CRITICAL_IF_HIT_ON(needs)


@rule("Critical Wounds {needs}", "Critical Wounds on {needs}", side=Side.OFFENCE)
def critical_wounds(needs: Needs) -> Effects:
    """A natural wound roll of X+ is critical, and so wounds whatever the Toughness."""
    return a.CRITICAL_WOUND_ON(needs)


@rule("Overwatch Hits {needs}", "Overwatch Hits on {needs}", side=Side.OFFENCE)
def overwatch_hits(needs: Needs) -> Effects:
    """In Overwatch a natural X+ hits. Only a 6 is critical."""
    return a.OVERWATCH_HITS_ON(needs)


@rule("Mortal Wounds {amount} on Critical Hit", side=Side.OFFENCE, stacks=True)
def mortals_on_critical_hit(amount: Amount) -> Effects:
    """A critical hit also deals X mortal wounds, which spill and land last."""
    return when(CRITICAL_HIT, a.MORTALS_ON_HIT(amount))


@rule("Mortal Wounds {amount} on Critical Wound", side=Side.OFFENCE, stacks=True)
def mortals_on_critical_wound(amount: Amount) -> Effects:
    """A critical wound also deals X mortal wounds, saved or not. They spill and land last."""
    return when(CRITICAL_WOUND, a.MORTALS_ON_WOUND(amount))


def _before_the_attacks(mortal_wounds: Weights[int]) -> Effects:
    note = NOTE("Mortal wounds that come from no weapon land before their unit's attacks.")
    return a.MORTALS_FIRST(tuple(mortal_wounds.items())), note


@rule("Mortal Wounds {amount}", side=Side.OFFENCE, stacks=True, holders=_UNIT)
def mortal_wounds(amount: Amount) -> Effects:
    """The unit deals X mortal wounds, which spill, before its attacks."""
    return _before_the_attacks(amount.weights())


@rule(
    "Mortal Wounds ({dice} dice, each {needs})",
    "Mortal Wounds ({dice} dice, each {needs}, at most {cap})",
    side=Side.OFFENCE,
    stacks=True,
    holders=_UNIT,
)
def mortal_wounds_by_dice(dice: Few, needs: Needs, cap: Cap = None) -> Effects:
    """Before its attacks the unit rolls dice, and each success is a mortal wound, up to a cap."""
    return _before_the_attacks(
        mapped(successes(dice, 7 - needs, needs - 1), lambda n: min(n, cap or n))
    )


@rule(
    "Mortal Wounds (on {needs} deal {amount})",
    "Mortal Wounds (on {needs} deal {amount}, on {higher} deal {more})",
    "Mortal Wounds (on 1 deal {least}, on {needs} deal {amount}, on {higher} deal {more})",
    side=Side.OFFENCE,
    stacks=True,
    holders=_UNIT,
)
def mortal_wounds_by_table(
    needs: Needs,
    amount: Amount,
    higher: MaybeNeeds = None,
    more: MaybeAmount = None,
    least: MaybeAmount = None,
) -> Effects:
    """Before its attacks the unit rolls a D6, and deals mortal wounds by the highest row met."""
    given = ((1, least), (needs, amount), (higher, more))
    rows = {lowest: dealt for lowest, dealt in given if lowest and dealt}

    def dealt_on(face: int) -> Weights[int]:
        met = [lowest for lowest in rows if lowest <= face]
        return (rows[max(met)] if met else Dice((), 0)).weights()

    return _before_the_attacks(followed_by(D6, dealt_on))


@rule("Negate One Attack ({timing})", "Negate One Attack", side=Side.DEFENCE)
def negate_one_attack(timing: Timing = "on failed save") -> Effects:
    """Once, an attack's Damage is set to 0; additions such as Melta still apply."""
    if timing == "on allocation":
        aspect, first = a.NO_DAMAGE_ON_ALLOCATION, "attack allocated"
    else:
        aspect, first = a.NO_DAMAGE_ON_FAILED_SAVE, "failed save"
    return once(aspect(True)), NOTE(f"Damage is set to 0 for the first {first}.")
