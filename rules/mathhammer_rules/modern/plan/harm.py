"""What a wound does to the model that it is allocated to: the save, Damage and Feel No Pain."""

from fractions import Fraction
from math import ceil, prod
from typing import NamedTuple

from mathhammer.effects.aspects import Aspect
from mathhammer.effects.clauses import InForce, Use
from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.probability.sums import thinned
from mathhammer.probability.weights import (
    Weights,
    certain,
    followed_by,
    gathered,
    mapped,
    successes,
    summed,
)
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.facts import Facts
from mathhammer_rules.modern.plan.die import FACES, NO_ROLL, Die, number_die, pass_die
from mathhammer_rules.modern.schema import Bearer, Weapon

SAVED = -1
_FELT_TO_IGNORED = {n: Fraction(n - 1, 7 - n).as_integer_ratio() for n in range(2, 7)}
_NOTHING = NO_ROLL.faces


class Damage(NamedTuple):
    """A Damage characteristic with its modifiers: set, scale, add, divide, subtract, round."""

    die: Die
    bonus: int
    scale: Fraction | int = 1
    added: tuple[tuple[int, int], ...] = _NOTHING
    subtracted: int = 0
    last_scale: Fraction | int = 1
    zero_is_final: bool = False

    def roll(self, spent: Spent) -> Weights[tuple[int, Spent]]:
        if self.added == _NOTHING and self.scale == self.last_scale == 1 and not self.subtracted:
            bonus = self.bonus
            if self.die == NO_ROLL:
                return certain((bonus, spent))
            rolled = self.die.roll(spent)
            return mapped(rolled, lambda got: (max(got[0] + bonus, 1), got[1]))
        totals = []
        for (natural, after), weight in self.die.roll(spent).items():
            base = (max(natural + self.bonus, 1) if natural else self.bonus) * self.scale
            for added, ways in self.added:
                # Only a Damage that was set to 0, and that nothing adds to, stays below 1.
                scaled = (base + added) * self.last_scale
                total = max(ceil(scaled - self.subtracted), 1 if scaled else 0)
                totals.append(((total, after), weight * ways))
        return gathered(totals)

    def set_to(self, value: int) -> "Damage":
        if self.zero_is_final and not value:
            return Damage(NO_ROLL, 0)
        return self._replace(die=NO_ROLL, bonus=value)

    def fixed(self) -> int | None:
        """Its value, if no dice are rolled for it."""
        if len(self.die.faces) > 1 or len(self.added) > 1:
            return None
        [(total, _)] = self.roll(NO_USES)
        return total


class Harm(NamedTuple):
    damage: Damage
    feel_no_pain: int | None
    save: Die | None = None
    negated_on_allocation: tuple[Use, ...] = ()
    negated_on_failed_save: tuple[Use, ...] = ()
    spills: bool = False
    felt_by: str = "each point"  # as `Style.feel_no_pain`

    @property
    def uses(self) -> Spent:
        negations = (*self.negated_on_allocation, *self.negated_on_failed_save)
        return self.damage.die.uses.union(negations, self.save.uses if self.save else ())

    def roll(self, spent: Spent, most: int | None = None) -> Weights[tuple[int, Spent]]:
        """The points that get through, or SAVED, and the uses spent by then.

        Damage above `most` is dropped before Feel No Pain.
        """
        negated, spent = _spend_one(self.negated_on_allocation, spent)
        save = self.save
        if save is None:
            return self._after_save(True, negated, spent, most)
        rolled = mapped(save.roll(spent), lambda result: (result[0] in save.failed, result[1]))
        return followed_by(rolled, lambda got: self._after_save(got[0], negated, got[1], most))

    def points(self) -> Weights[int]:
        """As `roll`, where it has no single use. A passed save lets no points through."""
        points = {number: weight for (number, _), weight in self.damage.roll(NO_USES).items()}
        failed, passed = (1, 0) if self.save is None else self.save.odds()
        if self.feel_no_pain is not None:
            felt, ignored = _FELT_TO_IGNORED[self.feel_no_pain]
            if self.felt_by == "each attack":
                failed, passed = failed * felt, failed * ignored + passed * (felt + ignored)
            else:
                points = thinned(points, felt, ignored)
        none = passed * sum(points.values())
        return gathered([(0, none), *[(n, failed * weight) for n, weight in points.items()]])

    def _after_save(
        self, failed: bool, negated: bool, spent: Spent, limit: int | None
    ) -> Weights[tuple[int, Spent]]:
        if not failed:
            return certain((SAVED, spent))
        if not negated:
            negated, spent = _spend_one(self.negated_on_failed_save, spent)
        damage = (self.damage.set_to(0) if negated else self.damage).roll(spent)
        needs = self.feel_no_pain
        if needs is None:
            return damage
        if limit is not None:
            damage = mapped(damage, lambda rolled: (min(rolled[0], limit), rolled[1]))
        felt, ignored = _FELT_TO_IGNORED[needs]
        if self.felt_by == "each attack":
            return followed_by(damage, lambda got: gathered([(got, felt), ((0, got[1]), ignored)]))

        # Every roll is padded to as many dice as the highest, so that all share one denominator.
        most = max([points for points, _ in damage])
        losses: dict[tuple[int, Spent], int] = {}
        for (points, after), weight in damage.items():
            weight *= (felt + ignored) ** (most - points)
            for lost, ways in successes(points, felt, ignored).items():
                losses[lost, after] = losses.get((lost, after), 0) + weight * ways
        return losses


