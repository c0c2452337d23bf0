"""A datasheet, with any leaders, as an attacker and a target."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mathhammer.armies.names import key, same
from mathhammer.armies.sheets import Ability, Gear, Sheet, Troop, Unit
from mathhammer.errors import InputError
from mathhammer_rules.datasheets import kits
from mathhammer_rules.datasheets.grants import Grant, Reach, plain_prose
from mathhammer_rules.datasheets.kits import Arm, Kit, sparse
from mathhammer_rules.datasheets.spellings import Speller, keyword_list, label, labels
from mathhammer_rules.modern.catalogue.defences import granted, model_group, named_troops
from mathhammer_rules.modern.catalogue.weapons import Armourer, used


class _Member(NamedTuple):
    sheet: Sheet
    kit: Kit
    grants: list[Grant]


class UnitWriter:
    def __init__(
        self, speller: Speller, armourer: Armourer, sheet: Sheet, leaders: Sequence[Sheet]
    ) -> None:
        self._speller, self._armourer = speller, armourer
        self._sheet, self._sheets = sheet, [sheet, *leaders]
        self._members = [_Member(x, kit, []) for x in self._sheets for kit in _kits(x)]
        aboard = [troop for x in self._sheets for troop in x.troops if _is_aboard(troop)]
        self._ignored = [x.name for troop in aboard for x in troop.abilities if not x.is_rule]
        self._inert: list[str] = []
        self._problems = [problem for x in self._sheets for problem in x.problems]
        self._unread: list[str] = []

    def unit(self, attacker_keywords: bool) -> Unit:
        for sheet in self._sheets:
            self._read_abilities(sheet)
        self._ignored += self._sheet.army_rules
        name = label(" with ".join(sheet.name for sheet in self._sheets))
        keywords = _keywords(self._sheet)
        try:
            groups, bearers = self._groups()
        except InputError as error:
            self._problems.append(error.cause)
            groups, bearers = [], [""] * len(self._members)
        weapons, unused = self._weapons(bearers if len(groups) > 1 else None)
        self._problems += [f"left out: {weapon}" for weapon in self._unread]
        if not self._members:
            self._problems.append("it has no model with a stat line")
        lost = [problem for sheet in self._sheets for problem in sheet.problems]
        notes = [note for sheet in self._sheets for note in sheet.notes]
        attacker = {
            "keywords": list(keywords) if attacker_keywords else None,
            "rules": labels(self._inert),
            "abilities": labels([*self._ignored, *self._unread, *lost]),
            "models": list(map(kits.copied, groups)),
            "situation": {"attacker_led": True} if len(self._sheets) > 1 else None,
            "notes": [*labels(notes), *kits.unused_note(arm.name for arm in unused)],
        }
        target = {"keywords": keywords, "abilities": labels([*self._ignored, *lost])}
        return {
            "attacker": {"name": name, "weapons": weapons} | sparse(attacker),
            "target": {"name": name, "models": groups} | sparse(target) if groups else None,
            "options": self._options(weapons, unused),
            "problems": list(dict.fromkeys(self._problems)),
        }

    def _read_abilities(self, sheet: Sheet) -> None:
        members = [member for member in self._members if member.sheet is sheet]
        held = [(ability, members) for ability in sheet.abilities]
        for member in members:
            own = [*member.kit.troop.abilities, *(x for g in member.kit.gear for x in _own(g))]
            held += [(ability, [member]) for ability in own]
        prose = [ability.text for ability, _ in held if not ability.is_rule]
        prose += {x.values.get("keywords", "") for gear in sheet.armoury() for x in gear.weapons}
        readings = [granted(ability) for ability, _ in held]
        prose += [grant.what for found in readings for grant in found.grants]
        mentioned = " ".join(prose).lower().replace("\u00a0", " ").replace("-", " ")
        for (ability, holders), found in zip(held, readings, strict=True):
            placed = [self._place(grant, holders, sheet) for grant in found.grants]
            if not (found.whole and all(placed)):
                self._pass_over(ability, mentioned)

    def _place(self, grant: Grant, holders: list[_Member], sheet: Sheet) -> bool:
        """Gives a grant to those that it reaches. False if it reaches no one."""
        troops = [member.kit.troop for member in holders]
        if grant.reach is Reach.LED_UNIT and sheet is self._sheet:
            return False
        if grant.reach is Reach.UNIT and grant.only:
            return False
        if grant.reach is not Reach.BEARER:
            holders = self._members
        elif grant.only and len(sheet.troops) > 1:
            named = named_troops(grant.only, sheet.troops)
            holders = [member for member in holders if member.kit.troop in named]
        if grant.excluding:
            left_out = named_troops(grant.excluding, troops)
            holders = [member for member in holders if member.kit.troop not in left_out]
        for member in holders:
            member.grants.append(grant)
        return bool(holders)

    def _pass_over(self, ability: Ability, mentioned: str) -> None:
        """Army rules such as Oath of Moment hold only at times, so the user must list them."""
        listed = self._speller.rule(ability.name) if ability.is_rule else None
        if listed and listed.rule.kind != "attack" and listed.rule.name not in _OF_WEAPONS:
            self._inert.append(listed.text)
        elif not ability.is_rule or not _is_glossary(ability.name, mentioned):
            self._ignored.append(ability.name)

    def _groups(self) -> tuple[list[Unit], list[str]]:
        """The model groups, the most numerous first, and the name of each member's."""
        written = []
        for sheet, kit, grants in self._members:
            group = model_group(kit.troop, kit.models, grants, self._ignored)
            if sheet is not self._sheet:
                group |= {"character": True, "keywords": _keywords(sheet)}
            written.append(group)
        places = {
            id(g): self._sheets.index(m.sheet) for g, m in zip(written, self._members, strict=True)
        }
        troops = self._sheet.troops
        by_size = sorted(written, key=lambda group: -group["count"])
        groups = kits.merged([x for x in by_size if "character" not in x], ignoring=("name",))
        for group in groups:
            if not any(same(group["name"], x.name) and x.count == group["count"] for x in troops):
                group["name"] = label(self._sheet.name) if len(groups) == 1 else group["name"]
        groups.sort(
            key=lambda group: (-group["count"], group["wounds"], repr(group | {"name": ""}))
        )
        groups += sorted((x for x in written if "character" in x), key=lambda x: places[id(x)])
        kits.distinct_names(groups)

        def home(group: Unit) -> str:
            if any(group is kept for kept in groups):
                return str(group["name"])
            blank = {"name": "", "count": 0}
            return str(next(kept["name"] for kept in groups if kept | blank == group | blank))

        return groups, list(map(home, written))

    def _weapons(self, bearers: list[str] | None) -> tuple[list[Unit], list[Arm]]:
        weapons, unused = [], []
        for position, (sheet, kit, _) in enumerate(self._members):
            arms = [
                x for g in kit.gear for x in self._armourer.arms(g, sheet.preferred, self._unread)
            ]
            chosen = used(arms, not {"monster", "vehicle"}.isdisjoint(map(key, sheet.keywords)))
            unused += [arm for arm in arms if all(arm.modes is not x.modes for x in chosen)]
            for arm in chosen:
                hazardous = any("Hazardous" in mode.get("rules", ()) for mode in arm.modes)
                bearer = {"bearer": bearers[position]} if hazardous and bearers else {}
                weapons.append(kits.written(arm, arm.copies * kit.models, **bearer))
        return kits.in_order(kits.merged(weapons)), unused

    def _options(self, weapons: list[Unit], unused: list[Arm]) -> list[Unit]:
        offered = [*self._sheet.options, *(x for t in self._sheet.troops for x in t.options)]
        arms = [*unused, *(arm for gear in offered for arm in self._armourer.arms(gear, (), []))]
        return kits.other_weapons(arms, weapons)


