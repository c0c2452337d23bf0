"""Giving each model the rules and saves that its sheet lists or describes."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from mathhammer.armies.names import key, same
from mathhammer.armies.sheets import Ability, Gear, Sheet
from mathhammer.effects.aspects import Side
from mathhammer.effects.rules import Holder, Listed
from mathhammer_rules.datasheets.grants import FEEL_NO_PAIN, STEALTH, Grant, Reach, reading
from mathhammer_rules.datasheets.kits import Kit
from mathhammer_rules.datasheets.spellings import Speller

# Catalogues link these to a unit to explain a weapon or a choice, or they hold only at times.
_NOT_OF_A_MODEL = re.compile(
    r"(?:Apocalyptic|Large|Massive) .*|Barrage|Blast|Bladestorm|Concussive.*|Destroyer.*|Force"
    r"|Gauss|Gets Hot|Graviton.*|Haywire|Hellstorm|Krak grenades|Lance|Master-crafted|Melta"
    r"|Night Fighting|Psychic Focus|Smash Attack|Sniper|Specialist Weapon|Stomp|Swooping|Tesla"
    r"|Twin-linked|Two-handed|Unwieldy|Vortex|Wall of Death|Heavy|Vehicle|Building|Melee"
)
# These are registered as a name alone; the traits that come with it are prose.
_WITH_TRAITS = ("Legiones Astartes",)


@dataclass(eq=False)
class Member:
    sheet: Sheet
    kit: Kit
    types: list[str]
    grants: list[Grant] = field(default_factory=list)
    rules: dict[str, Listed] = field(default_factory=dict)
    group: str = ""


class RuleReader:
    def __init__(self, speller: Speller, members: list[Member]) -> None:
        self._speller, self._members = speller, members
        self.ignored: list[str] = []

    def read(self, sheet: Sheet) -> None:
        members = [member for member in self._members if member.sheet is sheet]
        cells = {x.values["type"] for gear in sheet.armoury() for x in gear.weapons}
        types = {_bare(word) for cell in cells for word in cell.split(",")} | {"template"}
        for ability in sheet.abilities:
            self._read(ability, members, types, None)
        for member in members:
            for ability in member.kit.troop.abilities:
                self._read(ability, [member], types, None)
            for gear in member.kit.gear:
                for ability in sorted(gear.abilities, key=lambda ability: ability.is_rule):
                    self._read(ability, [member], types, gear)
            self.ignored += [x for x in member.types if x.lower().startswith("artil")]

    def _read(
        self, ability: Ability, holders: list[Member], types: set[str], gear: Gear | None
    ) -> None:
        """A rule that wargear links to may hold only at times, so only its prose can grant it."""
        listed = self._speller.rule(ability.name)
        bare = _bare(ability.name)
        if ability.is_rule and bare in types and (gear and gear.weapons):
            return  # it explains a word in the weapon's type
        own = gear is None or same(gear.name, ability.name)
        in_weapons = listed is not None and listed.rule.side is Side.OFFENCE and bare in types
        if listed and own and is_of_a_model(listed) and not in_weapons:
            for member in holders:
                member.rules[listed.text] = listed
            self.ignored += [ability.name] * (listed.rule.bare_name in _WITH_TRAITS)
            return
        if ability.is_rule and gear and _has(holders[0], ability.name):
            return  # it explains a rule that the wargear's prose has granted
        found = reading(ability.name, ability.text)
        if not found.grants and len(holders) == 1:  # it may speak of the model by name
            found = reading(holders[0].kit.troop.line.name, ability.text)
        for grant in found.grants:
            for member in holders if grant.reach is Reach.BEARER else self._reached(grant):
                if grant.what not in (FEEL_NO_PAIN, STEALTH) and not grant.condition:
                    member.grants.append(grant)
                elif granted := self._speller.rule(grant.rule):
                    member.rules[granted.text] = granted
                else:
                    self.ignored.append(ability.name)
        if not found.whole:
            self.ignored.append(ability.name)

    def _reached(self, grant: Grant) -> list[Member]:
        only = {*map(key, grant.only.split("/"))}
        return [x for x in self._members if not grant.only or only & {*map(key, x.types)}]


def _has(member: Member, name: str) -> bool:
    return any(same(name, x) or name == x.partition(" (")[0] == FEEL_NO_PAIN for x in member.rules)


def is_of_a_model(listed: Listed) -> bool:
    on_weapons_only = listed.rule.holders == (Holder.WEAPON,)
    return not on_weapons_only and not _NOT_OF_A_MODEL.fullmatch(listed.rule.bare_name)


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """A rule's name without its value."""
    return key(re.sub(r"[(0-9].*| weapons?$", "", name.strip().lower()))
