"""One unit's attacks in pools: every die of a pool is rolled, and then they are placed in order."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from flint import fmpq

from mathhammer.effects.rules import Holder
from mathhammer.enumeration.numbering import Numbering
from mathhammer.enumeration.worlds import CERTAIN, Ways, Worlds
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.battle import Attack, Unit
from mathhammer_rules.modern.facts import Standing
from mathhammer_rules.modern.playthrough.attack import Attacks, Held, Wound
from mathhammer_rules.modern.playthrough.hand import Hand
from mathhammer_rules.modern.playthrough.models import Models, Table
from mathhammer_rules.modern.pools import altering, copy_by_copy, defences, pools, sub_pool

_ORDINARY, _DEVASTATING, _SPILLING = range(3)


class _Rolled(NamedTuple):
    """A wound on the table. These sort into the order in which they are placed."""

    kind: int
    sub_pool: int
    groups_saving: int
    weapon: int
    wound: Wound


class _Pool(NamedTuple):
    table: Table
    rolled: tuple[int, ...] = ()  # each by its kind's number
    attacks: int = 0  # that this copy of the weapon has left


def take_pooled_turn(
    unit: Unit, models: Models, declared: Standing, worlds: Worlds[Table]
) -> Worlds[Table]:
    for pool in pools(unit.attacks, models.groups, declared):
        attacks = [copy for at in pool for copy in copy_by_copy(unit.attacks[at], at)]
        lines = worlds.split(partial(_line_up, models)).items()
        worlds = worlds.merged(
            _resolve([_Aimed(attack, models, declared, line) for attack in attacks], models, part)
            for line, part in lines
        )
        owners = [
            (Holder.WEAPON, at, n) for at in pool for n in range(unit.attacks[at].weapon.count)
        ]
        worlds = worlds.change(partial(_renewed, owners))
    return worlds.change(lambda table: table.renewing(Holder.ATTACKER))


def _renewed(owners: Sequence[object], table: Table) -> Table:
    return table.renewing(*owners)


def _line_up(models: Models, table: Table) -> tuple[int, ...]:
    """The living models, in the order that the defender declares for a pool."""
    groups: dict[object, list[int]] = {}
    for model, listed in enumerate(models.group_of):
        alike = model if models.is_character(model) else defences(models.groups[listed])
        groups.setdefault(alike, []).append(model)

    def is_unhurt(model: int) -> bool:
        return not models.is_wounded(table, model)

    in_order = sorted(
        groups.values(), key=lambda g: (models.is_character(g[0]), all(map(is_unhurt, g)))
    )
    line = [m for group in in_order for m in sorted(group, key=is_unhurt) if table.models[m]]
    return tuple(line) or (models.pick(table),)


class _Aimed(Attacks):
    """A weapon aimed at the models in `line`, which were alive when its pool began."""

    def __init__(
        self, attack: Attack, models: Models, declared: Standing, line: tuple[int, ...]
    ) -> None:
        self._living = tuple(sorted({models.group_of[model] for model in line}))
        keywords = frozenset(word for i in self._living for word in models.groups[i].keywords)
        super().__init__(attack, models, declared._replace(living=self._living, keywords=keywords))
        self._line = line
        self._character = sorted(filter(models.is_character, line))[:1]
        self._stand_in = max(line, key=lambda model: (model in models.leaders, model))
        self._altered_by = altering(attack.forces)

    def rolled(self, position: int, wound: Wound) -> _Rolled:
        place = sub_pool(self._altered_by, self._given(wound.critical_hit, wound.critical_wound))
        if wound.save_die:
            return _Rolled(_ORDINARY, place, len(self._saving(wound)), position, wound)
        return _Rolled(_SPILLING if wound.spills else _DEVASTATING, place, 0, position, wound)

    def place(self, table: Table, wound: Wound) -> Ways[Table]:
        """Gives a wound to its model, which takes the damage unless the save die stops it."""
        models = self._models
        first = [] if wound.spills else self._picked(wound)

        def pick(now: Table) -> int:
            if wound.save_die:
                return next((m for m in (*first, *self._line) if now.models[m]), self._stand_in)
            usual = models.pick_for_mortal(now, self._stand_in)
            return next((m for m in first if now.models[m]), usual)

        model = pick(table)
        group = models.group_of[model]
        facts = self._given(wound.critical_hit, wound.critical_wound)
        rules, facts = self._against[group], facts._replace(mortal=not wound.save_die)
        if wound.spills:
            return models.suffer(table, model, 1, rules, facts)
        if wound.save_die and group in self._saving(wound):
            return [(table, CERTAIN)]

        def roll(hand: Hand) -> tuple[int, int | None]:
            if wound.save_die:
                return hand.strike_unsaved(self.weapon), hand.facts.damage
            return hand.strike(self.weapon, models.groups[group].model) or 0, hand.facts.damage

        table = models.counting(table, "unsaved_wounds")
        thrown = models.throw((self, group, wound), rules, facts, table, roll)
        return [
            (hurt, chance * felt)
            for (after, (points, damage)), chance in thrown
            for hurt, felt in models.struck(
                after, pick, points, rules, facts._replace(damage=damage)
            )
        ]

    def _picked(self, wound: Wound) -> list[int]:
        facts = self._given(wound.critical_hit, wound.critical_wound)
        return self._character if self.rules.has(a.LEADERS_FIRST, facts) else []

    def _saving(self, wound: Wound) -> list[int]:
        """The living groups that the wound's save die would save."""
        facts = self._given(wound.critical_hit, wound.critical_wound)

        def saves(group: int) -> bool:
            model = self._models.groups[group].model
            [(faces, _)] = self._models.budget.ways(
                (self, "saving faces", group, wound.critical_hit, wound.critical_wound),
                lambda die: Hand(die, self._against[group], facts, frozenset()).saving_faces(
                    self.weapon, model
                ),
            )
            return wound.save_die in faces

        return list(filter(saves, self._living))

    def _take(self, table: Table, wound: Wound) -> Ways[tuple[Table, Held]]:
        models = self._models
        first = models.group_of[(self._picked(wound) or self._line)[0]]

        def roll(hand: Hand) -> Held:
            face = hand.roll_save(self.weapon, models.groups[first].model)
            dice = [wound._replace(save_die=lower) for lower in range(1, face + 1)]
            saving = self._saving(dice[-1])
            if len(saving) == len(self._living):
                return ()
            # Faces that save the same groups are written as one, so that equal tables merge.
            return (next(die for die in dice if self._saving(die) == saving),)

        facts = self._given(wound.critical_hit, wound.critical_wound)
        return models.throw((self, "save", wound), self._against[first], facts, table, roll)


