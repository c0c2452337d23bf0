"""The counts and chances in a plan that a symbol can stand for, and their names."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from mathhammer.effects.steps import NO_USES, Land, Node, Repeat, Source, Spent, Step, Volley
from mathhammer.formulas import graphs
from mathhammer.formulas.graphs import Nodes
from mathhammer.formulas.survey import Case, Survey
from mathhammer.text import name_key

COUNTS = ("count", "attacks")


class Slot(NamedTuple):
    """One quantity. A weapon's steps share a slot if they play the same role at the same odds."""

    source: Source | None
    role: str
    variant: Hashable = None


class Opening(NamedTuple):
    meaning: str
    value: Fraction | None
    after: str  # the critical result that leads to it, if no ordinary one does
    tells: bool


class Roll(NamedTuple):
    """A step whose chances can be set. Its ordinary success, and doing nothing, take the rest."""

    chances: dict[Nodes, Fraction]
    success: Slot
    criticals: dict[Nodes, Slot]
    rerolls: dict[Spent, Spent]  # the uses spent once a failure has been rolled again


class Slots(NamedTuple):
    """Where one volley's quantities are."""

    copies: Slot | None
    repeats: dict[Repeat, Slot]
    rolls: dict[Step, Roll]
    landings: dict[Land, list[tuple[Slot, Fraction]]]  # chances that scale all that the token does


class Quantities:
    def __init__(self, surveys: Sequence[Survey]) -> None:
        self.openings: dict[Slot, Opening] = {}
        self._slots: dict[tuple[int, Volley], Slots] = {}
        for survey in surveys:
            for case in survey.cases():
                lines = Counter(graphs.source_of(volley) for volley, _ in case.volleys)
                for volley, _ in case.volleys:
                    finder = _Finder(self.openings, survey, case, volley)
                    self._slots[id(case), volley] = finder.slots(lines[finder.source] == 1)

    def of(self, case: Case, volley: Volley) -> Slots:
        return self._slots[id(case), volley]

    def names(self) -> dict[Slot, tuple[str, str]]:
        """Each slot's name, and that name without its weapon's number."""
        weapons = list(dict.fromkeys(slot.source for slot in self.openings))
        taken: set[tuple[Source | None, str]] = set()
        names = {}
        for slot, opening in self.openings.items():
            free = (n for n in _spellings(slot, opening) if (slot.source, n) not in taken)
            taken.add((slot.source, name := next(free)))
            number = f"_{weapons.index(slot.source) + 1}" if len(weapons) > 1 else ""
            names[slot] = name + number, name
        return names


def _spellings(slot: Slot, opening: Opening) -> Iterator[str]:
    name = slot.role + (f"_after_{_identifier(opening.after)}" if opening.after else "")
    yield name
    for length in count(1):
        yield from (f"{name}_{letter * length}" for letter in ascii_lowercase[1:])


def _identifier(words: str) -> str:
    return "_".join(map(name_key, words.split()))


