"""What the dice procedures of every game share: the kinds of value, and a few small rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from types import ModuleType
from typing import Annotated

from mathhammer.effects.procedures import Procedure
from mathhammer.effects.rules import Rule
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, successes
from mathhammer.text import inches, is_blank, name_key, roll_needed, truth, whole

Count = Annotated[int, lambda value: whole(value, 1, 100)]
Modifier = Annotated[int, lambda value: whole(value, -12, 12)]
Move = Annotated[int, lambda value: whole(value, 0, 100)]
Flag = Annotated[bool, truth]
Gap = Annotated[Fraction | None, inches]
Amount = Annotated[Dice, Dice.read]
Needs = Annotated[int, lambda value: roll_needed(value, 2, 6)]
Save = Annotated[int | None, lambda value: None if is_blank(value) else roll_needed(value, 2, 6)]

D3 = Dice((3,)).weights()
D6 = Dice((6,)).weights()
TWO_D6 = Dice((6, 6)).weights()


def passing(
    dice: Weights[int], passes: Callable[[int], bool], reroll: bool = False
) -> Weights[int]:
    """1 for a total that `passes`, and 0 for any other. With `reroll`, a failure is rolled again.

    >>> passing(D6, lambda face: face == 6, reroll=True)
    {0: 25, 1: 11}
    """
    once = mapped(dice, lambda total: int(passes(total)))
    return followed_by(once, lambda passed: certain(1) if passed else once) if reroll else once


def showing(dice: int, faces: int, reroll: bool = False) -> Weights[int]:
    """How many D6 show one of so many faces. With `reroll`, one that does is rolled again."""
    shown = successes(dice, faces, 6 - faces)
    if not reroll:
        return shown
    return followed_by(shown, lambda n: {n: faces, n - 1: 6 - faces} if n else certain(0))


def unsaved(wounds: Weights[int], save: int | None) -> Weights[int]:
    """The wounds left after a `save` or Feel No Pain roll for each, if there is one."""
    if save is None:
        return wounds
    return followed_by(wounds, lambda n: showing(n, save - 1))


def procedures_in(*modules: ModuleType) -> tuple[Procedure, ...]:
    """The procedures that these modules hold, in the order written."""
    values = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in values if isinstance(value, Procedure)))


def with_rolls(rules: Sequence[Rule], procedures: Sequence[Procedure]) -> list[Rule]:
    """The rules, and one for each procedure that has none of its name."""
    named = {name_key(template.split("{")[0]) for rule in rules for template in rule.templates}
    return [*rules, *(p.as_rule() for p in procedures if name_key(p.names[0]) not in named)]
