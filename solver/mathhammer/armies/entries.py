"""The entries of linked catalogues, each merged with the link that leads to it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

from mathhammer.armies import limits
from mathhammer.armies.sheets import Profile, Role
from mathhammer.armies.trees import number, tidy, too_deep, within

if TYPE_CHECKING:
    from mathhammer.armies.index import Index

GROUP = "group"
MISSING = "missing"
_KINDS = {"selectionEntryGroup": GROUP, "entryLink": MISSING}
POINTS = ("pts", "points", "point(s)")


class Modifier(NamedTuple):
    element: Element
    guards: tuple[Element, ...]  # itself and the groups around it, each with its conditions


class Modifiers(NamedTuple):
    by_field: dict[str, list[Modifier]]
    aimed: list[Modifier]  # at other entries' profiles


_NO_MODIFIERS = Modifiers({}, [])


def modifiers_of(parts: Iterable[Element]) -> Modifiers:
    found = _NO_MODIFIERS
    for part in parts:
        if part.find("modifiers") is not None or part.find("modifierGroups") is not None:
            found = Modifiers({}, []) if found is _NO_MODIFIERS else found
            _gather(part, (), found)
    return found


def _gather(holder: Element, groups: tuple[Element, ...], found: Modifiers) -> None:
    if len(groups) > limits.NESTING:
        raise too_deep()
    for element in within(holder, "modifiers"):
        modifier = Modifier(element, (*groups, element))
        if element.get("affects"):
            found.aimed.append(modifier)
        else:
            found.by_field.setdefault(element.get("field", ""), []).append(modifier)
    for group in within(holder, "modifierGroups"):
        _gather(group, (*groups, group), found)


class Limit(NamedTuple):
    id: str
    is_least: bool
    value: float
    scope: str


class Info:
    """A profile, a rule or a group of them, merged with its link."""

    __slots__ = (
        "columns",
        "hidden",
        "kind",
        "modifiers",
        "name",
        "parts",
        "printed",
        "role",
        "tag",
        "text",
    )

    def __init__(self, element: Element, target: Element, index: "Index") -> None:
        self.parts = (element,) if target is element else (target, element)
        self.tag = MISSING if target.tag == "infoLink" else target.tag
        self.name = tidy(target.get("name", ""))
        self.hidden = "true" in (target.get("hidden"), element.get("hidden"))
        self.modifiers = modifiers_of(self.parts)
        self.text = target.findtext("description") or target.get("description", "")
        self.kind = tidy(
            target.get("typeName")
            or target.get("profileTypeName")
            or index.names.get(target.get("profileTypeId", ""))
            or target.get("type", "")
        )
        self.columns = [
            (
                cell.get("name", "").strip().lower(),
                cell.get("typeId") or cell.get("characteristicTypeId", ""),
                (cell.text or "").strip() or cell.get("value", "").strip(),
            )
            for cell in within(target, "characteristics")
        ]
        self.printed = Profile(self.name, self.kind, {name: text for name, _, text in self.columns})
        self.role = index.role_of(target) if self.columns else Role.PROSE


class Entry:
    """A selection entry or group. What a link adds comes after what its target has."""

    __slots__ = (
        "_holding",
        "_ids",
        "_infos",
        "_members",
        "element",
        "hidden",
        "id",
        "index",
        "kind",
        "limits",
        "modifiers",
        "name",
        "target",
    )

    def __init__(self, element: Element, index: "Index", target: "Entry | None") -> None:
        self.element, self.index, self.target = element, index, target
        self._members: list[Entry] | None = None
        self._ids: frozenset[str] | None = None
        self._holding: dict[Role, list[Entry]] = {}
        self._infos: list[Info] | None = None
        self.hidden: bool = element.get("hidden") == "true"
        self.limits: list[Limit] = [
            Limit(
                c.get("id", ""), c.get("type") == "min", number(c.get("value")), c.get("scope", "")
            )
            for c in within(element, "constraints")
            if c.get("field") == "selections" and c.get("percentValue") != "true"
        ]
        self.modifiers = modifiers_of((element,))
        if target is None:
            self.id: str = element.get("id") or f"at {id(element)}"
            self.name: str = tidy(element.get("name", ""))
            self.kind: str = _KINDS.get(element.tag) or element.get("type", "upgrade")
            return
        self.id, self.name, self.kind = target.id, target.name, target.kind
        self.hidden = self.hidden or target.hidden
        self.limits = target.limits + self.limits
        if self.modifiers is _NO_MODIFIERS:
            self.modifiers = target.modifiers
        elif target.modifiers is not _NO_MODIFIERS:
            self.modifiers = modifiers_of((target.element, element))

    @property
    def categories(self) -> list[str]:
        own = [link.get("targetId", "") for link in within(self.element, "categoryLinks")]
        return self.target.categories + own if self.target else own

    def category_name(self, wanted: str) -> str:
        """What its own link calls a category, for one whose file is missing."""
        links = (x for x in within(self.element, "categoryLinks") if x.get("targetId") == wanted)
        own = next((tidy(link.get("name", "")) for link in links), "")
        return own or (self.target.category_name(wanted) if self.target else "")

    @property
    def ids(self) -> frozenset[str]:
        """What a condition may call it."""
        if self._ids is None:
            own = ("any", self.id, self.kind, self.element.get("id", self.id))
            self._ids = frozenset((*own, *self.categories))
        return self._ids

    def holds(self, role: Role) -> bool:
        """Whether it has a profile of this kind, or anything below it has."""
        return self.index.holds(self.element, role)

    def attribute(self, key: str) -> str:
        return self.element.get(key) or (self.target.attribute(key) if self.target else "")

    @property
    def members(self) -> list["Entry"]:
        if self._members is None:
            own = self.index.members_of(self.element)
            self._members = self.target.members + own if self.target else own
        return self._members

    def members_holding(self, role: Role) -> list["Entry"]:
        if role not in self._holding:
            self._holding[role] = [member for member in self.members if member.holds(role)]
        return self._holding[role]

    @property
    def infos(self) -> list[Info]:
        if self._infos is None:
            own = self.index.infos_of(self.element)
            self._infos = self.target.infos + own if self.target else own
        return self._infos

    @property
    def points(self) -> float:
        """A link's cost takes the place of its target's."""
        for cost in within(self.element, "costs"):
            if cost.get("name", "").strip().lower() in POINTS and number(cost.get("value")):
                return number(cost.get("value"))
        return self.target.points if self.target else number(self.element.get("points"))
