"""Transports, Tanks and Super-heavies. A Hull Point is a Wound, and no damage table is rolled."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed
from mathhammer.text import whole
from mathhammer_rules.classic.rolls import Leadership
from mathhammer_rules.classic.terms import ONE
from mathhammer_rules.hybrid.rolls import morale
from mathhammer_rules.hybrid.rolls.damage import mortal_wounds
from mathhammer_rules.hybrid.rolls.hits import ArmourPiercing, Might, Victim, unsigned_ap
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import (
    D3,
    D6,
    TWO_D6,
    Amount,
    Count,
    Flag,
    Modifier,
    Needs,
    Save,
    unsaved,
)
from mathhammer_rules.wh40k_7.rolls import damage as seventh

Stomps = Annotated[int | None, lambda value: whole(value, 1, 3)]

_STOMP_STRENGTH = 6


def _by_row(on_1: Weights[int], on_2_to_5: Weights[int], on_6: Weights[int]) -> Weights[int]:
    """What comes of a roll on the Thunderblitz or the Stomp table."""
    return followed_by(seventh.stomp.function(), {1: on_1, 2: on_2_to_5, 6: on_6}.__getitem__)


@procedure("Transport", "Transports")
def transport(
    models: Count = 1, zooming: Flag = False, super_heavy: Flag = False, feel_no_pain: Save = None
) -> Weights[int]:
    """The mortal wounds on the passengers of a Transport that explodes: one for each model's roll
    of 1, or of 1 to 3 in a `zooming` Flyer. In a `super_heavy`, D3 for each 1 to 3. Survivors test
    for Pinning."""
    faces = 3 if zooming or super_heavy else 1
    return mortal_wounds(models, faces, D3 if super_heavy else certain(1), feel_no_pain)


@procedure("Tank Shock")
def tank_shock(
    leadership: Leadership,
    models_lost: morale.Losses = 0,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
    falling_back: Flag = False,
) -> Weights[int]:
    """1 if a unit in the Tank's way passes Morale, with the `models_lost` this turn. A unit that is
    `falling_back` already fails with no roll."""
    if falling_back and not fearless:
        return certain(0)
    return morale.morale.function(leadership, models_lost, modifier, reroll, stubborn, fearless)


@procedure("Death or Glory")
def death_or_glory(
    strength: Might,
    toughness: Might,
    wounds: Count,
    ap: ArmourPiercing = 0,
    damage: Amount = ONE,
    save: Save = None,
    invulnerable: Save = None,
) -> Weights[int]:
    """How many of its `wounds` a Tank loses to one automatic hit, with no cover. The weapon's rules
    are left out."""
    through = Victim(toughness, save, invulnerable).wounded_by(certain(1), strength, ap)
    lost = mapped(damage.weights(), lambda dealt: min(dealt, wounds))
    return followed_by(through, lambda wounded: lost if wounded else certain(0))


@procedure("Ram", "Ramming")
def ram(
    strength: Might,
    toughness: Might,
    wounds: Count,
    ap: ArmourPiercing = 0,
    save: Save = None,
    invulnerable: Save = None,
    thunderblitz: Flag = False,
) -> Weights[int]:
    """How many of its `wounds` one of the two Vehicles loses: a hit with D6 Damage, at a `strength`
    that the rules leave to the players. When a Super-heavy rams a lesser Vehicle, `thunderblitz`
    makes that 2D6 on a 2 to 5, and destroys it on a 6."""

    def hit(damage: Dice) -> Weights[int]:
        return death_or_glory.function(strength, toughness, wounds, ap, damage, save, invulnerable)

    usual = hit(Dice((6,)))
    return _by_row(usual, hit(Dice((6, 6))), certain(wounds)) if thunderblitz else usual


@procedure("Thunderblitz")
def thunderblitz_shock(
    toughness: Might,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    instant_death: Flag = True,
    old_ap: Flag = True,
) -> Weights[int]:
    """The unsaved wounds on a unit that a Super-heavy Tank Shocks: none on a 1; D6 hits at Strength
    6 and AP -2 on a 2 to 5; 2D6 at Strength 10 and AP -4 on a 6. The table prints AP4 and AP2,
    which are -4 and -2 if `old_ap` is off. Twice the Toughness denies Feel No Pain, unless
    `instant_death` is off. Ram takes `thunderblitz` too."""
    victim = Victim(toughness, save, invulnerable, feel_no_pain, instant_death)
    crunched = victim.wounded_by(D6, 6, unsigned_ap(4, old_ap))
    return _by_row(certain(0), crunched, victim.wounded_by(TWO_D6, 10, unsigned_ap(2, old_ap)))


stomp_table = restated(
    seventh.stomp,
    summary="The result of one of the D3 Stomps on one unit: 1 nothing; 2 a Strength 6 hit on each "
    "model, or a mortal wound on a Vehicle; or 6 the models are removed, or the Vehicle destroyed.",
)


@procedure("Stomp attack")
def stomp_attack(
    models: Count,
    toughness: Might,
    wounds: Count = 1,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    stomps: Stomps = None,
    instant_death: Flag = True,
    old_ap: Flag = True,
) -> Weights[int]:
    """The Wounds that a unit other than Vehicles loses to D3 `stomps`, each on so many fresh
    `models` with so many `wounds` apiece. The hits are at AP -2, or -4 if `old_ap` is off. Twice
    the Toughness kills outright, unless `instant_death` is off."""
    victim = Victim(toughness, save, invulnerable, feel_no_pain, instant_death)
    damage = wounds if victim.dies_outright(_STOMP_STRENGTH) else 1
    hurt = victim.wounded_by(certain(models), _STOMP_STRENGTH, unsigned_ap(4, old_ap))
    one = _by_row(certain(0), mapped(hurt, lambda count: count * damage), certain(models * wounds))
    return followed_by(certain(stomps) if stomps else D3, lambda count: summed(*[one] * count))


@procedure("Catastrophic Damage", "Catastrophic explosion")
def catastrophic_damage(feel_no_pain: Save = None, titanic: Needs = 4) -> Weights[int]:
    """The mortal wounds on one unit under a destroyed Super-heavy's marker: D6+3 on a 1, D6+6 on a
    2 or 3, and 2D6+6 on a 4+. The table puts a 3 in both rows; `titanic` moves the last to 3+."""

    def dealt_on(face: int) -> Weights[int]:
        return Dice((6, 6) if face >= titanic else (6,), 3 if face == 1 else 6).weights()

    return unsaved(followed_by(D6, dealt_on), feel_no_pain)


@procedure("Invincible Behemoth")
def invincible_behemoth() -> Weights[int]:
    """The D3 Wounds that a Super-heavy loses to an attack that would remove it outright."""
    return D3
