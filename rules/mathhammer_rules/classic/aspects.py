"""What rules can change in the classic attack sequence, and at which moment each is read."""

from mathhammer.effects.aspects import Aspect
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic.terms import (
    Faces,
    FollowUp,
    Marker,
    Moment,
    Peril,
    Strike,
    Table,
    Test,
    VictimTest,
)

KEYWORD: Aspect[str] = Aspect("a unit type", Moment.SETUP)
SHIELDS: Aspect[int] = Aspect("Void Shields", Moment.SETUP)
STATUS: Aspect[str] = Aspect("a Status", Moment.SETUP)
ALLOCATED_LAST: Aspect[bool] = Aspect("allocation", Moment.SETUP)
OWN_SKILL: Aspect[int] = Aspect("the model's WS", Moment.SETUP)

TAG: Aspect[str] = Aspect("the kind of attack", Moment.DECLARE)
PRINTED_SHOTS: Aspect[Dice] = Aspect("the weapon's type", Moment.SETUP)
USUAL_SHOTS: Aspect[Dice] = Aspect("the weapon's type", Moment.SETUP)
MARKER: Aspect[Marker] = Aspect("the marker", Moment.SETUP)
MASSED_MARKER: Aspect[tuple[int, Marker]] = Aspect("the marker", Moment.SETUP)  # from X copies
DEFLAGRATES: Aspect[bool] = Aspect("Deflagrate", Moment.DECLARE)
FOLLOW_UP: Aspect[FollowUp] = Aspect("follow-up hits", Moment.DECLARE)

STRIKE_FIRST: Aspect[Strike] = Aspect("an extra attack", Moment.AIM)
STRIKE_INSTEAD: Aspect[Strike] = Aspect("a special attack", Moment.AIM)
STRIKE_LAST: Aspect[Strike] = Aspect("an extra attack", Moment.AIM)
INITIATIVE: Aspect[int] = Aspect("Initiative", Moment.AIM)
STRIKES_AT_ONE: Aspect[bool] = Aspect("Initiative", Moment.AIM)
BARRAGE: Aspect[bool] = Aspect("the marker", Moment.AIM)
MARKER_REACH: Aspect[int] = Aspect("the marker", Moment.AIM)  # inches that it may be moved
SCATTER: Aspect[Dice] = Aspect("the marker", Moment.AIM)
ONE_MARKER: Aspect[bool] = Aspect("the marker", Moment.AIM)  # for all of a weapon's shots
SCATTER_DIE_HITS: Aspect[int] = Aspect("the marker", Moment.AIM)
MARKER_NEEDS_HIT: Aspect[Dice] = Aspect("the marker", Moment.AIM)  # and a miss's scatter
UNSEEN_SCATTER: Aspect[Dice] = Aspect("the marker", Moment.AIM)  # in place of that hit roll
SNAP: Aspect[bool] = Aspect("Snap Shots", Moment.AIM)
PSYCHIC_CHECK: Aspect[bool] = Aspect("a Psychic check", Moment.AIM)  # whether it is Force
WILL_CHECK: Aspect[bool] = Aspect("a Willpower Check", Moment.AIM)
COUNTERS: Aspect[bool] = Aspect("Counter-Attack", Moment.AIM)  # charges on a Leadership test
FRIGHTENS_TARGET: Aspect[bool] = Aspect("Fear", Moment.AIM)
FRIGHTENS_ATTACKER: Aspect[bool] = Aspect("Fear", Moment.AIM)
PASSES_OVER: Aspect[str] = Aspect("allocation", Moment.AIM)  # models with this keyword
SHARED_ATTACKS: Aspect[Dice] = Aspect("Attacks", Moment.AIM)  # one roll for the whole unit

