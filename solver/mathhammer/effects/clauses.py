"""The effects that bear on one attack, flattened so that a step can ask for an aspect."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from mathhammer.effects.aspects import Aspect, Bundle, Condition, Effect, Effects, Side

T = TypeVar("T")


class Use(NamedTuple):
    """The single use of a once-only effect, such as a unit's one re-roll."""

    owner: Hashable
    ability: Hashable


class Clause(NamedTuple):
    """One effect, with all that the bundles around it say."""

    aspect: Aspect[Any]
    value: Any
    conditions: tuple[Condition, ...]
    side: Side
    ability: Hashable  # None where copies add up
    rank: tuple[Any, ...]
    use: Use | None

    def holds(self, facts: object) -> bool:
        for condition in self.conditions:  # noqa: SIM110 - `all` takes twice as long
            if not condition.holds(facts):
                return False
        return True

    def held_by(self, owner: Hashable) -> "Clause":
        """A once-only clause is its owner's alone, and no copy of another holder's."""
        if self.use is None:
            return self
        return self._replace(ability=(owner, self.ability), use=Use(owner, self.use.ability))


def flattened(effects: Effects) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    _flatten(clauses, effects, (), Side.EITHER, None, (), None)
    return tuple(clauses)


def _flatten(
    into: list[Clause],
    effects: Effects,
    conditions: tuple[Condition, ...],
    side: Side,
    ability: Hashable,
    rank: tuple[Any, ...],
    use: Use | None,
) -> None:
    while isinstance(effects, Bundle):
        if effects.ability is not None:
            ability, rank = effects.ability, effects.rank
        if effects.once:
            use = Use(None, ability)
        conditions += effects.conditions
        side = effects.side or side
        effects = effects.effects
    if isinstance(effects, Effect):
        into.append(Clause(effects.aspect, effects.value, conditions, side, ability, rank, use))
        return
    # The position tells one ability's effects apart, since only like ones are copies.
    for position, part in enumerate(effects):
        inner = None if ability is None else (ability, position)
        _flatten(into, part, conditions, side, inner, rank, use)


class InForce:
    """Clauses by aspect. Of several copies of an ability whose conditions hold, the best counts."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.all = tuple(clauses)
        self._by_aspect: dict[Aspect[Any], list[Clause]] = {}
        self.last_read: dict[int, int] = {}
        """For each moment at which a condition is first known, the last that it is asked at."""
        for clause in self.all:
            self._by_aspect.setdefault(clause.aspect, []).append(clause)
            for condition in clause.conditions:
                known_at = condition.known_at
                if clause.aspect.read_at > self.last_read.get(known_at, -1):
                    self.last_read[known_at] = clause.aspect.read_at

    def about(self, aspect: Aspect[Any]) -> Sequence[Clause]:
        """The clauses about an aspect, whatever their conditions."""
        return self._by_aspect.get(aspect, ())

    def mentions(self, *aspects: Aspect[Any]) -> bool:
        """Whether any clause is about one of these, whatever its conditions."""
        return not self._by_aspect.keys().isdisjoint(aspects)

    def clauses(self, aspect: Aspect[Any], facts: object) -> list[Clause]:
        if aspect not in self._by_aspect:
            return []
        if len(alike := self._by_aspect[aspect]) == 1:
            return alike[:] if alike[0].holds(facts) else []
        best: dict[Hashable, Clause] = {}
        for position, clause in enumerate(alike):
            if clause.holds(facts):
                key = position if clause.ability is None else clause.ability
                if key not in best or clause.rank > best[key].rank:
                    best[key] = clause
        return list(best.values())

    def values(self, aspect: Aspect[T], facts: object) -> list[T]:
        if aspect not in self._by_aspect:
            return []
        return [clause.value for clause in self.clauses(aspect, facts)]

    def has(self, aspect: Aspect[Any], facts: object) -> bool:
        return aspect in self._by_aspect and bool(self.clauses(aspect, facts))

    def uses(self, *owners: Hashable) -> frozenset[Use]:
        """The single uses that belong to these owners."""
        return frozenset([c.use for c in self.all if c.use is not None and c.use.owner in owners])
