"""One weapon's attack, from the hit roll to the last point of damage."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from flint import fmpq

from mathhammer.effects.aspects import Aspect
from mathhammer.enumeration.worlds import CERTAIN, Ways, Worlds
from mathhammer.probability.dice import Dice
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.battle import Attack
from mathhammer_rules.modern.facts import Facts, Standing
from mathhammer_rules.modern.playthrough.hand import CRITICAL, FAILED, Hand
from mathhammer_rules.modern.playthrough.models import Models, Table

_ON_THE_HIT = (a.EXTRA_HITS, a.SKIP_WOUND_ROLL)


class Wound(NamedTuple):
    """A wound to allocate, or one mortal wound that spills."""

    spills: bool
    critical_hit: bool
    critical_wound: bool
    save_die: int = 0  # where saves are rolled before they are placed; 0 if it allows none


Held = tuple[Wound, ...]
"""Devastating Wounds and mortal wounds, which are set aside until the unit has finished."""


class _Play(NamedTuple):
    table: Table
    hits: tuple[bool, ...]  # still to resolve: whether each is critical
    held: Held = ()


class Attacks:
    """A weapon aimed at the target as it stood when the attacks were declared."""

    def __init__(self, attack: Attack, models: Models, target: Standing) -> None:
        self.weapon = attack.weapon
        self.rules = attack.forces.against_unit(target.living)
        self._against = attack.forces.against
        self._models = models
        facts = attack.facts._replace(target=target)
        toughness = {True: 0, False: 0}  # the highest of the leaders, and of the rest
        for index in target.living:
            group = models.groups[index]
            assert group.model.toughness is not None
            own = group.model.toughness + sum(self._against[index].values(a.TOUGHNESS, facts))
            toughness[group.leader] = max(toughness[group.leader], own, 1)
        strength = max(1, self.weapon.strength + sum(self.rules.values(a.STRENGTH, facts)))
        self._facts = facts._replace(
            strength=strength, toughness=toughness[False] or toughness[True]
        )
        # A critical hit need not be remembered after its wound roll, unless a later rule asks.
        self._remember_hit = any(
            condition.known_at == Moment.HIT_ROLLED and clause.aspect not in _ON_THE_HIT
            for rules in self._against
            for clause in rules.all
            for condition in clause.conditions
        )

    def how_many(self, table: Table) -> Ways[tuple[Table, int]]:
        def roll(hand: Hand) -> int:
            return hand.attacks(self.weapon)

        return self._models.throw((self, "attacks"), self.rules, self._facts, table, roll)

    def make_one(self, table: Table) -> Ways[tuple[Table, Held]]:
        worlds = Worlds(dict(self._roll_to_hit(table)), self._models.budget)
        worlds = worlds.count_down(lambda play: len(play.hits), self._resolve_hit)
        return [((play.table, play.held), chance) for play, chance in worlds.ways()]

    def land(self, table: Table, wound: Wound, *, mortal: bool) -> Ways[Table]:
        """Allocates a wound, rolls its save and Damage, and takes the damage."""
        models, facts = self._models, self._given(wound.critical_hit, wound.critical_wound)
        pick = partial(models.pick, leaders_first=self.rules.has(a.LEADERS_FIRST, facts))
        model = pick(table)
        group = models.group_of[model]
        rules, facts = self._against[group], facts._replace(mortal=mortal)
        if wound.spills:
            return models.suffer(table, model, 1, rules, facts)

        def roll(hand: Hand) -> tuple[int | None, int | None]:
            return hand.strike(self.weapon, models.groups[group].model), hand.facts.damage

        ways: Ways[Table] = []
        for (after, (points, damage)), chance in models.throw(
            (self, group, wound, mortal), rules, facts, table, roll
        ):
            after = models.counting(after, "unsaved_wounds", points is not None)
            suffered = models.struck(after, pick, points or 0, rules, facts._replace(damage=damage))
            ways += ((hurt, chance * felt) for hurt, felt in suffered)
        return ways

    def _given(self, critical_hit: bool, critical_wound: bool = False) -> Facts:
        return self._facts._replace(critical_hit=critical_hit, critical_wound=critical_wound)

    def _roll_to_hit(self, table: Table) -> Iterator[tuple[_Play, fmpq]]:
        def roll(hand: Hand) -> tuple[bool, ...]:
            verdict = hand.hit(self.weapon)
            if verdict == FAILED:
                return ()
            critical = verdict == CRITICAL
            extra = critical and hand.facts.style.critical_extra_hits
            return (critical, *[extra] * _rolled(hand, a.EXTRA_HITS, self._given(critical)))

        for (after, hits), chance in self._models.throw(
            (self, "hit"), self.rules, self._facts, table, roll
        ):
            yield _Play(self._models.counting(after, "hits", len(hits)), hits), chance

    def _resolve_hit(self, play: _Play) -> Iterator[tuple[_Play, fmpq]]:
        critical_hit = play.hits[0]
        remembered = critical_hit and self._remember_hit

        def roll(hand: Hand) -> tuple[Wound | None, Held]:
            held = [Wound(True, remembered, False)] * _rolled(hand, a.MORTALS_ON_HIT, hand.facts)
            verdict = hand.wound()
            if verdict == FAILED:
                return None, tuple(held)
            critical = verdict == CRITICAL
            points = _rolled(hand, a.MORTALS_ON_WOUND, self._given(critical_hit, critical))
            return Wound(False, remembered, critical), (
                *held,
                *[Wound(True, remembered, critical)] * points,
            )

        thrown = self._models.throw(
            (self, "wound", critical_hit), self.rules, self._given(critical_hit), play.table, roll
        )
        for (table, (wound, held)), chance in thrown:
            table = self._models.counting(table, "wounds", wound is not None)
            ways: Ways[tuple[Table, Held]] = [((table, ()), CERTAIN)]
            if wound is not None:
                if self.rules.has(
                    a.DAMAGE_AS_MORTALS, self._given(critical_hit, wound.critical_wound)
                ):
                    ways = self._take_as_mortals(table, wound)
                else:
                    ways = self._take(table, wound)
            for (after, more), landed in ways:
                aside = tuple(sorted(play.held + held + more))
                yield _Play(after, play.hits[1:], aside), chance * landed

    def _take_as_mortals(self, table: Table, wound: Wound) -> Ways[tuple[Table, Held]]:
        if self._facts.style.devastating_waits:
            return [((table, (wound,)), CERTAIN)]
        return [((after, ()), chance) for after, chance in self.land(table, wound, mortal=True)]

    def _take(self, table: Table, wound: Wound) -> Ways[tuple[Table, Held]]:
        """What comes of a wound that allows a save, and what of it is set aside."""
        return [((after, ()), chance) for after, chance in self.land(table, wound, mortal=False)]


def _rolled(hand: Hand, aspect: Aspect[Dice], facts: Facts) -> int:
    return sum(hand.total(dice) for dice in hand.rules.values(aspect, facts))