def _resolve(weapons: Sequence[_Aimed], models: Models, worlds: Worlds[Table]) -> Worlds[Table]:
    rolling, kinds = worlds.change(_Pool), Numbering[_Rolled]()
    in_order = cache(lambda rolled: tuple(sorted(rolled, key=kinds.values.__getitem__)))
    for position, weapon in enumerate(weapons):
        attack = partial(_attack, cache(partial(_make_one, kinds, position, weapon)), in_order)
        rolling = rolling.gather(weapon.weapon.count, partial(_roll_copy, weapon, models, attack))

    @cache
    def place(table: Table, kind: int) -> Ways[Table]:
        rolled = kinds.values[kind]
        return weapons[rolled.weapon].place(table, rolled.wound)

    def place_next(pool: _Pool) -> Iterator[tuple[_Pool, fmpq]]:
        for table, chance in place(pool.table, pool.rolled[0]):
            yield _Pool(table, () if models.is_over(table) else pool.rolled[1:]), chance

    return rolling.count_down(lambda pool: len(pool.rolled), place_next).change(lambda p: p.table)


def _roll_copy(
    weapon: _Aimed,
    models: Models,
    attack: Callable[[_Pool], Iterator[tuple[_Pool, fmpq]]],
    rolling: Worlds[_Pool],
) -> Worlds[_Pool]:
    rolling = rolling.then(partial(_start_copy, weapon, models))
    rolling = rolling.count_down(lambda pool: pool.attacks, attack)
    return rolling.change(lambda pool: _Pool(pool.table.renewing(Holder.WEAPON), pool.rolled))


def _start_copy(weapon: _Aimed, models: Models, pool: _Pool) -> Ways[_Pool]:
    if models.is_over(pool.table):
        return [(pool, CERTAIN)]
    return [(_Pool(table, pool.rolled, n), p) for (table, n), p in weapon.how_many(pool.table)]


def _make_one(
    kinds: Numbering[_Rolled], position: int, weapon: _Aimed, table: Table
) -> Ways[_Pool]:
    return [
        (_Pool(after, tuple(kinds.number(weapon.rolled(position, x)) for x in held)), chance)
        for (after, held), chance in weapon.make_one(table)
    ]


def _attack(
    make_one: Callable[[Table], Ways[_Pool]],
    in_order: Callable[[tuple[int, ...]], tuple[int, ...]],
    pool: _Pool,
) -> Iterator[tuple[_Pool, fmpq]]:
    table, rolled, attacks = pool
    for made, chance in make_one(table):
        yield _Pool(made.table, in_order(rolled + made.rolled), attacks - 1), chance
