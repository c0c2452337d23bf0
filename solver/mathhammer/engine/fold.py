"""Folding a volley's graph into its generating function.

A step's polynomial is the weighted sum, over its branches, of the product of the polynomials that
follow. Going from the leaves to the root thus substitutes each function into the one before.

A node that remembers something, such as whether a re-roll is spent, has one polynomial for each
pair of memories before and after: a matrix, whose rows are worked out as they are needed.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import gcd, lcm
from typing import TypeAlias

from mathhammer.effects.steps import NO_USES, Count, Land, Node, Repeat, Spent, Step, Volley
from mathhammer.engine.graph import Graph
from mathhammer.probability.polynomials import Ring, Series, added

Memory: TypeAlias = tuple[Spent, Hashable]
"""The uses spent, and the target's state where tokens land during the fold (otherwise None)."""

Spread: TypeAlias = dict[Memory, Series]


class Fold:
    """`leaf` gives a landing's polynomial, or None for one that `land` applies to the memory.

    `counted` gives the variable of the measure that is counted, if one is.
    """

    def __init__(
        self,
        graph: Graph,
        ring: Ring,
        leaf: Callable[[Land], Series | None],
        counted: Mapping[Count, Series],
        land: Callable[[Land, Memory], Spread] | None = None,
    ) -> None:
        self._graph = graph
        self._ring = ring
        self._land = land
        self._rows: dict[tuple[Node, Memory], Spread] = {}
        self._plain: dict[Node, Series] = dict(counted.items())
        plain, known, successors = self._plain, self._plain.__contains__, graph.dag.successors
        for node in graph.leaves_first:
            if isinstance(node, Land):
                if (value := leaf(node)) is not None:
                    plain[node] = value
            elif isinstance(node, Repeat):
                # A fixed number of attacks is left to `whole`, which needs one power for them all.
                if node.node in plain and (len(node.times) > 1 or node is not graph.root):
                    plain[node] = ring.repeated(plain[node.node], node.times)
            elif isinstance(node, Step) and not node.uses and all(map(known, successors(node))):
                plain[node] = self._mix(node)

    def whole(self, volley: Volley) -> Series | None:
        """The polynomial of all the volley's copies, unless anything is remembered."""
        power = self.as_power(volley)
        return power and self._ring.power(*power)

    def as_power(self, volley: Volley) -> tuple[Series, int] | None:
        """The `whole`, as a base and an exponent."""
        root, copies = volley.root, volley.copies
        if root in self._plain:
            return self._plain[root], copies
        if isinstance(root, Repeat) and root.node in self._plain:
            return self._plain[root.node], max(root.times) * copies
        if self._land is None and self._graph.uses <= volley.own:
            return added(self.push({(NO_USES, None): self._ring.one}, root).values()), copies
        return None

    def fire(self, volley: Volley, spread: Spread) -> Spread:
        """`spread` after every copy of the volley."""
        if (whole := self.whole(volley)) is not None:
            return self._times(spread, whole)
        for _ in range(volley.copies):
            after = self.push(spread, volley.root).items()
            spread = merged(((spent - volley.own, state), part) for (spent, state), part in after)
        return spread

    def _mix(self, step: Step) -> Series:
        branches, plain, product = step.branches[NO_USES], self._plain, self._ring.product
        common, numerator, one = 1, 0, self._ring.one
        for (children, _), weight in branches.items():
            follows = one
            for child in children:
                if child in plain:
                    follows = plain[child] if follows is one else product(follows, plain[child])
            part, denominator = follows
            if common % denominator:
                scale = denominator // gcd(common, denominator)
                numerator, common = numerator * scale, common * scale
            numerator = part * (weight * (common // denominator)) + numerator
        return Series(numerator, common * sum(branches.values())).reduced()

    def _times(self, spread: Spread, factor: Series) -> Spread:
        return {memory: self._ring.product(part, factor) for memory, part in spread.items()}

    def push(self, spread: Spread, node: Node) -> Spread:
        """`spread` after one token of this kind."""
        if node in self._plain:
            return self._times(spread, self._plain[node])
        if isinstance(node, Count):
            return spread
        if isinstance(node, Repeat):
            total = sum(node.times.values())
            parts: list[tuple[Memory, Series]] = []
            for times in range(max(node.times) + 1):
                if times:
                    spread = self.push(spread, node.node)
                if weight := node.times.get(times):
                    parts += ((memory, s.scaled(weight, total)) for memory, s in spread.items())
            return merged(parts)
        return merged(
            (after, self._ring.product(part, factor))
            for memory, part in spread.items()
            for after, factor in self._row(node, memory).items()
        )

    def _row(self, node: Node, memory: Memory) -> Spread:
        if (node, memory) not in self._rows:
            if isinstance(node, Step):
                row = self._branch(node, memory)
            else:
                assert isinstance(node, Land)
                assert self._land is not None
                row = self._land(node, memory)
            self._rows[node, memory] = {after: part.reduced() for after, part in row.items()}
        return self._rows[node, memory]

    def _branch(self, step: Step, memory: Memory) -> Spread:
        spent, state = memory
        branches = step.branches[spent & step.uses]
        total = sum(branches.values())
        parts: list[tuple[Memory, Series]] = []
        for (children, now_spent), weight in branches.items():
            spread: Spread = {(spent | now_spent, state): self._ring.constant(weight, total)}
            for child in children:
                spread = self.push(spread, child)
            parts += spread.items()
        return merged(parts)


def each_as_power(
    volleys: Iterable[tuple[Volley, Graph]], ring: Ring, leaf: Callable[[Land], Series]
) -> list[tuple[Series, int]]:
    """The polynomials of volleys that remember nothing, each as a base and an exponent."""
    powers = []
    for volley, graph in volleys:
        power = Fold(graph, ring, leaf, {}).as_power(volley)
        assert power is not None
        powers.append(power)
    return powers


def multiplied(powers: Iterable[tuple[Series, int]], ring: Ring) -> tuple[int, Series]:
    """The product of some powers: a factor of all its terms, and the rest.

    With the factor kept apart until the tokens have landed, their numbers are shorter.
    """
    shared, function = 1, ring.one
    for power in powers:
        factor, whole = ring.power_in_two(*power)
        shared *= factor
        function = whole if function is ring.one else ring.product(function, whole)
    return shared, function


def merged(parts: Iterable[tuple[Memory, Series]]) -> Spread:
    by_memory: dict[Memory, list[Series]] = {}
    for memory, part in parts:
        by_memory.setdefault(memory, []).append(part)
    return {memory: added(alike) for memory, alike in by_memory.items()}


def common_denominator(spreads: Iterable[Spread]) -> int:
    return lcm(*(series.denominator for spread in spreads for series in spread.values()))
