"""Known ways to get this game wrong."""

from mathhammer.effects.aspects import when
from mathhammer.effects.misreading import Misreading
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic import misreadings as classic
from mathhammer_rules.classic.misreadings import stand_in
from mathhammer_rules.wh40k_7 import core, defences, wounding

MISREADINGS = (*classic.MISREADINGS, *map(Misreading.of, core.READINGS))

STAND_INS = (
    *classic.STAND_INS,
    classic.pain_despite_instant_death(defences.feel_no_pain),
    stand_in(
        wounding.melta,
        "Melta adds to the damage table",
        "It should add a penetration die.",
        lambda: when(c.HALF_RANGE, a.WEAPON_DAMAGE_MODIFIER(1)),
    ),
    stand_in(
        wounding.armourbane,
        "Armourbane re-rolls penetration",
        "It should add a die to the roll.",
        lambda: a.REROLL_PENETRATION(False),
    ),
    stand_in(
        defences.stealth,
        "Stealth is -1 to hit",
        "That is a later edition's rule; here it improves the cover save.",
        lambda terrain: when(c.RANGED, a.HIT_MODIFIER(-1)),
    ),
)