BARRED: Aspect[str] = Aspect("whether a weapon may attack", Moment.FIRE)
SET_ATTACKS: Aspect[Dice] = Aspect("Attacks", Moment.FIRE)
ATTACKS: Aspect[Dice] = Aspect("Attacks", Moment.FIRE)
DOUBLE_ATTACKS: Aspect[bool] = Aspect("Attacks", Moment.FIRE)
CHARGE_BONUS: Aspect[int] = Aspect("Attacks", Moment.FIRE)
NO_CHARGE_BONUS: Aspect[bool] = Aspect("Attacks", Moment.FIRE)
SECOND_WEAPON: Aspect[bool] = Aspect("Attacks", Moment.FIRE)
ONE_ATTACK: Aspect[bool] = Aspect("Attacks", Moment.FIRE)
ATTACKS_ARE_FIXED: Aspect[bool] = Aspect("Attacks", Moment.FIRE)
HITS_IN_PLACE_OF_MARKER: Aspect[Dice] = Aspect("the marker", Moment.FIRE)
SKIP_HIT_ROLL: Aspect[bool] = Aspect("the hit roll", Moment.FIRE)
HIT_DIE_SHOWS: Aspect[int] = Aspect("the hit roll", Moment.FIRE)  # and is not rolled
DIE_PER_MARKER: Aspect[bool] = Aspect("the marker", Moment.FIRE)  # a 1 misses; it is the hit die
SKILL: Aspect[int] = Aspect("BS or WS", Moment.FIRE)
SET_SKILL: Aspect[int] = Aspect("BS or WS", Moment.FIRE)
LOWEST_SKILL: Aspect[int] = Aspect("BS or WS", Moment.FIRE)
TARGET_SKILL: Aspect[int] = Aspect("the target's WS", Moment.FIRE)
SNAP_AT_FULL_SKILL: Aspect[bool] = Aspect("BS", Moment.FIRE)
HIT_MODIFIER: Aspect[int] = Aspect("the hit roll", Moment.FIRE)
NO_HIT_MODIFIERS: Aspect[bool] = Aspect("the hit roll", Moment.FIRE)
HITS_EXACTLY_ON: Aspect[int] = Aspect("the hit roll", Moment.FIRE)
SIX_ALWAYS_HITS: Aspect[bool] = Aspect("the hit roll", Moment.FIRE)
NO_SECOND_CHANCE: Aspect[bool] = Aspect("the hit roll", Moment.FIRE)  # for a BS above 5
REROLL_HITS: Aspect[Faces] = Aspect("the hit roll", Moment.FIRE)
OVERHEATS: Aspect[int] = Aspect("Gets Hot", Moment.FIRE)  # the faces on which a vehicle is hurt
OVERHEATS_UP_TO: Aspect[int] = Aspect("Gets Hot", Moment.FIRE)
OVERHEAT_STILL_FIRES: Aspect[bool] = Aspect("Gets Hot", Moment.FIRE)  # with no hit roll
OVERHEAT_IS_A_HIT: Aspect[bool] = Aspect("Gets Hot", Moment.FIRE)  # of the weapon itself
HAZARDOUS: Aspect[frozenset[str]] = Aspect("Hazardous", Moment.FIRE)  # who may survive it
DOUBLE_MODEL_STRENGTH: Aspect[bool] = Aspect("Strength", Moment.FIRE)
STRENGTH: Aspect[int] = Aspect("Strength", Moment.FIRE)
DOUBLE_STRENGTH: Aspect[bool] = Aspect("Strength", Moment.FIRE)
SET_STRENGTH: Aspect[int] = Aspect("Strength", Moment.FIRE)

EXTRA_HITS: Aspect[Dice] = Aspect("extra hits", Moment.HIT_ROLLED)
PRECISE: Aspect[bool] = Aspect("allocation", Moment.HIT_ROLLED)
RANDOM_VICTIM: Aspect[bool] = Aspect("allocation", Moment.HIT_ROLLED)
TEST_ON_HIT: Aspect[Test] = Aspect("a test", Moment.HIT_ROLLED)
TABLE: Aspect[Table] = Aspect("the wound roll", Moment.HIT_ROLLED)
VICTIM_TEST: Aspect[VictimTest] = Aspect("the wound roll", Moment.HIT_ROLLED)
WOUND_AGAINST: Aspect[str] = Aspect("the wound roll", Moment.HIT_ROLLED)  # "initiative" or "save"
SKIP_WOUND_ROLL: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)  # the die it counts as
TOUGHNESS: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
TOUGHNESS_AT_MOST: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
BETTER_WOUND_DIE: Aspect[bool] = Aspect("the wound roll", Moment.HIT_ROLLED)  # of two
POOLS_BY_DAMAGE: Aspect[bool] = Aspect("allocation", Moment.HIT_ROLLED)  # the least first
WOUNDS_EXACTLY_ON: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
WOUNDS_AT_WORST_ON: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
WOUND_MODIFIER: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
REROLL_WOUNDS: Aspect[Faces] = Aspect("the wound roll", Moment.HIT_ROLLED)

