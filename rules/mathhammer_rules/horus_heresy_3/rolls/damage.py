"""Harm that comes from outside an attack or follows one, and repairs."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.weights import Weights, certain, followed_by
from mathhammer.text import whole
from mathhammer_rules.classic import rolls as classic
from mathhammer_rules.classic.rolls import Characteristic, Turns, best_save, wounding_faces
from mathhammer_rules.restating import with_roll_needed
from mathhammer_rules.rolling import D6, Count, Flag, Needs, Save, passing, showing, unsaved

Face = Annotated[int, lambda value: whole(value, 1, 6)]
Doubled = Annotated[int | None, lambda value: whole(value, 1, 6)]
Toughness = Annotated[int | None, lambda value: whole(value, 1, 20)]
Statuses = Annotated[int, lambda value: whole(value, 1, 3)]

_EXPLOSION_STRENGTH = 8
_RUPTURES = (1, 6)


@procedure("Dangerous Terrain Test", "Dangerous Terrain")
def dangerous_terrain(
    models: Count = 1, invulnerable: Save = None, move_through_cover: Flag = False
) -> Weights[int]:
    """The unsaved wounds: one for each model's roll of 1, with only an invulnerable save."""
    return certain(0) if move_through_cover else unsaved(showing(models, 1), invulnerable)


@procedure("Move Through Cover")
def move_in_cover(models: Count = 1) -> Weights[int]:
    """Always 0: the wounds from Dangerous Terrain, whose Tests are passed with no roll."""
    return dangerous_terrain.function(models, move_through_cover=True)


@procedure("Risk of Perils")
def risk_of_perils() -> Weights[int]:
    """What a Willpower Check for Force or a power costs: 0 nothing; 1 Stunned, on a double 2 to 5;
    or 2 wounds, on a double 1 or 6."""
    return followed_by(D6, lambda face: {0: 5, 2 if face in _RUPTURES else 1: 1})


@procedure("Perils of the Warp", "Perils")
def perils(
    willpower: Characteristic, invulnerable: Save = None, doubled: Doubled = None
) -> Weights[int]:
    """The unsaved wounds, by the number `doubled` or else by a D6. On a 1 or 6 there are 13 less
    the Willpower, with only an `invulnerable` save; their Damage is not stated, and taken as 1. On
    a 2 to 5 there are none, and the unit is Stunned."""
    rupture = unsaved(certain(max(0, 13 - willpower)), invulnerable)
    faces = certain(doubled) if doubled else D6
    return followed_by(faces, lambda face: rupture if face in _RUPTURES else certain(0))


@procedure("Overload")
def overload(dice: Count = 1, overload: Face = 1) -> Weights[int]:
    """The hits on the firers: one for each of the `dice` that shows the weapon's `overload` (1
    unless given) or less. They are its Hit Tests or, with none, as many as its Firepower."""
    return showing(dice, overload)


@procedure("Shock")
def shock(dice: Count = 1) -> Weights[int]:
    """1 if a Vehicle or Walker gains the weapon's Status: one of the `dice` to hit is a 5 or 6."""
    return passing(showing(dice, 2), bool)


@procedure("Explodes")
def explodes(
    needs: Needs,
    hull_points: Count,
    toughness: Toughness = None,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
) -> Weights[int]:
    """The Strength 8 hits on a unit within 6 inches: as many as the model's starting `hull_points`
    or Wounds if a D6 shows what it `needs`, and otherwise none. Given the unit's `toughness`, the
    unsaved wounds instead."""
    hits = followed_by(D6, lambda face: certain(hull_points if face >= needs else 0))
    if toughness is None:
        if save or invulnerable or feel_no_pain:
            raise InputError("is missing, and a save needs it", place=("toughness",))
        return hits
    faces = wounding_faces(_EXPLOSION_STRENGTH, toughness)
    wounds = followed_by(hits, lambda count: showing(count, faces))
    return unsaved(unsaved(wounds, best_save(save, invulnerable)), feel_no_pain)


@procedure("Repair Test")
def repair(needs: Needs = 6, turns: Turns = 1, statuses: Statuses = 1) -> Weights[int]:
    """How many of its `statuses` a Vehicle sheds: one in each of the `turns` in which a D6 shows
    what it `needs` (a 6 unless given)."""
    return classic.it_will_not_die.function(needs, turns, statuses)


@procedure("Auto-Repair")
def auto_repair(needs: Needs, turns: Turns = 1, statuses: Statuses = 1) -> Weights[int]:
    """How many of its `statuses` a Vehicle sheds by Repair Tests that pass on what it `needs`."""
    return repair.function(needs, turns, statuses)


LISTED = (with_roll_needed(explodes), with_roll_needed(auto_repair))
