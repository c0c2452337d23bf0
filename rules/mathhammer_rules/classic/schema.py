"""The fields of a scenario in the classic games."""

from fractions import Fraction
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import (
    ValidationInfo,
    model_validator,
)

from mathhammer.errors import InputError
from mathhammer.scenario import schema
from mathhammer.scenario.fields import (
    LIST,
    Flag,
    Inches,
    Keywords,
    Name,
    Natural,
    Positive,
    Rolled,
)
from mathhammer_rules.classic.covered import Covered
from mathhammer_rules.classic.fields import (
    FACINGS,
    Aps,
    Cover,
    DamageOfOne,
    Facing,
    Length,
    NoArmour,
    Rating,
    Save,
    Skill,
    Strengths,
)
from mathhammer_rules.classic.terms import NO_AP, ONE


class Situation(schema.Situation):
    cover: Cover = None
    facing: Facing = None
    models_covered: Covered | None = None
    distance: Inches | None = None
    terrain: Name | None = None
    moved: Flag | None = None
    snap: Flag | None = None
    overwatch: Flag | None = None
    half_range: Flag | None = None
    indirect: Flag | None = None
    night: Flag | None = None
    charged: Flag | None = None
    was_charged: Flag | None = None
    disordered: Flag | None = None
    through_terrain: Flag | None = None
    first_round: Flag | None = None
    outnumbered: Flag | None = None
    touching_several: Flag | None = None
    challenge: Flag | None = None
    target_moved: Flag | None = None
    jink: Flag | None = None
    gone_to_ground: Flag | None = None
    force_active: Flag | None = None


class Weapon(schema.Weapon):
    attacks: Rolled | None = None
    skill: Skill = None
    strength: Strengths = (None,)
    ap: Aps = (None,)
    damage: DamageOfOne = ONE
    model_strength: Positive | None = None
    initiative: Rating = None
    models_covered: Covered | None = None
    default_models_covered: Covered | None = None
    bearer: Name = ""
    situation: Situation | None = None

    @property
    def rating(self) -> int:
        """Its skill as a characteristic, of which more is better."""
        return self.skill or 0

    @property
    def piercing(self) -> tuple[int, ...]:
        """Each zone's AP, on the scale that ends at `NO_AP`."""
        return tuple(ap or NO_AP for ap in self.ap)

    @property
    def covered_by_a_miss(self) -> Covered | None:
        return None


class Armour(schema.Section):
    front: Positive
    side: Positive
    rear: Positive

    @classmethod
    def prepared(cls, data: object, info: ValidationInfo) -> dict[str, Any]:
        """Also from `14/13/10`, or one number for all round."""
        if isinstance(data, int | str):
            values = str(data).split("/")
            if len(values) in (1, 3):
                return dict(zip(FACINGS, values * 3, strict=False))
        return schema.keyed(data)


class Model(schema.Model):
    weapon_skill: Rating = None
    strength: Positive | None = None
    toughness: Positive | None = None
    wounds: Positive | None = None
    initiative: Rating = None
    leadership: Rating = None
    save: Save = None
    invulnerable: Save = None
    character: Flag = False
    armour: Armour | None = None
    hull_points: Positive | None = None
    weapons: Natural | None = None
    immobilised: Flag = False

    @property
    def invulnerable_saves(self) -> tuple[int | None, ...]:
        return (self.invulnerable,)

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        vehicle = self.armour is not None or self.hull_points is not None
        needed = ("armour", "hull_points") if vehicle else ("wounds",)
        foreign = ("toughness", "wounds", "save") if vehicle else ("weapons", "immobilised")
        for key in needed:
            if getattr(self, key) is None:
                raise InputError("is missing", place=(key,))
        for key in foreign:
            if getattr(self, key):
                kind = "a vehicle, which has" if vehicle else "a model without"
                raise InputError(
                    f"does not belong to {kind} `armour` and `hull_points`", place=(key,)
                )
        return self


class UnarmouredModel(Model):
    """Of a game that has no armour penetration."""

    armour: NoArmour = None
    hull_points: NoArmour = None


class Formation(schema.Section):
    """How the target stands: in rows of round bases, or of hulls (a width and a length)."""

    base: Length | None = None
    hull: Annotated[tuple[Length, ...], LIST] = ()
    spacing: Length = Fraction(1)
    rows: Positive = 1

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if bool(self.base) == bool(self.hull) or len(self.hull) not in (0, 2) or not all(self.hull):
            raise InputError("needs a `base` such as 32mm, or else a `hull` such as [3, 5]")
        return self


W = TypeVar("W", bound=Weapon)
M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Situation)


class AttackerOf(schema.Attacker[W, M, S], Generic[W, M, S]):
    keywords: Keywords = ()
    leadership: Rating = None


class TargetOf(schema.Target[M], Generic[M]):
    formation: Formation | None = None


class Attacker(AttackerOf[Weapon, Model, Situation]):
    pass


class Target(TargetOf[Model]):
    pass


class Spec(schema.Spec[Attacker, Target, Situation]):
    pass


WEAPON_SHORTHAND = {
    "A": "attacks",
    "BS": "skill",
    "WS": "skill melee",
    "S": "strength",
    "AP": "ap",
    "Covers": "models_covered",
}
MODEL_SHORTHAND = {
    "WS": "weapon_skill",
    "T": "toughness",
    "W": "wounds",
    "Ld": "leadership",
    "Sv": "save",
    "Inv": "invulnerable",
    "AV": "armour",
    "HP": "hull_points",
}
