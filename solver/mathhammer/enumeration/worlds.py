"""Every way that the dice can fall, with equal states merged."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from math import comb, lcm, prod
from operator import or_
from typing import Any, Generic, TypeAlias, TypeVar

from flint import fmpq

from mathhammer import limits
from mathhammer.errors import Place, TooLargeError

S = TypeVar("S", bound=Hashable)
T = TypeVar("T", bound=Hashable)

Ways: TypeAlias = list[tuple[T, fmpq]]
CERTAIN = fmpq(1)
_STEPS_A_PLAY = 4
_WORLDS_TO_JUDGE_BY = 200
_ROLLS_TO_SETTLE = 2  # the first also throw the dice whose results the rest look up


class Budget:
    """Counts the steps taken, and stops an enumeration that is too large.

    `weapons` are each one's attacks and its place. A refusal names the one with the most.
    """

    def __init__(self, weapons: Iterable[tuple[int, Place]] = ()) -> None:
        self.left = limits.ENUMERATION_STEPS
        _, self._place = max(weapons, key=lambda weapon: weapon[0], default=(0, ()))
        self._thrown: dict[Hashable, Ways[Any]] = {}

    def ways(self, name: Hashable, play: "Callable[[Die], T]") -> Ways[T]:
        """Every way that `play` can go, worked out once for each `name`."""
        if name not in self._thrown:
            self._thrown[name] = every_way(play, self)
        return self._thrown[name]

    def foresee(self, steps: int) -> None:
        """Refuses at once if an estimate of the steps to come is past the limit."""
        if steps > self.left:
            raise TooLargeError(
                f"too large to enumerate: it needs more than {limits.ENUMERATION_STEPS:,} steps; "
                "use fewer attacks or models, or the default method, which is just as exact",
                place=self._place,
            )

    def spend(self, steps: int) -> None:
        self.foresee(steps)
        self.left -= steps


class Die:
    """Dice that fall one way on each run of a play, and are then turned on like an odometer."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # For each throw, which result it shows, and the chance of each.
        self._rolled: list[list[Any]] = []
        self._position = 0

    def __call__(self, sides: int) -> int:
        """Rolls one die."""
        if self._position == len(self._rolled):
            self._rolled.append([0, (fmpq(1, sides),) * sides])
        return self._shown() + 1

    def weighted(self, weights: Sequence[int]) -> int:
        """Picks a position, as a die with so many faces for each would."""
        if self._position == len(self._rolled):
            self._rolled.append([0, [fmpq(weight, sum(weights)) for weight in weights]])
        return self._shown()

    def settled(self, name: Hashable, play: "Callable[[Die], T]") -> T:
        """The result of some dice whose faces do not matter, and so are not all tried again."""
        ways = self._budget.ways(name, play)
        if self._position == len(self._rolled):
            self._rolled.append([0, [chance for _, chance in ways]])
        return ways[self._shown()][0]

    def _shown(self) -> int:
        self._position += 1
        shown: int = self._rolled[self._position - 1][0]
        return shown

    def chance(self) -> fmpq:
        return prod((chances[shown] for shown, chances in self._rolled), start=CERTAIN)

    def turn(self) -> bool:
        """On to the next way to fall, if there is one."""
        rolled, self._position = self._rolled, 0
        while rolled and rolled[-1][0] == len(rolled[-1][1]) - 1:
            rolled.pop()
        if rolled:
            rolled[-1][0] += 1
        return bool(rolled)


def every_way(play: Callable[[Die], T], budget: Budget) -> Ways[T]:
    """The results of `play`, which is run once for each sequence of faces that it can roll.

    >>> every_way(lambda die: die(6) == 6 or die(6) == 6, Budget())  # a six, with a re-roll
    [(False, 25/36), (True, 11/36)]
    """
    results: dict[T, fmpq] = {}
    die = Die(budget)
    while True:
        budget.spend(_STEPS_A_PLAY)
        result = play(die)
        results[result] = results.get(result, 0) + die.chance()
        if not die.turn():
            return list(results.items())


