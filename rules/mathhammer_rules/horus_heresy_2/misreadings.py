"""Known ways to get this game wrong, many of them 7th edition's rules of the same name."""

from mathhammer.effects.aspects import when
from mathhammer.effects.misreading import Misreading
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import charts
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic import misreadings as classic
from mathhammer_rules.classic.misreadings import misreading, stand_in
from mathhammer_rules.horus_heresy_2 import core, defences, shooting, wounding

MISREADINGS = (
    *classic.MISREADINGS,
    classic.SPILLING,
    classic.melee_chart(
        "7th edition's melee chart",
        "A higher Weapon Skill should be hit on 5+, and a double on 6+.",
        charts.melee_roll_needed,
    ),
    misreading(
        "Overwatch fires Snap Shots",
        "That is 7th edition's rule; here it is at full Ballistic Skill.",
        when(c.OVERWATCH, a.SNAP(True)),
    ),
    *map(Misreading.of, core.READINGS),
)

STAND_INS = (
    *classic.STAND_INS,
    classic.pain_despite_instant_death(defences.feel_no_pain),
    stand_in(
        wounding.rending,
        "Rending needs a successful wound",
        "Its roll should wound even where the chart would not.",
        lambda needs: (when(c.wound_die(needs), a.AP_AT_WORST(2)), a.ADDS_D3_ON(needs)),
    ),
    classic.breaching_by_itself(wounding.breaching),
    stand_in(
        wounding.brutal,
        "Brutal is one save",
        "Each of its wounds should have a save of its own.",
        a.WOUNDS_PER_SAVE,
    ),
    stand_in(
        defences.shrouded,
        "Instant Death denies Shrouded",
        "It should deny only Feel No Pain.",
        lambda needs: when(~c.INSTANT_DEATH, defences.shrouded(needs)),
    ),
    stand_in(
        defences.shrouded,
        "Shrouded is a cover save",
        "It should be rolled after a failed save, and not in place of one.",
        a.COVER,
    ),
    stand_in(
        shooting.sniper,
        "7th edition's Sniper",
        "It should only allocate its hits, and not wound on 4+.",
        lambda: (a.WOUNDS_EXACTLY_ON(4), when(c.wound_die(6), a.AP_AT_WORST(2))),
    ),
)
