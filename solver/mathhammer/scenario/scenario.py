"""A scenario that has been read and checked."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeAlias

from pydantic import ValidationError

from mathhammer.effects.game import Game
from mathhammer.effects.rulebook import Rulebook
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.games import find_game, game_ids, portable
from mathhammer.scenario.formats import check_format
from mathhammer.scenario.reading import Document, read_document
from mathhammer.scenario.schema import FORMAT, HOUSE_RULES, UNION_TAGS, Spec, keyed
from mathhammer.scenario.size import check_size
from mathhammer.scenario.standard_targets import as_written

if TYPE_CHECKING:
    from mathhammer.scenario.parts import Attacker, Target

_Data: TypeAlias = Mapping[str, Any]

_ANYWHERE = nullcontext()


class Scenario:
    """Who attacks whom, in which game. It is checked when it is made, and never changes.

    >>> from mathhammer import Attacker, Weapon
    >>> bolters = Attacker(weapons=[Weapon(count=10, attacks=2, skill="3+", strength=4)])
    >>> Scenario(game="wh40k-10", attacker=bolters, target="marine")
    <Scenario wh40k-10: the attacker into Marines>
    """

    _game: Game[Any]
    _rulebook: Rulebook
    """The game's, with the scenario's own house rules."""
    _spec: "Spec[Any, Any, Any]"
    _house_rules: dict[str, Any] | None = None
    _document: Document | None = None

    def __init__(
        self,
        *,
        game: str,
        target: "Target | _Data | str",
        attacker: "Attacker | _Data | None" = None,
        attackers: "Sequence[Attacker | _Data] | None" = None,
        situation: _Data | None = None,
        house_rules: _Data | None = None,
        format: int = FORMAT,
    ) -> None:
        sides = {"attacker": attacker, "attackers": attackers, "target": target}
        rest = {"format": format, "game": game, "situation": situation, HOUSE_RULES: house_rules}
        self._read(rest | sides)

    @classmethod
    def from_dict(cls, data: _Data) -> "Scenario":
        """From a mapping in the scenario format."""
        scenario = cls.__new__(cls)
        scenario._read(data)
        return scenario

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "Scenario":
        """From a YAML or JSON file. Errors then name the file and the line."""
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"should be a file's path, not {quoted(path)}")
        scenario = cls.__new__(cls)
        scenario._document = read_document(os.fsdecode(path))
        with scenario._locating_errors():
            scenario._read(scenario._document.data)
        return scenario

    @classmethod
    def _of_game(cls, game: Game[Any], data: _Data) -> "Scenario":
        """From a mapping, in a game that need not be installed. Its `game` key is passed over."""
        scenario = cls.__new__(cls)
        scenario._read({**data, "game": game.id}, game)
        return scenario

    @property
    def game(self) -> str:
        """The game's id, such as `wh40k-10`."""
        return self._game.id

    def to_dict(self) -> dict[str, Any]:
        """The scenario as it was understood: in the usual spellings, and without defaults."""
        body = self._spec.model_dump(mode="json", exclude_defaults=True)
        house_rules = {HOUSE_RULES: deepcopy(self._house_rules)} if self._house_rules else {}
        return {"format": FORMAT, "game": self.game} | house_rules | body

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scenario):
            return False
        # One id may have been declared twice, with different rules.
        return self._game.remake is other._game.remake and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(repr(self.to_dict() | {HOUSE_RULES: None}))  # which may be in any order

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (portable(self._game), self.to_dict())

    def __repr__(self) -> str:
        return f"<Scenario {self.game}: {self._title()}>"

    def _title(self) -> str:
        units = self._spec.units
        unnamed = "the attacker" if len(units) == 1 else "attacker {}"
        names = [unit.name or unnamed.format(n) for n, unit in enumerate(units, start=1)]
        return f"{', then '.join(names)} into {self._spec.target.name or 'the target'}"

    def _locating_errors(self) -> AbstractContextManager[None]:
        return self._document.locating_errors() if self._document else _ANYWHERE

    def _read(self, data: object, game: Game[Any] | None = None) -> None:
        check_size(data)
        body = keyed(data)
        check_format(body.pop("format", FORMAT), FORMAT)
        if "game" not in body:
            allowed = [*Spec.other_keys, *Spec.__pydantic_fields__]
            for key in body:
                if key not in allowed:
                    raise InputError(unknown("key", key, allowed), place=(key,))
            raise InputError(f"is missing; choose from {', '.join(game_ids())}", place=("game",))
        game_id = body.pop("game")
        try:
            self._game = game or find_game(game_id)
        except InputError as error:
            error.place = ("game",)
            raise
        game = self._game
        if (house_rules := body.pop(HOUSE_RULES, None)) is not None:
            from mathhammer.scenario.house_rules import with_house_rules  # seldom needed

            game, self._house_rules = with_house_rules(game, house_rules)
        self._rulebook = game.rulebook
        try:
            self._prepare(body, game)
        except InputError:
            if not _names_units(body):  # whose keys the schema is sure to have refused
                raise
        else:
            return
        from mathhammer.armies.named import Finder  # slow to import, and seldom needed

        folder = os.path.dirname(self._document.file) if self._document else ""
        self._prepare(Finder(folder).written_out(body, self._game), game)

    def _prepare(self, body: dict[str, Any], game: Game[Any]) -> None:
        try:
            self._spec = _validated(body, game)
            self._battle = self._game.prepare(self._spec)
        except InputError as error:
            if len(error.place) > 2 and error.place[0] == "target":
                target = body["target"]
                standard = target if isinstance(target, str) else keyed(target).get("standard")
                if standard is not None:
                    error.place = as_written(error.place, standard, self._game.standard_targets)
            raise


def _unpickled(game: Callable[[], Game[Any]], data: _Data) -> Scenario:
    return Scenario._of_game(game(), data)


def _names_units(body: dict[str, Any]) -> bool:
    """Whether a side is to be looked up in a catalogue or a roster."""
    several = body.get("attackers")
    sides = [body.get("attacker"), body.get("target")]
    sides += several if isinstance(several, list | tuple) else [several]
    keys = (key for side in sides if isinstance(side, Mapping) for key in side)
    return "source" in body or any(isinstance(k, str) and k.strip().lower() == "unit" for k in keys)


def _validated(body: dict[str, Any], game: Game[Any]) -> Any:
    try:
        return game.schema.model_validate(body, context=game)
    except ValidationError as error:
        raise first_mistake(error) from None


def first_mistake(errors: ValidationError) -> InputError:
    first = errors.errors()[0]
    place = tuple(key for key in first["loc"] if key not in UNION_TAGS)
    error = first.get("ctx", {}).get("error")
    if isinstance(error, InputError):
        return type(error)(error.cause, place=place + error.place)
    return InputError("is missing" if first["type"] == "missing" else first["msg"], place=place)
