"""What has been taken in a unit, and the conditions that ask about it."""

import operator
from collections.abc import Callable, Iterator
from math import ceil, floor
from xml.etree.ElementTree import Element

from mathhammer.armies import limits
from mathhammer.armies.entries import Entry, Modifier
from mathhammer.armies.trees import number, too_deep, within

_COMPARISONS: dict[str | None, Callable[[float, float], bool]] = {
    "lessThan": operator.lt,
    "greaterThan": operator.gt,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
}
_TESTS = ("conditions", "conditionGroups", "localConditionGroups")
FORCE_SCOPES = ("force", "roster")


class Selection:
    """`number` copies of an entry for each copy of the parent. A force has no parent."""

    __slots__ = (
        "_ids",
        "children",
        "chosen",
        "entry",
        "filled",
        "groups",
        "guessed",
        "number",
        "paid",
        "parent",
    )

    def __init__(
        self,
        entry: Entry,
        parent: "Selection | None",
        groups: tuple[Entry, ...] = (),
        number: float = 0,
    ) -> None:
        self.entry, self.parent, self.groups, self.number = entry, parent, groups, number
        self.children: list[Selection] = []
        self._ids: frozenset[str] | None = None
        self.chosen = False  # by the user
        self.filled = False  # with its defaults, once
        self.paid: float | None = None  # for all copies, as a roster says
        self.guessed = False  # where the catalogue names no default

    def copy(self, parent: "Selection | None") -> "Selection":
        twin = Selection(self.entry, parent, self.groups, self.number)
        twin.chosen, twin.filled, twin.guessed = self.chosen, self.filled, self.guessed
        twin.children = [child.copy(twin) for child in self.children]
        return twin

    def lineage(self) -> list["Selection"]:
        """Itself, then each selection above it, up to the force."""
        line = [self]
        while (parent := line[-1].parent) is not None:
            line.append(parent)
        return line

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def total(self) -> float:
        return self.number * self.parent.total if self.parent else 1

    @property
    def ids(self) -> frozenset[str]:
        """All that it counts as: its entry, links, categories, kind and groups."""
        if self._ids is None:
            self._ids = self.entry.ids.union(*[group.ids for group in self.groups])
        return self._ids

    def is_a(self, wanted: str) -> bool:
        return wanted in self.ids

    def count(self, wanted: str, deep: bool) -> float:
        """How many of an entry, group, category or kind one copy of this holds."""
        found = 0.0
        for child in self.children:
            if wanted in child.ids:
                found += child.number
            if deep and child.children:
                found += child.number * child.count(wanted, True)
        return found

    def scope(self, name: str) -> "Selection | None":
        if name == "self":
            return self
        if name == "parent":
            return self.parent
        line = self.lineage()
        if name in FORCE_SCOPES or name == "primary-catalogue":
            return line[-1]
        root = line[max(-2, -len(line))]
        if name in ("root-entry", "primary-category"):
            return root
        kinds = name.split("-or-")
        if kinds[0] in ("unit", "model", "upgrade"):
            return next(
                (s for s in line if s.entry.kind in kinds), root if "unit" in kinds else None
            )
        for selection in line:
            if name in selection.entry.ids:
                return selection
            if selection.is_a(name):
                return selection.parent
        return next((found for found in root.walk() if name in found.entry.ids), None)


def times(modifier: Modifier, at: Selection, of_info: bool = False) -> int:
    """How often a modifier applies. For a profile's, `parent` may also mean its holder."""
    repeats = 1
    for guard in modifier.guards:
        if not _met(guard, at, of_info, 0):
            return 0
        if rules := list(within(guard, "repeats")):
            repeats *= sum(_repeats(rule, at, of_info) for rule in rules)
    return min(repeats, 1000)


def _met(holder: Element, at: Selection, of_info: bool, depth: int) -> bool:
    """Whether its conditions all hold; or for a group of the type `or`, whether any does."""
    if depth > limits.NESTING:
        raise too_deep()
    decisive = depth > 0 and holder.get("type") == "or"
    for items in holder:
        for item in items if items.tag in _TESTS else ():
            if items.tag == "conditions":
                verdict = _holds(item, at, of_info)
            elif items.tag == "conditionGroups":
                verdict = _met(item, at, of_info, depth + 1) != (item.get("type") == "not")
            else:
                verdict = False  # it asks about the other units of an army
            if verdict == decisive:
                return decisive
    return not decisive


def _holds(condition: Element, at: Selection, of_info: bool) -> bool:
    kind = condition.get("type")
    if compare := _COMPARISONS.get(kind):
        return compare(_counted(condition, at, of_info), number(condition.get("value")))
    if kind not in ("instanceOf", "notInstanceOf"):
        return kind == "always"
    name, wanted = condition.get("scope", ""), condition.get("childId", "")
    scopes = [*at.lineage()] if name == "ancestor" else [at.scope(name)]
    scopes += [at] if of_info and name == "parent" else []
    return any(scope and scope.is_a(wanted) for scope in scopes) == (kind == "instanceOf")


def _counted(query: Element, at: Selection, of_info: bool) -> float:
    if query.get("field") != "selections":
        return 0
    name, wanted = query.get("scope", ""), query.get("childId", "any")
    deep = query.get("includeChildSelections") == "true" or name in FORCE_SCOPES
    if name == "ancestor":
        return max(above.count(wanted, deep) for above in at.lineage())
    scope = at.scope(name)
    found = scope.count(wanted, deep) if scope else 0
    return max(found, at.count(wanted, deep)) if of_info and name == "parent" else found


def _repeats(rule: Element, at: Selection, of_info: bool) -> int:
    share = _counted(rule, at, of_info) / max(number(rule.get("value"), 1), 0.001)
    rounded = ceil(share) if rule.get("roundUp") == "true" else floor(share)
    return max(0, rounded * int(number(rule.get("repeats"), 1)))
