"""The chance that a model's saves, and its mitigation roll, fail."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from mathhammer.effects.clauses import InForce
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.schema import Model
from mathhammer_rules.classic.terms import NO_AP, NO_SAVE, Faces, Saves, Tag

_SURELY = Fraction(1)


def save_fails(model: Model, rules: InForce, facts: Facts, ap: int, saves: Saves) -> Fraction:
    """The best of a model's saves, and then any that it takes as well."""
    rerolls = rules.values(a.REROLL_SAVES, facts)
    modified = rules.values(a.AP_MODIFIES, facts)
    best = 1 if rules.has(a.ONE_CAN_SAVE, facts) else 2
    chances = {}
    if saves >= Saves.INVULNERABLE:
        needs = min(
            [
                NO_SAVE,
                *filter(None, model.invulnerable_saves),
                *rules.values(a.INVULNERABLE, facts),
            ]
        )
        needs = max(2, needs - sum(rules.values(a.INVULNERABLE_BONUS, facts)))
        needs += (NO_AP - ap) * ("invulnerable" in modified)
        own = rules.values(a.REROLL_INVULNERABLE, facts)
        chances["invulnerable"] = _fails(needs, rerolls + own)
    if saves >= Saves.NO_COVER and model.save and ("armour" in modified or ap > model.save):
        needs = max(best, model.save + (NO_AP - ap) * ("armour" in modified))
        chances["armour"] = _fails(needs, rerolls + rules.values(a.REROLL_ARMOUR, facts))
    if saves >= Saves.ANY and Tag.IGNORES_COVER not in facts.tags:
        chances["cover"] = _fails(max(2, _cover(rules, facts)), rerolls)
    further = [chances.pop(kind, _SURELY) for kind in rules.values(a.FURTHER_SAVE, facts)]
    return prod(further, start=min(chances.values(), default=_SURELY))


def _cover(rules: InForce, facts: Facts) -> int:
    if facts.melee:
        return min(rules.values(a.MELEE_COVER, facts), default=NO_SAVE)
    jinks = [
        needs - sum(rules.values(a.JINK_BONUS, facts)) for needs in rules.values(a.JINK, facts)
    ]
    cover = min([facts.situation.cover or NO_SAVE, *rules.values(a.COVER, facts), *jinks])
    return cover - sum(rules.values(a.COVER_BONUS, facts) + rules.values(a.OWN_COVER_BONUS, facts))


def mitigation_fails(rules: InForce, facts: Facts) -> Fraction:
    return Fraction(min([NO_SAVE, *rules.values(a.MITIGATION, facts)]) - 1, 6)


def _fails(needs: int, rerolls: Sequence[Faces]) -> Fraction:
    failing = min(NO_SAVE, needs) - 1
    if not rerolls:
        return Fraction(failing, 6)
    again = failing if Faces.FAILED in rerolls else min(failing, Faces.ONES in rerolls)
    kept = failing - again
    again += (6 - failing) * (Faces.PASSED in rerolls)
    return Fraction(6 * kept + again * failing, 36)
