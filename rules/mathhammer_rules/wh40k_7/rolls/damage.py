"""Harm that comes from outside an attack, and the tables that follow one."""

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed
from mathhammer_rules.classic.rolls import (
    ArmourPiercing,
    Characteristic,
    Turns,
    best_save,
    damage_row,
    table_row,
    wounding_faces,
)
from mathhammer_rules.rolling import D3, D6, Count, Flag, Modifier, Save, passing, showing, unsaved

_BLAZE_STRENGTH, _BLAZE_AP = 4, 5


def while_it_lasts(turns: int, lasts: Weights[int], each_turn: Weights[int]) -> Weights[int]:
    """The total of `each_turn`, until the first turn that starts by failing the roll to last."""
    total: Weights[int] = certain(0)
    for _ in range(turns):
        endings = (certain(0), summed(each_turn, total))
        total = followed_by(lasts, endings.__getitem__)
    return total


@procedure("Dangerous Terrain", "Dangerous Terrain test")
def dangerous_terrain(
    models: Count = 1,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    move_through_cover: Flag = False,
) -> Weights[int]:
    """The unsaved wounds, or the vehicles Immobilised: one for each model's roll of 1, with an
    armour or invulnerable save (recalled, not checked)."""
    if move_through_cover:
        return certain(0)
    return unsaved(unsaved(showing(models, 1), best_save(save, invulnerable)), feel_no_pain)


@procedure("Grounded", "Grounded test")
def grounded(modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """1 if a wounded swooping monster stays aloft, on a 3+. A failure is a Strength 9, AP 2 hit
    (recalled, not checked)."""
    return passing(D6, lambda face: face + modifier >= 3, reroll)


@procedure("Soul Blaze")
def soul_blaze(
    toughness: Characteristic,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    turns: Turns = 1,
) -> Weights[int]:
    """The unsaved wounds on a burning unit over so many `turns`, however few its models. Each turn
    a 4+ deals D3 hits at Strength 4 and AP 5, and a lower roll puts the fire out."""
    faces = wounding_faces(_BLAZE_STRENGTH, toughness)
    wounds = followed_by(D3, lambda hits: showing(hits, faces))
    wounds_taken = unsaved(wounds, best_save(save, invulnerable, _BLAZE_AP))
    instant_death = 2 * toughness <= _BLAZE_STRENGTH
    felt = unsaved(wounds_taken, None if instant_death else feel_no_pain)
    return while_it_lasts(turns, passing(D6, lambda face: face >= 4), felt)


@procedure("Vortex")
def vortex(turns: Turns) -> Weights[int]:
    """In how many of the player `turns` to come the marker moves and strikes again, before a double
    on its 2D6 removes it."""
    return while_it_lasts(turns, {1: 30, 0: 6}, certain(1))


@procedure("Stomp", "Stomp table")
def stomp() -> Weights[int]:
    """The result of one of the D3 Stomps on one unit: 1 nothing; 2 a Strength 6, AP 4 hit on each
    model, or a penetrating hit; or 6 the models are removed, or the vehicle Explodes."""
    return table_row(D6, (1, 2, 6))


@procedure("Vehicle Damage", "Vehicle Damage table")
def vehicle_damage(
    ap: ArmourPiercing = None, modifier: Modifier = 0, open_topped: Flag = False
) -> Weights[int]:
    """One penetrating hit's result: 1 Crew Shaken, 4 Crew Stunned, 5 Weapon Destroyed,
    6 Immobilised or 7 Explodes. A D6, with +1 for AP 2, +2 for AP 1, and +1 if `open_topped` (the
    last is recalled, not checked)."""
    return damage_row(D6, ap, modifier + open_topped)


@procedure("Building Damage", "Building Damage table")
def building_damage(modifier: Modifier = 0, mighty_bulwark: Flag = False) -> Weights[int]:
    """The modified D6 for a penetrating hit on a building. The table itself is not confirmed, so
    look the number up, and give any bonus for AP as the modifier."""
    return mapped(D6, lambda face: face + modifier - mighty_bulwark)


@procedure("Mighty Bulwark")
def bulwark_damage(modifier: Modifier = 0) -> Weights[int]:
    """The modified D6 for the Building Damage table, with -1."""
    return building_damage.function(modifier, mighty_bulwark=True)
