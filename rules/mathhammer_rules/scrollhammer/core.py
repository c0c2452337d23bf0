"""This game's core rules, the readings that change them, and its standard targets."""

from mathhammer.effects.aspects import NOTE, Condition, Effects, when
from mathhammer.effects.clauses import flattened
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.charts import melee_roll_needed
from mathhammer_rules.classic.game import by_keyword
from mathhammer_rules.classic.readings import Reading, by_default, common, reading_rules, reads
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.targets import on_foot
from mathhammer_rules.classic.terms import NO_SAVE, Moment, Tag
from mathhammer_rules.scrollhammer.damage_types import IMMUNITIES
from mathhammer_rules.scrollhammer.defences import ONE_OF_ARMOUR_AND_COVER, UNIT_TYPES
from mathhammer_rules.scrollhammer.hitting import CHARGING, VOLLEYS
from mathhammer_rules.scrollhammer.schema import FOREIGN_KEYS, Situation

READINGS = reading_rules(
    common(Reading.SLAIN_FIRER_STOPS, Reading.WORST_AP_FIRST)
    | {
        Reading.SLAIN_FIRER_STOPS: "A model that Backfire slays loses its other attacks.",
        Reading.ONE_SAVE: "A model takes only the best of its armour, cover and Ward saves.",
        Reading.ARMOUR_AND_COVER: "A model takes both its armour save and its cover save.",
        Reading.AP_WORSENS_WARDS: "AP worsens a Ward save as it does armour.",
        Reading.ONE_CAN_SAVE: "A natural 1 passes an armour save of 1+.",
        Reading.NO_SECOND_CHANCE: "A Ballistic Skill above 5 gives no re-roll.",
        Reading.NO_GROUND_BONUS: "Going to ground does not improve a cover save.",
        Reading.ETERNAL_FEELS: "An Eternal Warrior keeps Feel No Pain against Instant Death.",
        Reading.NO_LOOK_OUT_SIR: "Look Out, Sir is never attempted.",
    }
)

_EXPERT = Condition("", Moment.FIRE, lambda facts: not facts.melee and facts.skill > 5)
_BEHIND = Condition("", Moment.DECLARE, lambda facts: (facts.situation.rank or 1) > 2)
_IN_COVER = Condition("", Moment.DECLARE, lambda f: f.situation.cover not in (None, NO_SAVE))
_UNSKILLED = Condition("", Moment.DECLARE, lambda facts: not facts.printed_skill)
_BEST_ARMOUR = Condition("", Moment.AIM, lambda facts: facts.target.save == 1)
_AIMED = c.all_of(~c.MARKER, ~c.has("Autohit"))

_HITTING: Effects = [
    a.SIX_ALWAYS_HITS(True),
    when(reads(Reading.NO_SECOND_CHANCE), a.NO_SECOND_CHANCE(True)),
    when(
        _AIMED,
        NOTE(
            "The charts to hit are recalled from 40k's 6th edition, and unconfirmed. "
            "`Hits Exactly On X+` sets the roll."
        ),
        when(
            _EXPERT,
            by_default("A Ballistic Skill above 5 re-rolls a miss.", Reading.NO_SECOND_CHANCE),
        ),
    ),
    when(_UNSKILLED, a.BARRED("a skill of 0 cannot attack")),
    when(
        CHARGING,
        a.CHARGE_BONUS(1),
        NOTE("A charge gives each copy of a weapon +1 Attack, as in the Beta."),
    ),
    when(
        c.all_of(c.MELEE, c.has(Tag.MIGHTY)),
        NOTE("A Monstrous Creature has only the `ap` given, though in the Beta it ignored armour."),
    ),
    when(
        c.all_of(c.RANGED, _BEHIND, ~c.has(VOLLEYS)),
        a.BARRED("only the first two ranks shoot, without Volley Fire"),
    ),
    when(
        c.all_of(c.RANGED, c.flag("stand_and_shoot")),
        NOTE("Stand and Shoot is at full skill, its test passed. List `-1 to Hit` for a penalty."),
    ),
]
_SAVING: Effects = [
    a.AP_MODIFIES("armour"),
    when(reads(Reading.AP_WORSENS_WARDS), a.AP_MODIFIES("invulnerable")),
    when(~reads(Reading.ONE_SAVE), a.FURTHER_SAVE("invulnerable")),
    when(reads(Reading.ARMOUR_AND_COVER), a.FURTHER_SAVE("cover")),
    when(reads(Reading.ONE_CAN_SAVE), a.ONE_CAN_SAVE(True)),
    when(c.all_of(c.RANGED, c.any_of(_IN_COVER, c.GROUNDED)), ONE_OF_ARMOUR_AND_COVER),
    when(_BEST_ARMOUR, by_default("A natural 1 fails a save of 1+.", Reading.ONE_CAN_SAVE)),
    when(
        c.all_of(c.RANGED, c.GROUNDED, ~reads(Reading.NO_GROUND_BONUS)),
        a.COVER_BONUS(1),
        by_default("Going to ground improves cover by one.", Reading.NO_GROUND_BONUS),
    ),
    when(c.all_of(c.PRECISE, ~reads(Reading.NO_LOOK_OUT_SIR)), a.LOOK_OUT_SIR(3)),
]

STYLE = Style(
    melee_chart=melee_roll_needed,
    highest_strength=10,
    unit_types=by_keyword(*UNIT_TYPES) | IMMUNITIES,
    core=flattened([_HITTING, _SAVING]),
    foreign_keys=FOREIGN_KEYS,
    no_situation=Situation.model_construct(),
    has_armour=False,
    has_damage_table=False,
    hurt_go_first=True,
)

STANDARD_TARGETS = {
    "militia": on_foot("Militia", 20, "2 3 3 1 3 6 6+"),
    "soldier": on_foot("Soldiers", 20, "3 3 3 1 3 7 4+"),
    "elite": on_foot("Elite guards", 10, "4 4 4 1 4 8 3+"),
    "hero": on_foot("Hero", 1, "6 4 4 3 5 9 3+", ward="5+", character=True),
    "monster": on_foot("Monster", 1, "4 6 6 5 3 8 4+", "Monstrous Creature"),
}
