"""What a hit does to a vehicle: shields, saves, Hull Points and the damage table."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from mathhammer.effects.clauses import InForce
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed, uniform
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import events
from mathhammer_rules.classic.facts import ENOUGH, Body, Facts
from mathhammer_rules.classic.plan.fate import Fate, Fates, either, passing
from mathhammer_rules.classic.plan.penetration import penetration
from mathhammer_rules.classic.plan.saves import mitigation_fails, save_fails
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.schema import Model
from mathhammer_rules.classic.terms import D6, NO_AP, ONE, Kind, Result, Saves, Table, Tag

_SHIELD_ARMOUR = 12
_SHAKEN, _STUNNED, _WEAPON_DESTROYED, _IMMOBILISED, _EXPLODES = range(3, 8)
"""The rows of the damage table. The first takes any lower roll, and the last any higher."""
_AP_BONUS = {1: 2, 2: 1}
_SECOND_PENETRATION = Result(Kind.PENETRATES, saves=Saves.NO_COVER)


class Hit(NamedTuple):
    strength: int
    ap: int
    table: Table | None = None
    damage: Dice = ONE

    def against(self, model: Model, rules: InForce, facts: Facts) -> Callable[[Body], Fates]:
        """What it does to such a vehicle, in each condition that the vehicle may be in."""
        impacts: dict[bool, _Impact] = {}

        def strike(body: Body) -> Fates:
            if (stuck := body.immobilised) not in impacts:
                impacts[stuck] = _Impact(self, model, rules, facts._replace(immobilised=stuck))
            return impacts[stuck].strike(body)

        return strike


class _Impact:
    """A hit, once all is known on which its rules may depend."""

    def __init__(self, hit: Hit, model: Model, rules: InForce, facts: Facts) -> None:
        facing = [facts.situation.facing or "front", *rules.values(a.FACING, facts)][-1]
        self._hit = hit
        self._model = model
        self._rules = rules
        self._facts = facts = facts._replace(facing=facing)
        armour = min([getattr(model.armour, facing), *rules.values(a.ARMOUR_AT_MOST, facts)])
        strength = hit.strength + sum(rules.values(a.STRENGTH_AGAINST_ARMOUR, facts))
        self._against_armour = self._results(armour - strength)
        self._chances: dict[Result, Fraction] = {}
        self._dice: dict[tuple[bool, bool], Weights[int]] = {}

    def strike(self, body: Body) -> Fates:
        if self._rules.has(a.GLANCE_STATUSES, self._facts):
            return self._with_no_table(body)
        if body.shields and not self._facts.melee:
            return self._on_shield(body)
        scored = Fate(body, wounds=1)
        return followed_by(
            self._against_armour,
            lambda result: certain(Fate(body)) if result is None else self._scored(scored, result),
        )

    def _on_shield(self, body: Body) -> Fates:
        dropped = Fate(body._replace(shields=body.shields - 1))
        if Tag.DESTROYER in self._facts.tags:
            return certain(dropped)
        results = self._results(_SHIELD_ARMOUR - self._hit.strength)
        return mapped(results, lambda result: Fate(body) if result is None else dropped)

    def _with_no_table(self, body: Body) -> Fates:
        """A glance gives a Status, or costs a Hull Point if it repeats one."""
        rules, facts = self._rules, self._facts
        scored = Fate(body, wounds=1, unsaved_wounds=1)

        def suffer(result: Result | None) -> Fates:
            if result is None:
                return certain(Fate(body))
            if result.kind == Kind.GLANCES:
                return uniform(
                    scored.losing(1) if status in facts.marks else scored.marked(status)
                    for status in rules.values(a.GLANCE_STATUSES, facts)[0]
                )
            if body.shields and not facts.melee and Tag.PSYCHIC not in facts.tags:
                left = body.shields - max(rules.values(a.SHIELDS_LOST, facts), default=1)
                return certain(Fate(body._replace(shields=max(0, left)), wounds=1))
            more = min(rules.values(a.EXTRA_COST_ON, facts), default=7)
            costs = summed(result.cost.weights(), passing(more))
            less = sum(rules.values(a.LESS_DAMAGE, facts))
            return either(
                self._gets_through(result),
                lambda: mapped(costs, lambda cost: scored.losing(max(1, cost - less))),
                Fate(body, wounds=1),
            )

        return followed_by(self._against_armour, suffer)

    def _results(self, to_glance: int) -> Weights[Result | None]:
        if self._hit.table is not None:
            return uniform(self._hit.table.rows)
        cost = max(self._rules.values(a.HULL_COST, self._facts), default=self._hit.damage)
        kinds = penetration(to_glance, self._rules, self._facts)
        return mapped(kinds, lambda kind: None if kind is None else Result(kind, cost))

    def _scored(self, fate: Fate, result: Result) -> Fates:
        """A glancing or penetrating hit, with the second one that may follow."""
        fates = self._saved_or_suffered(fate, result, first=True)
        needs = self._rules.values(a.SECOND_PENETRATION_ON, self._facts)
        if not needs or result.kind != Kind.PENETRATES:
            return fates

        def second(after: Fate) -> Fates:
            follows = after.unsaved_wounds or Reading.EXOSHOCK_SAVED in self._facts.tags
            scored = after._replace(wounds=after.wounds + 1)
            chance = Fraction(7 - min(needs), 6) if follows else Fraction(0)
            return either(
                chance,
                lambda: self._saved_or_suffered(scored, _SECOND_PENETRATION, first=False),
                after,
            )

        return followed_by(fates, second)

    def _gets_through(self, result: Result) -> Fraction:
        if result not in self._chances:
            rules, facts = self._rules, self._facts
            unsaved = save_fails(self._model, rules, facts, NO_AP, result.saves)
            felt = mitigation_fails(rules, facts) if result.mitigable else 1
            self._chances[result] = unsaved * felt
        return self._chances[result]

    def _saved_or_suffered(self, fate: Fate, result: Result, *, first: bool) -> Fates:
        def suffered() -> Fates:
            unsaved = fate._replace(unsaved_wounds=fate.unsaved_wounds + 1)
            if result.kind == Kind.REMOVES:
                return self._explodes(unsaved)
            fates: Fates = mapped(result.cost.weights(), unsaved.losing)
            if result.kind == Kind.IMMOBILISES:
                fates = followed_by(fates, lambda after: self._damage_result(after, _IMMOBILISED))
            elif result.kind == Kind.PENETRATES:
                fates = followed_by(fates, lambda after: self._penetrated(after, result, first))
            return followed_by(fates, self._cargo) if self._rules.mentions(a.VOLATILE_ON) else fates

        return either(self._gets_through(result), suffered, fate)

    def _penetrated(self, fate: Fate, result: Result, first: bool) -> Fates:
        if first:
            fate = fate.marked(*self._rules.values(a.TEST_ON_UNSAVED, self._facts))
        if (key := (result.ap_counts, first)) not in self._dice:
            self._dice[key] = self._damage_dice(*key)
        return followed_by(self._dice[key], partial(self._damage_result, fate))

    def _damage_dice(self, ap_counts: bool, first: bool) -> Weights[int]:
        rules, facts = self._rules, self._facts
        die = D6.weights()
        if rules.has(a.LOWER_DAMAGE_DIE, facts):
            die = uniform(min(x, y) for x in die for y in die)
        bonus = _AP_BONUS.get(self._hit.ap, 0) * ap_counts
        bonus += sum(rules.values(a.DAMAGE_MODIFIER, facts))
        bonus += first * sum(rules.values(a.WEAPON_DAMAGE_MODIFIER, facts))
        if "building" in facts.model:
            return summed(die, certain(bonus))
        return mapped(die, lambda face: max(_SHAKEN, min(face + bonus, _EXPLODES)))

    def _damage_result(self, fate: Fate, die: int) -> Fates:
        if "building" in self._facts.model:
            return certain(fate.marked(events.building_damage(die)))
        if die == _EXPLODES:
            return self._explodes(fate)
        body = fate.body
        if not body.wounds or self._rules.has(a.EXPLOSION_COSTS, self._facts):
            return certain(fate)
        if die in (_SHAKEN, _STUNNED):
            return certain(fate.marked(events.STUNNED if die == _STUNNED else events.SHAKEN))
        if die == _WEAPON_DESTROYED and body.weapons:
            body = body._replace(weapons=max(ENOUGH, body.weapons - 1))
            return certain(fate.marked(events.WEAPON_DESTROYED)._replace(body=body))
        if crashes := max(self._rules.values(a.CRASHES_ON, self._facts), default=0):
            return {
                _destroy(fate, events.CRASHES): crashes,
                fate.marked(events.STUNNED): 6 - crashes,
            }
        stuck = fate.marked(events.IMMOBILISED)._replace(body=body._replace(immobilised=True))
        return certain(stuck.losing(1) if body.immobilised else stuck)

    def _explodes(self, fate: Fate) -> Fates:
        if fate.blown_up:
            return certain(fate)
        costs = self._rules.values(a.EXPLOSION_COSTS, self._facts)
        if not costs:
            return certain(_destroy(fate, events.EXPLODES))
        marked = fate.marked(events.EXPLODES) if fate.body.wounds else fate
        return mapped(costs[0].weights(), marked.losing)

    def _cargo(self, fate: Fate) -> Fates:
        needs = self._rules.values(a.VOLATILE_ON, self._facts)
        chance = Fraction(7 - min(needs), 6) if needs and fate.body.wounds else Fraction(0)
        return either(chance, lambda: self._explodes(fate), fate)


def _destroy(fate: Fate, event: str) -> Fate:
    return fate.losing(fate.body.wounds).marked(event)._replace(blown_up=True)