_OF_WEAPONS = ("Hazardous", "Pistol", "Assault", "One Shot", "Close-quarters")
_PILOT = "is destroyed, this model is treated as a model disembarking"
_OF_UNITS = ("leader", "support")


def _is_glossary(name: str, mentioned: str) -> bool:
    """A link to the definition of a word that a weapon or an ability uses."""
    word = name.lower().replace("-", " ").strip()
    return word not in _OF_UNITS and word in mentioned and word in _DEFINED


_DEFINED = {
    *("anti", "assault", "blast", "cleave", "close quarters", "conversion", "devastating wounds"),
    *("extra attacks", "feel no pain", "hazardous", "heavy", "ignores cover", "indirect fire"),
    *("lance", "lethal hits", "melta", "one shot", "pistol", "precision", "psychic", "rapid fire"),
    *("sustained hits", "torrent", "twin linked"),
}


def _own(gear: Gear) -> list[Ability]:
    """Its abilities, without the rules that it links to only because their text uses them."""
    prose = plain_prose(" ".join(x.text[:2000] for x in gear.abilities if not x.is_rule)).lower()
    return [x for x in gear.abilities if not (x.is_rule and x.name.lower() in prose)]


def _kits(sheet: Sheet) -> Iterator[Kit]:
    """Wargear that is given to the unit goes to its most numerous models."""
    troops = [troop for troop in sheet.troops if not _is_aboard(troop)] or sheet.troops
    most = max(troops, key=lambda troop: troop.count, default=None)
    for troop in troops:
        yield from kits.kits(troop, sheet.gear if troop is most else ())


def _is_aboard(troop: Troop) -> bool:
    """Whether it is a pilot, who is on the table only after the unit's machine has fallen."""
    return any(_PILOT in ability.text for ability in troop.abilities)


def _keywords(sheet: Sheet) -> list[str]:
    names: Iterable[str] = (name.removeprefix("Faction:") for name in sheet.keywords)
    return keyword_list(names)
