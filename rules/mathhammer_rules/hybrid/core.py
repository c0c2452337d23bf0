"""This game's core rules, disputed readings and standard targets."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rulebook import declared_in
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.charts import Losses, Nerve
from mathhammer_rules.classic.game import by_keyword
from mathhammer_rules.classic.readings import Reading, common, reading_rules, reads
from mathhammer_rules.classic.rules import plain
from mathhammer_rules.classic.rules.shooting import IN_FLIGHT
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.targets import on_foot
from mathhammer_rules.classic.terms import MORALE, Tag, Test
from mathhammer_rules.hybrid import tables
from mathhammer_rules.hybrid.aftermath import LUMINATED
from mathhammer_rules.hybrid.conditions import VEHICLE
from mathhammer_rules.hybrid.defences import PSYKERS
from mathhammer_rules.hybrid.grenades import SURE_FOOTED
from mathhammer_rules.hybrid.schema import Situation
from mathhammer_rules.hybrid.shooting import PISTOL
from mathhammer_rules.hybrid.unit_types import UNIT_TYPES
from mathhammer_rules.modern.plan.needs import wound_roll_needed
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_7.core import LOOK_OUT_SIR
from mathhammer_rules.wh40k_7.defences import STEALTHY


def _morale_penalty(losses: Losses) -> int | None:
    return losses.slain or None


def _passes(test: Test, number: int, first: int, second: int) -> bool:
    """Morale is one die, on which a 1 always passes; `number` is Leadership less the losses."""
    if test == MORALE:
        return first == 1 or first <= number
    return Nerve().passes(test, number, first, second)


@rule("Night Fighting", side=Side.EITHER)
def night_fighting() -> Effects:
    """As the situation's `night`: the target has Stealth, unless it is `illuminated` or the
    attacker has Night Vision."""
    return when(c.all_of(~c.has(Tag.NIGHT_VISION), ~c.flag("illuminated")), STEALTHY)


READINGS = reading_rules(
    common(Reading.SLAIN_FIRER_STOPS, Reading.WORST_AP_FIRST)
    | {
        Reading.STRENGTH_NEVER_SLAYS: "Strength of twice the Toughness is no Instant Death.",
        Reading.ETERNAL_LOSES_ONE: "Instant Death costs an Eternal Warrior only one Wound.",
        Reading.PAIN_PER_WOUND: "One Feel no Pain roll cancels all of a wound's Damage.",
        Reading.NO_OVERHEAT_REROLL: "A re-roll of 1s does not cover a Blast's die for Gets Hot.",
        Reading.SWARMS_SPILL: "The excess of a Swarm's doubled wound passes to the next model.",
        Reading.NO_LOOK_OUT_SIR: "Look Out, Sir is never attempted.",
        Reading.ORDERLY_HAMMER: "A disordered charge scores no Hammer of Wrath hits.",
    }
)

PLAIN = (
    *(listed for listed in declared_in(plain) if listed is not plain.to_wound),
    reworded(plain.to_wound, summary="Modifies the wound roll. A natural 1 fails, and a 6 wounds."),
)

_LARGE = ("Monster", "Vehicle")
_ENGAGED = c.any_of(
    c.all_of(c.flag("attacker_engaged"), c.any_of(c.has(Tag.VEHICLE_FIRER), c.has(Tag.MIGHTY))),
    c.all_of(c.flag("target_engaged"), c.target_is(*_LARGE)),
)
_HITTING: Effects = [
    [a.SIX_ALWAYS_HITS(True), a.NO_SECOND_CHANCE(True), a.LOWEST_SKILL(1), a.TARGET_SKILL(1)],
    when(c.any_of(c.OVERWATCH, c.all_of(c.flag("snap"), ~c.has(Tag.STEADY))), a.SNAP(True)),
    when(c.all_of(IN_FLIGHT, ~c.has(Tag.SKYFIRE)), a.SNAP(True)),
    when(
        c.SNAP,
        a.NO_HIT_MODIFIERS(True),
        when(~c.MARKER, NOTE("Snap Shots hit only on a natural 6.")),
    ),
    when(IN_FLIGHT, NOTE("The target is zooming. For a Flyer that hovers, give Skimmer instead.")),
    when(c.all_of(c.RANGED, _ENGAGED, ~c.has(PISTOL)), a.HIT_MODIFIER(-1)),
    when(c.all_of(c.MELEE, IN_FLIGHT), a.BARRED("a zooming Flyer cannot be fought in melee")),
    when(c.ORDERLY_CHARGE, a.CHARGE_BONUS(1)),
    when(
        c.all_of(c.MELEE, c.CHARGED, c.flag("through_terrain"), ~c.has(SURE_FOOTED)),
        a.STRIKES_AT_ONE(True),
    ),
]
_WOUNDING: Effects = [
    when(c.wound_die(6), a.WOUNDS_ANYWAY(True)),
    when(c.model_is("Vehicle"), a.IMMUNE_TO_DEATH(True)),
    when(reads(Reading.STRENGTH_NEVER_SLAYS), a.STRENGTH_NEVER_SLAYS(True)),
    when(~reads(Reading.PAIN_PER_WOUND), a.MITIGATES_POINTS(True)),
    when(
        VEHICLE, NOTE("A Vehicle has Toughness and Wounds, with no Instant Death or damage table.")
    ),
    a.DUEL_ONLY(True),
    LOOK_OUT_SIR,
]
_SAVING: Effects = [
    a.AP_MODIFIES("armour"),
    when(c.flag("night"), night_fighting()),
    when(c.marked(LUMINATED), a.COVER_BONUS(-1)),
    when(
        c.all_of(c.RANGED, c.flag("gone_to_ground")),
        NOTE("This game gives no cover for going to ground."),
    ),
]

STYLE = Style(
    melee_chart=lambda attacker, defender: max(2, 7 - attacker),
    highest_strength=None,
    unit_types=by_keyword(*UNIT_TYPES, *PSYKERS),
    core=flattened([_HITTING, _WOUNDING, _SAVING]),
    foreign_keys=frozenset({"stationary", "target_moved"}),
    no_situation=Situation.model_construct(),
    wound_chart=wound_roll_needed,
    nerve=Nerve(_morale_penalty, _passes, once_a_turn=True),
    strength_d=tables.destroyer,
    has_armour=False,
    has_damage_table=False,
    hurt_go_first=True,
    seen_by_weapons=frozenset([LUMINATED]),
)

STANDARD_TARGETS = {
    "guardsman": on_foot("Guardsmen", 10, "4+ 3 3 1 3 7 5+"),
    "ork": on_foot("Orks", 20, "3+ 4 5 1 2 7 6+"),
    "marine": on_foot("Marines", 10, "3+ 4 4 2 4 8 3+"),
    "terminator": on_foot("Terminators", 5, "3+ 4 5 3 4 9 2+", invulnerable="4+"),
    "monster": on_foot("Monster", 1, "3+ 7 9 10 3 8 3+", "Monster"),
    "light vehicle": on_foot("Light vehicle", 1, "6+ 6 9 10 1 8 3+", "Vehicle"),
    "heavy vehicle": on_foot("Heavy vehicle", 1, "6+ 8 12 16 1 9 2+", "Vehicle"),
    "knight": on_foot("Knight", 1, "3+ 10 12 22 4 10 3+", "Super-Heavy Walker")
    | {"rules": ["Invulnerable Save (5+) (ranged)"]},
}
