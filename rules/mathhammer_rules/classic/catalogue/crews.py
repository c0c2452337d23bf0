"""Handing out the wargear that a catalogue or a roster gives to the unit as a whole."""

from collections.abc import Iterator

from mathhammer.armies.names import same
from mathhammer.armies.sheets import Gear, Profile, Sheet, Troop
from mathhammer_rules.classic.catalogue.models import has_armour
from mathhammer_rules.datasheets import kits
from mathhammer_rules.datasheets.kits import Kit


def crew(sheet: Sheet, notes: list[str]) -> Iterator[Kit]:
    """Wargear that is listed once may be one model's, or every model's."""
    shares: dict[Troop, list[Gear]] = {troop: [] for troop in sheet.troops}
    size = sum(troop.count for troop in sheet.troops)
    most = max(sheet.troops, key=lambda troop: troop.count, default=None)
    for gear in sheet.gear if most else ():
        assert most is not None
        for_all = gear.standard
        if for_all is None:  # what is free, or is priced by the model, is for all
            for_all = gear.points % size == 0
        if size > 1 and (gear.count == size or (gear.count == 1 and for_all)):
            takers = _takers(gear, sheet.troops, most)
            for troop in takers:
                shares[troop].append(gear._replace(count=troop.count))
            if gear.weapons and gear.count == 1 and takers:
                carriers = sum(troop.count for troop in takers)
                notes.append(f"{gear.name} is listed once for the unit, and given to {carriers}.")
        else:
            shares[most].append(gear)
    for troop, share in shares.items():
        yield from kits.kits(troop, share)


def _takers(gear: Gear, troops: list[Troop], most: Troop) -> list[Troop]:
    """The main troop, and each other that has nothing of the kind among its own wargear."""
    like = [troop for troop in troops if has_armour(troop.line) == has_armour(most.line)]
    if not gear.weapons:
        return like
    lacking = [x for x in like if not any(_kinds(gear) & _kinds(own) for own in x.gear)]
    repeated = any(same(gear.name, own.name) for own in most.gear)
    return lacking or ([] if repeated and gear.count == 1 else [most])


def _kinds(gear: Gear) -> set[str]:
    return set(map(_kind, gear.weapons))


def _kind(weapon: Profile) -> str:
    """Each sort of grenade is a kind of its own."""
    name, kind = weapon.name.lower(), weapon.values.get("type", "").lower()
    if "grenade" in name or "bomb" in name:
        return weapon.name
    if "melee" in kind or "melee" in weapon.kind.lower():
        return "melee"
    return "pistol" if "pistol" in kind else "gun"
