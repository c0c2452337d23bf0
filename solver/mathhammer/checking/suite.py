"""A conformance suite: making one for a game, and keeping it in a folder."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from mathhammer.api import solve
from mathhammer.checking import edits
from mathhammer.checking.abilities import MIXED_TARGET, SEVERAL_WEAPONS, Abilities
from mathhammer.checking.drawing import Drawing
from mathhammer.checking.edits import Data
from mathhammer.checking.exposing import Search, unit_types
from mathhammer.checking.numbers import integer
from mathhammer.checking.sample_files import read_text
from mathhammer.checking.settings import acts
from mathhammer.errors import InputError, quoted
from mathhammer.games import find_game
from mathhammer.places import in_file, under
from mathhammer.saving import save
from mathhammer.scenario.fields import split_names
from mathhammer.scenario.formats import check_format
from mathhammer.scenario.scenario import Scenario
from mathhammer.version import __version__

FORMAT = 1
MANIFEST, CASES = "suite.json", "cases.jsonl"
NO_RULES = "no rules"

_PLAIN_CASES = 8


class Case(NamedTuple):
    id: str
    tests: tuple[str, ...]
    """The rules, or the features, that it is reported under."""
    scenario: Scenario


@dataclass(frozen=True)
class Suite:
    """Scenarios for a simulator to answer. It comes from `make_suite` or `Suite.read`."""

    game: str
    seed: int
    cases: tuple[Case, ...]
    untested: tuple[str, ...] = ()
    """The rules asked for that changed no measure in any scenario tried."""

    @classmethod
    def _of_scenario(cls, scenario: Scenario) -> "Suite":
        tests = edits.rule_names(scenario._game, edits.spelled_out(scenario)) or [NO_RULES]
        return cls(scenario.game, 0, (Case("scenario", tuple(tests), scenario),))

    def __repr__(self) -> str:
        return f"<Suite {self.game}: {len(self.cases)} cases>"

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Writes `suite.json` and `cases.jsonl`, in place of any suite that is there."""
        path = Path(folder)
        if any((path / name).exists() for name in (MANIFEST, CASES)):
            try:
                _manifest(path)
            except InputError:
                cause = f"has a {MANIFEST} or a {CASES} that is not a suite's; it is left alone"
                raise InputError(cause, file=str(path)) from None
        manifest = {
            "format": FORMAT,
            "version": __version__,
            "game": self.game,
            "seed": self.seed,
            "cases": len(self.cases),
            "untested": list(self.untested),
        }
        lines = "".join(f"{json.dumps(_stored(case))}\n" for case in self.cases)
        save({path / MANIFEST: f"{json.dumps(manifest, indent=2)}\n", path / CASES: lines})

    @classmethod
    def read(cls, folder: str | os.PathLike[str]) -> "Suite":
        """The suite that `write` wrote, with any cases that have been added or taken out."""
        manifest, file = _manifest(Path(folder)), str(Path(folder) / CASES)
        cases: dict[str, Case] = {}
        number = None
        try:
            for number, line in enumerate(read_text(file).split("\n"), start=1):  # noqa: B007
                if line.strip():
                    case = _case(_json_object(line))
                    if cases.setdefault(case.id, case) != case:  # 0.1.0 wrote some lines twice
                        raise InputError(f"the id {quoted(case.id)} is given twice")
        except InputError as error:
            error.file, error.line = file, number
            raise
        if not cases:
            raise InputError("holds no cases", file=file)
        untested = tuple(map(str, manifest["untested"]))
        return cls(manifest["game"], manifest["seed"], tuple(cases.values()), untested)


def _stored(case: Case) -> Data:
    result = solve(case.scenario)
    answers = {
        name: result.to_dict(decimal=decimal)["distributions"]
        for name, decimal in (("exact", False), ("decimal", True))
    }
    bound = {} if result.exact else {"error_bound": float(result.error_bound)}
    scenario = edits.spelled_out(case.scenario)
    return {"id": case.id, "tests": list(case.tests), "scenario": scenario} | answers | bound


def _json_object(text: str) -> Data:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}", line=error.lineno) from None
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError("should be a JSON object")
    return value


