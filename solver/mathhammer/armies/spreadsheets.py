"""A user's own table of weapons or targets."""

import re
from typing import Any

from pydantic import ValidationError

from mathhammer.armies import limits, workbooks
from mathhammer.armies.headings import LISTS, OF_MODELS, OF_WEAPONS, SIDES, Line, lines_of, score
from mathhammer.armies.names import key, split_mode
from mathhammer.armies.points import THOUSANDS, read_points
from mathhammer.armies.readers import reader_of, readers
from mathhammer.armies.sheets import Unit
from mathhammer.armies.tabular import Grid, text_grid
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, TooLargeError
from mathhammer.games import find_game, game_ids
from mathhammer.places import under
from mathhammer.text import is_blank, plain, truth


def units(data: bytes, game: Game[Any] | None, problems: list[str]) -> list[Unit]:
    lines = [x for sheet, grid in _grids(data).items() for x in lines_of(sheet, grid, problems)]
    if not lines:
        raise InputError(
            "is no catalogue or roster, and has no rows under a header such as "
            "`Name, A, BS, S, AP, D, Keywords` or `Name, T, Sv, W`"
        )
    game = game or _game_of(lines)
    found: dict[object, Unit] = {}
    unpriced: list[Unit] = []
    for line in lines:
        cells = line.cells
        name = next(filter(None, map(cells.get, ("unit", "name", "weapon", "model"))), "")
        name = name or f"Row {line.number}"
        unit = found.setdefault(key(name) if cells.get("unit") else id(line), _blank(name, game))
        if cells.get("points") == workbooks.UNCALCULATED:  # no odds depend on it
            cells["points"] = ""
            unpriced.append(unit)
        try:
            _add(unit, line, game)
        except InputError as error:
            where = f"{line.sheet} row {line.number}".strip()
            unit["problems"].append(f"{where}: {error}")
    for unit in unpriced:
        unit["points"] = None
    for unit in found.values():
        if unit["problems"]:  # what is left of it would give a wrong number
            unit["attacker"]["weapons"], unit["target"] = [], None
        unit["attacker"]["weapons"] = _with_profiles(unit["attacker"]["weapons"])
    return list(found.values())


def _grids(data: bytes) -> dict[str, Grid]:
    """A workbook's sheets by name, or a text's one."""
    if len(data) > limits.SHEET_BYTES:
        raise TooLargeError(f"is larger than the limit of {limits.SHEET_BYTES:,} bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old or encrypted Excel file; save it as .xlsx or .csv")
    return workbooks.grids(data) if workbooks.is_workbook(data) else {"": text_grid(data, score)}


def _with_profiles(weapons: list[Unit]) -> list[Unit]:
    """Rows such as `Lance - steady` and `Lance - overcharged` are one weapon, which fires one."""
    families: dict[object, list[Unit]] = {}
    for weapon in weapons:
        base, mode = split_mode(weapon.get("name", ""))
        is_mode = mode and not weapon["name"].endswith(")")  # `Sword (Sergeant)` is a weapon
        family = (key(base), weapon["count"], weapon.get("melee")) if is_mode else id(weapon)
        families.setdefault(family, []).append(weapon)
    return [modes[0] if len(modes) == 1 else _one_weapon(modes) for modes in families.values()]


def _one_weapon(modes: list[Unit]) -> Unit:
    profiles = [
        {field: value for field, value in mode.items() if field != "count"}
        | {"name": split_mode(mode["name"])[1]}
        for mode in modes
    ]
    name = split_mode(modes[0]["name"])[0]
    return {"name": name, "count": modes[0]["count"], "profiles": profiles}


def _game_of(lines: list[Line]) -> Game[Any]:
    if named := {find_game(x.cells["game"]) for x in lines if x.cells.get("game")}:
        if len(named) > 1:
            raise InputError("names several games; keep one game to a file")
        return named.pop()
    fields = {field for line in lines for field in line.cells}
    for game, reader in readers():
        if reader.claims(fields):
            return game
    raise InputError(f"does not say its game; give `game`, one of {', '.join(game_ids())}")


def _blank(name: str, game: Game[Any]) -> Unit:
    return {
        "name": name,
        "game": game.id,
        "points": None,
        "attacker": {"name": name, "weapons": []},
        "target": None,
        "options": [],
        "catalogue": "",
        "problems": [],
    }


