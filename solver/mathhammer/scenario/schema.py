"""The parts of a scenario that every game has. A game's schema adds its own fields to them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Discriminator,
    PlainValidator,
    Tag,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from mathhammer import limits
from mathhammer.errors import InputError, Place, TooLargeError, quoted, unknown
from mathhammer.scenario import fields
from mathhammer.scenario.fields import LIST, NOT_EMPTY, Abilities, Flag, Name, Natural, Positive
from mathhammer.scenario.part import Part
from mathhammer.scenario.standard_targets import expanded
from mathhammer.text import name_key, word

FORMAT = 1
HOUSE_RULES = "house_rules"
UNION_TAGS = ("one profile", "several profiles")

_NONE = (None, 0, "", (), (None,))  # the defaults that mean none; 0 is also false
_OF_A_WHOLE_UNIT = {"game", "attacker", "target"}  # as `load_units` gives it
_PHASES = {"shooting": "shooting", "ranged": "shooting", "melee": "melee", "fight": "melee"}


def field_key(key: object) -> str:
    """A key as the schema spells it: `Half range` is `half_range`."""
    return re.sub(r"[\s-]+", "_", word(key))


def keyed(data: object) -> dict[str, Any]:
    """A mapping with the schema's spelling of its keys."""
    if isinstance(data, Part):
        return data._given()
    if not isinstance(data, (dict, Mapping)):
        raise InputError(f"should be a mapping of keys to values, not {quoted(data)}")
    result: dict[str, Any] = {}
    for key, value in data.items():
        name = (
            key if isinstance(key, str) and key.isidentifier() and key.islower() else field_key(key)
        )
        if name in result:
            raise InputError("is given twice", place=(name,))
        result[name] = value
    return result


class Section(BaseModel):
    """A mapping in a scenario, in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    other_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that are taken out before the section is read, as hints for a misspelt one."""

    @classmethod
    def model_rebuild(cls, **options: Any) -> bool | None:
        """pydantic builds a generic section whenever it is subscripted, which slows every start."""
        if cls.__pydantic_generic_metadata__["parameters"]:
            return None
        return super().model_rebuild(**options)

    @classmethod
    def prepared(cls, data: object, info: ValidationInfo) -> dict[str, Any]:
        """The mapping whose keys are checked. A section with a shorter form expands it here."""
        return keyed(data)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object, info: ValidationInfo) -> dict[str, Any]:
        known = cls.__pydantic_fields__
        if type(data) is not dict or not data.keys() <= known.keys() or "profiles" in data:
            data = cls.prepared(data, info)
        elif not [value for value in data.values() if value is None]:
            return data
        given = {}
        for key, value in data.items():
            if key not in known:
                if key == "profiles" and value is None:
                    continue
                if data.keys() >= _OF_A_WHOLE_UNIT:
                    raise InputError("is a whole unit; give its `attacker` or its `target`")
                raise InputError(unknown("key", key, [*known, *cls.other_keys]), place=(key,))
            if value is not None:
                given[key] = value
            elif not known[key].is_required() and known[key].default not in _NONE:
                # No value means none, which a default such as a count of 1 is not.
                raise InputError("has no value; give one, or leave the key out", place=(key,))
        return given


class Situation(Section):
    """The circumstances of an attack. A key left out is None, so that another can override it."""

    def overridden(self, other: Self | None) -> Self:
        if other is None:
            return self
        return self.model_copy(update={key: value for key, value in other if value is not None})


class Weapon(Section):
    name: Name = ""
    count: Positive = 1
    melee: Flag = False
    rules: fields.WeaponRules = ()
    abilities: Abilities = ()


class Model(Section):
    """A group of like models."""

    name: Name = ""
    count: Positive = 1
    wounds_lost: Natural = 0
    keywords: fields.Keywords = ()
    rules: fields.ModelRules = ()
    abilities: Abilities = ()


W = TypeVar("W", bound=Weapon)
M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Situation)


class Profiles(Section, Generic[W]):
    """A weapon with several profiles, which share whatever else the weapon gives."""

    name: Name = ""
    profile: Name = ""
    profiles: Annotated[tuple[W, ...], LIST, NOT_EMPTY]

    @classmethod
    def prepared(cls, data: object, info: ValidationInfo) -> dict[str, Any]:
        shared = keyed(data)
        own = {key: shared.pop(key) for key in cls.__pydantic_fields__ if key in shared}
        profiles = own.get("profiles", [])
        listed = profiles if isinstance(profiles, list | tuple) else [profiles]
        return own | {"profiles": [_inheriting(profile, shared) for profile in listed]}

    @model_validator(mode="after")
    def _choice_exists(self) -> Self:
        names = [profile.name for profile in self.profiles if profile.name]
        if self.profile and name_key(self.profile) not in map(name_key, names):
            raise InputError(unknown("profile", self.profile, names), place=("profile",))
        return self


