"""The conditions that rules use. Those in `PHRASES` a user may also write after any rule."""

from collections.abc import Collection, Hashable, Iterable

from mathhammer.effects.aspects import Condition, Effects, when
from mathhammer.effects.spelling import Phrase
from mathhammer.text import name_key
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.terms import PINNING, Moment, Tag
from mathhammer_rules.conditions import Conditions


def has(tag: str) -> Condition:
    return Condition(tag, Moment.AIM, lambda facts: tag in facts.tags)


def target_is(*keywords: str) -> Condition:
    """Any model of the target has one of the keywords."""
    keys = frozenset(map(name_key, keywords))
    return Condition("", Moment.AIM, lambda facts: not keys.isdisjoint(facts.target.keywords))


def every_model_is(keyword: str) -> Condition:
    key = name_key(keyword)
    return Condition("", Moment.AIM, lambda facts: key in facts.target.shared_keywords)


def attacker_is(*keywords: str) -> Condition:
    keys = frozenset(map(name_key, keywords))
    return Condition("", Moment.DECLARE, lambda facts: not keys.isdisjoint(facts.attacker))


def marked(mark: Hashable) -> Condition:
    """An earlier weapon has left this mark on the target; see `Style.seen_by_weapons`."""
    return Condition("", Moment.AIM, lambda facts: mark in facts.target.marks)


def within(inches: int) -> Condition:
    def doubt(facts: Facts) -> str | None:
        return "the situation gives no distance" if facts.situation.distance is None else None

    def holds(facts: Facts) -> bool:
        return facts.situation.distance is not None and facts.situation.distance <= inches

    return Condition("", Moment.DECLARE, holds, doubt)


def in_terrain(names: Iterable[str]) -> Condition:
    keys = frozenset(map(name_key, names))

    def doubt(facts: Facts) -> str | None:
        return None if facts.situation.terrain else "the situation gives no terrain"

    return Condition(
        "", Moment.DECLARE, lambda facts: name_key(facts.situation.terrain or "") in keys, doubt
    )


def model_is(*keywords: str) -> Condition:
    """The model that is allocated the wound has one of the keywords."""
    keys = frozenset(map(name_key, keywords))
    return Condition("", Moment.ALLOCATED, lambda facts: not keys.isdisjoint(facts.model))


def hit_die(needs: int) -> Condition:
    return Condition("", Moment.HIT_ROLLED, lambda facts: facts.hit_die >= needs)


def in_zones(zones: set[int]) -> Condition:
    return Condition("", Moment.HIT_ROLLED, lambda facts: facts.zone in zones)


def wound_die(needs: int) -> Condition:
    return Condition("", Moment.WOUND_ROLLED, lambda facts: facts.wound_die >= needs)


def all_of(*conditions: Condition) -> Condition:
    known_at = max(condition.known_at for condition in conditions)
    return Condition("", known_at, lambda facts: all(c.holds(facts) for c in conditions))


def any_of(*conditions: Condition) -> Condition:
    known_at = max(condition.known_at for condition in conditions)
    return Condition("", known_at, lambda facts: any(c.holds(facts) for c in conditions))


def on_a_model_only_if(condition: Condition) -> Condition:
    """A condition that a rule has when its attacker lists it, and not when a weapon does."""
    return condition._replace(text=ON_A_MODEL)


def only_on_a_model(condition: Condition) -> Condition:
    """A condition that can be met only when the attacker lists the rule."""
    return condition._replace(text=NOT_ON_A_WEAPON)


def on_a_unit(*effects: Effects) -> Effects:
    """Only where the attacker lists the rule, and not one of its weapons."""
    return when(only_on_a_model(~NEVER), *effects)


ON_A_MODEL, NOT_ON_A_WEAPON = "on a model", "not on a weapon"

_declared = Conditions(situation_known=Moment.DECLARE, target_known=Moment.AIM)
MELEE, RANGED = _declared.melee_and_ranged()
HALF_RANGE = _declared.situation("half_range")
MOVED = _declared.situation("moved")
OVERWATCH = _declared.situation("overwatch")
INDIRECT = _declared.situation("indirect")
CHARGED = _declared.situation("charged")
WAS_CHARGED = _declared.situation("was_charged")
DISORDERED = _declared.situation("disordered")
FIRST_ROUND = _declared.situation("first_round")
OUTNUMBERED = _declared.situation("outnumbered")
CHALLENGE = _declared.situation("challenge")
versus = _declared.keywords()
PHRASES = _declared.phrases


def phrases_without(foreign_keys: Collection[str]) -> list[Phrase[Condition]]:
    """Those of a game that lacks some of the situation's keys."""
    return [p for p in PHRASES if p.templates[0].replace(" ", "_") not in foreign_keys]


def flag(key: str) -> Condition:
    return Condition(key, Moment.DECLARE, lambda facts: getattr(facts.situation, key))


NEVER = Condition("", Moment.SETUP, lambda facts: False)
ON_A_WEAPON = on_a_model_only_if(NEVER)
"""Met only where a weapon lists the rule, and not its attacker."""
ORDERLY_CHARGE = all_of(MELEE, CHARGED, ~DISORDERED)
VEHICLE = target_is("Vehicle", "Building")
MARKER = has(Tag.MARKER)
SNAP = Condition("", Moment.FIRE, lambda facts: facts.snap)
AIMED = all_of(~SNAP, ~MARKER)
STRONGER = Condition("", Moment.HIT_ROLLED, lambda facts: facts.strength > facts.target.toughness)
INSTANT_DEATH = Condition("", Moment.ALLOCATED, lambda facts: facts.instant_death)
GROUNDED = any_of(flag("gone_to_ground"), marked(PINNING.failed))
FORCED = Condition("", Moment.FIRE, lambda facts: facts.force)
PRECISE = Condition("", Moment.ALLOCATED, lambda facts: facts.precise)
