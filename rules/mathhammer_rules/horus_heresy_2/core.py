"""This game's chart, core rules, disputed readings and standard targets."""

from mathhammer.effects.aspects import NOTE, Bundle, Effects, Side, when
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.charts import roll_by_ratio
from mathhammer_rules.classic.core import CORE
from mathhammer_rules.classic.game import VEHICLE_TYPES, by_keyword
from mathhammer_rules.classic.readings import IN_BOTH_GAMES, Reading, reading_rules
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.targets import armoured, on_foot
from mathhammer_rules.classic.terms import Tag
from mathhammer_rules.horus_heresy_2.unit_types import UNIT_TYPES


@rule("Night Fighting", side=Side.EITHER)
def night_fighting() -> Effects:
    """As the situation's `night`: -1 BS and -1 Leadership to a unit without Night Vision."""
    blinded = c.all_of(~c.has(Tag.NIGHT_VISION), ~c.has(Tag.UNHINDERED))
    return (
        when(blinded, when(c.RANGED, a.SKILL(-1)), a.CHECK_PENALTY(1)),
        when(~c.target_is("Night Vision"), a.PENALTY(1)),
    )


READINGS = reading_rules(
    IN_BOTH_GAMES
    | {
        Reading.RENDING_TOTAL: (
            "Rending adds a D3 if the penetration dice together reach its number."
        ),
        Reading.GRAVITON_TEST: "Graviton Pulse spares a model that rolls its Strength or less.",
        Reading.DESTROYER_SAVES: "Each of a Destroyer's D3 wounds is saved on its own.",
        Reading.DESTROYER_SPILLS: "A Destroyer's D3 wounds carry over to the next model.",
        Reading.MURDEROUS_EXACTLY: "Murderous Strike needs its very number, and no higher one.",
        Reading.MURDEROUS_WOUNDS: "A Murderous Strike wounds even where the chart would not.",
        Reading.EXOSHOCK_SAVED: "Exoshock also follows a penetrating hit that was saved.",
        Reading.HAYWIRE_NO_AP: (
            "Haywire's penetrating hit gains nothing from AP on the damage table."
        ),
        Reading.RAD_AT_ONCE: "Rad-phage lowers Toughness for Instant Death within the same volley.",
        Reading.DEFLAGRATE_LOST: "Deflagrate scores a hit for each Wound lost.",
        Reading.FORCE_MODEL: "Force doubles `model_strength`, and not the weapon's bonus.",
    }
)

_STANDING_VEHICLE = c.all_of(c.MELEE, c.target_is("Vehicle"), ~c.target_is("Knight", "Titan"))
_STILL = NOTE("The vehicle did not move, so melee attacks hit it with no roll; see `target_moved`.")
_CORE: list[Bundle] = [
    when(c.flag("night"), night_fighting()),
    when(c.all_of(_STANDING_VEHICLE, c.flag("target_moved")), a.TARGET_SKILL(1)),
    when(c.all_of(_STANDING_VEHICLE, ~c.flag("target_moved")), a.SKIP_HIT_ROLL(True), _STILL),
]

STYLE = Style(
    melee_chart=roll_by_ratio,
    highest_strength=None,
    overheat_has_ap=True,
    wreck_lasts_the_turn=True,
    unit_types=by_keyword(*VEHICLE_TYPES, *UNIT_TYPES),
    core=flattened([CORE, _CORE]),
    foreign_keys=frozenset({"jink", "gone_to_ground", "force_active", "terrain"}),
)

STANDARD_TARGETS = {
    "guardsman": on_foot("Auxiliaries", 20, "3 3 3 1 3 6 4+"),
    "marine": on_foot("Legionaries", 10, "4 4 4 1 4 7 3+"),
    "veteran": on_foot("Veterans", 10, "5 4 4 2 4 8 3+"),
    "terminator": on_foot(
        "Terminators", 5, "4 4 4 2 4 7 2+", "Infantry", "Heavy", invulnerable="4+"
    ),
    "dreadnought": on_foot("Dreadnought", 1, "5 7 7 6 4 9 2+", "Dreadnought")
    | {"rules": ["Atomantic Deflector"]},
    "light vehicle": armoured("Light vehicle", "11/11/10", 3),
    "heavy vehicle": armoured("Heavy vehicle", "14/14/14", 5),
    "knight": armoured("Knight", "13/12/12", 7, "Knight", weapon_skill=4)
    | {"rules": ["Invulnerable Save (4+) (ranged)"]},
}
