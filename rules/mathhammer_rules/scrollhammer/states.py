"""Psychology, and the conditions that a model can be under."""

from typing import NamedTuple

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, attacking, defending, when
from mathhammer.effects.rules import Rule, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.terms import ONE, Tag
from mathhammer_rules.scrollhammer.hitting import CHARGING, HATES, IS_HATED

_FEARSOME = "fearsome"
_UNAFRAID = attacking(a.TAG(Tag.FEARLESS_FIRER)), defending(a.KEYWORD("Unafraid"))
_STOOD = NOTE(
    "The charged unit would flee if it failed its Fear or Terror test, so this fight takes it as "
    "passed; `roll` gives that chance."
)


class _Charged(NamedTuple):
    """The charged unit, which takes the test. It may be the scenario's target or its attacker."""

    causes_fear: Condition
    outnumbered: Condition
    hates_the_charger: Condition
    cowers: Effects  # at WS 1, if it fails

    def tests(self, terror: bool) -> Effects:
        """To a unit that causes Fear itself, Fear is nothing and Terror is Fear."""
        panics = c.any_of(self.outnumbered, ~self.causes_fear) if terror else self.outnumbered
        flees = c.all_of(panics, ~self.hates_the_charger)
        effects = when(~flees, self.cowers), when(flees, _STOOD)
        return effects if terror else when(~self.causes_fear, effects)


_TARGET = _Charged(
    c.target_is("Fear"), c.flag("target_outnumbered"), c.has(IS_HATED), a.FRIGHTENS_TARGET(True)
)
_ATTACKER = _Charged(c.has(_FEARSOME), c.OUTNUMBERED, c.has(HATES), a.FRIGHTENS_ATTACKER(True))


def _frightens(terror: bool) -> Effects:
    target_tests = c.all_of(CHARGING, ~c.target_is("Unafraid"))
    attacker_tests = c.all_of(c.MELEE, c.WAS_CHARGED, ~c.has(Tag.FEARLESS_FIRER))
    return (
        attacking(when(target_tests, _TARGET.tests(terror))),
        defending(when(attacker_tests, _ATTACKER.tests(terror))),
    )


@rule("Fear", side=Side.EITHER, kind="roll")
def fear() -> Effects:
    """A unit that it charges takes a test, and on a failure has WS 1, or flees if outnumbered. Its
    own unit ignores Fear, and takes Terror as Fear."""
    return _frightens(terror=False), attacking(a.TAG(_FEARSOME))


@rule("Terror", side=Side.EITHER, kind="roll")
def terror() -> Effects:
    """As Fear, but a unit that fails flees however large it is. Its own unit ignores both."""
    return _frightens(terror=True), _UNAFRAID


@rule("Fearless", side=Side.EITHER, kind="roll")
def fearless() -> Effects:
    """Its unit takes no Morale, Pinning, Fear or Terror test. No Retreat is a roll of its own."""
    note = NOTE("The wounds that a beaten Fearless unit takes are the roll `No Retreat`.")
    return _UNAFRAID, defending(a.PASSES_TESTS(True), when(c.MELEE, note))


@rule("Frenzy", "Frenzied", side=Side.EITHER)
def frenzy() -> Effects:
    """+1 Attack in melee, and no Fear or Terror tests."""
    return _UNAFRAID, attacking(when(c.MELEE, a.ATTACKS(ONE)))


@rule("Blinded", side=Side.OFFENCE, holders=ANYWHERE)
def blinded() -> Effects:
    """-1 to hit. A natural 6 still hits."""
    return a.HIT_MODIFIER(-1), NOTE("A Blinded model still hits on a natural 6.")


@rule("Chilled", side=Side.OFFENCE, holders=ANYWHERE)
def chilled() -> Effects:
    """-1 Initiative."""
    return a.INITIATIVE(-1)


@rule("Slowed", side=Side.OFFENCE, holders=ANYWHERE)
def slowed() -> Effects:
    """-1 Initiative, unless it is a Monstrous Creature."""
    return when(~c.has(Tag.MIGHTY), a.INITIATIVE(-1))


@rule("Paralyzed", "Paralysed", side=Side.EITHER)
def paralyzed() -> Effects:
    """WS 1 and Initiative 1, whether it attacks or is attacked."""
    strikes = when(c.MELEE, a.SET_SKILL(1), a.STRIKES_AT_ONE(True))
    return attacking(strikes), defending(a.OWN_SKILL(1))


def _causes(condition: Rule, name: str, *aliases: str) -> Rule:
    """A weapon that lists the bare word inflicts the condition, and must not suffer it."""
    inflicted = NOTE(
        f"{name} on a weapon is what it inflicts, and changes none of these attacks. "
        f"List `{condition.name}` for a model that suffers it."
    )
    suffered = NOTE(f"{name} on the attacker is read as {condition.name}, not as what it inflicts.")

    def caused() -> Effects:
        on_a_weapon = attacking(when(c.ON_A_WEAPON, inflicted))
        return on_a_weapon, c.on_a_unit(condition(), attacking(suffered))

    caused.__doc__ = (
        f"On a unit, {condition.name}. On a weapon, what it inflicts, which changes no odds."
    )
    return rule(name, *aliases, side=condition.side, holders=ANYWHERE)(caused)


CAUSES = (
    _causes(blinded, "Blind"),
    _causes(chilled, "Chill"),
    _causes(slowed, "Slow"),
    _causes(paralyzed, "Paralyze", "Paralyse"),
)
