"""The words that only house rules use, and what else a derived game needs of this family."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from mathhammer.effects.aspects import Effects, Side
from mathhammer.effects.game import Game
from mathhammer.effects.parameters import Amount, number
from mathhammer.effects.rules import Holder, Listed, held, rule
from mathhammer.effects.vocabulary import Fact, Replaced, Vocabulary, WoundChart
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment

Cap = Annotated[int, number(0, None, "2", "0")]
Face = Annotated[int, number(1, 5, "2", "3")]

# The keys of the situation that stand for a rule, with the side that would list it.
_KEYS = {
    "Benefit of Cover": ("cover", Holder.TARGET, Side.DEFENCE),
    "Fire Overwatch": ("overwatch", Holder.ATTACKER, Side.OFFENCE),
}


@rule("Hit Rolls Fail up to {face}", side=Side.EITHER)
def always_miss(face: Face) -> Effects:
    """A natural hit roll of X or less misses."""
    return a.ALWAYS_MISS_UP_TO(face)


@rule("Extra Hits {extra}", side=Side.OFFENCE, stacks=True)
def extra_hits(extra: Amount) -> Effects:
    """A hit scores X more, which are not critical and score no more themselves."""
    return a.EXTRA_HITS(extra)


@rule("Wound Automatically", side=Side.OFFENCE)
def wound_automatically() -> Effects:
    """A hit wounds with no roll, so that the wound is not critical."""
    return a.SKIP_WOUND_ROLL(True)


@rule("Mortal Wounds {amount} on Hit", side=Side.OFFENCE, stacks=True)
def mortals_on_hit(amount: Amount) -> Effects:
    """A hit also deals X mortal wounds, which spill and land last."""
    return a.MORTALS_ON_HIT(amount)


@rule("Mortal Wounds {amount} on Wound", side=Side.OFFENCE, stacks=True)
def mortals_on_wound(amount: Amount) -> Effects:
    """A wound also deals X mortal wounds, saved or not. They spill and land last."""
    return a.MORTALS_ON_WOUND(amount)


@rule("Damage as Mortal Wounds", side=Side.OFFENCE)
def damage_as_mortals() -> Effects:
    """A wound skips the save and lands as Devastating Wounds do."""
    return a.DAMAGE_AS_MORTALS(True)


@rule("Damage Spills Over", side=Side.EITHER)
def spills_over() -> Effects:
    """What a slain model cannot take goes on to the next, after its own Feel No Pain."""
    return a.SPILL(True)


@rule("Cap Modifiers at {cap}", side=Side.OFFENCE)
def cap_modifiers(cap: Cap) -> Effects:
    """The sum of the modifiers to a hit roll or a wound roll is held to X either way."""
    return a.RESTYLE(("modifier_cap", cap))


def _adapt(game: Game[Any], replaced: Replaced, chart: WoundChart | None) -> Game[Any]:
    assert isinstance(game.prepare, partial)
    style, situational = game.prepare.keywords["style"], dict(game.prepare.keywords["situational"])
    for old, new in replaced.items():
        if old.name in _KEYS:
            key, holder, side = _KEYS[old.name]
            situational[key] = held([Listed.of(new, {}, ())], holder, side) if new else ()
    if chart:
        style = style._replace(wound_chart=chart)
    return replace(game, prepare=partial(game.prepare, style=style, situational=situational))


VOCABULARY = Vocabulary(
    rules=(
        always_miss,
        extra_hits,
        wound_automatically,
        mortals_on_hit,
        mortals_on_wound,
        damage_as_mortals,
        spills_over,
        cap_modifiers,
    ),
    facts={
        "strength": Fact("The attack's Strength, modified.", lambda f: f.strength, Moment.HIT),
        "toughness": Fact(
            "The Toughness that it wounds against.", lambda f: f.toughness or None, Moment.HIT
        ),
        "melee": Fact("Whether it is a melee attack.", lambda f: f.melee, Moment.DECLARE),
        "distance": Fact(
            "The situation's `distance`, as a `Fraction`.",
            lambda f: f.situation.distance,
            Moment.DECLARE,
            missing="the situation gives no distance",
        ),
        "damage": Fact("Its Damage, modified, unless random.", lambda f: f.damage, Moment.SAVE),
    },
    adapt=_adapt,
)
