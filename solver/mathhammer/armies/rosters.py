"""The units of a roster, with the models and wargear really taken."""

from collections.abc import Callable, Iterator
from functools import partial
from xml.etree.ElementTree import Element

from mathhammer.armies import limits
from mathhammer.armies.catalogues import force_of
from mathhammer.armies.entries import GROUP, MISSING, Entry
from mathhammer.armies.index import Index
from mathhammer.armies.names import same, split_mode, unknown_name
from mathhammer.armies.offers import is_another_unit
from mathhammer.armies.printing import Printer
from mathhammer.armies.selections import Selection
from mathhammer.armies.sheets import Listing, Order, Reader, Role, Sheet
from mathhammer.armies.trees import number, tidy, too_deep, within
from mathhammer.errors import InputError, quoted


def listings(
    roster: Element, reader: Reader, catalogue: Callable[[str], Index | None]
) -> Iterator[Listing]:
    """`catalogue` finds one by its id, for a roster that was saved without profiles."""
    for force in roster.iter("force"):
        name = tidy(force.get("catalogueName", ""))
        taken = [*within(force, "selections"), *force.iterfind("categories/*/selections/*")]
        index, lookup = Index([], reader), False
        if taken and not any(_has_stat_lines(element, index) for element in taken):
            found = catalogue(force.get("catalogueId", ""))
            if found is not None:
                index, lookup = found, True
            elif any(element.get("type") in ("unit", "model") for element in taken):
                raise InputError(
                    f"holds no profiles, and its catalogue {quoted(name)} is not at hand; put that "
                    "beside it, name its folder with `catalogues`, or run `mathhammer data get`"
                )
        army = force_of(force.get("catalogueId", ""), index, force.findall("rules"))
        for element in taken:
            _select(element, army, 1, lookup)
        for root in army.children:
            for unit in root.walk():
                if unit is root or is_another_unit(unit):
                    yield from _listed(unit, name)


def _has_stat_lines(element: Element, index: Index) -> bool:
    infos = (info for found in element.iter("selection") for info in index.infos_of(found))
    return any(info.role is Role.MODEL for info in infos)


def _select(element: Element, parent: Selection, total_above: float, lookup: bool) -> None:
    """A roster's numbers are totals, where a selection's is for each copy of its parent."""
    if len(parent.lineage()) > limits.NESTING:
        raise too_deep()
    total = number(element.get("number"), 1)
    if total < 1:
        return
    entry, groups = parent.entry.index.entry(element), ()
    selection = Selection(entry, parent, groups, total / total_above)
    selection.paid = entry.points
    if lookup:
        _look_up(selection, element)
    parent.children.append(selection)
    for child in within(element, "selections"):
        _select(child, selection, total, lookup)


def _look_up(selection: Selection, element: Element) -> None:
    """`entryId` lists the links that lead to an entry, and then the entry."""
    index = selection.entry.index
    ids = element.get("entryId", "").split("::")
    assert selection.parent is not None
    pending: list[tuple[Entry, tuple[Entry, ...]]]
    pending = [(member, ()) for member in selection.parent.entry.members]
    for entry, groups in pending:
        index.spend(1)
        if entry.kind == GROUP and entry not in groups:
            pending += [(member, (*groups, entry)) for member in entry.members]
        elif entry.id == ids[-1] and entry.element.get("id") in ids:
            selection.entry, selection.groups = entry, groups
            return
    link = Element("entryLink", name=element.get("name", ""), targetId=ids[-1])
    selection.entry = index.entry(link)


def _listed(unit: Selection, catalogue: str) -> Iterator[Listing]:
    printer = Printer(unit)
    inner = any(is_another_unit(found) for found in unit.walk() if found is not unit)
    lost = unit.entry.kind == MISSING
    if printer.size or (not inner and (unit.entry.kind in ("unit", "model") or lost)):
        yield Listing(printer.printed(unit).name, catalogue, partial(_sheet, printer))


def _sheet(printer: Printer, order: Order) -> Sheet:
    sheet = Printer(printer.unit).sheet(with_options=False)
    if order.size not in (None, printer.size):
        cause = f"the roster's unit has {printer.size} models; a catalogue's can be resized"
        raise InputError(cause, place=("size",))
    weapons = [weapon.name for gear in sheet.carried() for weapon in gear.weapons]
    known = [part for name in weapons for part in (name, *split_mode(name)) if part]
    known += [gear.name for gear in sheet.carried()]
    for position, (name, copies) in enumerate(order.loadout):
        if not any(same(name, other) for other in known):
            cause = unknown_name("wargear in the roster's unit", name, known)
            raise InputError(cause, place=("loadout", position))
        if copies is not None:
            cause = "a roster fixes how many are carried; give the name alone, to use that weapon"
            raise InputError(cause, place=("loadout", position))
    return sheet
