"""Input past each stated limit, with the fault as late in as large a file as will hold it."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from mathhammer import analysis, check, limits, load_units, solve, table
from mathhammer.tables import outputs, reading


class Oversized(NamedTuple):
    name: str
    suffix: str
    contents: Callable[[], str | bytes]
    read: Callable[[Path], object]


_GUN = {"attacks": 1, "skill": 3, "strength": 4, "ap": 0, "damage": 1}
_MODEL = {"toughness": 4, "save": 3, "wounds": 1}
_TENTH = "sys-352e-adc2-7639-d6a9"  # the id of its game system
_SHOT = {"game": "wh40k-10", "attacker": {"weapons": [_GUN]}, "target": "marine"}


def _scenario(weapon: dict[str, Any], model: dict[str, Any], units: int = 1) -> dict[str, Any]:
    """The last of its weapons is the one given. 100 units of 30 nearly fill a file."""
    weapons = 1 if units == 1 else 30
    attackers = [{"weapons": [dict(_GUN) for _ in range(weapons)]} for _ in range(units)]
    attackers[-1]["weapons"][-1] |= weapon
    return {"game": "wh40k-10", "attackers": attackers, "target": {"models": [_MODEL | model]}}


def _yaml(data: object) -> str:
    return yaml.safe_dump(data, default_flow_style=None, sort_keys=False, width=200)


def _aliases() -> str:
    levels = [f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]" for n in range(20)]
    return "\n".join(["k0: &k0 [1]", *levels])


def _zipped(members: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return stream.getvalue()


def _scenarios() -> Iterator[Oversized]:
    full = partial(_scenario, {"count": 10**9}, {}, 100)
    texts: dict[str, Callable[[], str]] = {
        "bytes in a file": lambda: "#" * 200 * limits.FILE_BYTES,
        "aliases": _aliases,
        "values": lambda: "[" + "1," * 120_000 + "]",
        "nesting": lambda: "[" * 200_000,
        "a number, last in a full file": lambda: _yaml(full()),
        "the same, as JSON": lambda: json.dumps(full()),
        "the same, with tabs": lambda: _yaml(full()).replace("\n  - {", "\n\t- {"),
        "the same, with `ap: -`": lambda: _yaml(full()).replace("ap: 0", "ap: -"),
    }
    singles = [f"Re-roll {roll} (single)" for roll in ("Hits", "Wounds", "Damage", "Attacks")]
    lucky = {"weapons": [_GUN | {"rules": singles}], "rules": [*singles, "Command Re-roll"]}
    texts["once-only rules"] = partial(_yaml, _SHOT | {"attacker": lucky})
    fields: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
        "characters in a text": ({"name": "x" * 200_000}, {}),
        "items in a list": ({"rules": ["Heavy"] * 20_000}, {}),
        "dice in an expression": ({"attacks": "1000D1000"}, {}),
        "attacks": ({"count": 1000, "attacks": 1000}, {}),
        "models": ({}, {"count": 1000}),
        "wounds": ({}, {"count": 500, "wounds": 1000}),
    }
    texts |= {name: partial(_yaml, _scenario(*parts)) for name, parts in fields.items()}
    return (Oversized(f"scenario: {name}", ".yaml", text, solve) for name, text in texts.items())


def _tables() -> Iterator[Oversized]:
    def swept(strengths: int, attacks: int, columns: object) -> str:
        sweep = {"strength": f"1..{strengths}", "attacks": f"1..{attacks}"}
        rows = {"weapons": [_GUN], "sweep": sweep}
        return _yaml({"game": "wh40k-10", "rows": rows, "columns": columns})

    def saved(suffix: str, path: Path) -> None:
        outputs.check(reading.read_job(path), path.with_suffix(suffix))

    many = {"standard": "marine", "sweep": {"toughness": "1..100", "wounds": "1..100"}}
    yield Oversized("table: rows", ".yaml", partial(swept, 1000, 1000, "marine"), table)
    yield Oversized("table: figures", ".yaml", partial(swept, 100, 100, many), table)
    for suffix in (".html", ".png"):
        contents = partial(
            swept, 100, 200, many | {"sweep": {"toughness": "1..15", "wounds": "1..100"}}
        )
        yield Oversized(f"table: figures in {suffix}", ".yaml", contents, partial(saved, suffix))


def _samples() -> Iterator[Oversized]:
    more = 21_000_000
    texts: dict[str, Callable[[], str]] = {
        "bytes": lambda: "1\n" * 30_000_000,
        "lines": lambda: "slain\n" + "1\n" * more,
        "on one line": lambda: "1," * more,
        "on one line, with spaces": lambda: "1 " * more,
        "on one named line": lambda: "models_slain," + "1," * more,
        "in a JSON list": lambda: "[" + "1," * more + "1]",
        "in a named JSON list": lambda: '{"models_slain": [' + "1," * more + "1]}",
        "listed outcomes": lambda: "outcome,count\n" + "".join(f"{n},1\n" for n in range(10**6)),
        "listed in JSON": lambda: json.dumps(dict.fromkeys(range(10**6), 1)),
    }
    read = partial(check, _SHOT)
    return (Oversized(f"samples: {name}", ".txt", text, read) for name, text in texts.items())


def _armies() -> Iterator[Oversized]:
    header, row = "Unit,Weapon,A,BS,S,AP,D\n", "Squad,Gun,1,3+,4,0,1\n"
    entry = '<selectionEntries><selectionEntry id="a" name="A" type="unit">'
    deep = entry * 5000 + "</selectionEntry></selectionEntries>" * 5000
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "bytes": (".cat", lambda: " " * 65_000_000),
        "bytes, unzipped": (".catz", lambda: _zipped({"a.cat": bytes(65_000_000)})),
        "files": (".catz", lambda: _zipped({f"{n}.cat": b"" for n in range(50_000)})),
        "rows": (".csv", lambda: header + row * 900_000),
        "nesting": (
            ".cat",
            lambda: f'<catalogue name="C" gameSystemId="{_TENTH}">{deep}</catalogue>',
        ),
    }
    read = partial(load_units, game="wh40k-10")
    return (Oversized(f"armies: {name}", *file, read) for name, file in files.items())


def _questions() -> Iterator[Oversized]:
    def sweep(path: Path) -> None:
        analysis.sweep(path, strength=range(1, 1000), toughness=range(1, 1000))

    horde = {"models": [_MODEL | {"count": 101}], "weapons": [_GUN | {"melee": True}]}
    brawl = {"game": "wh40k-10", "attacker": horde, "target": horde}
    tough = _scenario({}, {"count": 100, "wounds": 6})
    yield Oversized("analysis: cells", ".yaml", partial(_yaml, _SHOT), sweep)
    yield Oversized("analysis: wounds", ".yaml", partial(_yaml, tough), analysis.rounds_needed)
    yield Oversized("analysis: fighters", ".yaml", partial(_yaml, brawl), analysis.fight)


def every_one() -> list[Oversized]:
    return [*_scenarios(), *_tables(), *_samples(), *_armies(), *_questions()]
