"""Who wins a combat, and whether the loser breaks and is swept. A game changes what differs."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from mathhammer.effects.fighting import Ending, Referee
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import (
    Weights,
    certain,
    followed_by,
    gathered,
    mapped,
    summed,
    uniform,
)
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.fight.customs import Customs
from mathhammer_rules.classic.fight.remnant import Remnant
from mathhammer_rules.classic.fight.side import Side
from mathhammer_rules.classic.plan.state import Squad, State
from mathhammer_rules.classic.terms import MORALE
from mathhammer_rules.rolling import D6


class Fate(NamedTuple):
    """What becomes of a side once the result is known."""

    state: State
    events: tuple[str, ...] = ()


class Reckoning:
    """As in 7th edition."""

    customs = Customs()
    has_sweeps = True

    def __init__(self, sides: Sequence[Side], referee: Referee) -> None:
        self.sides, self.referee = sides, referee
        self._squads = [Squad(side.battle.groups, side.battle.style) for side in reversed(sides)]
        self._left = cache(lambda side, state: Remnant(sides[side], self._squads[side], state))
        self._tests: dict[Hashable, Weights[tuple[str, ...]]] = {}

    def endings(self, states: tuple[State, State]) -> Weights[Ending]:
        ours, theirs = self._left(0, states[0]), self._left(1, states[1])
        if ours.models and theirs.models:
            lead = self.score(ours, theirs) - self.score(theirs, ours)
        else:
            lead = bool(ours.models) - bool(theirs.models)
        result = "attacker_wins" if lead > 0 else "target_wins" if lead else "draw"

        def ending(first: Fate, second: Fate) -> Ending:
            outcomes = self._left(0, first.state).outcome, self._left(1, second.state).outcome
            return Ending(*outcomes, _events(result, first.events, second.events))

        firsts, seconds = (
            self.fate(own, foe, margin) if own.models else certain(Fate(own.state))
            for own, foe, margin in ((ours, theirs, -lead), (theirs, ours, lead))
        )
        pairs = product(firsts.items(), seconds.items())
        return gathered((ending(first, second), v * w) for (first, v), (second, w) in pairs)

    def score(self, own: Remnant, foe: Remnant) -> int:
        return foe.squad.lost(foe.state)

    def fate(self, own: Remnant, foe: Remnant, lost_by: int) -> Weights[Fate]:
        """For a side that has models left."""
        if lost_by <= 0:
            return certain(Fate(own.state))
        return self.tested(own, foe, lost_by, is_beaten=True)

    def tested(self, own: Remnant, foe: Remnant, penalty: int, *, is_beaten: bool) -> Weights[Fate]:
        """After a Morale check. Only a beaten side that fails it can be swept."""

        def after(passes: bool) -> Weights[tuple[str, ...]]:
            if passes or not (is_beaten and self.has_sweeps and self.can_sweep(foe, own)):
                return certain(() if passes else ("breaks",))
            return mapped(self.swept(foe, own), lambda caught: ("breaks", "swept")[: 1 + caught])

        key = own.side, own.living, foe.living, penalty, is_beaten
        if key not in self._tests:
            self._tests[key] = followed_by(self._holds(own, foe, penalty), after)
        return mapped(self._tests[key], lambda events: Fate(own.state, events))

    def is_exempt(self, own: Remnant, foe: Remnant) -> bool:
        attack = foe.side.with_only(foe.living)
        return nerve.is_exempt(attack, attack.units, own.standing(attack), MORALE)

    def _holds(self, own: Remnant, foe: Remnant, penalty: int) -> Weights[bool]:
        attack = foe.side.with_only(foe.living)
        number = nerve.number(attack, attack.units, own.standing(attack), MORALE, penalty)
        if number is None or self.is_exempt(own, foe):
            return certain(True)
        passes = attack.style.nerve.passes
        return uniform(passes(MORALE, number, *dice) for dice in product(D6, repeat=2))

    def can_sweep(self, winner: Remnant, loser: Remnant) -> bool:
        quick = winner.best("initiative") is not None and loser.best("initiative") is not None
        spared = loser.has("And They Shall Know No Fear")
        return quick and not spared and not winner.has("Slow and Purposeful")

    def swept(self, winner: Remnant, loser: Remnant) -> Weights[bool]:
        lead = (winner.best("initiative") or 0) - (loser.best("initiative") or 0)
        gaps = summed(self.pursuit(winner), {-face: 1 for face in D6})
        return mapped(gaps, lambda gap: self.catches(lead + gap))

    def pursuit(self, winner: Remnant) -> Weights[int]:
        return Dice((6, 3)).weights() if winner.has("Crusader") else D6

    def catches(self, lead: int) -> bool:
        return lead >= 0

    def events(self) -> Iterator[str]:
        yield from ("attacker_wins", "target_wins", "draw")
        timed = not self._lacks(0, "initiative") and not self._lacks(1, "initiative")
        for index, side in enumerate(self.sides):
            if not self._lacks(index, "leadership"):
                yield f"{side.fighter.key}_breaks"
                if self.has_sweeps and timed:
                    yield f"{side.fighter.key}_swept"

    def scoring(self) -> Iterator[str]:
        """The assumptions about the result."""
        yield "The side that takes more Wounds from the other wins, as does one that wipes it out."
        if any(side.battle.vehicles for side in self.sides):
            yield "A Hull Point counts as one Wound, whatever the hit that took it."

    def assumptions(self) -> Iterator[str]:
        yield from self.scoring()
        needs = {"leadership": "breaks"} | ({"initiative": "is swept"} if self.has_sweeps else {})
        for (index, side), (key, lost) in product(enumerate(self.sides), needs.items()):
            if self._lacks(index, key):
                name = side.fighter.name
                yield f"Not all of {name} gives `{key}`, which is needed to tell who {lost}."

    def _lacks(self, index: int, characteristic: str) -> bool:
        """A vehicle never breaks, and one with no Initiative makes no Sweeping Advance."""
        groups = self.sides[index].fighter.groups
        on_foot = not self._squads[index].vehicles
        return on_foot and any(getattr(group, characteristic) is None for group in groups)


@cache
def _events(result: str, ours: tuple[str, ...], theirs: tuple[str, ...]) -> frozenset[str]:
    return frozenset([result, *(f"attacker_{x}" for x in ours), *(f"target_{x}" for x in theirs)])
