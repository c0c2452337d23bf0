"""Reading a fight: a scenario whose attacker gives its models, and whose target its weapons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mathhammer.analysis import limits
from mathhammer.analysis.changes import fields_of
from mathhammer.analysis.variants import Data, part_of
from mathhammer.effects.aspects import Side
from mathhammer.effects.fighting import Stance
from mathhammer.effects.house import always_in, spelled_out
from mathhammer.effects.rules import Listed
from mathhammer.errors import InputError, TooLargeError, quoted, unknown
from mathhammer.games import find_game, game_ids
from mathhammer.places import under
from mathhammer.scenario.carriers import dealing_notes, dealt
from mathhammer.scenario.fighter import Fighter, Rules, acts_on, written
from mathhammer.scenario.loadout import loadout
from mathhammer.scenario.scenario import Scenario, _validated
from mathhammer.scenario.schema import keyed
from mathhammer.scenario.size import check_size
from mathhammer.scenario.standard_targets import expanded
from mathhammer.text import name_key

SIDES = ("attacker", "target")
_ADDED = ("name", "rules", "abilities", "situation")
"""What may be given beside a unit that is written out as each side."""


class Entrant(NamedTuple):
    fighter: Fighter
    notes: list[str]
    ignored: list[str]


def entrants(data: object, folder: str = "") -> tuple[Entrant, Entrant]:
    """A `source` of named units is looked for from the `folder`."""
    check_size(data)
    body = keyed(data)
    if "attackers" in body:
        raise InputError("a fight is between one `attacker` and one `target`", place=("attackers",))
    source, units = body.pop("source", None), {}
    for key in SIDES:
        with under(key):
            if (unit := body.pop(key, None)) is None:
                raise InputError("is missing")
            units[key] = keyed({"standard": unit} if isinstance(unit, str) else unit)
    body.setdefault("game", units["attacker"].get("game") or units["target"].get("game"))
    reader = _Reader(body)
    first, second = (reader.entrant(key, units[key], source, folder) for key in SIDES)
    if not first.fighter.arms:
        cause = "should list at least one weapon with `melee: true`"
        raise InputError(cause, place=("attacker", "weapons"))
    if first.fighter.name == second.fighter.name:
        first, second = _told_apart(first), _told_apart(second)
    ours, theirs = reader.situation | first.fighter.situation, second.fighter.situation

    def facing(entrant: Entrant, own: Data, other: Data) -> Entrant:
        mirrored = reader.stance.mirrored
        implied = {mirrored[key]: value for key, value in other.items() if key in mirrored}
        return entrant._replace(fighter=replace(entrant.fighter, situation=implied | own))

    return facing(first, ours, theirs), facing(second, theirs, ours)


def _told_apart(entrant: Entrant) -> Entrant:
    fighter = entrant.fighter
    return entrant._replace(fighter=replace(fighter, name=f"{fighter.name} ({fighter.key})"))


class _Reader:
    def __init__(self, body: Data) -> None:
        """`body` has the keys that belong to neither side, which are checked as a scenario's."""
        with under("game"):
            if body["game"] is None:
                raise InputError(f"is missing; choose from {', '.join(game_ids())}")
            self._game = find_game(body["game"])
        self.stance: Stance = part_of(self._game, "fight").STANCE
        nobody = {"weapons": [self.stance.bare_hands]}
        anybody = next(iter(self._game.standard_targets))
        arena = Scenario._of_game(self._game, body | {"attacker": nobody, "target": anybody})
        self._rules_known = replace(self._game, rulebook=arena._rulebook)
        self._common = {key: x for key, x in arena.to_dict().items() if key not in SIDES}
        self.situation: Data = self._common.pop("situation", {})
        self._fields = fields_of(self._game)

    def entrant(self, key: str, unit: Data, source: object, folder: str) -> Entrant:
        with under(key):
            if "unit" in unit:
                unit = self._looked_up({"source": source} | unit, folder)
            is_split = unit.keys() >= set(SIDES)
            own, apart = self._as_each(unit) if is_split else self._as_both(unit)
            target = apart.target if apart else own.target
            attacker = apart.attacker if apart else own.attacker
            if sum(group.count for group in target.models) > limits.FIGHTERS:
                cause = f"has more than {limits.FIGHTERS} models, which is the limit for a fight"
                raise TooLargeError(cause)
            weapons, notes = loadout(attacker.model_copy(update={"phase": "melee"}))
            arms = dealt([armed for armed in weapons if armed.weapon.melee], target.models)
            names = _distinct([group.name for group in target.models])
            notes = [*notes, *dealing_notes(arms, target.models, names)]
            if not arms:
                notes = ["It has no weapon with `melee: true`, and strikes no blows."]
            rules = self._sorted_out(own.attacker.rules, notes)
            group_rules = [
                self._sorted_out(x.rules, None if apart else notes) for x in target.models
            ]
            for name in self.stance.of_every_model:
                group_rules = _unless_partly_held(name, group_rules, notes)
        if apart:
            rules = Rules((*attacker.rules, *rules.attacking), (*target.rules, *rules.defending))
        attacking = (x for held in (rules, *group_rules) for x in held.attacking)
        for listed in spelled_out([*attacking, *always_in(self._game)]):
            has_conditions = listed.text.count("(") > listed.rule.templates[0].count("(")
            if listed.rule.bare_name in self.stance.played and has_conditions:
                notes.append(f"{listed.text} is taken to hold, whatever its conditions.")
        for label, weapon, _ in weapons:
            for name in dict.fromkeys(x.rule.bare_name for x in spelled_out(weapon.rules)):
                if name in self.stance.played:
                    notes.append(f"{name} on {label} is not played; list it on the unit.")
        situations = (x.situation for x in (attacker, own.attacker) if x.situation)
        fighter = Fighter(
            key=key,
            name=own.attacker.name or target.name or attacker.name or f"the {key}",
            game=self._game,
            stance=self.stance,
            common=self._common,
            offence=written(attacker, "weapons", "models", "rules", "situation", "phase"),
            defence=written(target, "models", "rules"),
            groups=target.models,
            group_names=names,
            rules=rules,
            group_rules=group_rules,
            arms=arms,
            situation={k: x for given in situations for k, x in written(given).items()},
        )
        return Entrant(fighter, notes, [*own.abilities(), *(apart.abilities() if apart else ())])

    def _looked_up(self, given: Data, folder: str) -> Data:
        from mathhammer.armies.named import KEYS, Finder  # slow to import, and seldom needed

        for key in given.keys() - {*KEYS, *_ADDED}:
            raise InputError(unknown("key", key, [*KEYS, *_ADDED]), place=(key,))
        return Finder(folder).unit(given, self._game) | _only(given, _ADDED)

    def _as_each(self, unit: Data) -> tuple[Any, Any]:
        """A unit as `load_units` gives it: what is added to it, and the unit itself."""
        if unit.get("game") not in (None, self._game.id, self._game.origin):
            cause = f"is a unit of {unit['game']}, and not of {self._game.id}"
            raise InputError(cause, place=("game",))
        for key in unit.keys() & {*self._fields.attacker, *self._fields.target} - {*_ADDED}:
            raise InputError("belongs inside the unit's `attacker` or `target`", place=(key,))
        if unit["target"] is None and unit.get("problems"):
            raise InputError("; ".join(["has no models to strike at", *map(str, unit["problems"])]))
        apart = _validated(_only(unit, SIDES), self._rules_known)
        return self._checked(_only(unit, _ADDED), unit["target"]), apart

    def _as_both(self, unit: Data) -> tuple[Any, None]:
        """A unit with the keys of an attacker and of a target together."""
        attacker, target = self._fields.attacker, self._fields.target
        if "standard" in unit:
            unit = expanded(unit, self._game.standard_targets)
        for key in unit:
            if key not in attacker and key not in target:
                raise InputError(unknown("key", key, {**attacker, **target}), place=(key,))
        offence = _only(unit, attacker.keys() - {"models"})
        return self._checked(offence, _only(unit, target.keys() - {"rules"})), None

    def _checked(self, offence: Data, defence: Data) -> Any:
        try:
            return _validated({"attacker": offence, "target": defence}, self._rules_known)
        except InputError as error:
            error.place = error.place[1:]
            raise

    def _sorted_out(self, rules: Sequence[Listed], notes: list[str] | None) -> Rules:
        """A rule that either side may list helps its holder. With no `notes`, it is a target's."""
        leanings = {x: self.stance.helps_attacks(x) for x in rules if Side.EITHER in acts_on(x)}
        for listed, helps in leanings.items():
            if notes is None:
                leanings[listed] = None if helps is None else False
            elif helps is not None:
                whose = "its own attacks" if helps else "attacks against it"
                notes.append(f"Its {listed.text} is taken to help it, and so to bear on {whose}.")
        return Rules(
            tuple(listed for listed in rules if leanings.get(listed) is not False),
            tuple(listed for listed in rules if leanings.get(listed) is not True),
        )


