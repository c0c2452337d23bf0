"""This game's charts, Checks, core rules and standard targets."""

from collections.abc import Sequence

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.charts import Losses, Nerve, roll_by_ratio
from mathhammer_rules.classic.facts import Facts, Group
from mathhammer_rules.classic.game import by_keyword
from mathhammer_rules.classic.rules.shooting import IN_FLIGHT
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.targets import armoured, on_foot
from mathhammer_rules.classic.terms import RECOVERY_TEST, Moment, Tag, Test
from mathhammer_rules.horus_heresy_3.defences import UNIT_TYPES
from mathhammer_rules.horus_heresy_3.schema import FOREIGN_KEYS, Situation
from mathhammer_rules.horus_heresy_3.statuses import HAS_STATUS
from mathhammer_rules.horus_heresy_3.weapons import (
    CRITICAL,
    CRITICAL_NOTES,
    PHAGE_DUE,
    PHAGE_TOUGHNESS,
)

STATUSES = ("stunned", "pinned", "suppressed")
_LEADERS = {"sergeant", "command", "paragon"}
# The attacker's and the defender's Weapon Skill, where the printed charts disagree.
_DISPUTED_CELLS = {(4, 5), (4, 7), (4, 8), (5, 6), (6, 7), (7, 8), (9, 5), (10, 5)}

PHRASES = c.phrases_without(FOREIGN_KEYS)


def _morale_penalty(losses: Losses) -> int | None:
    if losses.melee:
        return losses.slain or None
    return 0 if 4 * losses.slain >= losses.models_at_start else None


def _passes(test: Test, number: int, first: int, second: int) -> bool:
    """A double 1 always passes, and a double 6 always fails."""
    return first + second <= max(2, min(11, number))


def _value(groups: Sequence[Group], characteristic: str) -> int | None:
    """The unit's lowest, or a leader's if that is better."""
    given = [(getattr(group.model, characteristic), group) for group in groups]
    values = [(value, group) for value, group in given if value is not None]
    if not values:
        return None
    led = [value for value, group in values if group.keywords & _LEADERS]
    heavy = characteristic == "cool" and all("heavy" in group.keywords for group in groups)
    best: int = max([min(value for value, _ in values), *led])
    return best + heavy


@rule("Snap Shots", side=Side.OFFENCE)
def snap_shots() -> Effects:
    """As the situation's `snap`: shots are fired at half the Ballistic Skill, rounded down."""
    return a.SNAP(True)


@rule("Volley Attack", side=Side.OFFENCE)
def volley_attack() -> Effects:
    """As the situation's `volley`: Snap Shots during a charge."""
    note = NOTE("Every weapon listed fires in the volley, though only Assault weapons may.")
    return when(~c.has("Firestorm"), a.SNAP(True)), when(c.RANGED, note)


@rule("Overwatch", side=Side.OFFENCE)
def overwatch() -> Effects:
    """As the situation's `overwatch`: full skill, with no cover or Shrouded against it."""
    return a.TAG(Tag.IGNORES_COVER)


def _is_disputed(facts: Facts) -> bool:
    return facts.melee and (facts.skill, facts.target.weapon_skill) in _DISPUTED_CELLS


def _strikes(facing: str, attack: str) -> Effects:
    other = Condition("", Moment.DECLARE, lambda f: f.situation.facing not in (None, facing))
    note = NOTE(f"{attack} strikes the {facing} armour, and not the `facing` given.")
    return a.FACING(facing), when(c.all_of(c.VEHICLE, other), note)