def _add(unit: Unit, line: Line, game: Game[Any]) -> None:
    cells = line.cells
    given = {field: cell for field, cell in cells.items() if cell}
    with under("points"):
        if (cost := read_points(THOUSANDS.sub(r"\1", plain(cells.get("points", ""))))) is not None:
            unit["points"] = (unit["points"] or 0) + float(cost)
    is_model = any(field in given for field in ("toughness", "wounds", "hull_points"))
    is_weapon = not is_model or any(field in given for field in ("ap", "damage", "weapon"))
    if is_weapon:
        weapon = _weapon(given, "skill" in cells, game)
        weapon["abilities"] += line.unread
        unit["attacker"]["weapons"].append(_checked(weapon, "weapons", game))
    # Stats that are merged down beside several weapons are those of one group of models.
    if is_model and not (is_weapon and line.shares_model and unit["target"]):
        target = unit["target"] = unit["target"] or {"name": unit["name"], "models": []}
        model = _model(given, is_weapon, game)
        model["abilities"] += line.unread
        target["models"].append(_checked(model, "models", game))


def _weapon(given: dict[str, str], has_skill_column: bool, game: Game[Any]) -> Unit:
    weapon: Unit = {field: given[field] for field in ("count", *OF_WEAPONS) if field in given}
    weapon["name"] = given.get("weapon") or given.get("name")
    kind, reach = given.get("type", ""), given.get("range", "")
    by_weapon_skill = "weapon_skill" in given and is_blank(given.get("skill", ""))
    if "melee" in given:
        weapon["melee"] = key(given["melee"]) in ("x", "melee") or truth(
            given["melee"].strip("-") or 0
        )
    elif kind or reach:
        weapon["melee"] = "melee" in (key(reach), key(kind)[:5]) or reach == "-"
    else:
        weapon["melee"] = by_weapon_skill and has_skill_column
    if "weapon_skill" in given and (by_weapon_skill or weapon["melee"]):
        weapon["skill"] = given["weapon_skill"]
    kind = "" if key(kind) in ("melee", "ranged", "shooting") else kind
    weapon["rules"], weapon["abilities"] = _rules(
        ",".join([kind, *(given.get(x, "") for x in LISTS)]), game
    )
    return weapon


def _model(given: dict[str, str], is_weapon: bool, game: Game[Any]) -> Unit:
    fields = ["count", "character", "initiative", *OF_MODELS]
    fields += (
        [] if is_weapon else [x for x in ("weapon_skill", "strength") if _models_have(x, game)]
    )
    model: Unit = {field: given[field] for field in fields if field in given}
    model["name"] = given.get("model") or (None if is_weapon else given.get("name"))
    if any(side in given for side in SIDES):
        model["armour"] = {side: given.get(side) for side in SIDES}
    if both := re.fullmatch(r"(.+?)\s*/\s*([2-6]\+\+)", model.get("save", "")):
        model["save"], model["invulnerable"] = both.groups()
    own = {} if is_weapon else given  # in a row for both, the lists are the weapon's
    rules, model["keywords"] = _rules(f"{own.get('type', '')},{own.get('keywords', '')}", game)
    more, model["abilities"] = _rules(own.get("rules", ""), game)
    model["rules"] = rules + more
    if not is_blank(given.get("feel_no_pain", "")):
        model["rules"].append(f"Feel No Pain {given['feel_no_pain'].rstrip('+')}+")
    return model


def _models_have(field: str, game: Game[Any]) -> bool:
    target = game.schema.__pydantic_fields__["target"].annotation
    return field in target.__pydantic_fields__["models"].annotation.__args__[0].__pydantic_fields__


def _rules(cell: str, game: Game[Any]) -> tuple[list[str], list[str]]:
    if reader := reader_of(game):
        rules, others = reader.keywords(cell)
        return list(rules), list(others)
    found: tuple[list[str], list[str]] = ([], [])
    for word in re.split(r"[,;](?![^()]*\))", cell[:2000]):
        try:
            found[0].extend([] if is_blank(word) else [game.rulebook.read(word).text])
        except InputError:
            found[1].append(word.strip())
    return found


def _checked(part: Unit, kind: str, game: Game[Any]) -> Unit:
    """A weapon or a model group as the game's schema understands it."""
    side = "attacker" if kind == "weapons" else "target"
    body = {"attacker": {}, "target": next(iter(game.standard_targets))}
    body[side] = {kind: [{field: value for field, value in part.items() if value}]}
    try:
        spec = game.schema.model_validate(body, context=game)
    except ValidationError as errors:
        first = errors.errors()[0]
        error = first.get("ctx", {}).get("error")
        place = [*first["loc"][3:], *getattr(error, "place", ())]
        fields = [x for x in place if isinstance(x, str) and " " not in x]
        raise InputError(getattr(error, "cause", "is missing"), place=tuple(fields)) from None
    checked: Unit = spec.model_dump(mode="json", exclude_defaults=True)[side][kind][0]
    return {"count": 1} | checked
