"""One weapon's steps as far as its hits: the Psychic check, the attacks and the hit roll."""

from collections.abc import Callable, Collection, Hashable, Mapping
from fractions import Fraction
from functools import partial
from itertools import product, starmap
from typing import NamedTuple, Protocol, TypeVar

from mathhammer.effects.clauses import InForce
from mathhammer.effects.rules import Holder
from mathhammer.effects.steps import NO_USES, Node, Repeat, Source, Spent, Step, Volley, subsets
from mathhammer.probability.weights import (
    Weights,
    certain,
    followed_by,
    gathered,
    mapped,
    summed,
    uniform,
)
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.markers import Counts
from mathhammer_rules.classic.plan.mortality import Mortality
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.rolls import leadership_test
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import D3, D6, LEADERSHIP, NO_DIE, PERILS_WOUNDS, Faces

Nodes = tuple[Node, ...]
R = TypeVar("R", bound=Hashable)


class Consequences(Protocol):
    """What follows each result: for the target, or else for the firer."""

    def hit(self, die: int = ..., zone: int = ..., force: bool = ...) -> Nodes: ...
    def overheat(self) -> Nodes: ...
    def perils(self, wounds: Weights[int]) -> Nodes: ...


class Firing(NamedTuple):
    """A weapon against the target as it stands, or else against its own firer."""

    attack: Attack
    facts: Facts
    rules: InForce
    style: Style
    rolled: Mapping[Hashable, int]  # once, for the whole unit
    leadership: int  # for a Psychic or Willpower check
    follows: Consequences
    survives_perils: Fraction = Fraction(1)
    mortality: Mortality | None = None

    def volley(self) -> Volley | None:
        if self.rules.has(a.BARRED, self.facts):
            return None
        root = self._attacks(force=False)
        if checks := self.rules.values(a.PSYCHIC_CHECK, self.facts):
            root = self._checked(root, is_force=all(checks), doubles=any(checks))
        elif self.rules.has(a.WILL_CHECK, self.facts):
            root = self._willed(root)
        own = self.rules.uses(Holder.WEAPON) | (self.mortality.uses if self.mortality else NO_USES)
        return Volley(root, self.attack.copies, own)

    def _checked(self, unaided: Step | Repeat, *, is_force: bool, doubles: bool) -> Step:
        passed: Nodes = (self._attacks(force=True) if doubles else unaided,)
        lives = self.survives_perils if is_force else Fraction(0)
        perils = self.follows.perils(D3.weights())
        failed = gathered(
            [((*perils, unaided), lives.numerator), (perils, lives.denominator - lives.numerator)]
        )
        test = leadership_test(self.leadership)
        return Step.of(
            "Psychic check", followed_by(test, lambda passes: certain(passed) if passes else failed)
        )

    def _willed(self, unaided: Step | Repeat) -> Step:
        """A check that cannot stop the attack. A double 1 or 6 then wounds the bearer."""
        aided = self._attacks(force=True)
        perils = self.follows.perils(certain(max(0, PERILS_WOUNDS - self.leadership)))

        def follows(first: int, second: int) -> Nodes:
            passes = self.style.nerve.passes(LEADERSHIP, self.leadership, first, second)
            return (aided if passes else unaided, *(perils if first == second in (1, 6) else ()))

        throws = product(range(1, 7), repeat=2)
        return Step.of("Willpower Check", uniform(starmap(follows, throws)))

    def _attacks(self, *, force: bool) -> Step | Repeat:
        rules, facts, markers = self.rules, self.facts, self.attack.markers
        number = self._number(force)
        if instead := rules.values(a.HITS_IN_PLACE_OF_MARKER, facts):
            hit = Step.of("hit", certain(self.follows.hit(force=force)))
            shot = self._unless_overheated((Repeat(hit, max(instead).weights()),))
        elif markers and markers.missed is None:
            shot = self._unless_overheated((self._marker(force),))
            number = certain(1) if markers.copies else number
        elif rules.has(a.SKIP_HIT_ROLL, facts):
            shot = self._unless_overheated(self._scores(NO_DIE, force))
        else:
            shot = self._hit_roll(force)
        shot = self.mortality.while_alive(shot) if self.mortality else shot
        return Repeat(shot, number, Source(self.attack.label, self.attack.place))

    def _overheat(self) -> Nodes:
        return (self.mortality.overheat(),) if self.mortality else self.follows.overheat()

    def _number(self, force: bool) -> Weights[int]:
        rules, facts = self.rules, self.facts._replace(force=force)
        if rules.has(a.ONE_ATTACK, facts):
            return certain(1)
        printed = min(rules.values(a.SET_ATTACKS, facts), default=self.attack.attacks)
        if rules.has(a.ATTACKS_ARE_FIXED, facts):
            return printed.weights()
        changes = rules.values(a.ATTACKS, facts)
        fixed = sum(dice.bonus for dice in changes)
        if not rules.has(a.NO_CHARGE_BONUS, facts):
            fixed += max(rules.values(a.CHARGE_BONUS, facts), default=0)
        fixed += rules.has(a.SECOND_WEAPON, facts)
        fixed += sum(self.rolled[dice] for dice in rules.values(a.SHARED_ATTACKS, facts))
        doublings = len(rules.values(a.DOUBLE_ATTACKS, facts))
        own = mapped(printed.weights(), lambda attacks: attacks << doublings)
        total = summed(own, certain(fixed), *(dice.natural() for dice in changes))
        return mapped(total, lambda attacks: max(0, attacks))

    def _skill(self) -> int:
        facts = self.facts
        if facts.snap and not self.rules.has(a.SNAP_AT_FULL_SKILL, facts):
            return self.style.snap_skill(facts.printed_skill, facts.skill)
        afraid = facts.melee and self.rolled.get("attacker")
        return min(1, facts.printed_skill) if afraid else facts.skill

    def _has_second_chance(self) -> bool:
        return self._skill() > 5 and not self.rules.has(a.NO_SECOND_CHANCE, self.facts)

    def _scores(self, die: int, force: bool) -> Nodes:
        """A passed hit roll: one hit, or a marker that stays."""
        markers = self.attack.markers
        return (
            (self._covering(markers.hits, die, force),)
            if markers
            else self.follows.hit(die, force=force)
        )

    def _hit_roll(self, force: bool) -> Step:
        rules, facts, skill, markers = self.rules, self.facts, self._skill(), self.attack.markers
        if not skill:
            return Step.of("no attack", certain(()))
        if shown := rules.values(a.HIT_DIE_SHOWS, facts):
            return Step.of("hit", certain(self._scores(max(shown), force)))
        needs, second_needs = max(2, 7 - skill), None
        if exactly := rules.values(a.HITS_EXACTLY_ON, facts):
            needs = min(exactly)
        elif facts.melee:
            theirs = min(
                rules.values(a.TARGET_SKILL, facts), default=facts.target.weapon_skill or 0
            )
            needs = self.style.melee_chart(
                skill, min(1, theirs) if self.rolled.get("target") else theirs
            )
            if needs == 1:
                return Step.of("hit", certain(self._scores(NO_DIE, force)))
        elif self._has_second_chance():
            second_needs = 12 - skill
        natural = rules.has(a.NO_HIT_MODIFIERS, facts)
        modifier = 0 if natural else sum(rules.values(a.HIT_MODIFIER, facts))
        shift = modifier if Reading.MODIFIED_DICE in facts.tags else 0
        sure = 6 if rules.has(a.SIX_ALWAYS_HITS, facts) else None
        overheat = self._overheat() if rules.has(a.OVERHEATS, facts) else ()
        hot = max(rules.values(a.OVERHEATS_UP_TO, facts), default=1)
        missed = (
            (self._covering(markers.missed, NO_DIE, force),) if markers and markers.missed else ()
        )

        def results(needs: int) -> Weights[tuple[int, bool]]:
            least = max(2, needs - modifier)
            return mapped(D6.weights(), lambda face: (face, face >= least or face == sure))

        def follows(result: tuple[int, bool]) -> Nodes:
            face, hits = result
            nodes = self._scores(face + shift, force) if hits else missed
            return (*nodes, *overheat) if face <= hot else nodes

        last_resort = None if second_needs is None else results(second_needs)
        return self._roll(
            "hit roll",
            results(needs),
            lambda r: not r[1],
            lambda r: r[0] == 1,
            follows,
            last_resort,
            None if markers else self.follows.hit(force=force),
        )

    def _unless_overheated(self, fired: Nodes) -> Step:
        if not self.rules.has(a.OVERHEATS, self.facts):
            return Step.of("shot", certain(fired))
        if self.rules.has(a.OVERHEAT_STILL_FIRES, self.facts):
            hot = max(self.rules.values(a.OVERHEATS_UP_TO, self.facts), default=1)
            return Step.of(
                "backfire", gathered([((*fired, *self._overheat()), hot), (fired, 6 - hot)])
            )
        ones_count = Reading.NO_OVERHEAT_REROLL not in self.facts.tags
        die = D6.weights()
        return self._roll(
            "Gets Hot",
            die,
            lambda face: face == 1,
            lambda face: face == 1 and ones_count,
            lambda face: self._overheat() if face == 1 else fired,
            die if self._has_second_chance() else None,
        )

    def _marker(self, force: bool) -> Step:
        markers = self.attack.markers
        assert markers is not None

        if not self.rules.has(a.DIE_PER_MARKER, self.facts):
            return self._covering(markers.hits, NO_DIE, force, markers.low)
        dice: dict[Nodes, int] = {
            (self._covering(markers.hits, die, force, markers.low),): 1 for die in range(2, 7)
        }
        return Step.of("die for the marker", {(): 1, **dice})

    def _covering(
        self, covered: Weights[Counts], die: int, force: bool, low: Collection[Counts] = ()
    ) -> Step:
        """The hits from one marker, which is scattered again on a `low` result if it may be."""
        hits = [
            Step.of("hit", certain(self.follows.hit(die, zone, force)))
            for zone in range(len(self.attack.zones))
        ]
        nodes = {
            counts: tuple(
                Repeat(hit, certain(n)) for hit, n in zip(hits, counts, strict=False) if n
            )
            for counts in covered
        }
        return self._roll("marker", covered, low.__contains__, lambda _: False, nodes.__getitem__)

    def _roll(
        self,
        name: str,
        results: Weights[R],
        failed: Callable[[R], bool],
        is_one: Callable[[R], bool],
        follows: Callable[[R], Nodes],
        last_resort: Weights[R] | None = None,
        success: Nodes | None = None,
    ) -> Step:
        """A roll that hit re-rolls bear on. `last_resort` is the one that a high BS gives."""
        clauses = self.rules.clauses(a.REROLL_HITS, self.facts)
        free = {clause.value for clause in clauses if clause.use is None}
        # A use that a wound roll could also spend is kept for as long as there is another.
        versatile = [clause.use for clause in self.rules.about(a.REROLL_WOUNDS)]
        once = sorted((clause.use for clause in clauses if clause.use), key=versatile.__contains__)
        nodes = {result: follows(result) for result in (*results, *(last_resort or ()))}

        def settled(spent: Spent, first: R) -> Weights[tuple[Nodes, Spent]]:
            second: Weights[R] = certain(first)
            if failed(first):
                if Faces.FAILED in free or (Faces.ONES in free and is_one(first)):
                    second = results
                elif left := [use for use in once if use not in spent]:
                    second, spent = results, spent | {left[0]}
                elif last_resort:
                    second = last_resort
            return mapped(second, lambda result: (nodes[result], spent))

        uses = frozenset(once)
        return Step(
            name,
            {spent: followed_by(results, partial(settled, spent)) for spent in subsets(uses)},
            uses,
            success,
        )
