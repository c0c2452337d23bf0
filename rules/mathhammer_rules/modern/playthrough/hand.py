"""Each roll as a player makes it, for the enumerator. Nothing here is shared with the engine."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil
from typing import TypeVar

from mathhammer.effects.aspects import Aspect
from mathhammer.effects.clauses import InForce, Use
from mathhammer.enumeration.worlds import Die
from mathhammer.probability.dice import Dice
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Faces, Roll
from mathhammer_rules.modern.facts import Facts
from mathhammer_rules.modern.schema import Bearer, Weapon

T = TypeVar("T")
FAILED, PASSED, CRITICAL = "failed", "passed", "critical"


class Hand:
    """A player with dice, the rules in force, and a record of the single uses spent."""

    def __init__(self, die: Die, rules: InForce, facts: Facts, spent: frozenset[Use]) -> None:
        self.die = die
        self.rules = rules
        self.facts = facts
        self.spent = spent

    def attacks(self, weapon: Weapon) -> int:
        total = self._number(a.ATTACKS_ROLL, weapon.attacks)
        total += sum(self._natural(dice) + dice.bonus for dice in self._all(a.ATTACKS))
        blast = sum(self._all(a.ATTACKS_PER_FIVE_MODELS)) * (self.facts.target.models // 5)
        total = max(1, total) + blast if self.facts.style.blast_adds_dice else max(1, total + blast)
        return total + sum(self.total(dice) for dice in self._all(a.ATTACK_DICE))

    def hit(self, weapon: Weapon) -> str:
        if self._all(a.SKIP_HIT_ROLL):
            return PASSED
        assert weapon.skill is not None
        style, modifiers = self.facts.style, self._all(a.HIT_MODIFIER)
        skill = weapon.skill - sum(self._all(a.SKILL))
        if self._obscured("skill"):
            skill += 1
        if self._obscured("hit roll"):
            modifiers.append(-1)
        skill = max(2, min(skill, style.worst_skill))

        def judge(face: int, modifier: int) -> str:
            if face == 1 or any(face <= most for most in self._all(a.ALWAYS_MISS_UP_TO)):
                return FAILED
            if self._all(a.OVERWATCH):
                if face == 6:
                    return PASSED if self._all(a.NO_CRITICAL_SIXES) else CRITICAL
                return PASSED if self._reaches(face, a.OVERWATCH_HITS_ON) else FAILED
            seen = face + modifier if style.modified_criticals else face
            if seen >= 6 or self._reaches(seen, a.CRITICAL_HIT_ON):
                return CRITICAL
            if face < 6 and face + modifier < skill:
                return FAILED
            return CRITICAL if self._reaches(seen, a.CRITICAL_IF_HIT_ON) else PASSED

        return self._modified(a.HIT_ROLL, judge, [] if self._all(a.OVERWATCH) else modifiers)

    def wound(self) -> str:
        style, strength, toughness = self.facts.style, self.facts.strength, self.facts.toughness
        if self._all(a.SKIP_WOUND_ROLL):
            return CRITICAL if style.critical_automatic_wounds else PASSED
        assert strength is not None
        ratio = Fraction(strength, toughness)
        usual = 4 - (ratio > 1) - (ratio >= 2) + (ratio < 1) + (ratio <= Fraction(1, 2))
        needs = style.wound_chart(strength, toughness) if style.wound_chart else usual

        def judge(face: int, modifier: int) -> str:
            seen = face + modifier if style.modified_criticals else face
            if face == 1:
                return FAILED
            if (needs and seen >= 6) or self._reaches(seen, a.CRITICAL_WOUND_ON):
                return CRITICAL
            return PASSED if needs and (face == 6 or face + modifier >= needs) else FAILED

        return self._modified(a.WOUND_ROLL, judge, self._all(a.WOUND_MODIFIER))

    def strike(self, weapon: Weapon, model: Bearer) -> int | None:
        """The Damage of a wound that is allocated to `model`, or None if it is saved."""
        self.facts = self.facts._replace(damage=self._fixed_damage(weapon))
        negated = self._spend(a.NO_DAMAGE_ON_ALLOCATION) is not None
        if not self.facts.mortal:
            if self._saves(weapon, model):
                return None
            negated = negated or self._spend(a.NO_DAMAGE_ON_FAILED_SAVE) is not None
        return self._damage(weapon, negated)

    def saving_faces(self, weapon: Weapon, model: Bearer) -> frozenset[int]:
        """The faces of a save die that would stop this attack on `model`."""
        self.facts = self.facts._replace(damage=self._fixed_damage(weapon))
        return self._saving_faces(weapon, model) or frozenset()

    def roll_save(self, weapon: Weapon, model: Bearer) -> int:
        """The face of a save die that is yet to be placed, re-rolled as `model` would."""
        saving = self.saving_faces(weapon, model)

        def judge(face: int) -> str:
            return PASSED if face in saving else FAILED

        return self._roll(a.SAVE_ROLL, lambda: self.die(6), judge, lambda face: face)

    def strike_unsaved(self, weapon: Weapon) -> int:
        """The Damage of a wound whose save die has been placed, and has failed."""
        self.facts = self.facts._replace(damage=self._fixed_damage(weapon))
        return self._damage(weapon, self._spend(a.NO_DAMAGE_ON_FAILED_SAVE) is not None)

    def feels_pain(self) -> bool:
        needs = self._all(a.FEEL_NO_PAIN)
        return not needs or self.die(6) < min(needs)

    def fails_hazard(self) -> bool:
        most = self.facts.style.hazard_fails_up_to
        return self._test(a.HAZARD_ROLL, lambda face: PASSED if face > most else FAILED) == FAILED

    def total(self, dice: Dice) -> int:
        """Dice never come to less than 0, though a fixed penalty does."""
        return max(0, self._natural(dice) + dice.bonus) if dice.sides else dice.bonus

    def _saves(self, weapon: Weapon, model: Bearer) -> bool:
        saving = self._saving_faces(weapon, model)
        if saving is None:
            return False
        return self._test(a.SAVE_ROLL, lambda face: PASSED if face in saving else FAILED) == PASSED

    def _saving_faces(self, weapon: Weapon, model: Bearer) -> frozenset[int] | None:
        cap = self.facts.style.best_save_modifier
        ap = min(self._all(a.SET_AP) or [-abs(weapon.ap)])
        ap = min(0, ap - sum(self._all(a.AP)))
        options = []  # each a save's number and the modifier to its roll
        if printed := min(self._all(a.SET_SAVE) or [model.save or 0]):
            save = max(2, printed - sum(self._all(a.SAVE)))
            modifier = ap + sum(self._all(a.ARMOUR_MODIFIER))
            cover = (self._all(a.COVER) and not self._all(a.DENY_COVER)) or self._obscured("save")
            if cover and (self.facts.style.cover_aids_any_save or not (save <= 3 and ap == 0)):
                modifier += 1
            options.append((save, min(modifier, cap)))
        for invulnerable in filter(None, [model.invulnerable, *self._all(a.INVULNERABLE)]):
            options.append((invulnerable, min(sum(self._all(a.INVULNERABLE_MODIFIER)), cap)))
        if not options:
            return None
        save, modifier = min(options, key=lambda option: option[0] - option[1])
        return frozenset(face for face in range(2, 7) if face + modifier >= save)

    def _damage(self, weapon: Weapon, negated: bool) -> int:
        if negated or self._all(a.SET_DAMAGE):
            damage = Fraction(0 if negated else min(self._all(a.SET_DAMAGE)))
        else:
            damage = Fraction(max(1, self._number(a.DAMAGE_ROLL, weapon.damage)))
        if damage == 0 and self.facts.style.zero_damage_is_final:
            return 0
        changes = [self.total(dice) for dice in self._all(a.DAMAGE)]
        added = Fraction(sum(change for change in changes if change > 0))
        for factor in self._all(a.SCALE_DAMAGE):
            damage *= factor
            if factor < 1 and self.facts.style.halves_last:
                added *= factor
        damage += added
        if damage == 0:
            return 0
        return max(1, ceil(damage + sum(change for change in changes if change < 0)))

    def _fixed_damage(self, weapon: Weapon) -> int | None:
        rolled = weapon.damage.sides and not self._all(a.SET_DAMAGE)
        if self.facts.style.zero_damage_is_final and 0 in self._all(a.SET_DAMAGE):
            return 0
        if rolled or any(dice.sides for dice in self._all(a.DAMAGE)):
            return None
        return self._damage(weapon, negated=False)

    def _number(self, roll: Roll, dice: Dice) -> int:
        if not dice.sides:
            return dice.bonus

        def judge(natural: int) -> str:
            return FAILED if natural + dice.bonus < dice.mean else PASSED

        def shown(face: int) -> int:
            return ceil(Fraction(face, 2)) if dice.sides == (3,) else face

        thrown: list[int] = []

        def throw() -> int:
            thrown[:] = [self.die(sides) for sides in dice.sides]
            return sum(thrown)

        def throw_the_worst() -> int:
            pairs = zip(thrown, dice.sides, strict=True)
            _, sides, face = min((face - Fraction(n + 1, 2), n, face) for face, n in pairs)
            return sum(thrown) - face + self.die(sides)

        return self._roll(roll, throw, judge, shown, throw_the_worst) + dice.bonus

    def _natural(self, dice: Dice) -> int:
        return sum(self.die(sides) for sides in dice.sides)

    def _test(self, roll: Roll, judge: Callable[[int], str]) -> str:
        return judge(self._roll(roll, lambda: self.die(6), judge, lambda face: face))

    def _modified(self, roll: Roll, judge: Callable[[int, int], str], modifiers: list[int]) -> str:
        """A hit roll or a wound roll. `judge` takes a face and its modifier."""
        style = self.facts.style
        modifier = sorted([-style.modifier_cap, sum(modifiers), style.modifier_cap])[1]

        def verdict(face: int) -> str:
            return judge(face, modifier)

        def misjudged(face: int) -> dict[Faces, bool]:
            if style.rerolls_see == "natural failures":
                return dict.fromkeys((Faces.FAILED, Faces.ONE_DIE), judge(face, 0) == FAILED)
            return {Faces.ONES: face + modifier <= 1} if style.rerolls_see == "modified 1s" else {}

        return verdict(self._roll(roll, lambda: self.die(6), verdict, int, misjudged=misjudged))

    def _roll(
        self,
        roll: Roll,
        throw: Callable[[], int],
        judge: Callable[[int], str],
        shown: Callable[[int], int],
        throw_one: Callable[[], int] | None = None,
        misjudged: Callable[[int], dict[Faces, bool]] = lambda face: {},
    ) -> int:
        if (stored := self._spend(roll.substitute)) is not None:
            return shown(stored)
        result = throw()

        def allows(which: Faces | int) -> bool:
            if not isinstance(which, Faces):
                return result < which
            verdict = judge(result)
            return {
                Faces.ONES: result == 1,
                Faces.FAILED: verdict == FAILED,
                Faces.ONE_DIE: verdict == FAILED,
                Faces.NON_CRITICAL: verdict != CRITICAL,
                **misjudged(result),
            }[which]

        rerolls = self.rules.clauses(roll.reroll, self.facts)
        free = any(allows(clause.value) for clause in rerolls if clause.use is None)
        if roll is not a.HIT_ROLL or not self._all(a.NO_HIT_REROLLS):
            if free:
                result = throw()
            elif (single := self._spend(roll.reroll, allows)) is not None:
                result = throw_one() if throw_one and single is Faces.ONE_DIE else throw()
        if judge(result) == FAILED and (changed := self._spend(roll.change)) is not None:
            return shown(changed)
        return result

    def _spend(
        self, aspect: Aspect[T], wanted: Callable[[T], bool] = lambda value: True
    ) -> T | None:
        """The value of the first once-only effect that is still to be had, which is now spent."""
        for clause in self.rules.clauses(aspect, self.facts):
            if clause.use and clause.use not in self.spent and wanted(clause.value):
                self.spent |= {clause.use}
                value: T = clause.value
                return value
        return None

    def _all(self, aspect: Aspect[T]) -> list[T]:
        return self.rules.values(aspect, self.facts)

    def _reaches(self, face: int, aspect: Aspect[int]) -> bool:
        return any(face >= needs for needs in self._all(aspect))

    def _obscured(self, changes: str) -> bool:
        obscured = self._all(a.OBSCURED) and not self._all(a.DENY_OBSCURED)
        return bool(obscured) and self.facts.style.obscured_changes == changes
