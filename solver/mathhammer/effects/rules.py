"""Rules: named bundles of effects, each declared in one place."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from mathhammer.effects.aspects import Bundle, Condition, Effects, Side
from mathhammer.effects.clauses import Clause, flattened
from mathhammer.effects.parameters import Label
from mathhammer.effects.spelling import Arguments, Phrase

Kind = Literal["attack", "roll", "none"]


class Holder(StrEnum):
    """Where in a scenario a rule may be listed."""

    WEAPON = "weapon"
    ATTACKER = "attacker"
    TARGET = "target"
    MODEL = "model"


_HOLDERS = {
    Side.OFFENCE: (Holder.WEAPON, Holder.ATTACKER),
    Side.DEFENCE: (Holder.TARGET, Holder.MODEL),
    Side.EITHER: tuple(Holder),
}


class Rule(Phrase[Effects]):
    """A rule's spellings, summary and effects. Calling it gives the effects, for other rules."""

    def __init__(
        self,
        function: Callable[..., Effects],
        templates: Sequence[str],
        side: Side,
        kind: Kind,
        stacks: bool,
        holders: Sequence[Holder],
        name: str | None,
    ) -> None:
        super().__init__(function, templates)
        self.side = side
        self.kind = kind
        self.stacks = stacks
        self.holders = tuple(holders) or _HOLDERS[side]
        self.name = name or self.spellings[0]
        self.made_of: tuple[Rule, ...] = ()
        """For a house rule, every rule that it stands for, at any depth."""

    @property
    def bare_name(self) -> str:
        """Its usual spelling, up to any value."""
        return self.templates[0].split("{")[0].rstrip(" (")

    def __call__(self, *values: object) -> Bundle:
        return self.bundle(self.defaults | dict(zip(self.parameters, values, strict=False)))

    def bundle(self, arguments: Arguments, conditions: tuple[Condition, ...] = ()) -> Bundle:
        identity, rank = [], []
        for name, parameter in self.parameters.items():
            if parameter.rank is None or arguments[name] is None:
                identity.append(arguments[name])
            else:
                rank.append(parameter.rank(arguments[name]))
        return Bundle(
            self.function(**arguments),
            conditions,
            side=None if self.side is Side.EITHER else self.side,
            ability=None if self.stacks else (self.name, *identity),
            rank=tuple(rank),
        )


def rule(
    *templates: str,
    side: Side,
    kind: Kind = "attack",
    stacks: bool = False,
    holders: Sequence[Holder] = (),
    name: str | None = None,
) -> Callable[[Callable[..., Effects]], Rule]:
    """Declares a rule. The function's docstring is its summary.

    Copies of it add up if it `stacks`; otherwise the best counts. `holders` narrows where it may
    be listed.
    """
    return lambda function: Rule(function, templates, side, kind, stacks, holders, name)


def inert(summary: str, *templates: str, kind: Kind = "none") -> Rule:
    """A rule that is known and accepted, and has no effect of its own. `{x}` takes any value."""

    def no_effect(x: Label = None) -> Effects:
        return ()

    no_effect.__doc__ = summary
    bare = [template.split(" {x}")[0] for template in templates if "{x}" in template]
    return rule(*templates, *bare, side=Side.EITHER, kind=kind)(no_effect)


def condition(*templates: str) -> Callable[[Callable[..., Condition]], Phrase[Condition]]:
    """Declares a condition that a user may write after any rule."""
    return lambda function: Phrase(function, templates)


@dataclass(frozen=True)
class Listed:
    """A rule as a scenario lists it, with its values and conditions, in its usual spelling."""

    text: str
    rule: Rule = field(compare=False, repr=False)
    effects: Effects = field(compare=False, repr=False)
    clauses: tuple[Clause, ...] = field(compare=False, repr=False)

    @classmethod
    def of(cls, rule: Rule, arguments: Arguments, conditions: tuple[Condition, ...]) -> "Listed":
        text = rule.write(arguments)
        if conditions:
            text += f" ({', '.join(condition.text for condition in conditions)})"
        effects = rule.bundle(arguments, conditions)
        return cls(text, rule, effects, flattened(effects))


def held(rules: Iterable[Listed], owner: Hashable, side: Side) -> list[Clause]:
    """The clauses of these rules that count for a holder on `side`."""
    return [
        clause.held_by(owner)
        for listed in rules
        for clause in listed.clauses
        if clause.side in (side, Side.EITHER)
    ]
