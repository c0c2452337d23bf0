"""A unit's models one by one, each with its own wounds, and how they lose them."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from mathhammer.effects.clauses import InForce, Use
from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.rules import Holder
from mathhammer.enumeration.worlds import Budget, Die, Ways, Worlds
from mathhammer_rules.leaders import leaders_slain
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.facts import Facts, Group
from mathhammer_rules.modern.playthrough.hand import Hand
from mathhammer_rules.modern.pools import is_character

T = TypeVar("T", bound=Hashable)


class Table(NamedTuple):
    """What the players can see between one attack and the next."""

    models: tuple[int, ...]  # the wounds that each has left
    spent: frozenset[Use] = frozenset()
    tally: int = 0  # of the measure asked for

    def renewing(self, *owners: Hashable) -> "Table":
        if not self.spent:
            return self
        return self._replace(spent=frozenset(use for use in self.spent if use.owner not in owners))


class Models:
    def __init__(self, groups: Sequence[Group], budget: Budget, measure: str | None = None) -> None:
        self.budget = budget
        self.measure = measure
        self.groups = groups
        self.group_of = [i for i, group in enumerate(groups) for _ in range(group.model.count)]
        self.leaders = [m for m, i in enumerate(self.group_of) if groups[i].leader]
        self.bodyguard = [m for m, i in enumerate(self.group_of) if not groups[i].leader]
        self._characters = list(map(is_character, groups))
        self.start = tuple(
            group.wounds - (group.model.wounds_lost if position == 0 else 0)
            for group in groups
            for position in range(group.model.count)
        )

    def pick(self, table: Table, *, leaders_first: bool = False) -> int:
        """The model that is next to be harmed. If all are dead, the last stands in."""
        usual = self.bodyguard + self.leaders
        order = self.leaders + self.bodyguard if leaders_first else usual
        return next((model for model in order if table.models[model]), usual[-1])

    def is_wounded(self, table: Table, model: int) -> bool:
        return 0 < table.models[model] < self.groups[self.group_of[model]].wounds

    def pick_for_mortal(self, table: Table, stand_in: int | None = None) -> int:
        """In a game of pools, the model that takes a mortal wound: a Character last of all."""
        living = [model for model, wounds in enumerate(table.models) if wounds]
        if not living:
            return self.pick(table) if stand_in is None else stand_in
        return min(living, key=lambda m: (self.is_character(m), not self.is_wounded(table, m)))

    def is_character(self, model: int) -> bool:
        return self._characters[self.group_of[model]]

    def standing_wounds(self, table: Table) -> list[int]:
        """Each group's wounds. If all are dead, the last model stands in, on one wound."""
        left = [0] * len(self.groups)
        for model, wounds in enumerate(table.models):
            left[self.group_of[model]] += wounds
        if not any(left):
            left[self.group_of[self.pick(table)]] = 1
        return left

    def is_over(self, table: Table) -> bool:
        """Whether nothing that is asked for can change any more."""
        return self.measure is None and not any(table.models)

    def counting(self, table: Table, measure: str, amount: int = 1) -> Table:
        return table._replace(tally=table.tally + amount) if measure == self.measure else table

    def throw(
        self, what: Hashable, rules: InForce, facts: Facts, table: Table, roll: Callable[[Hand], T]
    ) -> Ways[tuple[Table, T]]:
        """Each result of a roll, and the table after it. `what` names the roll and its facts."""

        def play(die: Die) -> tuple[T, frozenset[Use]]:
            hand = Hand(die, rules, facts, table.spent)
            return roll(hand), hand.spent

        return [
            ((Table(table.models, spent, table.tally), result), chance)
            for (result, spent), chance in self.budget.ways((what, table.spent), play)
        ]

    def suffer(
        self, table: Table, model: int, points: int, rules: InForce, facts: Facts
    ) -> Ways[Table]:
        """Rolls Feel No Pain for each point in turn. What the model cannot take is lost."""
        return self._feel(table, lambda _: model, [1] * points, rules, facts)

    def struck(
        self, table: Table, pick: Callable[[Table], int], points: int, rules: InForce, facts: Facts
    ) -> Ways[Table]:
        """An attack's damage, for the model that `pick` gives; and for the next, if it spills."""
        model, felt_by = pick(table), facts.style.feel_no_pain
        if felt_by == "each wound left" and rules.has(a.FEEL_NO_PAIN, facts):
            points = min(points, table.models[model] or 1)
        lots = [points] if felt_by == "each attack" else [1] * points
        taker = pick if rules.has(a.SPILL, facts) else lambda _: model
        return self._feel(table, taker, lots, rules, facts)

    def _feel(
        self,
        table: Table,
        taker: Callable[[Table], int],
        lots: Sequence[int],
        rules: InForce,
        facts: Facts,
    ) -> Ways[Table]:
        """One Feel No Pain roll for each lot of points."""
        felt = self.budget.ways(
            (rules, facts), lambda die: Hand(die, rules, facts, table.spent).feels_pain()
        )

        def one_lot(points: int, before: Table) -> Ways[Table]:
            after = before
            for _ in range(points):
                after = self._hurt(after, taker(after))
            return [(after if hurts else before, chance) for hurts, chance in felt]

        worlds = Worlds.at(table, self.budget)
        for points in lots:
            worlds = worlds.then(partial(one_lot, points))
        return worlds.ways()

    def _hurt(self, table: Table, model: int) -> Table:
        table = self.counting(table, "damage")
        if not table.models[model]:
            return table
        models = list(table.models)
        models[model] -= 1
        table = table._replace(models=tuple(models))
        return table if models[model] else table.renewing((Holder.MODEL, self.group_of[model]))

    def outcome(self, table: Table) -> Outcome:
        return Outcome(
            models_slain=table.models.count(0),
            wounds_lost=sum(self.start) - sum(table.models),
            destroyed=not any(table.models),
            events=frozenset(leaders_slain(not table.models[model] for model in self.leaders)),
        )
