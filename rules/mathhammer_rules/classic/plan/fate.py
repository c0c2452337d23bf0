"""What one wound or hit has done to one model so far."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from mathhammer.probability.weights import Weights, certain, followed_by, successes
from mathhammer_rules.classic.facts import Body
from mathhammer_rules.classic.terms import ONE, Test


class Fate(NamedTuple):
    body: Body
    marks: frozenset[str | Test] = frozenset()
    wounds: int = 0  # these three are the stages' measures
    unsaved_wounds: int = 0
    damage: int = 0
    follow_ups: int = 0
    excess: int = 0  # that carries over to the next model
    blown_up: bool = False

    def losing(self, hull_points: int) -> "Fate":
        body, marks, wounds, unsaved, damage = self[:5]
        left = Body(body.wounds - hull_points, *body[1:]) if body.wounds > hull_points else Body(0)
        return Fate(left, marks, wounds, unsaved, damage + hull_points, *self[5:])

    def marked(self, *marks: str | Test) -> "Fate":
        return Fate(self.body, self.marks.union(marks), *self[2:])


Fates = Weights[Fate]
_ONCE = ONE.weights()


def passing(needs: int) -> Weights[int]:
    """1 if a D6 shows `needs` or more, and 0 if not."""
    return successes(1, 7 - needs, needs - 1)


def either(chance: Fraction, then: Callable[[], Fates], otherwise: Fate) -> Fates:
    """`then()` with this chance, and `otherwise` if not."""
    happens, total = chance.as_integer_ratio()
    if not happens:
        return certain(otherwise)
    fates = then()
    if happens == total:
        return fates
    weights = {fate: happens * weight for fate, weight in fates.items()}
    weights[otherwise] = weights.get(otherwise, 0) + (total - happens) * sum(fates.values())
    return weights


def repeated(times: Weights[int], start: Fate, once: Callable[[Fate], Fates]) -> Fates:
    """`once`, from `start`, a random number of times."""
    if times == _ONCE:
        return once(start)
    after: list[Fates] = [certain(start)]
    for _ in range(max(times)):
        after.append(followed_by(after[-1], once))
    return followed_by(times, after.__getitem__)
