"""The rules that protect a unit, and the unit types."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.parameters import Needs, Number
from mathhammer.effects.rules import Rule, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import defending as shared
from mathhammer_rules.classic.terms import Tag

SHARED = (shared.invulnerable_save, shared.cover_save)


@rule("Feel No Pain ({needs})", side=Side.DEFENCE)
def feel_no_pain(needs: Needs) -> Effects:
    """A Damage Mitigation Test: on X+ the whole of an unsaved wound is discarded."""
    return a.MITIGATION(needs)


@rule("Shrouded ({needs})", side=Side.DEFENCE)
def shrouded(needs: Needs) -> Effects:
    """A Damage Mitigation Test against shots, but for Overwatch. A model takes only its best."""
    return when(c.all_of(c.RANGED, ~c.has(Tag.IGNORES_COVER)), a.MITIGATION(needs))


@rule("Eternal Warrior ({less})", side=Side.DEFENCE)
def eternal_warrior(less: Number) -> Effects:
    """Each unsaved wound has X less Damage, and at least 1."""
    return a.LESS_DAMAGE(less)


@rule("Medic ({needs})", side=Side.DEFENCE)
def medic(needs: Needs) -> Effects:
    """With a `recovery_test`, on X+ the unit's first unsaved wound has 1 less Damage."""
    granted = c.flag("recovery_test")
    return (
        when(
            granted,
            a.RECOVERS_ON(needs),
            NOTE("The one Recovery Test is for the first unsaved wound."),
        ),
        when(~granted, NOTE("Medic does nothing, as the situation has no `recovery_test`.")),
    )


@rule("Void Shields ({shields})", side=Side.DEFENCE)
def void_shields(shields: Number) -> Effects:
    """The first X Penetrating Hits from shooting do nothing, and each uses up a shield."""
    note = NOTE("A Void Shield takes a Penetrating Hit before any save is rolled.")
    return a.SHIELDS(shields), when(c.RANGED, note)


@rule("Heavy Sub-Type", "Heavy", "Heavy (sub-type)", side=Side.DEFENCE, kind="roll")
def heavy_type() -> Effects:
    """+1 Cool for Checks to avoid a Status, if every model has it."""
    return a.KEYWORD("Heavy")


def _type(summary: str, name: str, rank: str, attack: Effects = (), defence: Effects = ()) -> Rule:
    """Rosters add the `rank`, Type or Sub-Type, to its name."""
    return shared.unit_type(summary, name, f"{name} {rank}", attack=attack, defence=defence)


_LEADS = a.KEYWORD("Character"), a.ALLOCATED_LAST(True)

UNIT_TYPES = (
    _type("Any model with `armour` is one.", "Vehicle", "Type"),
    _type("Is shot at with Snap Shots, but for Skyfire.", "Flyer", "Sub-Type"),
    _type("A vehicle that is struck at the `weapon_skill` it gives.", "Knight", "Sub-Type"),
    _type("Is hard to poison, and can be Shocked.", "Walker", "Type"),
    _type("Is hard to poison.", "Automata", "Type"),
    _type("Its unit takes Checks with its values.", "Sergeant", "Sub-Type"),
    _type(
        "A character that takes wounds last, and whose unit takes Checks with its values.",
        "Command",
        "Sub-Type",
        defence=_LEADS,
    ),
    _type(
        "As Command. Its owner also allocates its hits, to the target's characters first.",
        "Paragon",
        "Type",
        attack=(a.PRECISE(True), NOTE("A Paragon's hits go to the target's characters first.")),
        defence=_LEADS,
    ),
    heavy_type,
)