def _manifest(folder: Path) -> Data:
    with in_file(file := str(folder / MANIFEST)):
        manifest = _json_object(read_text(file))
        check_format(manifest.get("format"), FORMAT)
        for key, kind in (("game", str), ("seed", int), ("untested", list)):
            if not isinstance(manifest.get(key), kind):
                raise InputError("is missing, or not as `mathhammer suite` wrote it", place=(key,))
    return manifest


def _case(stored: Mapping[str, Any]) -> Case:
    name, tests = stored.get("id"), stored.get("tests") or [stored.get("id")]
    if not isinstance(name, str) or not isinstance(tests, list) or "scenario" not in stored:
        raise InputError(
            "a case needs an `id` that is text, a `scenario`, and any `tests` as a list"
        )
    with under("scenario"):
        return Case(name, tuple(map(str, tests)), Scenario.from_dict(stored["scenario"]))


def make_suite(game: str, rules: Iterable[str] | str | None = None, seed: int = 0) -> Suite:
    """Cases for each of a game's rules alone, and for the interactions that simulators get wrong.

    `rules` lists what the simulator has; with none given, it has everything.

    >>> suite = make_suite("wh40k-10", ["Lethal Hits"])
    >>> [case.id for case in suite.cases if "no rules" not in case.tests]
    ['Lethal Hits']
    """
    found, seed = find_game(game), integer(seed, "the seed")
    drawing = Drawing(found)
    abilities = Abilities(found, drawing.situation, None if rules is None else _names(rules))
    cases, untested = [], []
    for name, tests, data in _searched(drawing, abilities, seed):
        if data is not None:
            listed = [*tests, *edits.rule_names(found, data)]
            cases.append(Case(name, tuple(dict.fromkeys(listed)), Scenario._of_game(found, data)))
        elif not tests:
            untested.append(name)
    written = [edits.spelled_out(case.scenario) for case in cases]
    used = {text for data in written for text in (*edits.rules_in(data), *unit_types(found, data))}
    return Suite(found.id, seed, tuple(cases), tuple(t for t in untested if t not in used))


def _names(rules: object) -> list[str]:
    lines = rules.splitlines() if isinstance(rules, str) else rules
    if not isinstance(lines, Iterable):
        raise InputError(f"should be a list of names, not {quoted(rules)}", place=("rules",))
    return [name for line in lines for _, name in split_names(line)]


def _searched(
    drawing: Drawing, abilities: Abilities, seed: int
) -> Iterator[tuple[str, list[str], Data | None]]:
    """Each case has a seed of its own, so that one more rule leaves most others as they were."""
    game, search = drawing.game, Search(drawing, abilities)

    def seeded(name: str) -> Random:
        return Random(f"{seed} {name}")

    for number in range(1, _PLAIN_CASES + 1):
        name = f"{NO_RULES} {number}"
        data = search.for_features((), seeded(name))
        yield name, (data and unit_types(game, data)) or [NO_RULES], data
    for feature in filter(abilities.has_feature, (SEVERAL_WEAPONS, MIXED_TARGET)):
        for name in (f"{feature} 1", f"{feature} 2"):
            yield name, [feature], search.for_features([feature], seeded(name))
    for key in filter(abilities.has_feature, drawing.situation):
        yield key, [key], search.for_key(key, seeded(key))
    for rule in game.rulebook.rules:
        readings = map(game.rulebook.read, abilities.texts(rule))
        for listed in {each.text: each for each in readings}.values():  # two spellings may be one
            if acts(listed):
                data = search.for_rule(listed.text, seeded(listed.text))
                if data is not None or rule.kind == "attack":
                    yield listed.text, [] if data is None else [rule.name], data
    for interaction in getattr(game.part("conformance"), "INTERACTIONS", ()):
        has_rules = all(map(abilities.has_text, interaction.rules))
        if has_rules and all(map(abilities.has_feature, interaction.features)):
            name = f"trap: {interaction.name}"
            tests = list(interaction.features) or [NO_RULES] * (not interaction.rules)
            if data := search.for_interaction(interaction, seeded(name)):
                yield name, tests, data