class Worlds(Generic[S]):
    """Every state that play may have reached, with its chance."""

    def __init__(self, chances: dict[S, fmpq], budget: Budget) -> None:
        self.chances = chances
        self.budget = budget

    @classmethod
    def at(cls, start: S, budget: Budget) -> "Worlds[S]":
        return cls({start: CERTAIN}, budget)

    def then(self, act: Callable[[S], Iterable[tuple[T, fmpq]]]) -> "Worlds[T]":
        """After an action, which gives each state that may follow and its chance."""
        after: dict[T, fmpq] = {}
        self._into(lambda _: after, act)
        return Worlds(after, self.budget)

    def _into(
        self, where: Callable[[T], dict[T, fmpq]], act: Callable[[S], Iterable[tuple[T, fmpq]]]
    ) -> None:
        """Adds the chance of each state that follows to those `where` it belongs.

        The worlds to come are foreseen to go in as many ways as the fewest of the first.
        """
        to_come, fewest = len(self.chances), self.budget.left
        for state, chance in self.chances.items():
            steps = 0
            for following, way in act(state):
                steps += 1
                chances, share = where(following), chance * way
                if (known := chances.setdefault(following, share)) is not share:
                    chances[following] = known + share
            self.budget.spend(steps)
            to_come, fewest = to_come - 1, min(fewest, steps)
            if len(self.chances) - to_come == _WORLDS_TO_JUDGE_BY:
                self.budget.foresee(to_come * fewest)

    def change(self, change: Callable[[S], T]) -> "Worlds[T]":
        """After something that takes no dice."""
        return self.then(lambda state: [(change(state), CERTAIN)])

    def gather(self, times: int, roll: "Callable[[Worlds[S]], Worlds[S]]") -> "Worlds[S]":
        """After so many rolls whose results are all kept.

        No roll then adds fewer steps than the last added, and those to come are foreseen so.
        """
        worlds, steps = self, list[int]()
        for to_come in reversed(range(times)):
            before = self.budget.left
            worlds = roll(worlds)
            steps.append(before - self.budget.left)
            if len(steps) > _ROLLS_TO_SETTLE:
                growth = max(0, steps[-1] - steps[-2])
                self.budget.foresee(to_come * steps[-1] + growth * comb(to_come + 1, 2))
        return worlds

    def split(self, key: Callable[[S], T]) -> "dict[T, Worlds[S]]":
        """The worlds in groups, which players would go on to play differently."""
        groups: dict[T, dict[S, fmpq]] = {}
        for state, chance in self.chances.items():
            groups.setdefault(key(state), {})[state] = chance
        return {name: Worlds(chances, self.budget) for name, chances in groups.items()}

    def count_down(
        self, left: Callable[[S], int], act: Callable[[S], Iterable[tuple[S, fmpq]]]
    ) -> "Worlds[S]":
        """After an action has been repeated until nothing is `left`, which it must lower.

        The worlds with the most left go first, and merge with the others as they catch up.
        """
        waiting = defaultdict[int, dict[S, fmpq]](dict)
        waiting.update((now_left, part.chances) for now_left, part in self.split(left).items())
        while (most := max(waiting, default=0)) > 0:
            going = Worlds(waiting.pop(most), self.budget)
            self.budget.foresee(len(going.chances) * most)
            going._into(lambda state: waiting[left(state)], act)
        return Worlds(reduce(or_, waiting.values(), {}), self.budget)

    def ways(self) -> Ways[S]:
        return list(self.chances.items())

    def merged(self, groups: "Iterable[Worlds[S]]") -> "Worlds[S]":
        chances: dict[S, fmpq] = {}
        for group in groups:
            for state, chance in group.chances.items():
                chances[state] = chances[state] + chance if state in chances else chance
        return Worlds(chances, self.budget)

    def weights(self, outcome: Callable[[S], T]) -> dict[T, int]:
        """The distribution of `outcome(state)`, as whole numbers."""
        chances: dict[T, fmpq] = {}
        for state, chance in self.chances.items():
            key = outcome(state)
            chances[key] = chances.get(key, 0) + chance
        common = lcm(*(int(chance.q) for chance in chances.values()))
        return {key: int((chance * common).p) for key, chance in chances.items()}
