"""The weapon abilities and core rules that every edition of the family words alike."""

from typing import Annotated

from mathhammer.effects.aspects import Effects, Side, when
from mathhammer.effects.parameters import Amount, Keywords, Needs, number
from mathhammer.effects.rules import rule
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Faces

Range = Annotated[int, number(1, None, "12", "24")]


@rule("Anti-{keywords} {needs}", side=Side.OFFENCE)
def anti(keywords: Keywords, needs: Needs) -> Effects:
    """Against a unit with the keyword, a natural wound roll of X+ is critical."""
    return when(c.versus(keywords), a.CRITICAL_WOUND_ON(needs))


@rule('Conversion {inches}"', "Conversion", side=Side.OFFENCE)
def conversion(inches: Range = 12) -> Effects:
    """At a `distance` of more than X (12 if left out), a hit with a natural 4+ is critical."""
    return when(c.beyond.function(inches), a.CRITICAL_IF_HIT_ON(4))


@rule("Lance", side=Side.OFFENCE)
def lance() -> Effects:
    """+1 to wound when `charged`."""
    return when(c.CHARGED, a.WOUND_MODIFIER(+1))


@rule("Sustained Hits {extra}", side=Side.OFFENCE)
def sustained_hits(extra: Amount) -> Effects:
    """A critical hit scores X more hits, none of them critical."""
    return when(c.CRITICAL_HIT, a.EXTRA_HITS(extra))


@rule("Twin-linked", side=Side.OFFENCE)
def twin_linked() -> Effects:
    """Failed wound rolls are rolled again."""
    return a.WOUND_ROLL.reroll(Faces.FAILED)


@rule("Feel No Pain {needs}", side=Side.DEFENCE)
def feel_no_pain(needs: Needs) -> Effects:
    """A D6 for each point of damage, before overkill: on X+ it is not lost."""
    return a.FEEL_NO_PAIN(needs)


@rule("Invulnerable Save {needs}", "Invulnerable {needs}", side=Side.DEFENCE)
def invulnerable_save(needs: Needs) -> Effects:
    """A save of X+ that AP and cover leave alone."""
    return a.INVULNERABLE(needs)


@rule("Leader", side=Side.DEFENCE)
def leader() -> Effects:
    """The model is an attached leader, as with `character: true`."""
    return a.LEADER(True)


@rule("Epic Challenge", side=Side.OFFENCE)
def epic_challenge() -> Effects:
    """Melee attacks have Precision. List it on the Character's weapons."""
    return when(c.MELEE, a.LEADERS_FIRST(True))
