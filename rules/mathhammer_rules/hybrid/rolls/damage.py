"""Harm that comes from outside an attack or follows one, and healing."""

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed
from mathhammer_rules.classic import rolls as classic
from mathhammer_rules.classic.rolls import Turns
from mathhammer_rules.hybrid.rolls.hits import ArmourPiercing, Might, Victim
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import D3, D6, Count, Flag, Save, passing, showing, unsaved
from mathhammer_rules.wh40k_7.rolls import damage as seventh


def mortal_wounds(
    dice: int, faces: int, each: Weights[int], feel_no_pain: int | None
) -> Weights[int]:
    """The mortal wounds felt from so many D6, when `each` one of so many `faces` deals some."""
    felt = unsaved(each, feel_no_pain)
    one_die = followed_by(showing(1, faces), lambda shown: felt if shown else certain(0))
    return summed(*[one_die] * dice)


dangerous_terrain = restated(
    seventh.dangerous_terrain,
    summary="The unsaved wounds: one for each model's roll of 1, with an armour or invulnerable "
    "save. A Skilled Rider passes as `move_through_cover` does.",
)
lingering_death = restated(
    seventh.dangerous_terrain,
    "Lingering Death",
    summary="The unsaved wounds on models that cross the marker, which stays as Dangerous Terrain "
    "for all but closed Vehicles.",
)


@procedure("Hazardous")
def hazardous(
    weapons: Count = 1,
    character: Flag = False,
    monster: Flag = False,
    vehicle: Flag = False,
    feel_no_pain: Save = None,
) -> Weights[int]:
    """The bearers destroyed: one for each weapon's roll of 1, with no Feel No Pain. For a
    `character`, `monster` or `vehicle`, the mortal wounds instead: D3 for each such roll."""
    if character or monster or vehicle:
        return mortal_wounds(weapons, 1, D3, feel_no_pain)
    return showing(weapons, 1)


@procedure("Soul Blaze")
def soul_blaze(
    toughness: Might,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    turns: Turns = 1,
    instant_death: Flag = True,
) -> Weights[int]:
    """The unsaved wounds on a burning unit over so many `turns`, however few its models. Each turn
    a 4+ deals D3 hits at Strength 4 and AP -1, and a lower roll puts the fire out. Twice the
    Toughness denies Feel No Pain, unless `instant_death` is off."""
    victim = Victim(toughness, save, invulnerable, feel_no_pain, instant_death)
    burns = passing(D6, lambda face: face >= 4)
    return seventh.while_it_lasts(turns, burns, victim.wounded_by(D3, strength=4, ap=-1))


@procedure("No Escape")
def no_escape(
    strength: Might,
    toughness: Might,
    ap: ArmourPiercing = 0,
    save: Save = None,
    invulnerable: Save = None,
) -> Weights[int]:
    """The unsaved wounds on the passengers of an Open-topped Vehicle that a Template hits: D6 hits,
    before Damage and Feel No Pain."""
    return Victim(toughness, save, invulnerable).wounded_by(D6, strength, ap)


vortex = seventh.vortex


@procedure("Vortex drift")
def vortex_drift() -> Weights[int]:
    """The 2D6 inches that the marker moves in one player turn, or 0 if a double removes it."""
    return followed_by(D6, lambda one: mapped(D6, lambda other: 0 if one == other else one + other))


@procedure("Warp Mutation")
def warp_mutation(kills: Count = 1) -> Weights[int]:
    """The Chaos Spawn created: one on a 2+ for each of the `kills` of a Character or Monster."""
    return showing(kills, 5)


it_will_not_die = classic.it_will_not_die
