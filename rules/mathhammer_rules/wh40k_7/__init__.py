"""Warhammer 40,000, 7th edition."""

from mathhammer.effects.rulebook import declared_in
from mathhammer_rules.classic.game import COMMON_RULES, classic_game
from mathhammer_rules.wh40k_7 import (
    assault,
    core,
    defences,
    markers,
    no_dice,
    shooting,
    unit_types,
    wounding,
)
from mathhammer_rules.wh40k_7.rolls import PROCEDURES

GAME = classic_game(
    "wh40k-7",
    "Warhammer 40,000, 7th edition",
    core.STYLE,
    [
        *declared_in(shooting, markers, wounding, assault, defences, unit_types, core, no_dice),
        *COMMON_RULES,
    ],
    PROCEDURES,
    core.STANDARD_TARGETS,
    package=__name__,
)