class _Finder:
    """Walks one volley's graph, ordinary results first."""

    def __init__(
        self, openings: dict[Slot, Opening], survey: Survey, case: Case, volley: Volley
    ) -> None:
        self._openings, self._survey, self._case, self._volley = openings, survey, case, volley
        self.source = graphs.source_of(volley)
        self._slots = Slots(None, {}, {}, {})
        self._seen: set[Node] = set()
        # What follows a roll that has no names for its results, and so may be the save.
        self._past_a_roll: set[Node] = set()

    def slots(self, is_whole_weapon: bool) -> Slots:
        root, copies = self._volley.root, None
        if self.source and self.source.attacks and is_whole_weapon:
            meaning = "the copies of the weapon"
            copies = self._open("count", None, meaning, Fraction(self._volley.copies), "", root)
        self._visit(root, "")
        return self._slots._replace(copies=copies)

    def _open(
        self,
        role: str,
        variant: Hashable,
        meaning: str,
        value: Fraction | None,
        after: str,
        node: Node,
        *,
        tells: bool = True,
    ) -> Slot:
        slot = Slot(self.source, role, variant)
        meaning += f", after a {after}" if after else ""
        found = Opening(meaning, value, after, tells and node in self._survey.telling)
        known = self._openings.setdefault(slot, found)
        self._openings[slot] = known._replace(
            value=value if value == known.value else None, tells=known.tells or found.tells
        )
        return slot

    def _visit(self, node: Node, after: str) -> None:
        if node in self._seen:
            return
        self._seen.add(node)
        if isinstance(node, Land):
            self._slots.landings[node] = list(self._landing(node, after))
        elif isinstance(node, Repeat) and node.source and node.source.attacks:
            value = Fraction(*node.times) if len(node.times) == 1 else None
            meaning = "the attacks that each copy makes"
            self._slots.repeats[node] = self._open("attacks", None, meaning, value, "", node)
        elif isinstance(node, Step):
            self._step(node, after)
            if not node.success and len(graphs.results(node, node.uses)) > 1:
                self._past_a_roll.update(graphs.children(node))
            for child in node.success or ():
                self._visit(child, after)
            after = f"critical {graphs.role(node)}" if node.success else after
        for child in graphs.children(node):
            self._visit(child, after)

    def _step(self, step: Step, after: str) -> None:
        chances = graphs.results(step, step.uses)
        fruitful = [nodes for nodes in chances if graphs.leads_somewhere(nodes)]
        rerolls = _single_rerolls(step, chances, fruitful)
        if rerolls is None or not fruitful or (len(chances) == 1 and not step.success):
            return
        role, name = _identifier(graphs.role(step)), step.name
        total = sum((chances[nodes] for nodes in fruitful), Fraction(0))
        if step.success:
            success = self._open(
                role, total, f"the chance that the {name} succeeds", total, after, step
            )
        else:
            meaning = f"the chance that anything follows the {name}"
            success = self._open(f"past_{_identifier(name)}", total, meaning, total, after, step)
        criticals = {}
        for number, nodes in enumerate(fruitful[1:], start=2):
            called, meaning = f"critical_{role}", f"the chance that the {name} is critical"
            if not step.success:
                gives = graphs.counted_in_words(nodes) or f"its result number {number}"
                called, meaning = f"{role}_result", f"the chance that the {name} gives {gives}"
            chance = chances[nodes]
            criticals[nodes] = self._open(called, (number, chance), meaning, chance, after, step)
        self._slots.rolls[step] = Roll(chances, success, criticals, rerolls)

    def _landing(self, land: Land, after: str) -> Iterator[tuple[Slot, Fraction]]:
        """A token may roll to wound, as against armour, and then be saved; once each, at most."""
        behaviour, measure = self._case.tokens.get(land.token), self._survey.measure
        if behaviour is None or land.token.uses & self._survey.uses:
            return
        wounds = behaviour.chance_of_one("wounds")
        if wounds is None:
            return
        if 0 < wounds < 1:
            meaning = "the chance that a hit wounds, or glances or penetrates"
            yield self._open("wound", wounds, meaning, wounds, after, land), wounds
        unsaved = behaviour.chance_of_one("unsaved_wounds")
        harms = 1 - behaviour.counts[NO_USES].get(0, Fraction(0))
        if unsaved and (harms <= unsaved or measure == "wounds"):  # or else some harm is not saved
            unsaved /= wounds or 1
            if unsaved == 1 and land in self._past_a_roll:
                return
            # A wound that allows no save is not one whose save merely cannot pass.
            variant = unsaved, after if unsaved == 1 else ""
            tells = measure != "wounds"
            meaning = "the chance that a wound is not saved"
            slot = self._open("unsaved", variant, meaning, unsaved, after, land, tells=tells)
            if tells:
                yield slot, unsaved


def _single_rerolls(
    step: Step, chances: dict[Nodes, Fraction], fruitful: Sequence[Nodes]
) -> dict[Spent, Spent] | None:
    """None if its uses do anything but roll a failure again, once."""
    fails = 1 - sum(chances[nodes] for nodes in fruitful)
    possible = {nodes: chance for nodes, chance in chances.items() if chance}
    rerolls = {}
    for spent, weights in step.branches.items():
        row = {branch: p for branch, p in graphs.as_chances(weights).items() if p}
        expected = {(nodes, spent): p for nodes, p in possible.items()}
        for after in {after for _, after in row} - {spent}:
            rerolls[spent] = after
            expected = {(nodes, spent): p for nodes, p in possible.items() if nodes in fruitful}
            expected |= {(nodes, after): fails * p for nodes, p in possible.items()}
        if row != expected:
            return None
    return rerolls
