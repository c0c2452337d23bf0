"""A volley's steps as a networkx DAG."""

from collections.abc import Hashable
from itertools import chain

from mathhammer.effects.steps import NO_USES, Count, Land, Node, Repeat, Spent, Step


class Graph:
    """The token kinds that `root` can lead to, with an edge from each to those that it makes.

    A `Count` is no token, but a label on a step's branch.
    """

    def __init__(self, root: Step | Repeat) -> None:
        import networkx as nx  # slow to import, and not needed until something is solved

        self.root = root
        self.dag: nx.DiGraph[Node] = nx.DiGraph()
        edges: list[tuple[Node, Node]] = []
        _add_edges(edges, root, set())
        if edges:
            self.dag.add_edges_from(edges)
        else:
            self.dag.add_node(root)
        self.leaves_first = [*chain.from_iterable(nx.topological_generations(self.dag))][::-1]
        self.landings: list[Land] = []
        self.uses: Spent = NO_USES
        for node in self.leaves_first:
            if isinstance(node, Land):
                self.landings.append(node)
            elif isinstance(node, Step) and node.uses:
                self.uses |= node.uses

    def most(self, landings: list[Land], node: Node | None = None) -> int:
        """The most of these tokens, together, that a node can make: by default, the root."""
        return self._most(landings)[self.root if node is None else node]

    def largest_with_one_token(self) -> list[Node]:
        """The nodes that land one token at most, and that one with more leads to."""
        most = self._most(self.landings)
        above = self.dag.predecessors
        return [
            node
            for node in self.leaves_first
            if most[node] == 1 and (node is self.root or any(most[p] > 1 for p in above(node)))
        ]

    def _most(self, landings: list[Land]) -> dict[Node, int]:
        most: dict[Node, int] = {}
        for node in self.leaves_first:
            if isinstance(node, Step):
                largest = 0
                for branches in node.branches.values():
                    for children, _ in branches:
                        tokens = 0
                        for child in children:
                            tokens += most.get(child, 0)
                        if tokens > largest:
                            largest = tokens
                most[node] = largest
            elif isinstance(node, Repeat):
                most[node] = most[node.node] * max(node.times)
            else:
                most[node] = node in landings
        return most

    def denominator_bits(self) -> int:
        """About how long the root's fractions are."""
        bits: dict[Node, int] = {}
        for node in self.leaves_first:
            if isinstance(node, Step):
                branches = node.branches[NO_USES]
                longest = max(
                    sum(bits.get(child, 0) for child in children) for children, _ in branches
                )
                bits[node] = longest + (sum(branches.values()) - 1).bit_length()
            elif isinstance(node, Repeat):
                roll = (sum(node.times.values()) - 1).bit_length()
                bits[node] = bits[node.node] * max(node.times) + roll
            else:
                bits[node] = 0
        return bits[self.root]

    def shape(self) -> Hashable:
        """A value that is equal for graphs that roll the same dice to the same effect."""
        shapes: dict[Node, Hashable] = {}
        for node in self.leaves_first:
            if isinstance(node, Step):
                shapes[node] = frozenset(
                    (before, tuple(shapes.get(child, child) for child in children), after, weight)
                    for before, branches in node.branches.items()
                    for (children, after), weight in branches.items()
                )
            elif isinstance(node, Repeat):
                shapes[node] = (shapes[node.node], frozenset(node.times.items()))
            else:
                shapes[node] = node
        return shapes[self.root]


def _add_edges(edges: list[tuple[Node, Node]], node: Step | Repeat, seen: set[Node]) -> None:
    children: dict[Node, None] = {}
    if isinstance(node, Repeat):
        children[node.node] = None
    else:
        for branches in node.branches.values():
            for nodes, _ in branches:
                for child in nodes:
                    children[child] = None
    seen.add(node)
    for child in children:
        if not isinstance(child, Count):
            edges.append((node, child))
            if not isinstance(child, Land) and child not in seen:
                _add_edges(edges, child, seen)
