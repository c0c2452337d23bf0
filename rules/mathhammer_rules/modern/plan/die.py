"""One roll with its re-rolls, as a distribution that depends on which single uses are spent."""

from collections.abc import Collection, Mapping
from functools import cache
from math import prod
from typing import NamedTuple

from mathhammer.effects.clauses import InForce, Use
from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, gathered, uniform
from mathhammer_rules.modern.aspects import Faces, Roll
from mathhammer_rules.modern.facts import Facts

FACES = range(1, 7)
_ALL_FACES = frozenset(FACES)
_D6_FACES = tuple(uniform(FACES).items())


class Die(NamedTuple):
    faces: tuple[tuple[int, int], ...]
    failed: frozenset[int]
    rerolled: frozenset[int] = frozenset()
    rerolled_once: tuple[tuple[Use, frozenset[int]], ...] = ()
    substitutes: tuple[tuple[Use, int], ...] = ()
    changes: tuple[tuple[Use, int], ...] = ()
    one_die: Spent = NO_USES  # the re-rolls that take only the worst of several dice
    sides: tuple[int, ...] = ()

    @property
    def is_plain(self) -> bool:
        return not (self.rerolled or self.rerolled_once or self.substitutes or self.changes)

    @property
    def uses(self) -> Spent:
        if self.is_plain:
            return NO_USES
        return frozenset(use for use, _ in (*self.rerolled_once, *self.substitutes, *self.changes))

    def roll(self, spent: Spent = NO_USES) -> Weights[tuple[int, Spent]]:
        """The natural result, and the uses spent by then."""
        if self.is_plain:
            return {(face, spent): weight for face, weight in self.faces}
        for use, face in self.substitutes:
            if use not in spent:
                return certain((face, spent | {use}))
        total = sum(weight for _, weight in self.faces)
        results: list[tuple[tuple[int, Spent], int]] = []
        for first, weight in self.faces:
            after = spent if first in self.rerolled else self._spending_on(first, spent)
            if after is None:
                results.append((self._changed(first, spent), weight * total))
            elif (after - spent) & self.one_die:
                again = _worst_again(self.sides)[first].items()
                results += ((self._changed(face, after), w) for face, w in again)
            else:
                results += ((self._changed(face, after), weight * w) for face, w in self.faces)
        return gathered(results)

    def odds(self) -> tuple[int, int]:
        """The weights of failing and of passing, where it has no single use."""
        total = failing = again = failing_at_once = 0
        for face, weight in self.faces:
            total += weight
            if face in self.failed:
                failing += weight
            if face in self.rerolled:
                again += weight
            elif face in self.failed:
                failing_at_once += weight
        fails = failing_at_once * total + again * failing
        return fails, total * total - fails

    def _spending_on(self, face: int, spent: Spent) -> Spent | None:
        left = (use for use, faces in self.rerolled_once if face in faces and use not in spent)
        return next((spent | {use} for use in left), None)

    def _changed(self, face: int, spent: Spent) -> tuple[int, Spent]:
        for use, changed in self.changes:
            if face in self.failed and use not in spent:
                return changed, spent | {use}
        return face, spent


NO_ROLL = Die(tuple(certain(0).items()), frozenset())
"""The dice of a fixed number, which add nothing to it."""


@cache
def _worst_again(sides: tuple[int, ...]) -> dict[int, Weights[int]]:
    """For each total, the totals once the die furthest below its mean is rolled again.

    The weights are out of the square of the number of throws, as for a whole re-roll.
    """
    # Each is a total and its worst die: twice its distance above its mean, its sides, its face.
    throws: Weights[tuple[int, tuple[int, int, int]]] = certain((0, (max(sides), 0, 0)))
    for die in sides:
        throws = gathered(
            ((total + face, min(worst, (2 * face - die - 1, die, face))), ways)
            for (total, worst), ways in throws.items()
            for face in range(1, die + 1)
        )
    again: dict[int, list[tuple[int, int]]] = {}
    for (total, (_, die, face)), ways in throws.items():
        weight = ways * prod(sides) // die
        again.setdefault(total, []).extend((total - face + n, weight) for n in range(1, die + 1))
    return {total: gathered(totals) for total, totals in again.items()}


def pass_die(
    roll: Roll,
    in_force: InForce,
    facts: Facts,
    passed: Collection[int],
    critical: Collection[int] = (),
    taken: Mapping[Faces, frozenset[int]] | None = None,
) -> Die:
    """A D6 that passes on some faces. `taken` overrides the faces that a kind of re-roll takes."""
    die = Die(_D6_FACES, _ALL_FACES.difference(passed))
    if not in_force.mentions(*roll):
        return die
    return _with_rules(die, roll, in_force, facts, critical, taken=taken)


def number_die(roll: Roll, in_force: InForce, facts: Facts, dice: Dice) -> Die:
    """Dice for a number, without its bonus. They have failed if they are below their mean."""
    if not dice.sides:
        return NO_ROLL
    natural = dice.natural()
    twice_the_mean = sum(dice.sides) + len(dice.sides)
    die = Die(tuple(natural.items()), frozenset(n for n in natural if 2 * n < twice_the_mean))
    if not in_force.mentions(*roll):
        return die
    if len(dice.sides) > 1:
        rerolls = in_force.clauses(roll.reroll, facts)
        partial = frozenset(c.use for c in rerolls if c.use and c.value is Faces.ONE_DIE)
        die = die._replace(one_die=partial, sides=dice.sides)
    return _with_rules(die, roll, in_force, facts, (), halved=dice.sides == (3,))


def _with_rules(
    die: Die,
    roll: Roll,
    in_force: InForce,
    facts: Facts,
    critical: Collection[int],
    *,
    halved: bool = False,
    taken: Mapping[Faces, frozenset[int]] | None = None,
) -> Die:
    rerolls, substitutes, changes = (in_force.clauses(aspect, facts) for aspect in roll)

    def faces(which: Faces | int) -> frozenset[int]:
        if taken and isinstance(which, Faces) and which in taken:
            return taken[which]
        if which in (Faces.FAILED, Faces.ONE_DIE):
            return die.failed
        if which == Faces.NON_CRITICAL:
            return frozenset(face for face, _ in die.faces if face not in critical)
        return frozenset(range(2 if isinstance(which, Faces) else which))

    def shown(face: int) -> int:
        return (face + 1) // 2 if halved else face

    return die._replace(
        rerolled=frozenset().union(*(faces(c.value) for c in rerolls if c.use is None)),
        rerolled_once=tuple((c.use, faces(c.value)) for c in rerolls if c.use),
        substitutes=tuple((c.use, shown(c.value)) for c in substitutes if c.use),
        changes=tuple((c.use, shown(c.value)) for c in changes if c.use),
    )