WOUNDS_ANYWAY: Aspect[bool] = Aspect("the wound roll", Moment.WOUND_ROLLED)
AP_AT_WORST: Aspect[int] = Aspect("AP", Moment.WOUND_ROLLED)
BETTER_AP: Aspect[int] = Aspect("AP", Moment.WOUND_ROLLED)
DAMAGE_AT_LEAST: Aspect[Dice] = Aspect("Damage", Moment.WOUND_ROLLED)
DOUBLE_DAMAGE: Aspect[bool] = Aspect("Damage", Moment.WOUND_ROLLED)
DAMAGE: Aspect[Dice] = Aspect("Damage", Moment.WOUND_ROLLED)
DAMAGE_IS_MORTAL: Aspect[bool] = Aspect("mortal wounds", Moment.WOUND_ROLLED)
MORTAL_WOUNDS: Aspect[Dice] = Aspect("mortal wounds", Moment.WOUND_ROLLED)  # in addition
EXTRA_WOUNDS: Aspect[int] = Aspect("extra wounds", Moment.WOUND_ROLLED)
NO_MITIGATION: Aspect[bool] = Aspect("a mitigation roll", Moment.WOUND_ROLLED)
INSTANT_DEATH: Aspect[bool] = Aspect("Instant Death", Moment.WOUND_ROLLED)
MURDEROUS: Aspect[bool] = Aspect("Instant Death", Moment.WOUND_ROLLED)  # and a pool that goes first
MURDERS_ALL_BUT: Aspect[frozenset[str]] = Aspect("Instant Death", Moment.WOUND_ROLLED)

LOOK_OUT_SIR: Aspect[int] = Aspect("Look Out, Sir", Moment.ALLOCATED)
DUEL_ONLY: Aspect[bool] = Aspect("a challenge", Moment.ALLOCATED)  # the excess is lost
IMMUNE: Aspect[bool] = Aspect("immunity", Moment.ALLOCATED)
IMMUNE_TO_DEATH: Aspect[bool] = Aspect("Instant Death", Moment.ALLOCATED)
STRENGTH_NEVER_SLAYS: Aspect[bool] = Aspect("Instant Death", Moment.ALLOCATED)
HARDINESS: Aspect[int] = Aspect("Instant Death", Moment.ALLOCATED)
INSTANT_DEATH_COSTS: Aspect[Dice] = Aspect("Instant Death", Moment.ALLOCATED)
USUAL_LOSS: Aspect[bool] = Aspect("Instant Death", Moment.ALLOCATED)  # as for any other wound
REMOVAL_COSTS: Aspect[Dice] = Aspect("removal", Moment.ALLOCATED)
SAVES_PER_WOUND: Aspect[Dice] = Aspect("the number of wounds", Moment.ALLOCATED)
WOUNDS_PER_SAVE: Aspect[Dice] = Aspect("the number of wounds", Moment.ALLOCATED)
SINGLE_WOUND: Aspect[bool] = Aspect("the number of wounds", Moment.ALLOCATED)
DOUBLE_LOSS: Aspect[bool] = Aspect("the Wounds lost", Moment.ALLOCATED)
LESS_DAMAGE: Aspect[int] = Aspect("the Wounds lost", Moment.ALLOCATED)  # to 1 at least
RECOVERS_ON: Aspect[int] = Aspect("the Wounds lost", Moment.ALLOCATED)  # 1 less, once
PERIL: Aspect[Peril] = Aspect("Perils of the Warp", Moment.ALLOCATED)  # after an unsaved wound
SPILLS: Aspect[bool] = Aspect("the Wounds lost", Moment.ALLOCATED)
IRRADIATES: Aspect[bool] = Aspect("Toughness", Moment.ALLOCATED)
INVULNERABLE: Aspect[int] = Aspect("the invulnerable save", Moment.ALLOCATED)
INVULNERABLE_BONUS: Aspect[int] = Aspect("the invulnerable save", Moment.ALLOCATED)
AP_MODIFIES: Aspect[str] = Aspect("the saving throw", Moment.ALLOCATED)  # a kind of save
FURTHER_SAVE: Aspect[str] = Aspect("the saving throw", Moment.ALLOCATED)  # after the others
ONE_CAN_SAVE: Aspect[bool] = Aspect("the saving throw", Moment.ALLOCATED)
COVER: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)
COVER_BONUS: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)
OWN_COVER_BONUS: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)  # not conferred
MELEE_COVER: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)
JINK: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)
JINK_BONUS: Aspect[int] = Aspect("the cover save", Moment.ALLOCATED)
REROLL_ARMOUR: Aspect[Faces] = Aspect("the saving throw", Moment.ALLOCATED)
REROLL_INVULNERABLE: Aspect[Faces] = Aspect("the saving throw", Moment.ALLOCATED)
REROLL_SAVES: Aspect[Faces] = Aspect("the saving throw", Moment.ALLOCATED)
MITIGATION: Aspect[int] = Aspect("a mitigation roll", Moment.ALLOCATED)
MITIGATES_POINTS: Aspect[bool] = Aspect("a mitigation roll", Moment.ALLOCATED)  # each alone
TEST_ON_WOUND: Aspect[Test] = Aspect("a test", Moment.ALLOCATED)  # saved or not
TEST_ON_UNSAVED: Aspect[Test] = Aspect("a test", Moment.ALLOCATED)  # or a penetrating hit

