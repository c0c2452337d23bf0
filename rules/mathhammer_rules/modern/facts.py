"""What is known about an attack, for rules' conditions to test."""

from collections.abc import Sequence
from typing import NamedTuple

from mathhammer.effects.clauses import Clause
from mathhammer_rules.modern.schema import Bearer, Situation
from mathhammer_rules.modern.style import Style


class Group(NamedTuple):
    """Like models, with the rules that hold before any attack applied."""

    model: Bearer
    wounds: int
    leader: bool
    keywords: frozenset[str]
    clauses: tuple[Clause, ...]


class Standing(NamedTuple):
    """The target as a unit finds it on declaring its attacks, which holds until they are over."""

    living: tuple[int, ...] = ()  # the groups with a model left
    models: int = 0
    keywords: frozenset[str] = frozenset()
    led: bool = False
    below_starting_strength: bool = False
    below_half_strength: bool = False


class Own(NamedTuple):
    """The attacking unit's own models."""

    keywords: tuple[frozenset[str], ...] = ()  # of each group
    wounds_left: int | None = None  # if it is known to be one model


class Facts(NamedTuple):
    style: Style
    own: Own
    situation: Situation
    melee: bool
    tags: frozenset[str] = frozenset()
    target: Standing = Standing()
    strength: int | None = None
    toughness: int = 0
    critical_hit: bool = False
    critical_wound: bool = False
    mortal: bool = False
    damage: int | None = None  # None also where it is random


def standing(
    groups: Sequence[Group], starting_strength: int | None, left: Sequence[int], style: Style
) -> Standing:
    """`left` is the wounds that each group has between its models."""
    alive = [-(-wounds // group.wounds) for group, wounds in zip(groups, left, strict=True)]
    living = tuple(index for index, count in enumerate(alive) if count)
    leaders = [index for index in living if groups[index].leader]
    models = sum(alive)
    starting_strength = starting_strength or sum(group.model.count for group in groups)
    if style.leaders_split_off and not leaders:
        starting_strength -= sum(group.model.count for group in groups if group.leader)
    elif style.leaders_split_off and len(leaders) == len(living):
        starting_strength = models
    now, full = models, starting_strength
    if starting_strength == 1:
        [only] = living
        now, full = left[only], groups[only].wounds
    return Standing(
        living,
        models,
        keywords=frozenset().union(*(groups[index].keywords for index in living)),
        led=0 < len(leaders) < len(living),
        below_starting_strength=now < full,
        below_half_strength=2 * now < full,
    )
