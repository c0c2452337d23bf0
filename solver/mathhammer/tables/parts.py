"""Checking one part of a scenario at a time, so that a row is checked once for all its cells."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any, get_args

from pydantic import PlainValidator, ValidationError

from mathhammer.effects.game import Game
from mathhammer.scenario import fields, schema
from mathhammer.scenario.house_rules import with_house_rules
from mathhammer.scenario.scenario import first_mistake
from mathhammer.scenario.size import check_size
from mathhammer.tables import limits


class AttackerChange(schema.Section):
    """What a variant does to every row."""

    rules: fields.AttackerRules = ()
    phase: Annotated[str | None, PlainValidator(schema.read_phase)] = None


class TargetChange(schema.Section):
    rules: fields.TargetRules = ()


class Checker:
    """A game, with the table's own house rules."""

    def __init__(self, game: Game[Any], house_rules: object = None) -> None:
        self.game = self._reader = game
        self.house_rules: dict[str, Any] | None = None
        if house_rules is not None:
            self._reader, self.house_rules = with_house_rules(game, house_rules)

    @property
    def setting(self) -> dict[str, Any]:
        """The keys of a scenario that say all this."""
        house_rules = {schema.HOUSE_RULES: self.house_rules} if self.house_rules else {}
        return {"game": self.game.id} | house_rules

    def section(self, key: str) -> Any:
        """The game's own class for a scenario's `attacker`, `target` or `situation`."""
        annotation = self.game.schema.model_fields[key].annotation
        return (*get_args(annotation), annotation)[0]

    def check(self, section: Any, data: object) -> Any:
        """`section` is a class, or one of a scenario's keys."""
        check_size(data)
        kind = self.section(section) if isinstance(section, str) else section
        try:
            return kind.model_validate(data, context=self._reader)
        except ValidationError as error:
            raise first_mistake(error) from None


def listed(value: object) -> list[Any]:
    """A list, also from a lone item or from none."""
    if value is None:
        return []
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return [value]
    return list(islice(value, limits.LINES + 1))  # enough to be refused, even if it is endless
