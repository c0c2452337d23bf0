"""How this game's fields differ from the other classic games'."""

from typing import Annotated

from pydantic import PlainValidator

from mathhammer.errors import InputError, quoted
from mathhammer.probability.dice import Dice
from mathhammer.scenario import schema
from mathhammer.scenario.fields import AS_ROLL, NUMBER_OR_TEXT, Flag, Positive, rolls
from mathhammer.text import is_blank, whole
from mathhammer_rules.classic import schema as classic
from mathhammer_rules.classic.fields import AS_TEXT, AS_ZONES, CoverOrTrue, Save, by_zone
from mathhammer_rules.classic.terms import ONE, worsens_saves_by

FOREIGN_KEYS = frozenset(
    {"facing", "snap", "overwatch", "night", "disordered", "through_terrain", "challenge"}
    | {"touching_several", "target_moved", "jink", "force_active"}
)


def _ap(value: object) -> int | None:
    if not is_blank(value) and whole(value, -1000) < 0:
        raise InputError(
            f"is a positive modifier in this game, and not {quoted(value)}: AP 1 makes 4+ a 5+"
        )
    return None if is_blank(value) else whole(value, 0, 10) or None


def _damage(value: object) -> Dice:
    if str(value).strip() != "1":
        raise InputError("is 1 for every weapon in this game; list `Multiple Wounds (X)` for more")
    return ONE


class Situation(classic.Situation):
    cover: CoverOrTrue = None
    stand_and_shoot: Flag | None = None
    target_outnumbered: Flag | None = None
    from_cover: Flag | None = None
    rank: Positive | None = None


class Weapon(classic.Weapon):
    ap: Annotated[tuple[int | None, ...], by_zone(_ap), AS_ZONES, NUMBER_OR_TEXT] = (None,)
    damage: Annotated[Dice, PlainValidator(_damage), AS_TEXT, NUMBER_OR_TEXT] = ONE
    situation: Situation | None = None

    @property
    def rating(self) -> int:
        """A weapon that needs no skill may leave it out, but one of 0 can never attack."""
        return 1 if self.skill is None else self.skill

    @property
    def piercing(self) -> tuple[int, ...]:
        return tuple(worsens_saves_by(ap or 0) for ap in self.ap)


class Model(classic.UnarmouredModel):
    save: Annotated[int | None, rolls(1, 7), AS_ROLL, NUMBER_OR_TEXT] = None
    ward: Save = None

    @property
    def invulnerable_saves(self) -> tuple[int | None, ...]:
        return self.invulnerable, self.ward


class Attacker(classic.AttackerOf[Weapon, Model, Situation]):
    pass


class Target(classic.TargetOf[Model]):
    pass


class Spec(schema.Spec[Attacker, Target, Situation]):
    pass


MODEL_SHORTHAND = {
    "WS": "weapon_skill",
    "T": "toughness",
    "W": "wounds",
    "Ld": "leadership",
    "Sv": "save",
    "Ward": "ward",
}
