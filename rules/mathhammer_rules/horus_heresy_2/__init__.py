"""The Horus Heresy: Age of Darkness, 2nd edition."""

from mathhammer.effects.rulebook import declared_in
from mathhammer_rules.classic.game import COMMON_RULES, classic_game
from mathhammer_rules.horus_heresy_2 import (
    assault,
    core,
    defences,
    markers,
    no_dice,
    shooting,
    unit_types,
    wounding,
)
from mathhammer_rules.horus_heresy_2.rolls import PROCEDURES

GAME = classic_game(
    "horus-heresy-2",
    "The Horus Heresy, 2nd edition",
    core.STYLE,
    [
        *declared_in(shooting, markers, wounding, assault, defences, unit_types, core, no_dice),
        *COMMON_RULES,
    ],
    PROCEDURES,
    core.STANDARD_TARGETS,
    package=__name__,
)
