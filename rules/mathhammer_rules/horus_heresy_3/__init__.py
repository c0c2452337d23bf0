"""The Horus Heresy, 3rd edition."""

from mathhammer.effects.rulebook import declared_in
from mathhammer_rules.classic.game import classic_game
from mathhammer_rules.classic.rules import plain
from mathhammer_rules.horus_heresy_3 import (
    characteristics,
    core,
    defences,
    markers,
    no_dice,
    rolls,
    schema,
    statuses,
    weapons,
)

_RULES = declared_in(weapons, characteristics, markers, statuses, defences, core, plain, no_dice)

GAME = classic_game(
    "horus-heresy-3",
    "The Horus Heresy, 3rd edition",
    core.STYLE,
    [*_RULES, *rolls.RULES],
    rolls.PROCEDURES,
    core.STANDARD_TARGETS,
    package=__name__,
    spec=schema.Spec,
    phrases=core.PHRASES,
    weapon_shorthand=schema.WEAPON_SHORTHAND,
)
