"""The rules that protect a unit, and the unit types that both games have."""

from mathhammer.effects.aspects import Effects, Side, attacking, defending, when
from mathhammer.effects.parameters import Needs
from mathhammer.effects.rules import Rule, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.terms import D3, ONE, TWO, Tag


@rule("Invulnerable Save ({needs})", "Invulnerable Saves ({needs})", side=Side.DEFENCE)
def invulnerable_save(needs: Needs) -> Effects:
    """A save of X+ that AP leaves alone."""
    return a.INVULNERABLE(needs)


@rule("Cover Save ({needs})", "Cover Saves ({needs})", side=Side.DEFENCE)
def cover_save(needs: Needs) -> Effects:
    """A save of X+ against shooting, as from the situation's `cover`."""
    return a.COVER(needs)


@rule("Eternal Warrior", side=Side.DEFENCE)
def eternal_warrior() -> Effects:
    """Instant Death costs it only the usual Wound, though Feel No Pain is still denied."""
    return a.INSTANT_DEATH_COSTS(ONE), a.KEYWORD("Eternal Warrior")


@rule("Stubborn", side=Side.DEFENCE, kind="roll")
def stubborn() -> Effects:
    """Takes Morale and Pinning tests with no penalties."""
    return a.IGNORES_PENALTIES(True)


def swarm_effects() -> Effects:
    """A marker's unsaved wound counts double, unless it is Instant Death."""
    twice = reads(Reading.SWARMS_FEEL_TWICE)
    doubled = (
        when(~twice, a.DOUBLE_LOSS(True)),
        when(twice, a.WOUNDS_PER_SAVE(TWO)),
        when(reads(Reading.SWARMS_SPILL), a.SPILLS(True)),
    )
    note = by_default("A Swarm's doubled wound stays on one model.", Reading.SWARMS_SPILL)
    return when(c.MARKER, when(~c.INSTANT_DEATH, doubled), note)


def unit_type(
    summary: str,
    name: str,
    *aliases: str,
    attack: Effects = (),
    defence: Effects = (),
    either: Effects = (),
) -> Rule:
    """A unit type, which may be given as a rule or as a keyword."""

    def typed() -> Effects:
        return attacking(attack), defending(a.KEYWORD(name), defence), either

    typed.__doc__ = summary
    return rule(name, *aliases, side=Side.EITHER)(typed)


GIANT = a.EXPLOSION_COSTS(D3)  # a Super-heavy, Knight or Titan
MACHINE = a.TAG(Tag.RELENTLESS), a.TAG(Tag.VEHICLE_FIRER)

vehicle = unit_type(
    "Fires as if it had not moved, and risks Hull Points to Gets Hot. "
    "Any model with `armour` is one.",
    "Vehicle",
    attack=MACHINE,
)
super_heavy = unit_type(
    "Ignores every damage result but Explodes, which costs it D3 more Hull Points.",
    "Super-heavy",
    attack=MACHINE,
    defence=GIANT,
)
skimmer = unit_type("A vehicle at which Skyfire weapons fire normally.", "Skimmer", attack=MACHINE)
building = unit_type(
    "Loses Hull Points as a vehicle does; its damage die is reported, and not applied.", "Building"
)
