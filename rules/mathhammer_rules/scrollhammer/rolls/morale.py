"""Leadership tests and psychology."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import whole
from mathhammer_rules.classic import recalled
from mathhammer_rules.classic import rolls as classic
from mathhammer_rules.classic.rolls import Leadership, best_save
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import D3, Count, Flag, Modifier, Save, unsaved
from mathhammer_rules.wh40k_7.rolls import morale as seventh

Initiative = Annotated[int | None, lambda value: whole(value, 0, 10)]

_HOLDS, _COWERS, _FLEES = range(3)

plain_test = restated(
    seventh.plain_test,
    summary="1 if 2D6 is at most the unit's best Leadership, which no modifier lifts past 10.",
)
split_fire = restated(
    plain_test,
    "Split Fire",
    summary="1 if a Leadership test is passed, so that one model may shoot another target.",
)
counter_attack = restated(
    plain_test,
    "Counter-Attack",
    summary="1 if a charged unit passes a Leadership test, and gains every bonus for charging.",
)
stand_and_shoot = restated(
    plain_test,
    "Stand and Shoot",
    summary="1 if a ranked unit that holds passes a Leadership test, and may shoot the chargers.",
)


@procedure("Tongue", "Shout", "Thu'um")
def shout(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, dragonborn: Flag = False
) -> Weights[int]:
    """1 if a Tongue passes a Leadership test and Shouts. A `dragonborn` needs no roll."""
    return certain(1) if dragonborn else plain_test.function(leadership, modifier, reroll)


@procedure("Morale", "Morale check", "Morale test")
def morale(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
    double_one: Flag = True,
) -> Weights[int]:
    """1 if 2D6 is at most the unit's best Leadership, and it holds. Unconfirmed: a combat lost by
    two is a `modifier` of -2, and a `double_one` always passes."""
    # 7th edition's Pinning test is its Morale check without the double 1.
    test = seventh.morale if double_one else seventh.pinning
    return test.function(leadership, modifier, reroll, stubborn, fearless)


pinning = restated(
    morale,
    "Pinning",
    "Pinning test",
    summary="1 if a unit with an unsaved wound passes a Morale test, and need not Go to Ground. "
    "That a `double_one` always passes is unconfirmed.",
)


@procedure("Stubborn")
def stubborn_morale(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, double_one: Flag = True
) -> Weights[int]:
    """1 if a Morale or Pinning test is passed with every penalty ignored. That a `double_one`
    always passes is unconfirmed."""
    return morale.function(leadership, modifier, reroll, stubborn=True, double_one=double_one)


@procedure("Regroup", "Regroup test")
def regroup(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    below_half: Flag = False,
    independent_character: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test and stops falling back. A double 1 always passes, and
    nothing else does for a unit `below_half` strength with no `independent_character`."""
    broken = below_half and not independent_character
    return seventh.regroup.function(leadership, modifier, reroll, broken, fearless=fearless)


@procedure("Independent Character")
def heroic_morale(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if its unit Regroups, which it tests for as usual even below half strength."""
    return regroup.function(leadership, modifier, reroll)


@procedure("Fear", "Fear test")
def fear(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, immune: Flag = False
) -> Weights[int]:
    """1 if a unit passes a Leadership test, and may charge an enemy that causes Fear. It is
    `immune` if Fearless or Frenzied, or if it causes Fear or Terror. Fear reaction is the test of a
    unit that is charged."""
    return certain(1) if immune else plain_test.function(leadership, modifier, reroll)


terror = restated(
    fear,
    "Terror",
    "Terror test",
    summary="1 if a unit passes a Leadership test, and may charge an enemy that causes Terror. It "
    "is `immune` if Fearless or Frenzied, or if it causes Terror. Fear reaction, with `terror`, is "
    "the test of a unit that is charged.",
)


@procedure("Fear reaction")
def fear_reaction(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    outnumbered: Flag = False,
    terror: Flag = False,
    hatred: Flag = False,
    stubborn: Flag = False,
    immune: Flag = False,
    double_one: Flag = True,
) -> Weights[int]:
    """What a unit does when an enemy that causes Fear charges it: 0 it passes a Morale test, 1 it
    fights at WS 1, or 2 it flees. A failure is flight if it is `outnumbered` or faces `terror`,
    unless it has `hatred` of that enemy. Leave `terror` out for a unit that causes Fear or has
    passed a Terror test. That a `double_one` always passes is unconfirmed."""
    failure = _FLEES if (outnumbered or terror) and not hatred else _COWERS
    test = morale.function(leadership, modifier, reroll, stubborn, immune, double_one)
    return mapped(test, lambda passed: _HOLDS if passed else failure)


always_passes = restated(
    classic.always_passes,
    summary="Always 1: Morale, Pinning, Fear, Terror and Regroup are passed with no roll. No "
    "Retreat gives the wounds for a lost combat.",
)


@procedure("No Retreat")
def no_retreat(
    lost_by: Count,
    initiative: Initiative = None,
    save: Save = None,
    ward: Save = None,
    feel_no_pain: Save = None,
    one_save: Flag = False,
    six_fails: Flag = True,
) -> Weights[int]:
    """The unsaved wounds on a Fearless unit: one for each point that it `lost_by`. Given its best
    `initiative`, a passed test takes D3 off. Unconfirmed: a `ward` save follows the armour save,
    unless there is only `one_save`; and a 6 always fails the test, unless `six_fails` is off."""
    test = recalled.initiative_test.function(initiative or 0, six_fails=six_fails)
    fewer = mapped(D3, lambda spared: max(0, lost_by - spared))
    wounds = followed_by(test, lambda passed: fewer if passed else certain(lost_by))
    if one_save:
        save, ward = best_save(save, ward), None
    return unsaved(unsaved(unsaved(wounds, save), ward), feel_no_pain)
