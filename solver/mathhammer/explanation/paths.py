"""One weapon's steps as players tell them: an attack may become a hit, and a hit a wound."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from mathhammer.charts.flow import depths
from mathhammer.charts.style import heading
from mathhammer.effects.steps import NO_USES, Count, Land, Node, Repeat, State, Step, Volley
from mathhammer.formulas import graphs
from mathhammer.formulas.graphs import Nodes
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import decimal, percent, write_fraction
from mathhammer.probability.weights import gathered

_LONGEST_FRACTION = 9
_MOST_RESULTS = 3  # of a roll that has no names for them; more are shown as their mean


class Edge(NamedTuple):
    """Each `start` has `tries` goes on average, of which each has this `chance` to be an `end`."""

    start: str
    end: str
    tries: Fraction
    chance: Fraction

    def label(self) -> str:
        tries = str(self.tries) if self.tries.denominator == 1 else f"mean {decimal(self.tries, 2)}"
        chance = write_fraction(self.chance)
        chance = chance if len(chance) <= _LONGEST_FRACTION else percent(self.chance)
        if self.tries == 1 and not self.end.startswith("Attack"):
            return "always" if self.chance == 1 else chance
        return f"x {tries}" if self.chance == 1 else f"{tries} x {chance}"


class Paths(NamedTuple):
    """The first node is the weapon. Each has a note, such as its damage, or none."""

    notes: dict[str, str]
    edges: list[Edge]
    damage: dict[str, Fraction]
    """The mean damage of each node that does any."""


def paths_of(volley: Volley, state: State) -> Paths:
    """As against the target in this state, with no once-only rule left to use."""
    return _Walk(volley, state).paths


class _Walk:
    def __init__(self, volley: Volley, state: State) -> None:
        self._state = state
        self._names: dict[Hashable, str] = {}
        self._edges: dict[tuple[str, str, Fraction], Fraction] = {}
        self.paths = Paths({}, [], {})
        source, root = graphs.source_of(volley), volley.root
        if source is None:
            self._node("Unit", (root,) * volley.copies)
        elif not source.attacks and isinstance(root, Repeat):
            self._node("Hit", (root.node,))  # how many there are depends on what came before
        else:
            self._node("Weapon", (root,), f"{volley.copies} of them" * (volley.copies > 1))
        edges = [Edge(start, end, tries, p) for (start, end, p), tries in self._edges.items()]
        depth = depths(self.paths.notes, [(edge.start, edge.end) for edge in edges])
        self.paths.edges.extend(
            sorted(edges, key=lambda edge: (depth[edge.start], list(depth).index(edge.start)))
        )

    def _named(self, key: Hashable, name: str, note: str) -> str:
        alike = sum(known.partition(" #")[0] == name for known in self.paths.notes)
        self._names[key] = name = f"{name} #{alike + 1}" if alike else name
        self.paths.notes[name] = note
        return name

    def _node(self, name: str, nodes: Nodes, note: str = "") -> str:
        leads: dict[Node, Fraction] = {}
        for lead, times in _leads(nodes, Fraction(1)):
            if not isinstance(lead, Land) or any(self._means(lead)):
                leads[lead] = leads.get(lead, 0) + times
        key = name, frozenset(leads.items())
        if key in self._names:
            return self._names[key]
        counts = {lead.measure: times for lead, times in leads.items() if isinstance(lead, Count)}
        if not note and name != "Attack" and (len(counts) > 1 or set(counts.values()) - {1}):
            note = ", ".join(_so_many(times, measure) for measure, times in counts.items())
        start = self._named(key, name, note)
        # Where hits are scored several at a time, or with no roll, each is shown as a hit.
        scores = "hits" in counts and (name == "Attack" or counts["hits"] != 1)
        for lead, tries in leads.items():
            if scores and self._rolls_to_wound(lead):
                self._add(start, self._node("Hit", (Count("hits"), lead)), tries, Fraction(1))
                continue
            chances: dict[str, Fraction] = {}
            for end, chance in self._results(lead):
                chances[end] = chances.get(end, 0) + chance
            for end, chance in chances.items():
                self._add(start, end, tries, chance)
        return start

    def _rolls_to_wound(self, lead: Node) -> bool:
        if isinstance(lead, Step):
            return bool(lead.success) or any(map(self._rolls_to_wound, graphs.children(lead)))
        return isinstance(lead, Land) and self._means(lead)[0] > 0

    def _add(self, start: str, end: str, tries: Fraction, chance: Fraction) -> None:
        if chance > 1:  # one wound has become several
            tries, chance = tries * chance, Fraction(1)
        if tries and chance:
            self._edges[start, end, chance] = self._edges.get((start, end, chance), 0) + tries

    def _results(self, lead: Node) -> Iterator[tuple[str, Fraction]]:
        if isinstance(lead, Repeat):
            yield self._node("Attack", (lead.node,)), Fraction(1)
        elif isinstance(lead, Land):
            yield from self._landing(lead)
        elif isinstance(lead, Step) and not lead.success and _only_lands(rolled := _rolled(lead)):
            for nodes, chance in rolled.items():
                yield from ((end, chance * p) for end, p in self._results(*nodes))
        elif isinstance(lead, Step):
            for nodes, chance in _rolled(lead).items():
                name = f"Past {lead.name}"
                if lead.success:
                    name = heading(f"{'critical ' * (nodes != lead.success)}{graphs.role(lead)}")
                yield self._node(name, nodes), chance

    def _landing(self, land: Land) -> Iterator[tuple[str, Fraction]]:
        wounds, unsaved, damage = self._means(land)
        # A token may roll to wound, as against armour.
        if 0 < wounds != 1:
            key = "armour", wounds, unsaved, damage
            if key not in self._names:
                start = self._named(key, "Wound", "")
                if unsaved:
                    self._add(start, self._harm(damage / unsaved), Fraction(1), unsaved / wounds)
            yield self._names[key], wounds
        elif unsaved:
            yield self._harm(damage / unsaved), unsaved
        elif damage:
            yield self._harm(damage, "Mortal wound"), Fraction(1)

    def _harm(self, damage: Fraction, name: str = "Unsaved wound") -> str:
        if (name, damage) not in self._names:
            node = self._named((name, damage), name, _so_many(damage, "damage"))
            self.paths.damage[node] = damage
        return self._names[name, damage]

    def _means(self, land: Land) -> list[Fraction]:
        return [self._mean(land, measure) for measure in ("wounds", "unsaved_wounds", "damage")]

    def _mean(self, land: Land, measure: str) -> Fraction:
        landed = land.token.land(self._state, land.token.uses, measure)
        return Distribution(gathered((int(n), weight) for _, _, n, weight in landed)).mean()


def _leads(nodes: Nodes, times: Fraction) -> Iterator[tuple[Node, Fraction]]:
    """What comes next and how often, past whatever only says how many there are of it."""
    for node in nodes:
        if isinstance(node, Repeat):
            often = times * Distribution(node.times).mean()
            attacks = node.source and node.source.attacks
            yield from [(node, often)] if attacks else _leads((node.node,), often)
        elif isinstance(node, Step) and not node.success and _only_counts(results := _rolled(node)):
            for following, chance in results.items():
                yield from _leads(following, times * chance)
        else:
            yield node, times


def _rolled(step: Step) -> dict[Nodes, Fraction]:
    """The results that lead somewhere. A step that needs a use, as a firer's life, has it."""
    for spent in (step.uses, NO_USES):
        results = graphs.results(step, spent).items()
        if found := {nodes: p for nodes, p in results if p and graphs.leads_somewhere(nodes)}:
            return found
    return {}


def _only_lands(results: dict[Nodes, Fraction]) -> bool:
    """As a save does that is rolled before its wound is allocated."""
    return all(len(nodes) == 1 and isinstance(nodes[0], Land) for nodes in results)


def _only_counts(results: dict[Nodes, Fraction]) -> bool:
    if len(results) < 2:
        return all(chance == 1 for chance in results.values())
    repeats = all(isinstance(node, Repeat) for nodes in results for node in nodes)
    repeated = {child for nodes in results for node in nodes for child in graphs.children(node)}
    many = len(results) > _MOST_RESULTS and not _only_lands(results)
    return many or (repeats and len(repeated) == 1)


def _so_many(number: Fraction, what: str) -> str:
    if number.denominator > 1:
        return f"mean {decimal(number, 2)} {what}"
    return f"{number} {what.removesuffix('s' * (number == 1))}"