FACING: Aspect[str] = Aspect("the facing", Moment.ALLOCATED)  # the last listed counts
STRENGTH_AGAINST_ARMOUR: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
ARMOUR_AT_MOST: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
EXTRA_DICE: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
MELTA_DICE: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
NO_MELTA_DICE: Aspect[bool] = Aspect("penetration", Moment.ALLOCATED)
DISCARDED_DICE: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
ADDS_D3_ON: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
GLANCES_ON: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
EQUAL_PENETRATES: Aspect[bool] = Aspect("penetration", Moment.ALLOCATED)
GLANCE_STATUSES: Aspect[tuple[str, ...]] = Aspect("a glancing hit", Moment.ALLOCATED)
SHIELDS_LOST: Aspect[int] = Aspect("Void Shields", Moment.ALLOCATED)
REROLL_PENETRATION: Aspect[bool] = Aspect("penetration", Moment.ALLOCATED)  # whether glances too
HULL_COST: Aspect[Dice] = Aspect("the Hull Points lost", Moment.ALLOCATED)
EXTRA_COST_ON: Aspect[int] = Aspect("the Hull Points lost", Moment.ALLOCATED)
SECOND_PENETRATION_ON: Aspect[int] = Aspect("penetration", Moment.ALLOCATED)
DAMAGE_MODIFIER: Aspect[int] = Aspect("the damage table", Moment.ALLOCATED)
WEAPON_DAMAGE_MODIFIER: Aspect[int] = Aspect("the damage table", Moment.ALLOCATED)
LOWER_DAMAGE_DIE: Aspect[bool] = Aspect("the damage table", Moment.ALLOCATED)
EXPLOSION_COSTS: Aspect[Dice] = Aspect("the damage table", Moment.ALLOCATED)  # its only result
CRASHES_ON: Aspect[int] = Aspect("the damage table", Moment.ALLOCATED)  # or less, for Immobilised
VOLATILE_ON: Aspect[int] = Aspect("the damage table", Moment.ALLOCATED)

PASSES_TESTS: Aspect[bool] = Aspect("a test", Moment.AIM)  # of Morale and Pinning
PASSES_FEAR: Aspect[bool] = Aspect("a test", Moment.AIM)
FEAR_PENALTY: Aspect[int] = Aspect("Leadership", Moment.AIM)
PENALTY: Aspect[int] = Aspect("Leadership", Moment.AIM)
CHECK_PENALTY: Aspect[int] = Aspect("Leadership", Moment.AIM)  # to the attacker's Psychic check
PINNING_PENALTY: Aspect[int] = Aspect("Leadership", Moment.AIM)
IGNORES_PENALTIES: Aspect[bool] = Aspect("Leadership", Moment.AIM)  # whether Fear's too

TESTS = (TEST_ON_HIT, TEST_ON_WOUND, TEST_ON_UNSAVED)
CONFERRED = (COVER_BONUS, JINK_BONUS, RECOVERS_ON)
"""What one model gives its whole unit, beside all that is read before a wound is allocated."""
