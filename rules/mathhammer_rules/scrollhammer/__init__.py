"""Scrollhammer, 1st edition: the Elder Scrolls fan wargame."""

from dataclasses import replace
from functools import partial

from mathhammer.effects.rulebook import declared_in
from mathhammer_rules.classic.game import classic_game
from mathhammer_rules.classic.rules import plain
from mathhammer_rules.scrollhammer import (
    core,
    damage_types,
    defences,
    hitting,
    no_dice,
    notes,
    rolls,
    schema,
    states,
    weapons,
)

_GAME = classic_game(
    "scrollhammer",
    "Scrollhammer, 1st edition",
    core.STYLE,
    [
        *declared_in(hitting, weapons, damage_types, defences, states, core, plain, no_dice),
        *rolls.RULES,
    ],
    rolls.PROCEDURES,
    core.STANDARD_TARGETS,
    package=__name__,
    spec=schema.Spec,
    model_shorthand=schema.MODEL_SHORTHAND,
    phrases=damage_types.PHRASES,
)
GAME = replace(_GAME, assumptions=partial(notes.assumptions, _GAME.assumptions))
