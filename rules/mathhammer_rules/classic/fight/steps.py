"""The Initiative steps of a combat, from the highest down."""

from collections.abc import Sequence
from functools import partial

from mathhammer.effects.fighting import Referee
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer_rules.classic.fight.side import LAST_STEP, Ranks, Rolled, Side, at_start
from mathhammer_rules.classic.plan import combat
from mathhammer_rules.classic.plan.state import State

_OTHER = {"attacker": "target", "target": "attacker"}
"""A Fear test goes by the role, in an attack, of the side that takes it."""

_Position = tuple[Ranks, Ranks]


def fought(sides: Sequence[Side], referee: Referee) -> Weights[tuple[State, State]]:
    """What is left of each side when all have struck."""
    steps = sides[0].steps | sides[1].steps

    def with_rolls(rolled: tuple[Rolled, Rolled]) -> Weights[tuple[State, State]]:
        start = at_start(sides[1].battle), at_start(sides[0].battle)
        positions: Weights[_Position] = certain(start)
        for step in sorted({LAST_STEP, *steps}, reverse=True):
            if step in steps or any(ranks.dazed for position in positions for ranks in position):
                positions = referee.then(positions, partial(_step, sides, rolled, step))
        return referee.then(positions, partial(_closing, sides))

    return referee.then(_shared_rolls(sides), with_rolls)


def _step(
    sides: Sequence[Side], rolled: Sequence[Rolled], step: int, before: _Position
) -> Weights[_Position]:
    """Both sides strike at once, so that a model which falls in its own step still strikes."""
    (ours, first), (theirs, second) = (x.due(step, r) for x, r in zip(sides, before, strict=True))
    return {
        (Ranks(struck_back, first.dazed), Ranks(struck, second.dazed)): ways * others
        for struck, ways in sides[0].strike(ours, rolled[0], second.state).items()
        for struck_back, others in sides[1].strike(theirs, rolled[1], first.state).items()
    }


def _closing(sides: Sequence[Side], before: _Position) -> Weights[tuple[State, State]]:
    return {
        (ours, theirs): ways * others
        for ours, ways in sides[1].after_the_blows(before[0].state).items()
        for theirs, others in sides[0].after_the_blows(before[1].state).items()
    }


def _shared_rolls(sides: Sequence[Side]) -> Weights[tuple[Rolled, Rolled]]:
    """Each side's own. A unit takes one Fear test, for its own blows and for those against it."""

    def tests(rolled: Rolled) -> Rolled:
        return frozenset((_OTHER[str(name)], failed) for name, failed in rolled if name in _OTHER)

    def reconciled(ours: Rolled, theirs: Rolled) -> tuple[Rolled, Rolled]:
        theirs = frozenset((dict(theirs) | dict(tests(ours))).items())
        return ours | tests(theirs), theirs

    first, second = (combat.shared_rolls(side.battle) for side in sides)
    return followed_by(first, lambda ours: mapped(second, partial(reconciled, ours)))
