"""This game's chart, core rules, disputed readings and standard targets."""

from mathhammer.effects.aspects import NOTE, Bundle, Condition, Effects, Side, when
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.charts import melee_roll_needed
from mathhammer_rules.classic.core import CORE
from mathhammer_rules.classic.game import VEHICLE_TYPES, by_keyword
from mathhammer_rules.classic.readings import (
    IN_BOTH_GAMES,
    Reading,
    by_default,
    reading_rules,
    reads,
)
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.targets import armoured, on_foot
from mathhammer_rules.classic.terms import Moment, Tag
from mathhammer_rules.wh40k_7 import defences, unit_types, wounding


@rule("Night Fighting", side=Side.EITHER)
def night_fighting() -> Effects:
    """As the situation's `night`: the target has Stealth, unless the attacker has Night Vision."""
    return when(~c.has(Tag.NIGHT_VISION), defences.STEALTHY)


READINGS = reading_rules(
    IN_BOTH_GAMES
    | {
        Reading.BARRAGE_FACING: "A Barrage hits the situation's `facing`, and not always the side.",
        Reading.VEHICLES_FEEL: "Feel No Pain also cancels glancing and penetrating hits.",
        Reading.ETERNAL_DESTROYER: (
            "An Eternal Warrior loses one Wound to a Destroyer's Instant Death."
        ),
        Reading.MELTA_OR_ARMOURBANE: (
            "Melta and Armourbane together give one extra penetration die."
        ),
        Reading.SMASH_ALONE: "A Smash Attack is at twice the model's Strength, with nothing added.",
        Reading.SWARMS_FEEL_TWICE: "A Swarm's wound is doubled before Feel No Pain is rolled.",
        Reading.GRAVITON_NO_SAVES: "A vehicle takes no save against Graviton.",
        Reading.NO_OVERHEAT_REROLL: (
            "A re-roll of 1s does not cover the die that a Blast rolls for Gets Hot."
        ),
        Reading.NO_LOOK_OUT_SIR: "Look Out, Sir is never attempted.",
        Reading.ORDERLY_HAMMER: "A disordered charge scores no Hammer of Wrath hits.",
    }
)

_HULL = c.all_of(c.MELEE, c.target_is("Vehicle"), ~c.target_is("Walker"))
_STUCK = Condition("", Moment.AIM, lambda facts: facts.target.immobilised)
_SHIELDED = Condition(
    "",
    Moment.AIM,
    lambda facts: "character" in facts.target.keywords - facts.target.shared_keywords,
)
_LOOK_OUT = by_default(
    "Look Out, Sir is always attempted, onto the first model listed that is no character.",
    Reading.NO_LOOK_OUT_SIR,
)
LOOK_OUT_SIR = (
    when(~reads(Reading.NO_LOOK_OUT_SIR), a.LOOK_OUT_SIR(4)),
    when(c.all_of(_SHIELDED, ~c.CHALLENGE), _LOOK_OUT),
)
_FROM_ABOVE = by_default("A Barrage hits side armour.", Reading.BARRAGE_FACING)
_CORE: list[Bundle] = [
    when(c.flag("night"), night_fighting()),
    when(c.OVERWATCH, a.SNAP(True)),
    when(c.flag("jink"), NOTE("Only models that list Jink gain a save from `jink`.")),
    when(c.GROUNDED, a.COVER_BONUS(1)),
    when(_HULL, a.TARGET_SKILL(1), when(_STUCK, a.SKIP_HIT_ROLL(True))),
    when(c.all_of(c.has(Tag.BARRAGE), c.VEHICLE), _FROM_ABOVE),
    *LOOK_OUT_SIR,
]

STYLE = Style(
    melee_chart=melee_roll_needed,
    highest_strength=10,
    unit_types=by_keyword(*VEHICLE_TYPES, *unit_types.UNIT_TYPES),
    strength_d=wounding.destroyer,
    core=flattened([CORE, _CORE]),
    foreign_keys=frozenset({"target_moved", "touching_several"}),
)

STANDARD_TARGETS = {
    "guardsman": on_foot("Guardsmen", 10, "3 3 3 1 3 7 5+"),
    "ork": on_foot("Orks", 20, "4 3 4 1 2 7 6+"),
    "marine": on_foot("Marines", 10, "4 4 4 1 4 8 3+"),
    "terminator": on_foot("Terminators", 5, "4 4 4 1 4 9 2+", invulnerable="5+"),
    "monster": on_foot("Monster", 1, "3 9 6 4 2 7 3+", "Monstrous Creature"),
    "dreadnought": armoured("Dreadnought", "12/12/10", 3, "Walker", weapon_skill=4),
    "light vehicle": armoured("Light vehicle", "11/11/10", 3),
    "heavy vehicle": armoured("Heavy vehicle", "14/14/14", 4),
    "knight": armoured("Knight", "13/12/12", 6, "Walker", "Super-heavy", weapon_skill=4)
    | {"rules": ["Invulnerable Save (4+) (ranged)"]},
}
