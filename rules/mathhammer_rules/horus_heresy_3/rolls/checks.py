"""Tests, Checks and the Focus Roll."""

from itertools import product

from mathhammer.effects.procedures import Procedure, procedure
from mathhammer.probability.weights import Weights, uniform
from mathhammer_rules.classic.rolls import Characteristic, Rating, leadership_test
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import D6, Count, Flag, Modifier, Needs, passing

_HIGHEST_PASS = 11


@procedure("Test")
def single_die(needs: Needs, modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """1 if a D6 and the modifier reach what it `needs`. A natural 1 always fails."""
    return passing(D6, lambda face: face > 1 and face + modifier >= needs, reroll)


medic = restated(
    single_die,
    "Medic",
    "Recovery Test",
    summary="1 if a Recovery Test shows what the Medic `needs`, and takes 1 off a wound's Damage.",
)


@procedure("Check", "Characteristic Check", "Intelligence Check")
def check(
    characteristic: Characteristic, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if 2D6 is at most the characteristic, with the modifier added and `fear` taken off. A
    double 1 always passes, and a double 6 always fails."""
    highest = min(_HIGHEST_PASS, characteristic + modifier - fear)
    return leadership_test(highest, reroll, morale=True)


@procedure("Fear")
def afraid(
    characteristic: Characteristic, fear: Rating = 1, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if a Check is passed with the characteristic lowered by the highest `fear` within 12 inches
    (1 unless given). Every Check takes `fear`."""
    return check.function(characteristic, modifier, reroll, fear)


@procedure("Leadership Check")
def leadership_check(
    leadership: Characteristic, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if a Check against Leadership is passed. In the End Phase that removes Routed."""
    return check.function(leadership, modifier, reroll, fear)


panic = restated(
    leadership_check,
    "Panic",
    summary="1 if a unit passes a Leadership Check and is not Routed, after one Shooting Attack "
    "kills a quarter of it or wounds it with Panic (X). That rule is a `modifier` of -X.",
)


@procedure("Combat result", "Combat resolution")
def combat_result(
    leadership: Characteristic,
    lost_by: Count,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    aflame: Rating = 0,
) -> Weights[int]:
    """1 if the loser of a combat passes a Leadership Check and is not Routed. The points that it
    `lost_by` come off its Leadership, as does `aflame`."""
    return check.function(leadership, modifier - lost_by - aflame, reroll, fear)


@procedure("Aflame")
def set_aflame(
    leadership: Characteristic,
    lost_by: Count,
    aflame: Rating = 1,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
) -> Weights[int]:
    """1 if the loser of a combat is not Routed, when a wound from this weapon has lowered its
    Leadership by `aflame` (1 unless given)."""
    return combat_result.function(leadership, lost_by, modifier, reroll, fear, aflame)


@procedure("Cool Check")
def cool_check(
    cool: Characteristic,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    heavy: Flag = False,
) -> Weights[int]:
    """1 if a Check against Cool is passed, which avoids a Status or, in the End Phase, removes one.
    Give `heavy` only to avoid one: a unit of that sub-type adds 1."""
    return check.function(cool, modifier + heavy, reroll, fear)


def _avoiding(status: str, name: str, trigger: str) -> Procedure:
    summary = f"1 if a unit that {trigger} passes a Cool Check, and is not {status}."
    return restated(cool_check, name, summary=f"{summary} {name} (X) is a `modifier` of -X.")


pinning = _avoiding("Pinned", "Pinning", "shooting wounds, saved or not,")
stun = _avoiding("Stunned", "Stun", "shooting hits")
suppressive = _avoiding("Suppressed", "Suppressive", "shooting hits")
failed_charge = restated(
    cool_check,
    "Failed Charge",
    summary="1 if a unit whose charge fell short passes a Cool Check, and is not Stunned.",
)


@procedure("Heavy Sub-Type")
def heavy_sub_type(
    cool: Characteristic, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if a unit of only Heavy models avoids a Status, by a Cool Check with +1."""
    return cool_check.function(cool, modifier, reroll, fear, heavy=True)


@procedure("Willpower Check")
def willpower_check(
    willpower: Characteristic, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if a Check against Willpower is passed."""
    return check.function(willpower, modifier, reroll, fear)


force = restated(
    willpower_check,
    "Force",
    summary="1 if a Willpower Check is passed, and doubles the weapon's characteristic. Risk of "
    "Perils gives what the Check may cost.",
)


@procedure("Focus Roll", "Challenge")
def focus_roll(
    initiative: Characteristic,
    enemy_initiative: Characteristic,
    duellists_edge: Rating = 0,
    enemy_duellists_edge: Rating = 0,
    modifier: Modifier = 0,
    enemy_modifier: Modifier = 0,
) -> Weights[int]:
    """1 if the model strikes first in a challenge, with one more Attack. Each side adds a D6 to its
    Initiative after its weapon's modifier, and ties are rolled again. The `modifier` is its
    support, with +1 if Light, -1 if Heavy and -1 for each Wound lost. Gambits are left out."""
    lead = initiative + duellists_edge + modifier
    lead -= enemy_initiative + enemy_duellists_edge + enemy_modifier
    margins = (lead + ours - theirs for ours, theirs in product(D6, D6))
    return uniform(int(margin > 0) for margin in margins if margin)


@procedure("Duellist's Edge", "Duelist's Edge")
def with_an_edge(
    initiative: Characteristic,
    enemy_initiative: Characteristic,
    duellists_edge: Rating = 1,
    modifier: Modifier = 0,
    enemy_modifier: Modifier = 0,
) -> Weights[int]:
    """1 if a Focus Roll is won with `duellists_edge` (1 unless given) added."""
    return focus_roll.function(
        initiative, enemy_initiative, duellists_edge, 0, modifier, enemy_modifier
    )
