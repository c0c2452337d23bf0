"""Damage types, and the rules that resist or invite them."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.parameters import choice
from mathhammer.effects.rules import Listed, Rule, rule
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.terms import Faces, Moment
from mathhammer_rules.conditions import Conditions
from mathhammer_rules.scrollhammer.schema import FOREIGN_KEYS

_ELEMENTS = ("Flame", "Shock", "Frost", "Poison")
_MAGIC = c.any_of(c.has("Magic"), c.has("Spell"))
_OTHERWORLDLY = c.has("Otherworldly")
# An Otherworldly attack counts as Magic, unless it lists Mundane or the model is immune to Magic.
_HIDES_ITS_MAGIC = c.all_of(
    _OTHERWORLDLY, c.any_of(c.has("Mundane"), c.model_is("Immune to Magic"))
)

TYPES: dict[str, Condition] = {
    "Mundane": c.any_of(c.all_of(~_MAGIC, ~_OTHERWORLDLY), _HIDES_ITS_MAGIC),
    "Magic": c.all_of(c.any_of(_MAGIC, _OTHERWORLDLY), ~_HIDES_ITS_MAGIC),
    "Spell": c.has("Spell"),
    "Otherworldly": _OTHERWORLDLY,
} | {element: c.has(element) for element in _ELEMENTS}
MAGIC_WEAPON = c.all_of(c.any_of(_MAGIC, _OTHERWORLDLY), ~c.has("Spell"))

DamageType = Annotated[
    str, choice({name: name for name in TYPES} | {"Fire": "Flame", "Spells": "Spell"})
]
Element = Annotated[str | None, choice({name: name for name in _ELEMENTS} | {"Fire": "Flame"})]

_declared = Conditions(situation_known=Moment.DECLARE, target_known=Moment.AIM)
for _name, _condition in TYPES.items():
    _declared.simple(
        f"The attack's damage is of the type {_name}.",
        _condition.known_at,
        _condition.holds,
        f"vs {_name}",
        f"against {_name}",
    )
PHRASES = [*_declared.phrases, *c.phrases_without(FOREIGN_KEYS)]


def _damage_type(name: str, summary: str, *aliases: str) -> Rule:
    def tagged() -> Effects:
        return a.TAG(name)

    tagged.__doc__ = summary
    return rule(name, f"{name} Damage", *aliases, side=Side.OFFENCE)(tagged)


DAMAGE_TYPES = (
    _damage_type("Mundane", "The type of any attack that is not Magic or Otherworldly."),
    _damage_type("Magic", "The damage type of a magic item."),
    _damage_type("Spell", "The damage type of a spell, which is also Magic."),
    _damage_type("Flame", "An element. It does not make the attack Magic.", "Fire"),
    *(_damage_type(e, "An element. It does not make the attack Magic.") for e in _ELEMENTS[1:]),
)


@rule("Otherworldly", "Otherworldly Damage", side=Side.OFFENCE)
def otherworldly() -> Effects:
    """Counts as Magic; or as Mundane if it lists that too, or the model is immune to Magic."""
    note = NOTE(
        "An Otherworldly attack counts as Magic, unless the model is immune to that. "
        "List `Mundane` too if its owner would rather have that."
    )
    return a.TAG("Otherworldly"), when(~c.has("Mundane"), note)


@rule("Immune to {kind}", "Immunity ({kind})", "Immunity to {kind}", side=Side.DEFENCE)
def immunity(kind: DamageType) -> Effects:
    """Attacks of that damage type do nothing to it. Immunity to Poison only takes Poisoned away,
    and only while every model left has it."""
    keyword = a.KEYWORD(f"Immune to {kind}")
    if kind == "Poison":
        return keyword
    return keyword, when(TYPES[kind], a.IMMUNE(True))


IMMUNITIES = {
    name_key(f"Immune to {kind}"): Listed.of(immunity, {"kind": kind}, ()) for kind in TYPES
}
"""What each brings when it is given as a keyword."""


@rule("Weakness", "Weakness (Altmer)", "Weakness to {element}", side=Side.DEFENCE)
def weakness(element: Element = None) -> Effects:
    """Elemental attacks, or those of one element, roll failed wounds again on a unit in which
    every model has it. The book has an exception, which could not be read."""
    keyword = f"Weakness to {element or 'Elements'}"
    elemental = c.any_of(*(TYPES[name] for name in ([element] if element else _ELEMENTS)))
    mixed = NOTE("Weakness counts only while every model left has it.")
    unread = NOTE("The book makes an exception to Weakness, which could not be read.")
    return a.KEYWORD(keyword), when(
        elemental,
        when(c.every_model_is(keyword), a.REROLL_WOUNDS(Faces.FAILED), unread),
        when(~c.every_model_is(keyword), mixed),
    )


@rule("Ethereal", side=Side.DEFENCE)
def ethereal() -> Effects:
    """A 4+ Ward save against Mundane attacks."""
    return when(TYPES["Mundane"], a.INVULNERABLE(4))


@rule("Dragon Skin", "Dragon Skin (Breton)", side=Side.DEFENCE)
def dragon_skin() -> Effects:
    """Against a Spell its Ward save is two better, or 5+."""
    return when(TYPES["Spell"], a.INVULNERABLE_BONUS(2))
