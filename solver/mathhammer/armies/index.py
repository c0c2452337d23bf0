"""What the links in some catalogues lead to."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from mathhammer.armies import limits
from mathhammer.armies.entries import POINTS, Entry, Info
from mathhammer.armies.sheets import Reader, Role
from mathhammer.armies.trees import tidy, too_deep, too_many_steps, within
from mathhammer.errors import TooLargeError

_ENTRIES = ("selectionEntry", "selectionEntryGroup")
_TARGETS = (*_ENTRIES, "profile", "rule", "infoGroup")
_NAMED = ("categoryEntry", "profileType", "costType")
_MEMBERS = frozenset(("selectionEntries", "selectionEntryGroups", "entryLinks"))
_INFOS = frozenset(("profiles", "rules", "infoGroups", "infoLinks"))


class Index:
    """Entries are read when first asked for. Of two with one id, the first file's counts."""

    def __init__(self, roots: Sequence[Element], reader: Reader) -> None:
        self.reader = reader
        self.names: dict[str, str] = {}
        links = (link for root in roots for link in members_in(root))
        self.offered = {link.get("targetId") or link.get("id") for link in links}
        """The entries that an army may take directly."""
        self._unsearched = list(roots)
        self._targets: dict[str | None, Element] = {}
        self._steps = 0
        self._entries: dict[Element, Entry] = {}
        self._infos: dict[Element, Info] = {}
        self._holds: dict[Role, dict[Element, bool]] = {role: {} for role in Role}
        self._roles: dict[object, Role] = {}
        fields = ["points"]
        for found in (x for root in reversed(roots) for items in root for x in items):
            if found.tag in _TARGETS:
                self._targets[found.get("id")] = found
            elif found.tag in _NAMED:
                name = self.names[found.get("id", "")] = tidy(found.get("name", ""))
                if found.tag == "costType" and name.lower() in POINTS:
                    fields.append(found.get("id", ""))
        self.points_fields = list(dict.fromkeys(fields))

    def target_of(self, link: Element) -> Element | None:
        """A link seldom leads inside another entry, so those are searched only when one does."""
        wanted = link.get("targetId", "")
        while wanted not in self._targets and self._unsearched:
            for found in self._unsearched.pop(0).iter():
                if found.tag in _TARGETS:
                    self._targets.setdefault(found.get("id"), found)
        target = self._targets.get(wanted)
        fits = target is not None and (target.tag in _ENTRIES) == (link.tag == "entryLink")
        return target if fits else None

    def entry(self, element: Element) -> Entry:
        if element not in self._entries:
            target = self.target_of(element) if element.tag == "entryLink" else None
            base = None if target is None else self.entry(target)
            self._entries[element] = Entry(element, self, base)
        return self._entries[element]

    def members_of(self, element: Element) -> list[Entry]:
        return [self.entry(member) for member in members_in(element)]

    def info(self, element: Element) -> Info:
        if element not in self._infos:
            target = self.target_of(element) if element.tag == "infoLink" else None
            if target is not None and not len(element) and element.get("hidden") != "true":
                self._infos[element] = self.info(target)  # the link adds nothing
            else:
                self._infos[element] = Info(element, element if target is None else target, self)
        return self._infos[element]

    def infos_of(self, element: Element) -> list[Info]:
        return [self.info(info) for items in element if items.tag in _INFOS for info in items]

    def opened(self, group: Info, depth: int) -> list[Info]:
        if depth > limits.NESTING:
            raise TooLargeError("its links to profiles form a cycle, or are nested too deep")
        inside = [info for part in group.parts for info in self.infos_of(part)]
        self.spend(20 * len(inside))
        return inside

    def role_of(self, profile: Element) -> Role:
        columns = tuple([cell.get("name", "") for cell in within(profile, "characteristics")])
        if columns not in self._roles:
            self._roles[columns] = self.reader.role(frozenset(x.strip().lower() for x in columns))
        return self._roles[columns]

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.SOURCE_STEPS:
            raise too_many_steps(limits.SOURCE_STEPS)

    def holds(self, element: Element, role: Role, depth: int = 0) -> bool:
        """Whether there is a profile of this kind in an element, or anywhere below it."""
        known = self._holds[role]
        if element not in known:
            if depth > 3 * limits.NESTING:
                raise too_deep()
            known[element] = False  # a cycle ends here
            known[element] = self._search(element, role, depth + 1)
        return known[element]

    def _search(self, element: Element, role: Role, depth: int) -> bool:
        if element.tag == "profile":
            return self.role_of(element) is role
        if element.tag in ("entryLink", "infoLink"):
            target = None if element.get("type") == "rule" else self.target_of(element)
            if target is not None and self.holds(target, role, depth):
                return True
        elif role is Role.MODEL and element.get("type") == "model":
            return True
        for items in element:
            if items.tag in _MEMBERS or items.tag in _INFOS:
                for item in items:
                    if item.tag != "rule" and self.holds(item, role, depth):
                        return True
        return False


def members_in(element: Element) -> list[Element]:
    return [member for items in element if items.tag in _MEMBERS for member in items]