def mortal_wounds(points: int, in_force: InForce, facts: Facts) -> Harm:
    """Mortal wounds that are no attack's Damage, so that only Feel No Pain bears on them."""
    return Harm(Damage(NO_ROLL, points), _feel_no_pain(in_force, facts._replace(mortal=True)))


def wound(weapon: Weapon, model: Bearer, in_force: InForce, facts: Facts) -> Harm:
    damage = _damage(weapon, in_force, facts)
    if a.Moment.SAVE in in_force.last_read:
        facts = facts._replace(damage=damage.fixed())
    if damage.die is not NO_ROLL and in_force.mentions(*a.DAMAGE_ROLL):
        damage = damage._replace(die=number_die(a.DAMAGE_ROLL, in_force, facts, weapon.damage))
    return Harm(
        damage,
        _feel_no_pain(in_force, facts),
        save=None if facts.mortal else _save(weapon, model, in_force, facts),
        negated_on_allocation=_uses(a.NO_DAMAGE_ON_ALLOCATION, in_force, facts),
        negated_on_failed_save=(
            () if facts.mortal else _uses(a.NO_DAMAGE_ON_FAILED_SAVE, in_force, facts)
        ),
        spills=in_force.has(a.SPILL, facts),
        felt_by=facts.style.feel_no_pain,
    )


def _uses(aspect: Aspect[bool], in_force: InForce, facts: Facts) -> tuple[Use, ...]:
    clauses = in_force.clauses(aspect, facts)
    return tuple([clause.use for clause in clauses if clause.use]) if clauses else ()


def _spend_one(uses: tuple[Use, ...], spent: Spent) -> tuple[bool, Spent]:
    for use in uses:
        if use not in spent:
            return True, spent | {use}
    return False, spent


def _feel_no_pain(in_force: InForce, facts: Facts) -> int | None:
    return min(in_force.values(a.FEEL_NO_PAIN, facts), default=None)


def _damage(weapon: Weapon, in_force: InForce, facts: Facts) -> Damage:
    printed = weapon.damage
    die = Die(tuple(printed.natural().items()), frozenset()) if printed.sides else NO_ROLL
    if not in_force.mentions(a.DAMAGE, a.SCALE_DAMAGE, a.SET_DAMAGE):
        return Damage(die, printed.bonus)
    changes = in_force.values(a.DAMAGE, facts)
    scales = in_force.values(a.SCALE_DAMAGE, facts)
    last = [scale for scale in scales if scale < 1 and facts.style.halves_last]
    damage = Damage(
        die,
        printed.bonus,
        scale=prod(scale for scale in scales if scale not in last),
        added=tuple(summed(*(dice.weights() for dice in changes if dice.highest > 0)).items()),
        subtracted=-sum(dice.bonus for dice in changes if dice.highest < 0),
        last_scale=prod(last),
        zero_is_final=facts.style.zero_damage_is_final,
    )
    values = in_force.values(a.SET_DAMAGE, facts)
    return damage.set_to(min(values)) if values else damage


def _save(weapon: Weapon, model: Bearer, in_force: InForce, facts: Facts) -> Die | None:
    """The better of the armour save and the invulnerable save, or None if no die is rolled."""
    needs, cap = [], facts.style.best_save_modifier
    armour = min(in_force.values(a.SET_SAVE, facts), default=model.save)
    if armour is not None:
        armour = max(2, armour - sum(in_force.values(a.SAVE, facts)))
        printed = min(in_force.values(a.SET_AP, facts), default=-abs(weapon.ap))
        ap = min(0, printed - sum(in_force.values(a.AP, facts)))
        covered = in_force.has(a.COVER, facts) and not in_force.has(a.DENY_COVER, facts)
        if facts.style.obscured_changes == "save" and in_force.has(a.OBSCURED, facts):
            covered = not in_force.has(a.DENY_OBSCURED, facts)
        cover = covered and (armour > 3 or ap < 0 or facts.style.cover_aids_any_save)
        needs.append(armour - min(cap, ap + cover + sum(in_force.values(a.ARMOUR_MODIFIER, facts))))
    invulnerable = in_force.values(a.INVULNERABLE, facts)
    if model.invulnerable is not None:
        invulnerable.append(model.invulnerable)
    if invulnerable:
        needs.append(
            min(invulnerable) - min(cap, sum(in_force.values(a.INVULNERABLE_MODIFIER, facts)))
        )
    if not needs and not facts.style.pools:
        return None
    return pass_die(a.SAVE_ROLL, in_force, facts, FACES[max(2, min(needs, default=7)) - 1 :])
