"""Which of an attacker's weapons and profiles are used."""

from typing import Any, Generic, NamedTuple

from mathhammer.errors import Place
from mathhammer.scenario.schema import Attacker, Profiles, W
from mathhammer.text import name_key


class Armed(NamedTuple, Generic[W]):
    """A weapon in use, as the one profile that it fires."""

    label: str
    weapon: W
    place: Place  # within the attacker


class Loadout(NamedTuple, Generic[W]):
    weapons: list[Armed[W]]
    notes: list[str]


def loadout(attacker: "Attacker[W, Any, Any]") -> Loadout[W]:
    """Its ranged weapons or its melee weapons, never both, and a note of each one left unused."""
    options = [_options(position, weapon) for position, weapon in enumerate(attacker.weapons)]
    kinds = {armed.weapon.melee for profiles in options for armed in profiles}
    melee = attacker.phase == "melee" if len(kinds) > 1 else kinds == {True}
    kind = "melee" if melee else "ranged"
    used, other_phase, other_profiles = [], [], []
    for weapon, profiles in zip(attacker.weapons, options, strict=True):
        fitting = [armed for armed in profiles if armed.weapon.melee == melee]
        other_phase += [armed.label for armed in profiles if armed.weapon.melee != melee]
        if len(profiles) > 1 and isinstance(weapon, Profiles) and weapon.profile:
            chosen = name_key(weapon.profile)
            fitting.sort(key=lambda armed: name_key(armed.weapon.name) != chosen)
        used += fitting[:1]
        other_profiles += [armed.label for armed in fitting[1:]]
    notes = list(attacker.notes)
    if other_phase:
        notes.append(f"Only {kind} weapons attack. Unused: {', '.join(other_phase)}.")
    elif used and attacker.phase and (attacker.phase == "melee") != melee:
        notes.append(
            f"The phase is {attacker.phase}, but its only weapons are {kind}; they attack."
        )
    if other_profiles:
        notes.append(f"A weapon fires one profile. Unused: {', '.join(other_profiles)}.")
    return Loadout(used, notes)


def _options(position: int, weapon: W | Profiles[W]) -> list[Armed[W]]:
    label = weapon.name or f"weapon {position + 1}"
    if not isinstance(weapon, Profiles):
        return [Armed(label, weapon, ("weapons", position))]
    return [
        Armed(
            f"{label} ({profile.name or f'profile {index + 1}'})",
            profile,
            ("weapons", position, "profiles", index),
        )
        for index, profile in enumerate(weapon.profiles)
    ]
