"""Changing a field of a scenario by a short address, such as `toughness` or `Lascannon.count`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

from mathhammer.analysis.variants import Data, profiles_of, rebuilt, units_in, weapons_in
from mathhammer.effects.game import Game
from mathhammer.effects.rules import Holder
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.scenario.part import Part
from mathhammer.scenario.scenario import Scenario
from mathhammer.scenario.schema import field_key
from mathhammer.text import name_key

_WHOLE = ("game", "attacker", "target", "situation")
_PARTS = ("weapons", "models", "situation")
_LISTS = ("rules", "keywords", "abilities")


class Fields(NamedTuple):
    """A game's fields for each part of a scenario, by name, as pydantic describes them."""

    attacker: Mapping[str, Any]
    weapon: Mapping[str, Any]
    target: Mapping[str, Any]
    model: Mapping[str, Any]
    situation: Mapping[str, Any]


def fields_of(game: Game[Any]) -> Fields:
    def inside(fields: Mapping[str, Any], key: str) -> Mapping[str, Any]:
        kind = fields[key].annotation
        while not hasattr(kind, "__pydantic_fields__") or get_args(kind):
            kind = get_args(kind)[0]
        found: Mapping[str, Any] = kind.__pydantic_fields__
        return found

    spec = game.schema.__pydantic_fields__
    attacker, target = inside(spec, "attacker"), inside(spec, "target")
    weapon, model = inside(attacker, "weapons"), inside(target, "models")
    return Fields(attacker, weapon, target, model, inside(spec, "situation"))


def changed(scenario: Scenario, changes: Mapping[str, object]) -> Scenario:
    """The scenario with each address set to its value. Whole parts are replaced first."""
    for address in changes:
        if not isinstance(address, str):
            raise InputError(f"a field's name should be text, not {quoted(address)}")
    whole = {field_key(key): x for key, x in changes.items() if field_key(key) in _WHOLE}
    if whole:
        data = scenario.to_dict()
        if "attacker" in whole:
            data.pop("attackers", None)
        scenario = (
            Scenario.from_dict(data | whole) if "game" in whole else rebuilt(scenario, data | whole)
        )
    if len(whole) == len(changes):
        return scenario
    data = scenario.to_dict()
    for address, value in changes.items():
        if field_key(address) not in _WHOLE:
            _change(data, scenario, address, value)
            if field_key(address.rpartition(".")[2]) in _PARTS:
                data = rebuilt(scenario, data).to_dict()  # so that the next change can look inside
    return rebuilt(scenario, data)


def _change(data: Data, scenario: Scenario, address: str, value: object) -> None:
    scope, _, name = address.rpartition(".")
    field, fields = field_key(name), fields_of(scenario._game)
    if not scope and field == "rules":
        for text in _listed(value):
            for holder in _holders_for(data, scenario, text):
                _set(holder, field, text)
        return
    choices = list(_scopes(data, fields, scope))
    for holders, known in choices:
        if field in known:
            if known is fields.situation:
                _drop_overrides(data, field)
            for holder in holders:
                _set(holder, field, value)
            return
    raise InputError(unknown("field", name, dict.fromkeys(k for _, ks in choices for k in ks)))


def _scopes(
    data: Data, fields: Fields, scope: str
) -> Iterator[tuple[list[Data], Mapping[str, Any]]]:
    """The parts that a scope can mean, each with its fields, in the order that they are tried."""
    units, target = units_in(data), data["target"]
    weapons, models = (weapons_in(*units), fields.weapon), (target["models"], fields.model)
    situation = [data.setdefault("situation", {})], fields.situation
    attackers, targets = (units, fields.attacker), ([target], fields.target)
    general = {
        "": (weapons, models, situation, attackers, targets),
        "weapon": (weapons,),
        "attacker": (attackers, weapons),
        "target": (targets, models),
        "situation": (situation,),
    }
    key = name_key(scope)
    if key in general:
        yield from general[key]
        return
    entries = [weapon for unit in units for weapon in unit.get("weapons", ())]

    def named(parts: list[Data]) -> list[Data]:
        return [part for part in parts if name_key(part.get("name", "")) == key]

    found = [
        ([w for w in named(entries) if "profiles" in w], {"profile": None}),
        ([p for w in named(entries) for p in profiles_of(w)] or named(weapons[0]), fields.weapon),
        (named(models[0]), fields.model),
        (named(units), fields.attacker),
        (weapons_in(*named(units)), fields.weapon),
    ]
    if not any(holders for holders, _ in found):
        names = [part["name"] for part in (*entries, *models[0], *units) if "name" in part]
        raise InputError(unknown("name", scope, [*names, *filter(None, general)]))
    yield from ((holders, known) for holders, known in found if holders)


def _set(holder: Data, field: str, value: object) -> None:
    if field in _LISTS:
        holder[field] = [*holder.get(field, ()), *_listed(value)]
    elif value is None:
        holder.pop(field, None)
    else:
        holder[field] = value


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _drop_overrides(data: Data, key: str) -> None:
    units = units_in(data)
    for holder in (*units, *weapons_in(*units)):
        holder.get("situation", {}).pop(key, None)


def _holders_for(data: Data, scenario: Scenario, text: object) -> list[Data]:
    """Where a rule goes: on the attackers if it can, and on the target only if it must."""
    if not isinstance(text, str):
        raise InputError(f"a rule should be text, not {quoted(text)}")
    allowed, units = scenario._rulebook.read(text).rule.holders, units_in(data)
    places: dict[Holder, list[Data]] = {
        Holder.ATTACKER: units,
        Holder.WEAPON: weapons_in(*units),
        Holder.TARGET: [data["target"]],
        Holder.MODEL: data["target"]["models"],
    }
    return next(holders for holder, holders in places.items() if holder in allowed)


def label_of(value: object) -> str:
    """A value as a table's heading shows it."""
    if isinstance(value, list | tuple):
        return ", ".join(map(label_of, value)) or "none"
    if isinstance(value, Part):
        return label_of(value._given())
    if isinstance(value, Mapping):
        pairs = (str(k) if x is True else f"{k} {label_of(x)}" for k, x in value.items())
        return str(value.get("name") or ", ".join(pairs) or "none")
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else str(getattr(value, "name", None) or value)
