"""Harm that comes from outside an attack, what follows one, and repairs."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import whole
from mathhammer_rules.classic.rolls import (
    ArmourPiercing,
    Characteristic,
    Turns,
    best_of,
    best_save,
    damage_row,
    wounding_faces,
)
from mathhammer_rules.rolling import (
    D3,
    D6,
    Count,
    Flag,
    Gap,
    Modifier,
    Needs,
    Save,
    showing,
    unsaved,
)

Defence = Annotated[int | None, lambda value: whole(value, 1, 20)]


@procedure("Dangerous Terrain", "Dangerous Terrain test")
def dangerous_terrain(
    models: Count = 1, invulnerable: Save = None, pathfinder: Flag = False
) -> Weights[int]:
    """The unsaved wounds: one for each model's roll of 1, with only an invulnerable save."""
    return certain(0) if pathfinder else unsaved(showing(models, 1), invulnerable)


@procedure("Pathfinder")
def pathfinders(models: Count = 1) -> Weights[int]:
    """Always 0: the wounds from Dangerous Terrain, whose tests are passed with no roll."""
    return dangerous_terrain.function(models, pathfinder=True)


@procedure("Lingering Death")
def lingering_death(models: Count = 1, invulnerable: Save = None) -> Weights[int]:
    """The unsaved wounds on models that cross the marker, which stays as Dangerous Terrain."""
    return dangerous_terrain.function(models, invulnerable)


@procedure("Perils of the Warp", "Perils")
def perils(invulnerable: Save = None) -> Weights[int]:
    """The unsaved wounds, or a Vehicle's lost Hull Points: D3, with only an `invulnerable` save,
    such as that of Adamantium Will."""
    return unsaved(D3, invulnerable)


@procedure("Evade")
def evade(wounds: Count = 1) -> Weights[int]:
    """How many unsaved `wounds` get past this Reaction's Shrouded (5+) (recalled, not checked)."""
    return unsaved(certain(wounds), 5)


@procedure("Vehicle Damage", "Vehicle Damage table")
def vehicle_damage(
    ap: ArmourPiercing = None, modifier: Modifier = 0, slow: Flag = False
) -> Weights[int]:
    """One Penetrating Hit's result: 1 Crew Shaken, 4 Crew Stunned, 5 Weapon Destroyed,
    6 Immobilised or 7 Explodes. A D6, or the lower of two if `slow`, with +1 for AP 2 and +2 for
    AP 1 (the numbers are recalled, not checked). Wrecker is a modifier of +1."""
    die = mapped(best_of(2), lambda face: 7 - face) if slow else D6
    return damage_row(die, ap, modifier)


@procedure("Catastrophic Damage", "Catastrophic explosion")
def catastrophic_damage(distance: Gap = None) -> Weights[int]:
    """The 6+D6 inches that a destroyed Knight's or Titan's explosion reaches. Given a model's
    `distance`, the Strength of the AP 4 hit on it: 7+D3, or 0 if it is out of reach."""
    radius, strength = Dice((6,), 6).weights(), Dice((3,), 7).weights()
    if distance is None:
        return radius
    return followed_by(radius, lambda inches: strength if inches >= distance else certain(0))


@procedure("Shock Pulse")
def shock_pulse(
    strength: Characteristic,
    hits: Count = 1,
    ap: ArmourPiercing = None,
    armour: Defence = None,
    toughness: Defence = None,
    save: Save = None,
    invulnerable: Save = None,
) -> Weights[int]:
    """1 if the target is left with Snap Shots: one of the `hits` penetrates a Vehicle's `armour`,
    or wounds a Dreadnought's or Automata's `toughness`, and is not saved. The weapon's other rules
    are left out."""
    if armour is not None and toughness is None:
        if save is not None:
            raise InputError("a Vehicle has no armour save; give `invulnerable`", place=("save",))
        faces = sum(face + strength > armour for face in D6)
    elif toughness is not None and armour is None:
        faces = wounding_faces(strength, toughness)
    else:
        raise InputError("give either `armour` for a Vehicle or `toughness` for another model")
    through = unsaved(showing(hits, faces), best_save(save, invulnerable, ap))
    return mapped(through, lambda count: min(1, count))


@procedure("Battlesmith")
def battlesmith(needs: Needs, turns: Turns = 1) -> Weights[int]:
    """The repairs made: one in each of the `turns` in which a D6 shows what it `needs`."""
    return showing(turns, 7 - needs)
