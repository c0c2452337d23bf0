"""How this game's fields differ from the other classic games'."""

from typing import Annotated

from pydantic import AfterValidator

from mathhammer.errors import InputError, quoted
from mathhammer.scenario import schema
from mathhammer.scenario.fields import AS_ROLL, NUMBER_OR_TEXT, Flag, Rolled, rolls
from mathhammer.text import is_blank, whole
from mathhammer_rules.classic import schema as classic
from mathhammer_rules.classic.fields import AS_ZONES, NEVER_GIVEN, CoverOrTrue, absent, by_zone
from mathhammer_rules.classic.terms import ONE, worsens_saves_by

Roll = Annotated[int | None, rolls(2, 6), AS_ROLL, NUMBER_OR_TEXT]


def _ap(value: object) -> int | None:
    if not is_blank(value) and whole(value, -1000) > 0:
        raise InputError(
            f"is 0 or negative in this game, and not {quoted(value)}: AP -1 makes 3+ a 4+. "
            "From the old scale, AP1 to AP5 are -5 to -1"
        )
    return None if is_blank(value) else whole(value, -10, 0) or None


def _never_immobilised(immobilised: bool) -> bool:
    if immobilised:
        raise InputError("is not part of this game; give the model the keyword Immobilised")
    return False


class Situation(classic.Situation):
    cover: CoverOrTrue = None
    attacker_engaged: Flag | None = None
    target_engaged: Flag | None = None
    cruising: Flag | None = None
    smoke: Flag | None = None
    illuminated: Flag | None = None
    stationary: Annotated[
        None, absent(", in which a unit stands still unless it `moved`"), NEVER_GIVEN
    ] = None


class Weapon(classic.Weapon):
    skill: Roll = None
    ap: Annotated[tuple[int | None, ...], by_zone(_ap), AS_ZONES, NUMBER_OR_TEXT] = (None,)
    damage: Rolled = ONE
    situation: Situation | None = None

    @property
    def rating(self) -> int:
        return 7 - (self.skill or 7)

    @property
    def piercing(self) -> tuple[int, ...]:
        return tuple(worsens_saves_by(-(ap or 0)) for ap in self.ap)


class Model(classic.UnarmouredModel):
    weapon_skill: Roll = None
    weapons: Annotated[None, absent(", which has no damage table"), NEVER_GIVEN] = None
    immobilised: Annotated[Flag, AfterValidator(_never_immobilised)] = False


class Attacker(classic.AttackerOf[Weapon, Model, Situation]):
    pass


class Target(classic.TargetOf[Model]):
    pass


class Spec(schema.Spec[Attacker, Target, Situation]):
    pass


WEAPON_SHORTHAND = classic.WEAPON_SHORTHAND | {"CT": "skill", "PA": "ap", "D": "damage"}
MODEL_SHORTHAND = {
    "T": "toughness",
    "W": "wounds",
    "I": "initiative",
    "Ld": "leadership",
    "Sv": "save",
    "Inv": "invulnerable",
}
