"""Filling a unit with what its catalogue requires: its least size and its default wargear."""

from math import inf

from mathhammer.armies import limits
from mathhammer.armies.entries import GROUP, MISSING, Entry
from mathhammer.armies.modifiers import changed_number, is_hidden, points_of
from mathhammer.armies.names import stems
from mathhammer.armies.selections import FORCE_SCOPES, Selection
from mathhammer.armies.sheets import Role
from mathhammer.armies.trees import number, too_deep, too_many_steps
from mathhammer.errors import InputError, quoted
from mathhammer.limits import MODELS

Groups = tuple[Entry, ...]
_PASSES = 3


def range_of(at: Selection) -> tuple[float, float]:
    """The least and most copies that its parent may hold.

    What the unit requires it keeps, whatever the limit for an army whose size is not known.
    """
    least, most, in_army = 0.0, inf, inf
    by_field = at.entry.modifiers.by_field
    for limit in at.entry.limits:
        value = limit.value
        if limit.id in by_field:
            value = changed_number(value, by_field[limit.id], at)
        if not limit.is_least and limit.scope in FORCE_SCOPES:
            in_army = min(in_army, value) if value >= 0 else in_army
        elif not limit.is_least:
            most = min(most, value) if value >= 0 else most
        elif limit.scope == "parent" or at.scope(limit.scope) is at.parent:
            least = max(least, value)
    return min(least, most, MODELS + 1), min(most, max(least, in_army))


def held(parent: Selection, entry: Entry) -> list[Selection]:
    """The children that are copies of an entry, or members of a group."""
    return [child for child in parent.children if child.entry is entry or entry in child.groups]


def amount(parent: Selection, entry: Entry) -> float:
    return sum(child.number for child in held(parent, entry))


def room(parent: Selection, entry: Entry, groups: Groups) -> float:
    return range_of(Selection(entry, parent, groups))[1] - amount(parent, entry)


