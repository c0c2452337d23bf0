"""Grenades. On a weapon each gives its profile, and on a unit what it does in an assault."""

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, when
from mathhammer.effects.rules import Rule, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.terms import ONE, Tag, worsens_saves_by
from mathhammer_rules.hybrid import tables, wounding

SURE_FOOTED, GRENADE = "sure-footed", "grenade"
_NO_USE_IN_MELEE = when(c.MELEE, a.BARRED("this grenade is only thrown"))


def _in_melee_against(*keywords: str) -> Effects:
    why = f"in melee it is only for a {' or a '.join(keywords)}"
    return when(c.all_of(c.MELEE, ~c.target_is(*keywords)), a.BARRED(why))


def _grenade(
    names: tuple[str, ...],
    strength: int,
    ap: int,
    summary: str,
    *rules: Effects,
    unit: Effects = (),
) -> Rule:
    def grenade() -> Effects:
        profile = a.SET_STRENGTH(strength), a.AP_AT_WORST(worsens_saves_by(-ap))
        one = a.USUAL_SHOTS(ONE), a.ONE_ATTACK(True), a.TAG(Tag.BASIC), a.TAG(GRENADE)
        unused = NOTE(f"The attacker's {names[0]} make no attack; list them on a weapon for that.")
        return attacking(when(c.ON_A_WEAPON, profile, one, rules), c.on_a_unit(unused)), unit

    grenade.__doc__ = f"On a weapon, one attack at S{strength} and AP {ap}{summary}"
    spellings = (spelling for name in names for spelling in (name, name.removesuffix("s")))
    return rule(*spellings, side=Side.EITHER)(grenade)


_THROWN_BLAST = shooting.blast_of(3), _NO_USE_IN_MELEE
_STEADIES = " with Blast. On a unit, it keeps its Initiative `through_terrain`."
_FRESH = c.all_of(c.MELEE, ~c.flag("target_engaged"), ~c.flag("gone_to_ground"))

GRENADES = (
    _grenade(
        ("Frag Grenades", "Assault Grenades"),
        3,
        -2,
        _STEADIES,
        _THROWN_BLAST,
        unit=attacking(a.TAG(SURE_FOOTED)),
    ),
    _grenade(
        ("Plasma Grenades",), 4, -4, _STEADIES, _THROWN_BLAST, unit=attacking(a.TAG(SURE_FOOTED))
    ),
    _grenade(
        ("Defensive Grenades",),
        1,
        0,
        " with Blast and Blind. On a target that is not `target_engaged` or `gone_to_ground`, a "
        "charge gives no Attacks.",
        _THROWN_BLAST,
        fighting.blind(),
        unit=defending(when(_FRESH, a.NO_CHARGE_BONUS(True))),
    ),
    _grenade(
        ("Haywire Grenades",),
        2,
        0,
        " with Haywire; in melee, only against a Vehicle.",
        tables.haywire(),
        _in_melee_against("Vehicle"),
    ),
    _grenade(
        ("Krak Grenades",),
        6,
        -4,
        "; in melee, only against a Vehicle or a Monster.",
        _in_melee_against("Vehicle", "Monster"),
    ),
    _grenade(
        ("Melta Bombs",),
        8,
        -5,
        " with Armourbane and Unwieldy, only in melee against a Vehicle or a Monster.",
        wounding.armourbane(),
        fighting.unwieldy(),
        _in_melee_against("Vehicle", "Monster"),
        when(c.RANGED, a.BARRED("a melta bomb cannot be thrown")),
    ),
)


@rule("Grenades", side=Side.EITHER)
def grenades() -> Effects:
    """List the kind: Frag, Plasma, Defensive, Haywire or Krak Grenades, or Melta Bombs."""
    return NOTE("Grenades do nothing until their kind is listed, such as `Krak Grenades`.")
