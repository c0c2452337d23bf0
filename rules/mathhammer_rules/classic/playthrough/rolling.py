"""A weapon's dice as a player rolls them, as far as its hits."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeVar

from mathhammer.effects.aspects import Aspect
from mathhammer.effects.steps import Spent
from mathhammer.enumeration.worlds import Die
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack, against
from mathhammer_rules.classic.facts import Facts, Standing
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import Faces

T = TypeVar("T")
Hits = tuple[tuple[int, int], ...]
"""Each hit's die and zone."""


class Shot(NamedTuple):
    hits: Hits
    overheats: bool
    spent: Spent


def total(die: Die, dice: Dice) -> int:
    return sum(die(sides) for sides in dice.sides) + dice.bonus


def _hits(face: int, counts: tuple[int, ...]) -> Hits:
    """Those of one hit die, on so many models in each zone."""
    return tuple((face, zone) for zone, models in enumerate(counts) for _ in range(models))


class Shooter:
    """One weapon against the target as it stands."""

    def __init__(
        self, attack: Attack, target: Standing, rolled: Mapping[Hashable, int], style: Style
    ) -> None:
        self.attack = attack
        self.rules = attack.forces.against(target.living)
        self.facts = against(attack, target, rolled)
        self._rolled = rolled
        self.style = style

    def all(self, aspect: Aspect[T], facts: Facts | None = None) -> list[T]:
        return self.rules.values(aspect, facts or self.facts)

    def shots(self, die: Die, force: bool = False) -> int:
        if (
            self.attack.markers
            and self.attack.markers.copies
            and not self.all(a.HITS_IN_PLACE_OF_MARKER)
        ):
            return 1
        if self.all(a.ONE_ATTACK):
            return 1
        shots = total(die, min(self.all(a.SET_ATTACKS) or [self.attack.attacks]))
        if not self.all(a.ATTACKS_ARE_FIXED):
            facts = self.facts._replace(force=force)
            for _ in self.all(a.DOUBLE_ATTACKS, facts):
                shots *= 2
            if not self.all(a.NO_CHARGE_BONUS):
                shots += max(self.all(a.CHARGE_BONUS) or [0])
            shots += self.rules.has(a.SECOND_WEAPON, facts)
            shots += sum(total(die, dice) for dice in self.all(a.ATTACKS, facts))
            shots += sum(self._rolled.get(dice, 0) for dice in self.all(a.SHARED_ATTACKS))
        return max(0, shots)

    def skill(self) -> int:
        printed = self.facts.printed_skill
        if self.facts.melee and self._rolled.get("attacker"):
            return 1 if printed else 0
        if self.facts.snap and not self.all(a.SNAP_AT_FULL_SKILL):
            return self.style.snap_skill(printed, self.facts.skill)
        return self.facts.skill

    def fire(self, die: Die, spent: Spent) -> Shot:
        """`spent` is the single re-rolls that this copy has used."""
        rerolls = self.rules.clauses(a.REROLL_HITS, self.facts)
        free = [clause.value for clause in rerolls if clause.use is None]

        def may_reroll(is_one: bool) -> bool:
            nonlocal spent
            if Faces.FAILED in free or (is_one and Faces.ONES in free):
                return True
            left = [clause.use for clause in rerolls if clause.use and clause.use not in spent]
            for_wounds = [clause.use for clause in self.rules.about(a.REROLL_WOUNDS)]
            spent = spent.union(([use for use in left if use not in for_wounds] or left)[:1])
            return bool(left)

        markers, instead = self.attack.markers, self.all(a.HITS_IN_PLACE_OF_MARKER)
        aimed = markers is None or markers.missed is not None
        if not instead and aimed and not self.all(a.SKIP_HIT_ROLL):
            hits, overheats = self._roll_to_hit(die, may_reroll)
            return Shot(hits, overheats, spent)
        overheats = False
        if self.all(a.OVERHEATS) and self.rules.has(a.OVERHEAT_STILL_FIRES, self.facts):
            overheats = self._is_hot(die(6))
        elif self.all(a.OVERHEATS) and die(6) == 1:
            ones_count = Reading.NO_OVERHEAT_REROLL not in self.facts.tags
            if not (may_reroll(ones_count) or self._is_expert()) or die(6) == 1:
                return Shot((), True, spent)
        if instead:
            return Shot(((0, 0),) * total(die, max(instead)), overheats, spent)
        if markers is None:
            return Shot(((0, 0),), overheats, spent)
        face = die(6) if self.all(a.DIE_PER_MARKER) else 0
        if face == 1:
            return Shot((), overheats, spent)
        counts = _draw(die, markers.hits)
        if counts in markers.low and may_reroll(False):
            counts = _draw(die, markers.hits)
        return Shot(_hits(face, counts), overheats, spent)

    def with_extra_hits(self, die: Die, hits: Hits, force: bool) -> Hits:
        if not self.rules.mentions(a.EXTRA_HITS):
            return hits
        every: Hits = ()
        for hit in hits:
            extras = self.all(a.EXTRA_HITS, self.facts_of(hit, force))
            every += (hit, *[(0, hit[1])] * sum(total(die, dice) for dice in extras))
        return every

    def facts_of(self, hit: tuple[int, int], force: bool) -> Facts:
        facts = self.facts._replace(zone=hit[1], force=force)
        return facts._replace(strength=self._strength(facts), hit_die=hit[0])

    def _strength(self, facts: Facts) -> int:
        highest = self.style.highest_strength
        strength = self.attack.zones[facts.zone][0]
        own, bonuses = self.attack.weapon.model_strength or strength, self.all(a.STRENGTH, facts)
        if self.all(a.DOUBLE_MODEL_STRENGTH, facts):
            strength = min(highest, 2 * own) if highest else 2 * own
            bonuses = [] if Reading.SMASH_ALONE in facts.tags else bonuses
        for _ in self.all(a.DOUBLE_STRENGTH, facts):
            strength *= 2
        strength = max(0, strength + sum(bonuses))
        if facts.force and self.all(a.PSYCHIC_CHECK, facts):
            strength = strength + own if Reading.FORCE_MODEL in facts.tags else 2 * strength
        capped = min(strength, highest) if highest else strength
        return min(self.all(a.SET_STRENGTH, facts) or [capped])

    def _is_expert(self) -> bool:
        return self.skill() > 5 and not self.all(a.NO_SECOND_CHANCE)

    def _is_hot(self, face: int) -> bool:
        return bool(self.all(a.OVERHEATS)) and face <= max(self.all(a.OVERHEATS_UP_TO) or [1])

    def _roll_to_hit(self, die: Die, may_reroll: Callable[[bool], bool]) -> tuple[Hits, bool]:
        skill, markers = self.skill(), self.attack.markers
        modifier = 0 if self.all(a.NO_HIT_MODIFIERS) else sum(self.all(a.HIT_MODIFIER))

        def scores(face: int) -> Hits:
            return _hits(face, _draw(die, markers.hits) if markers else (1,))

        def misses(face: int, needs: int) -> bool:
            if face == 6 and self.all(a.SIX_ALWAYS_HITS):
                return False
            return face == 1 or face + modifier < needs

        if not skill:
            return (), False
        if self.all(a.HIT_DIE_SHOWS):
            return scores(max(self.all(a.HIT_DIE_SHOWS))), False
        exactly = self.all(a.HITS_EXACTLY_ON)
        needs = min(exactly or [7 - min(skill, 5)])
        if self.facts.melee and not exactly:
            theirs = min(self.all(a.TARGET_SKILL) or [self.facts.target.weapon_skill or 0])
            needs = self.style.melee_chart(
                skill, 1 if theirs and self._rolled.get("target") else theirs
            )
            if needs == 1:
                return scores(0), False
        face = die(6)
        if misses(face, needs):
            if may_reroll(face == 1):
                face = die(6)
            elif self._is_expert() and not self.facts.melee and not exactly:
                face, needs = die(6), 6 - (skill - 6)
        if misses(face, needs):
            strays = _draw(die, markers.missed) if markers and markers.missed else ()
            return _hits(0, strays), self._is_hot(face)
        shift = modifier if Reading.MODIFIED_DICE in self.facts.tags else 0
        return scores(face + shift), self._is_hot(face)


def _draw(die: Die, weights: Mapping[T, int]) -> T:
    outcomes = list(weights)
    return outcomes[die.weighted(tuple(weights.values()))]
