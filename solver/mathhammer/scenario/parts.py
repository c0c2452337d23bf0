"""Typed objects to build a `Scenario` from. Their fields are those of docs/scenario.md.

They only hold values: the game's schema checks them when the `Scenario` is made.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from mathhammer.scenario.part import Part


@dataclass(frozen=True, kw_only=True)
class Weapon(Part):
    """Some copies of one weapon. A field left as None takes its default, or the parent's value."""

    name: str | None = None
    count: int | None = None
    attacks: int | str | None = None
    skill: int | str | None = None
    strength: int | str | None = None
    ap: int | str | None = None
    damage: int | str | None = None
    melee: bool | None = None
    rules: Sequence[str] = ()
    abilities: Sequence[str] = ()
    situation: Mapping[str, Any] | None = None
    profiles: Sequence["Weapon"] = ()
    profile: str | None = None
    bearer: str | None = None
    initiative: int | None = None
    model_strength: int | None = None
    models_covered: int | str | Mapping[int, Any] | Sequence[Any] | None = None
    default_models_covered: int | str | Mapping[int, Any] | Sequence[Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Model(Part):
    """A group of like models."""

    name: str | None = None
    count: int = 1
    toughness: int | None = None
    save: int | str | None = None
    invulnerable: int | str | None = None
    wounds: int | None = None
    wounds_lost: int = 0
    character: bool | None = None
    leadership: int | str | None = None
    initiative: int | None = None
    weapon_skill: int | None = None
    strength: int | None = None
    armour: Mapping[str, int] | str | int | None = None
    hull_points: int | None = None
    weapons: int | None = None
    immobilised: bool | None = None
    keywords: Sequence[str] = ()
    rules: Sequence[str] = ()
    abilities: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Attacker(Part):
    """A unit that attacks."""

    name: str | None = None
    weapons: Sequence[Weapon] = ()
    phase: Literal["shooting", "melee"] | None = None
    rules: Sequence[str] = ()
    abilities: Sequence[str] = ()
    notes: Sequence[str] = ()
    models: Sequence[Model] = ()
    keywords: Sequence[str] = ()
    leadership: int | None = None
    situation: Mapping[str, Any] | None = None


@dataclass(frozen=True, kw_only=True)
class Target(Part):
    """The unit that is attacked."""

    name: str | None = None
    models: Sequence[Model]
    keywords: Sequence[str] = ()
    rules: Sequence[str] = ()
    abilities: Sequence[str] = ()
    starting_strength: int | None = None
    formation: Mapping[str, Any] | None = None
