"""The target as a Markov chain: its reachable states, and a transition for each token."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple, TypeAlias

from mathhammer import limits
from mathhammer.effects.steps import NO_USES, Spent, State, Token
from mathhammer.engine.rows import Rows
from mathhammer.engine.vector import Row, Transition, Vector
from mathhammer.errors import TooLargeError

Position: TypeAlias = tuple[State, Spent]


class Mark(NamedTuple):
    """A token that sets which of some `uses` are spent, and leaves the target alone."""

    uses: Spent
    spent: Spent

    def land(
        self, state: State, spent: Spent, measure: str | None
    ) -> Iterable[tuple[State, Spent, int, int]]:
        return [(state, spent - self.uses | self.spent, 0, 1)]


class Move(NamedTuple):
    """A token as `(idle + active·T) / (idle + active)`, where `T` is the chain's `transition`.

    `idle` is a chance of no effect, such as a passed save, that is the same in every state. With
    it moved into the polynomial, tokens that differ only in their saves share one transition.
    """

    transition: int
    idle: int
    active: int


class Chain:
    """The states that `tokens` can reach from `starts`, numbered.

    If there is just one final state, and nothing is counted, that `sink` is left out of every
    transition: its chance is one minus the rest.
    """

    def __init__(
        self,
        starts: Iterable[Position],
        tokens: Sequence[Token],
        remaining: Callable[[State], int],
        measure: str | None = None,
    ) -> None:
        self._remaining = remaining
        self.measure = measure
        self.positions: list[Position] = []
        self.left: list[int] = []
        self._numbers: dict[Position, int] = {}
        self._found = {token: Rows() for token in tokens}
        for position in starts:
            self.number(*position)
        self._starts, self.entries, self._counted = len(self.left), 0, 0
        self._explore()
        one_final = measure is None and self.left.count(0) == 1
        self.sink = self.left.index(0) if one_final else None
        self.transitions: list[Transition] = []
        self._moves: dict[Token, Move] = {}
        self._commuting: dict[tuple[int, int], bool] = {}
        self._progressing: dict[int, bool] = {}

    def number(self, state: State, spent: Spent) -> int:
        number = self._numbers.get((state, spent))
        if number is None:
            left = self._remaining(state)
            if spent and not left and self.measure is None:
                number = self.number(state, NO_USES)
            else:
                number = len(self.left)
                self.positions.append((state, spent))
                self.left.append(left)
                if number > limits.CHAIN_STATES:
                    cause = f"can be left in more than {limits.CHAIN_STATES:,} different states"
                    raise TooLargeError(f"{cause}, which is the limit", place=("target",))
            self._numbers[state, spent] = number
        return number

    def move(self, token: Token) -> Move:
        if token not in self._moves:
            transition, idle, active = self._found[token].factored(self.sink)
            self._moves[token] = Move(self.index(transition), idle, active)
        return self._moves[token]

    def index(self, transition: Transition) -> int:
        """Its place among the `transitions`, which equal ones share."""
        for index, known in enumerate(self.transitions):
            if known == transition:
                return index
        self.transitions.append(transition)
        return len(self.transitions) - 1

    def row(self, token: Token, number: int) -> tuple[Row, int]:
        """Where `token` takes one state, sink included, and the sum of the weights."""
        found = self._found[token]
        return found.rows[number], found.total(number)

    def counts(self, token: Token) -> list[int] | None:
        """The weight of each amount that `token` adds to the measure, if no state differs."""
        return self._found[token].counts

    def always_progresses(self, transition: int) -> bool:
        """Whether `remaining` falls at every step, so that enough steps surely reach the sink."""
        if transition not in self._progressing:
            self._progressing[transition] = self.sink is not None and self._lowers(transition)
        return self._progressing[transition]

    def _lowers(self, transition: int) -> bool:
        left = self.left
        for now, row in zip(left, self.transitions[transition].rows, strict=True):
            for following in row:
                if left[following] >= now:
                    return False
        return True

    def commute(self, first: int, second: int) -> bool:
        """Whether two transitions give the same result in either order, from every state."""
        if first != second and (first, second) not in self._commuting:
            a, b = self.transitions[first], self.transitions[second]
            starts = (Vector({number: 1}, 1) for number in range(len(self.positions)))
            verdict = all(v.after(a).after(b) == v.after(b).after(a) for v in starts)
            self._commuting[first, second] = self._commuting[second, first] = verdict
        return first == second or self._commuting[first, second]

    def reach(self, tokens: Collection[Token]) -> list[set[int]]:
        """For each state, those to which marks and these tokens can lead, itself among them."""
        moving = [f.rows for x, f in self._found.items() if x in tokens or isinstance(x, Mark)]
        reach = [{n}.union(*(rows[n] for rows in moving)) for n in range(len(self.left))]
        following, growing = list(map(tuple, reach)), True
        # Where no state has another with as much left among those that follow, one pass finds all.
        while growing:
            growing = False
            for number in sorted(range(len(reach)), key=self.left.__getitem__):
                known = len(reach[number])
                reach[number].update(*map(reach.__getitem__, following[number]))
                growing |= len(reach[number]) > known
        return reach

    def within(self, tokens: int) -> set[int]:
        """The states that so many tokens, at most, can reach from the starts."""
        return set().union(*self._layers(tokens))

    def reached(self, tokens: int) -> list[int]:
        """How many states are `within` no tokens, one, and so on, until no more are found."""
        return list(accumulate(map(len, self._layers(tokens))))

    def _layers(self, tokens: int) -> Iterator[set[int]]:
        known, frontier = set(), set(range(self._starts))
        while frontier and tokens >= 0:
            yield frontier
            known |= frontier
            rows = (found.rows[number] for found in self._found.values() for number in frontier)
            frontier, tokens = set().union(*rows) - known, tokens - 1

    def width(self, token: Token) -> float:
        """The mean number of states to which `token` can take one."""
        return self._found[token].width

    def bits(self, token: Token) -> int:
        """How much longer the numbers get with each such token that is not idle."""
        return (self.transitions[self.move(token).transition].denominator - 1).bit_length()

    def most_counted(self, token: Token) -> int:
        """The most that one such token adds to the measure."""
        return self._found[token].most_counted

    def lingering(self, token: Token) -> float:
        """The share of the states that `token` can leave alone and yet add to the measure."""
        return self._found[token].lingering

    @property
    def moves_found(self) -> int:
        """With those that differ only in what they count."""
        return max(self.entries, self._counted)

    def _explore(self) -> None:
        """A token at a time, which is the quickest to find that there are too many states."""
        explore = self._explore_by if self.measure is None else self._explore_counting
        explored = 0
        while explored < len(self.left):
            for token, found in self._found.items():
                explore(token, found)
            explored = min([len(x.rows) for x in self._found.values()], default=len(self.left))

    def _explore_by(self, token: Token, found: Rows) -> None:
        known, land, left, rows = self._numbers.get, token.land, self.left, found.rows
        # The positions grow as states are found.
        for number, (state, spent) in enumerate(islice(self.positions, len(rows), None), len(rows)):
            if not left[number]:
                rows.append({number: 1})
                continue
            row: Row = {}
            for after, now_spent, _, weight in land(state, spent, None):
                following = known((after, now_spent)) or self.number(after, now_spent)
                row[following] = row[following] + weight if following in row else weight
            rows.append(row)
            self.entries += len(row)
            if self.entries > limits.CHAIN_MOVES:
                raise _too_many_moves(limits.CHAIN_MOVES)

    def _explore_counting(self, token: Token, found: Rows) -> None:
        known, land, measure = self._numbers.get, token.land, self.measure
        for state, spent in islice(self.positions, len(found.rows), None):
            places: dict[int, int] = {}
            terms: list[int] = []
            for after, now_spent, count, weight in land(state, spent, measure):
                following = known((after, now_spent)) or self.number(after, now_spent)
                terms += places.setdefault(following, len(places)), count, weight
            self._counted += found.add_counted(places, tuple(terms))
            self.entries += len(places)
            if self.entries > limits.CHAIN_MOVES:
                raise _too_many_moves(limits.CHAIN_MOVES)
            if self._counted > limits.CHAIN_COUNTS:
                raise _too_many_moves(limits.CHAIN_COUNTS)


def _too_many_moves(limit: int) -> TooLargeError:
    cause = f"can be harmed in more than {limit:,} different ways, which is the limit"
    return TooLargeError(cause, place=("target",))
