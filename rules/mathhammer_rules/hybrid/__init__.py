"""A fan blend of Warhammer 40,000's 7th, 9th and 10th editions."""

from dataclasses import replace
from functools import partial

from mathhammer.effects.rulebook import declared_in
from mathhammer_rules.classic.game import classic_game
from mathhammer_rules.hybrid import (
    aftermath,
    assault,
    core,
    defences,
    facings,
    grenades,
    markers,
    no_dice,
    notes,
    rolls,
    schema,
    shooting,
    tables,
    unit_types,
    wounding,
)

_ATTACKING = (shooting, markers, assault, wounding, tables, aftermath, grenades)
_RULES = declared_in(*_ATTACKING, defences, unit_types, facings, core, no_dice)

_GAME = classic_game(
    "hybrid",
    "Hybrid 40k, a fan blend of 7th, 9th and 10th edition",
    core.STYLE,
    [*_RULES, *rolls.RULES],
    rolls.PROCEDURES,
    core.STANDARD_TARGETS,
    package=__name__,
    spec=schema.Spec,
    weapon_shorthand=schema.WEAPON_SHORTHAND,
    model_shorthand=schema.MODEL_SHORTHAND,
)
GAME = replace(_GAME, assumptions=partial(notes.assumptions, _GAME.assumptions))