def _unless_partly_held(name: str, groups: list[Rules], notes: list[str]) -> list[Rules]:
    def others(rules: Sequence[Listed]) -> tuple[Listed, ...]:
        return tuple(listed for listed in rules if name not in _names_in(listed))

    without = [Rules(*map(others, rules)) for rules in groups]
    if len({rules == rest for rules, rest in zip(groups, without, strict=True)}) == 1:
        return groups
    for index, rules in enumerate(groups):
        for listed in rules.attacking:
            if {name} < _names_in(listed):
                cause = f"{quoted(listed.text)} gives {name}, which needs every model to have it"
                raise InputError(f"{cause}; list it apart", place=("models", index, "rules"))
    notes.append(f"{name} counts for no model, as not all of them have it.")
    return without


def _names_in(listed: Listed) -> set[str]:
    return {part.rule.bare_name for part in spelled_out([listed])}


def _only(unit: Mapping[str, Any], keys: Collection[str]) -> Data:
    return {key: value for key, value in unit.items() if key in keys}


def _distinct(names: Sequence[str]) -> list[str]:
    keys = list(map(name_key, names))
    if all(keys) and len(set(keys)) == len(keys):
        return list(names)
    return [
        f"{name[:200]} (group {n})" if name else f"group {n}" for n, name in enumerate(names, 1)
    ]
