"""What may be taken within a unit, and where one unit ends and another begins."""

import re
from collections.abc import Iterator

from mathhammer.armies import limits
from mathhammer.armies.defaults import Groups
from mathhammer.armies.entries import GROUP, Entry
from mathhammer.armies.modifiers import is_hidden
from mathhammer.armies.names import likeness
from mathhammer.armies.selections import Selection
from mathhammer.armies.sheets import Role
from mathhammer.armies.trees import too_many_steps

_ATTACHED = re.compile("transport|retinue", re.IGNORECASE)
_FORMATION = re.compile("formation|auxill?iary|^core|^command:", re.IGNORECASE)


def offers(at: Selection, role: Role | None = None) -> Iterator[Selection]:
    """Each entry that may be taken below `at`, as a selection of none, depth first."""
    pending: list[tuple[Selection, Entry, Groups]] = [(at, at.entry, ())]
    index, steps = at.entry.index, 0
    while pending:
        parent, holder, groups = pending.pop()
        below: list[tuple[Selection, Entry, Groups]] = []
        children = {child.entry: child for child in reversed(parent.children)}
        for entry in holder.members if role is None else holder.members_holding(role):
            steps += 1
            index.spend(1)
            if steps > limits.UNIT_STEPS:
                raise too_many_steps(limits.UNIT_STEPS)
            taken = children.get(entry)
            ghost = taken or Selection(entry, parent, groups)
            if not taken and (is_hidden(entry, ghost) or _repeats_itself(ghost)):
                continue
            if entry.kind == GROUP:
                below.append((parent, entry, (*groups, entry)))
            elif not is_another_unit(ghost):
                yield ghost
                below += [(ghost, entry, ())] if entry.members else []
        pending += reversed(below)


def _repeats_itself(ghost: Selection) -> bool:
    if not ghost.entry.members:
        return False
    above = [entry.id for entry in ghost.groups] + [x.entry.id for x in ghost.lineage()[1:]]
    return len(above) > limits.NESTING or ghost.entry.id in above


def is_another_unit(selection: Selection) -> bool:
    """Whether a selection within a unit is a unit of its own, as a transport or a retinue is."""
    entry, parent = selection.entry, selection.parent
    if not entry.index.reader.units_nest or parent is None or not _has_models(selection):
        return False
    groups = [entry.element.get("group", ""), *(group.name for group in selection.groups)]
    if "dedicated transport" in entry.name.lower():
        return True
    if entry.kind == "unit" and (_ATTACHED.search(" ".join(groups)) or not _is_trooper(selection)):
        return True
    if selection.paid is not None and _FORMATION.search(parent.entry.name):
        return True
    # A squadron's tanks may be transports too, but then there are no passengers beside them.
    others = [
        x
        for x in parent.children
        if (x.entry is not entry and x.groups[:1] != selection.groups[:1]) or not x.groups
    ]
    passengers = sum(x.total for x in others if _has_models(x) and not _carries(x))
    is_model = any(info.role is Role.MODEL for info in parent.entry.infos)
    passengers += is_model and not _carries(parent)
    if _ATTACHED.search(" ".join(groups)):
        return passengers > 0
    return passengers > 2 and _carries(selection)


def settings(unit: Selection) -> list[Selection]:
    """Its force, and what that has taken besides units, such as a detachment or a Legion."""
    force = unit.lineage()[-1]
    roots = (x for x in force.children if x.entry.kind == "upgrade" and not _has_models(x))
    return [force, *(found for root in roots for found in root.walk())]


def _is_trooper(selection: Selection) -> bool:
    """Whether an entry that calls itself a unit is only a model of its parent."""
    entry, parent = selection.entry, selection.parent
    if _carries(selection) or not any(info.role is Role.MODEL for info in entry.infos):
        return False
    if selection.paid is None:
        return entry.id not in entry.index.offered
    return parent is not None and likeness(entry.name, parent.entry.name) >= 0.5


def _has_models(selection: Selection) -> bool:
    if selection.entry.element.tag != "selection":
        return selection.entry.holds(Role.MODEL)
    return any(info.role is Role.MODEL for found in selection.walk() for info in found.entry.infos)


def _carries(selection: Selection) -> bool:
    return any(info.kind == "Transport" for info in selection.entry.infos)