def _inheriting(profile: object, shared: dict[str, Any]) -> object:
    if not isinstance(profile, Mapping | Part):
        return profile
    own = {key: x for key, x in keyed(profile).items() if x is not None or key not in shared}
    for key in ("rules", "abilities"):
        if key in own and key in shared:
            both = (own[key], shared[key])
            own[key] = [
                x for part in both for x in (part if isinstance(part, list | tuple) else [part])
            ]
    return shared | own


def _weapon_kind(weapon: object) -> str:
    if isinstance(weapon, Part):
        weapon = weapon._given()
    if isinstance(weapon, (dict, Mapping)):
        for key in weapon:
            if isinstance(key, str) and "profiles" in key.lower() and weapon[key] is not None:
                return UNION_TAGS[1]
        return UNION_TAGS[0]
    return UNION_TAGS[isinstance(weapon, Profiles)]


def read_phase(value: object) -> str:
    if word(value) not in _PHASES:
        raise InputError(unknown("phase", value, ("shooting", "melee")))
    return _PHASES[word(value)]


class Attacker(Section, Generic[W, M, S]):
    name: Name = ""
    phase: Annotated[
        str | None, PlainValidator(read_phase), WithJsonSchema({"enum": ["shooting", "melee"]})
    ] = None
    rules: fields.AttackerRules = ()
    abilities: Abilities = ()
    notes: Abilities = ()
    weapons: Annotated[
        tuple[
            Annotated[
                Annotated[W, Tag(UNION_TAGS[0])] | Annotated[Profiles[W], Tag(UNION_TAGS[1])],
                Discriminator(_weapon_kind),
            ],
            ...,
        ],
        LIST,
    ] = ()
    models: Annotated[tuple[M, ...], LIST] = ()
    situation: S | None = None

    def profiles(self) -> list[W]:
        """Every profile of every weapon, used or not."""
        return [p for w in self.weapons for p in (w.profiles if isinstance(w, Profiles) else [w])]


class Target(Section, Generic[M]):
    name: Name = ""
    keywords: fields.Keywords = ()
    rules: fields.TargetRules = ()
    abilities: Abilities = ()
    models: Annotated[tuple[M, ...], LIST, NOT_EMPTY]

    @classmethod
    def prepared(cls, data: object, info: ValidationInfo) -> dict[str, Any]:
        assert info.context is not None
        given = keyed({"standard": data} if isinstance(data, str) else data)
        return expanded(given, info.context.standard_targets) if "standard" in given else given

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if sum(group.count for group in self.models) > limits.MODELS:
            cause = f"has more than the limit of {limits.MODELS} models"
            raise TooLargeError(cause, place=("models",))
        return self


# These are quoted, as pydantic builds a class whenever a section is subscripted.
A = TypeVar("A", bound="Attacker[Any, Any, Any]")
T = TypeVar("T", bound="Target[Any]")


class Spec(Section, Generic[A, T, S]):
    """A whole scenario, but for its `format`, `game` and `house_rules`."""

    other_keys = ("format", "game", HOUSE_RULES, "source")

    attacker: A | None = None
    attackers: Annotated[tuple[A, ...], LIST] = ()
    target: T
    situation: S | None = None

    @model_validator(mode="after")
    def _has_attackers(self) -> Self:
        if self.attacker and self.attackers:
            raise InputError("give `attacker` or `attackers`, not both", place=("attackers",))
        if not self.units:
            raise InputError("is missing", place=("attacker",))
        return self

    @property
    def units(self) -> tuple[A, ...]:
        """The attacking units, in turn."""
        return (self.attacker,) if self.attacker else self.attackers

    def place_of(self, unit: int) -> Place:
        return ("attacker",) if self.attacker else ("attackers", unit)

    def abilities(self) -> list[str]:
        """The names of the abilities that are not modelled, once each."""
        holders: list[Any] = []
        for unit in self.units:
            holders += (unit, *unit.models, *unit.profiles())
        holders += (self.target, *self.target.models)
        return list(dict.fromkeys(name for holder in holders for name in holder.abilities))