class Filler:
    """Makes the selections that the entries' limits call for."""

    def __init__(self) -> None:
        self._steps = 0
        self._changed = False
        self._guessing = True
        self._live: dict[Entry, list[Entry]] = {}

    def settle(self, unit: Selection, guessing: bool = True) -> None:
        """One selection may hide or require another, so the unit is gone over until it rests."""
        self._steps, self._guessing = 0, guessing
        for _ in range(_PASSES):
            self._changed = False
            self._fill(unit, 0)
            if not self._changed:
                break

    def _fill(self, selection: Selection, depth: int) -> None:
        for member in self._live_members(selection.entry, depth):
            self._require(selection, member, (), depth + 1)
        selection.filled = True
        for child in list(selection.children):
            if any(child.entry.id == above.entry.id for above in selection.lineage()):
                raise InputError(f"its links form a cycle: {quoted(child.entry.name)} holds itself")
            self._fill(child, depth + 1)

    def _live_members(self, entry: Entry, depth: int) -> list[Entry]:
        """The members that can ever be required, those with models first."""
        if entry not in self._live:
            if depth > limits.NESTING:
                raise too_deep()
            self._live[entry] = entry.members  # a cycle of groups is then met again, and refused
            live = [member for member in entry.members if self._is_live(member, depth)]
            if len(live) > 1:
                live.sort(key=lambda member: not member.holds(Role.MODEL))
            self._live[entry] = live
        return self._live[entry]

    def _is_live(self, entry: Entry, depth: int) -> bool:
        by_field = entry.modifiers.by_field
        for limit in entry.limits:
            if limit.is_least and (limit.value > 0 or limit.id in by_field):
                return True
        if entry.kind == GROUP:
            return bool(self._live_members(entry, depth + 1))
        return bool(entry.attribute("defaultAmount")) or "defaultAmount" in by_field

    def _step(self, entry: Entry, groups: Groups, depth: int) -> None:
        self._steps += 1
        entry.index.spend(1)
        if any(group.id == entry.id for group in groups):
            raise InputError(f"its links form a cycle: {quoted(entry.name)} holds itself")
        if depth > limits.NESTING:
            raise too_deep()
        if self._steps > limits.UNIT_STEPS:
            raise too_many_steps(limits.UNIT_STEPS)

    def _require(self, parent: Selection, entry: Entry, groups: Groups, depth: int) -> None:
        self._step(entry, groups, depth)
        ghost = Selection(entry, parent, groups)
        if is_hidden(entry, ghost):
            self._drop(parent, held(parent, entry), inf)
            return
        least, most = range_of(ghost)
        if entry.kind == GROUP:
            for member in self._live_members(entry, depth):
                self._require(parent, member, (*groups, entry), depth + 1)
        elif not parent.filled:
            usual = number(entry.attribute("defaultAmount"))
            usual = changed_number(usual, entry.modifiers.by_field.get("defaultAmount", ()), ghost)
            least = max(least, min(usual, most, MODELS))
        has = amount(parent, entry)
        if has > most:
            self._drop(parent, held(parent, entry), has - most)
        elif has < least and entry.kind == GROUP:
            self._fill_group(parent, (*groups, entry), least - has, depth)
        elif has < least:
            self._add(parent, entry, groups, least - has)

    def _drop(self, parent: Selection, children: list[Selection], excess: float) -> None:
        for child in reversed(children):
            spare = child.number if excess == inf else child.number - range_of(child)[0]
            if not child.chosen and (dropped := min(excess, spare)) > 0:
                child.number -= dropped
                excess -= dropped
                self._changed = True
        parent.children = [child for child in parent.children if child.number > 0]

    def _add(self, parent: Selection, entry: Entry, groups: Groups, copies: float) -> Selection:
        self._changed = True
        for child in parent.children:
            if child.entry is entry and not any(below.chosen for below in child.walk()):
                child.number += copies
                return child
        parent.children.append(Selection(entry, parent, groups, copies))
        return parent.children[-1]

    def _fill_group(self, parent: Selection, groups: Groups, short: float, depth: int) -> float:
        """Adds the group's default, and then its likeliest members. Gives what is still short."""
        group = groups[-1]
        default = group.attribute("defaultSelectionEntryId")
        for modifier in group.modifiers.by_field.get("defaultSelectionEntryId", ()):
            if not any(guard.find("conditions") is not None for guard in modifier.guards):
                default = modifier.element.get("value", "")
        ghosts = [Selection(member, parent, groups) for member in group.members]
        named = [ghost for ghost in ghosts if self._is_default(ghost.entry, default)]
        if named and self._guessing and not is_hidden(named[0].entry, named[0]):
            short = self._add_some(named[0], short, False, depth)
        if short <= 0:
            return short
        ghosts = [ghost for ghost in ghosts if not is_hidden(ghost.entry, ghost)]
        if len(ghosts) == 1 or self._guessing:
            for ghost in sorted(ghosts, key=_likelihood):
                if short > 0:
                    guess = len(ghosts) > 1 and not held(parent, ghost.entry)
                    short = self._add_some(ghost, short, guess, depth)
        return short

    @staticmethod
    def _is_default(entry: Entry, default: str) -> bool:
        return bool(default) and default in (entry.id, entry.element.get("id"))

    def _add_some(self, ghost: Selection, short: float, guess: bool, depth: int) -> float:
        entry, parent, groups = ghost.entry, ghost.parent, ghost.groups
        assert parent is not None
        self._step(entry, groups, depth)
        copies = min(short, room(parent, entry, groups))
        if copies <= 0:
            return short
        if entry.kind == GROUP:
            return short - copies + self._fill_group(parent, (*groups, entry), copies, depth + 1)
        self._add(parent, entry, groups, copies).guessed |= guess
        return short - copies


def _least_cost(ghost: Selection) -> float:
    """A group costs what the cheapest of its own entries does."""
    if ghost.entry.kind != GROUP:
        return points_of(ghost)
    groups = (*ghost.groups, ghost.entry)
    members = (Selection(x, ghost.parent, groups) for x in ghost.entry.members if x.kind != GROUP)
    return min(map(points_of, members), default=0)


def _likelihood(ghost: Selection) -> tuple[float, ...]:
    """Where no default is named: what may be had most of, then the cheapest, then the first.

    Of the cheapest, first comes one that the group names, as `Pistol and Sword Options` does, and
    then a weapon.
    """
    entry = ghost.entry
    models = entry.holds(Role.MODEL)
    return (
        entry.kind == MISSING,
        -min(range_of(ghost)[1], MODELS) if models else 0,
        entry.kind == GROUP,
        _least_cost(ghost),
        not set(stems(entry.name)) < set(stems(ghost.groups[-1].name)),
        not entry.holds(Role.WEAPON),
        number(entry.attribute("sortIndex"), 1000),
    )
