"""The hits from a blast marker or a template: as the user gives them, or from the formation."""

from mathhammer.effects.clauses import InForce
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.covered import Covered
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.geometry import Counts
from mathhammer_rules.classic.markers.given import as_given
from mathhammer_rules.classic.markers.hits import CLOVER, LINE, NO_HITS, Markers, aimed
from mathhammer_rules.classic.markers.laying import Laying, formation_of
from mathhammer_rules.classic.schema import Target, Weapon
from mathhammer_rules.classic.terms import Marker

__all__ = ["CLOVER", "LINE", "Counts", "Markers", "markers"]

_BY_DEFAULT = (
    "A marker covers its weapon's `default_models_covered`; for another number, give "
    "`models_covered` or the target's `formation`."
)
_AS_GIVEN = (
    "`models_covered` is the hits from each marker where it ends up: it allows for scatter, "
    "re-rolls and any move of the marker, and does not fall as models do."
)
_AS_AIMED = (
    "`models_covered` is the hits from a marker that stays, and `models_covered_on_a_miss` "
    "(0 if left out) from one that scatters. Neither falls as models do."
)


def markers(
    weapon: Weapon,
    attacks: Dice,
    most: int,
    rules: InForce,
    facts: Facts,
    target: Target,
    notes: list[str],
) -> Markers | None:
    """None for a weapon with no marker. `most` is the most shots that one copy of it can fire."""
    given = weapon.models_covered or facts.situation.models_covered
    marker = _largest(weapon, rules)
    _check_fields_are_used(weapon, marker, given, rules, facts)
    if marker is None:
        return None
    if rules.has(a.BARRED, facts) or rules.has(a.HITS_IN_PLACE_OF_MARKER, facts):
        return Markers(NO_HITS)
    if not given and target.formation and marker.shape != LINE:
        formation = formation_of(sum(model.count for model in target.models), target.formation)
        return Laying(weapon, attacks, most, marker, formation, rules, facts, notes).markers()
    hits = as_given(given or _by_default(weapon, marker, notes), marker)
    if most > 1 and len(hits) > 1 and rules.has(a.ONE_MARKER, facts):
        cause = "should be one number, since all of this weapon's shots cover the same models"
        raise InputError(cause, place=("models_covered",))
    if rules.has(a.MARKER_NEEDS_HIT, facts):
        notes.append(_AS_AIMED)
        missed = weapon.covered_by_a_miss
        return aimed(hits, as_given(missed, marker) if missed else NO_HITS, rules, facts)
    notes.append(_AS_GIVEN)
    return Markers(hits)


def _largest(weapon: Weapon, rules: InForce) -> Marker | None:
    """Barrage brings a small Blast, so a weapon may have several markers of which one counts."""
    massed = rules.values(a.MASSED_MARKER, None)
    return max(
        [*rules.values(a.MARKER, None), *(wide for least, wide in massed if weapon.count >= least)],
        key=lambda marker: (marker.shape == CLOVER, len(marker.sizes), marker.sizes),
        default=None,
    )


def _check_fields_are_used(
    weapon: Weapon, marker: Marker | None, given: Covered | None, rules: InForce, facts: Facts
) -> None:
    is_strike = rules.mentions(a.ATTACKS_ARE_FIXED)  # which inherits its weapon's fields
    can_miss = given and rules.has(a.MARKER_NEEDS_HIT, facts)
    if weapon.covered_by_a_miss and not can_miss and not is_strike:
        cause = "is for a weapon with a Blast rule and `models_covered`"
        raise InputError(cause, place=("models_covered_on_a_miss",))
    if weapon.models_covered and not marker and not rules.mentions(a.STRIKE_LAST, a.FOLLOW_UP):
        raise InputError("is for a weapon with a Blast or Template rule", place=("models_covered",))


def _by_default(weapon: Weapon, marker: Marker, notes: list[str]) -> Covered:
    if weapon.default_models_covered:
        notes.append(_BY_DEFAULT)
        return weapon.default_models_covered
    if marker.shape == LINE:
        cause = "is missing; it is the models that the line crosses"
    else:
        cause = "is missing; give it, or the target's `formation`"
    raise InputError(cause, place=("models_covered",))