# Snap Shots at BS 1 never hit. They are still fired: a Blast scatters, and Overload is rolled.
_HOPELESS = Condition("", Moment.FIRE, lambda f: f.snap and f.skill == 1)
_PAST_ANY_BONUS = 1000
_SKILLED = Condition("", Moment.AIM, lambda f: bool(f.target.weapon_skill))
# Ballistic Skill 6 is critical on a 6, each point more on one face more, and 10 with no roll.
_EXPERT = Condition("", Moment.FIRE, lambda f: not f.melee and not f.snap and f.skill > 5)
_HIGH_ENOUGH = Condition("", Moment.HIT_ROLLED, lambda f: f.hit_die >= 12 - f.skill)
_UNERRING = Condition("", Moment.FIRE, lambda f: f.skill >= 10)
_SNAPPING: Effects = [
    when(c.flag("snap"), snap_shots()),
    when(c.all_of(c.flag("volley"), ~c.OVERWATCH), volley_attack()),
    when(c.OVERWATCH, overwatch()),
    when(c.all_of(IN_FLIGHT, c.any_of(~c.has(Tag.SKYFIRE), HAS_STATUS)), a.SNAP(True)),
    when(
        c.all_of(c.RANGED, c.flag("attacker_status"), ~c.has("Status"), ~c.SNAP),
        NOTE("The attacker's Status is not Suppressed or Routed, which would need `snap`."),
    ),
    when(_HOPELESS, a.HIT_MODIFIER(-_PAST_ANY_BONUS)),
]
_HITTING: Effects = [
    when(HAS_STATUS, a.STRIKES_AT_ONE(True)),
    when(
        Condition("", Moment.FIRE, _is_disputed),
        NOTE(
            "Transcriptions of the melee chart differ for these Weapon Skills. "
            "`Hits Exactly On X+` sets the roll."
        ),
    ),
    a.NO_SECOND_CHANCE(True),
    when(c.all_of(_EXPERT, _UNERRING), a.HIT_DIE_SHOWS(6)),
    when(c.all_of(_EXPERT, _HIGH_ENOUGH), CRITICAL),
    when(_EXPERT, CRITICAL_NOTES),
]
_AIMING_AT_ARMOUR: Effects = [
    when(
        c.all_of(c.MELEE, c.VEHICLE),
        _strikes("rear", "Melee"),
        when(~c.all_of(c.target_is("Knight"), _SKILLED), a.TARGET_SKILL(1)),
        when(
            c.all_of(~c.target_is("Knight"), _SKILLED),
            NOTE("A vehicle counts as Weapon Skill 1, unless it lists `Knight`."),
        ),
    ),
    when(
        c.all_of(c.RANGED, c.INDIRECT),
        _strikes("side", "Fire without line of sight"),
        when(
            ~c.has(Tag.BARRAGE),
            NOTE("Every weapon listed fires unseen, though only a Barrage may."),
        ),
    ),
]
_WOUNDING: Effects = [
    when(
        c.any_of(c.marked(PHAGE_TOUGHNESS), c.all_of(c.MELEE, c.marked(PHAGE_DUE))),
        a.TOUGHNESS(-1),
    ),
    a.STRENGTH_NEVER_SLAYS(True),
    a.POOLS_BY_DAMAGE(True),
    a.GLANCE_STATUSES(STATUSES),
    when(
        c.VEHICLE,
        NOTE("A Glancing Hit allows no save, and is rolled for on the vehicle it struck."),
    ),
]

STYLE = Style(
    melee_chart=lambda attacker, defender: roll_by_ratio(attacker, max(1, defender)),
    highest_strength=None,
    unit_types=by_keyword(*UNIT_TYPES),
    core=flattened([_SNAPPING, _HITTING, _AIMING_AT_ARMOUR, _WOUNDING]),
    foreign_keys=FOREIGN_KEYS,
    no_situation=Situation.model_construct(),
    snap_skill=lambda printed, modified: modified // 2 or modified,
    nerve=Nerve(
        _morale_penalty,
        _passes,
        _value,
        shooting_adds_up=False,
        melee_note="For its Check, the target loses the combat by the models that it lost.",
    ),
    has_damage_table=False,
    hurt_go_first=True,
    seen_by_weapons=frozenset([PHAGE_TOUGHNESS, PHAGE_DUE]),
    seen_by_wounds=frozenset([*STATUSES, RECOVERY_TEST]),
)

STANDARD_TARGETS = {
    "guardsman": on_foot("Auxiliaries", 20, "3 3 3 1 3 6 4+", cool=6),
    "marine": on_foot("Legionaries", 10, "4 4 4 1 4 7 3+", cool=7),
    "veteran": on_foot("Veterans", 10, "4 4 4 2 4 8 3+", cool=7),
    "terminator": on_foot(
        "Terminators", 5, "4 4 5 2 4 8 2+", "Infantry", "Heavy", invulnerable="4+", cool=7
    ),
    "dreadnought": on_foot(
        "Dreadnought", 1, "4 7 7 6 4 12 2+", "Walker", invulnerable="5+", cool=10
    ),
    "light vehicle": armoured("Light vehicle", "12/11/10", 5),
    "heavy vehicle": armoured("Heavy vehicle", "14/14/14", 8),
}
