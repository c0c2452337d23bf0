"""The conditions that rules use, and that a user may write after any rule."""

from collections.abc import Callable
from fractions import Fraction

from mathhammer.effects.aspects import Condition
from mathhammer.effects.parameters import Number
from mathhammer.effects.rules import condition
from mathhammer_rules.conditions import Conditions
from mathhammer_rules.modern.aspects import Moment, Tag
from mathhammer_rules.modern.facts import Facts

_declared = Conditions(situation_known=Moment.DECLARE, target_known=Moment.PROFILE)
_simple, _situation = _declared.simple, _declared.situation
PHRASES = _declared.phrases


def _versus(summary: str, test: Callable[[int, int], bool], *names: str) -> Condition:
    def compare(facts: Facts) -> bool:
        return facts.strength is not None and test(facts.strength, facts.toughness)

    return _simple(f"Strength is {summary} Toughness, both modified.", Moment.HIT, compare, *names)


MELEE, RANGED = _declared.melee_and_ranged()
HALF_RANGE = _situation("half_range", "within half range")
STATIONARY = _situation("stationary")
CHARGED = _situation("charged", "on the charge")
_situation("cover", "in cover")
INDIRECT = _situation("indirect")
_situation("overwatch", "in overwatch")
ATTACKER_ENGAGED = _situation("attacker_engaged")
TARGET_ENGAGED = _situation("target_engaged")
for _key in (
    "closest",
    "marked",
    "attacker_led",
    "attacker_on_objective",
    "attacker_battle_shocked",
    "attacker_below_starting_strength",
    "attacker_below_half_strength",
    "target_on_objective",
    "target_battle_shocked",
):
    _situation(_key)

_simple(
    "The target has both a leader and a bodyguard left.",
    Moment.PROFILE,
    lambda f: f.target.led,
    "target led",
)
_simple(
    "The target has lost a model; or a wound, if it is one model.",
    Moment.PROFILE,
    lambda facts: facts.target.below_starting_strength,
    "target below starting strength",
)
_simple(
    "The target has under half its models left; or its wounds, if it is one model.",
    Moment.PROFILE,
    lambda facts: facts.target.below_half_strength,
    "target below half strength",
)
_simple(
    "The weapon is Psychic.",
    Moment.PROFILE,
    lambda f: Tag.PSYCHIC in f.tags,
    "psychic",
    "psychic attacks",
    "vs psychic",
    "against psychic",
    "against psychic attacks",
)
PISTOL = _simple(
    "The weapon is a Pistol.", Moment.PROFILE, lambda f: Tag.PISTOL in f.tags, "pistol"
)

_versus("more than", lambda s, t: s > t, "S > T")
_versus("at least", lambda s, t: s >= t, "S >= T", "S \u2265 T")
_versus("equal to", lambda s, t: s == t, "S = T")
_versus("at most", lambda s, t: s <= t, "S <= T", "S \u2264 T")
_versus("less than", lambda s, t: s < t, "S < T")

CRITICAL_HIT = _simple(
    "The hit roll was critical.",
    Moment.HIT_ROLLED,
    lambda f: f.critical_hit,
    "on critical hit",
    "on a critical hit",
    "critical hit",
)
CRITICAL_WOUND = _simple(
    "The wound roll was critical.",
    Moment.WOUND_ROLLED,
    lambda f: f.critical_wound,
    "on critical wound",
    "on a critical wound",
    "critical wound",
)
MORTAL = _simple(
    "The damage is mortal wounds, as that of Devastating Wounds is.",
    Moment.ALLOCATED,
    lambda facts: facts.mortal,
    "mortal wounds",
    "vs mortal wounds",
    "against mortal wounds",
)


@condition("vs Damage {damage}", "against Damage {damage}", "Damage {damage}")
def damage_of(damage: Number) -> Condition:
    """The attack's Damage is X and not random, after modifiers."""
    return Condition("", Moment.SAVE, lambda facts: facts.damage == damage)


def _distance(test: Callable[[Fraction], bool]) -> Condition:
    def doubt(facts: Facts) -> str | None:
        return "the situation gives no distance" if facts.situation.distance is None else None

    def holds(facts: Facts) -> bool:
        return facts.situation.distance is not None and test(facts.situation.distance)

    return Condition("", Moment.DECLARE, holds, doubt)


@condition('within {inches}"')
def within(inches: Number) -> Condition:
    """The situation's `distance` is X or less."""
    return _distance(lambda distance: distance <= inches)


@condition('beyond {inches}"')
def beyond(inches: Number) -> Condition:
    """The situation's `distance` is more than X."""
    return _distance(lambda distance: distance > inches)


PHRASES += (damage_of, within, beyond)
versus = _declared.keywords()
