"""The attack sequence as steps for the engine: attacks, hit, wound, and what lands."""

from collections.abc import Sequence
from functools import partial

from mathhammer.effects.clauses import InForce
from mathhammer.effects.rules import Holder
from mathhammer.effects.steps import (
    NO_USES,
    Count,
    Land,
    Node,
    Repeat,
    Source,
    Spent,
    Step,
    Volley,
    subsets,
)
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, gathered, mapped, summed
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.battle import Attack
from mathhammer_rules.modern.facts import Facts, Standing
from mathhammer_rules.modern.forces import Forces
from mathhammer_rules.modern.plan import harm
from mathhammer_rules.modern.plan.die import Die, number_die
from mathhammer_rules.modern.plan.needs import hit_roll, wound_roll
from mathhammer_rules.modern.plan.tokens import Blow, Squad

# How long each kind of damage waits, within one unit's attacks.
_DEVASTATING, _SPILLING = 1, 2
_HIT, WOUND = Count("hits"), Count("wounds")

Nodes = tuple[Node, ...]


def mortal_wound(forces: Forces, squad: Squad, order: tuple[int, ...], facts: Facts) -> Blow:
    harms = tuple(harm.mortal_wounds(1, in_force, facts) for in_force in forces.against)
    return squad.blow(harms, order, is_wound=False)


def step(name: str, die: Die, follows: dict[int, Nodes], success: Nodes | None = None) -> Step:
    """A roll of `die`. Nothing follows a face that is not in `follows`."""
    if die.is_plain:
        plain: dict[tuple[Nodes, Spent], int] = {}
        for face, weight in die.faces:
            branch = follows.get(face, ()), NO_USES
            plain[branch] = plain.get(branch, 0) + weight
        return Step(name, {NO_USES: plain}, NO_USES, success)
    uses = die.uses
    branches = {
        spent: gathered(
            ((follows.get(face, ()), after), weight)
            for (face, after), weight in die.roll(spent).items()
        )
        for spent in subsets(uses)
    }
    return Step(name, branches, uses, success)


def _some(
    attack: Step, die: Die, more: Weights[int], on_top: Weights[int], source: Source
) -> Step | Repeat:
    """As many attacks as `die` shows, and `more`, but at least one; and then those `on_top`."""
    repeated = partial(_repeated, attack, more, on_top, source)
    if die.uses:
        return step("Attacks", die, {face: (repeated(certain(face)),) for face, _ in die.faces})
    return repeated(mapped(die.roll(), lambda result: result[0]))


def _repeated(
    attack: Step, more: Weights[int], on_top: Weights[int], source: Source, natural: Weights[int]
) -> Repeat:
    characteristic = mapped(summed(natural, more), partial(max, 1))
    return Repeat(attack, summed(characteristic, on_top), source)


def total(amounts: Sequence[Dice]) -> Weights[int]:
    return summed(*(dice.weights() for dice in amounts))


class WeaponSteps:
    """One weapon's steps against the target as it stands."""

    def __init__(self, attack: Attack, squad: Squad, target: Standing) -> None:
        self._weapon = attack.weapon
        self._source = Source(attack.label, attack.place)
        self._forces = attack.forces
        self._squad = squad
        self._rules: InForce = attack.forces.against_unit(target.living)
        facts = attack.facts._replace(target=target)
        strength = max(1, attack.weapon.strength + sum(self._rules.values(a.STRENGTH, facts)))
        self._facts = facts._replace(strength=strength, toughness=self._toughness(facts))
        self._wounds: dict[tuple[bool, bool], Nodes] = {}

    def volley(self) -> Volley:
        facts, printed = self._facts, self._weapon.attacks
        changes = self._rules.values(a.ATTACKS, facts)
        per_five = sum(self._rules.values(a.ATTACKS_PER_FIVE_MODELS, facts))
        blast = per_five * (facts.target.models // 5)
        extra = self._rules.values(a.ATTACK_DICE, facts)
        attack = self._attack()
        if not printed.sides and not changes and not extra:
            root: Step | Repeat = Repeat(attack, certain(printed.bonus + blast), self._source)
        else:
            within, on_top = (0, blast) if facts.style.blast_adds_dice else (blast, 0)
            fixed = printed.bonus + within + sum(dice.bonus for dice in changes)
            more = summed(certain(fixed), *(dice.natural() for dice in changes))
            die = number_die(a.ATTACKS_ROLL, self._rules, facts, printed)
            root = _some(attack, die, more, summed(certain(on_top), total(extra)), self._source)
        return Volley(root, self._weapon.count, self._rules.uses(Holder.WEAPON))

    def _toughness(self, facts: Facts) -> int:
        """The highest among the bodyguard, or among the leaders once they stand alone."""
        groups = self._squad.groups
        counted = [i for i in facts.target.living if not groups[i].leader] or facts.target.living
        highest = 1
        for index in counted:
            bonus = sum(self._forces.against[index].values(a.TOUGHNESS, facts))
            highest = max(highest, (groups[index].model.toughness or 0) + bonus)
        return highest

    def _attack(self) -> Step:
        rules, facts = self._rules, self._facts
        ordinary = self._hit(facts)
        scored = ordinary + self._extra_hits(facts, ordinary)
        if self._weapon.skill is None or rules.has(a.SKIP_HIT_ROLL, facts):
            return Step.of("hit roll", certain(scored))
        die, passed, critical = hit_roll(self._weapon.skill, rules, facts)
        follows = dict.fromkeys(passed, scored)
        if Moment.HIT_ROLLED in self._forces.last_read:
            on_critical = facts._replace(critical_hit=True)
            first = ordinary if self._criticals_only_add_hits() else self._hit(on_critical)
            extra = first if facts.style.critical_extra_hits else ordinary
            follows |= dict.fromkeys(critical, first + self._extra_hits(on_critical, extra))
        return step("hit roll", die, follows, scored)

    def _criticals_only_add_hits(self) -> bool:
        """Then a critical hit goes on as any other does, and shares its steps."""
        for rules in self._forces.against:
            for clause in rules.all:
                for test in () if clause.aspect is a.EXTRA_HITS else clause.conditions:
                    if test.known_at == Moment.HIT_ROLLED:
                        return False
        return True

    def _extra_hits(self, facts: Facts, hit: Nodes) -> Nodes:
        extra = self._rules.values(a.EXTRA_HITS, facts)
        if not extra:
            return ()
        times = total(extra)
        return hit if list(times) == [1] else (Repeat(Step.of("extra hit", certain(hit)), times),)

    def _hit(self, facts: Facts) -> Nodes:
        rules = self._rules
        scored = (_HIT, *self._mortals(rules.values(a.MORTALS_ON_HIT, facts), facts))
        if rules.has(a.SKIP_WOUND_ROLL, facts):
            if facts.style.critical_automatic_wounds:
                facts = facts._replace(critical_wound=True)
            return scored + self._wound(facts)
        die, passed, critical = wound_roll(rules, facts)
        ordinary = self._wound(facts)
        follows = dict.fromkeys(passed, ordinary)
        if Moment.WOUND_ROLLED in self._forces.last_read:
            follows |= dict.fromkeys(critical, self._wound(facts._replace(critical_wound=True)))
        return (*scored, step("wound roll", die, follows, ordinary))

    def _wound(self, facts: Facts) -> Nodes:
        # A critical hit that no later rule asks about is forgotten, so that its wounds are alike.
        if facts.critical_hit and self._forces.last_read[Moment.HIT_ROLLED] < Moment.WOUND_ROLLED:
            facts = facts._replace(critical_hit=False)
        key = facts.critical_hit, facts.critical_wound
        if key not in self._wounds:
            self._wounds[key] = self._new_wound(facts)
        return self._wounds[key]

    def _new_wound(self, facts: Facts) -> Nodes:
        in_addition = self._mortals(self._rules.values(a.MORTALS_ON_WOUND, facts), facts)
        if self._rules.has(a.DAMAGE_AS_MORTALS, facts):
            facts = facts._replace(mortal=True)
        blow = self._squad.blow(self._harms(facts), self._order(facts))
        waits = _DEVASTATING if facts.mortal and facts.style.devastating_waits else 0
        return (WOUND, self._land(blow, waits, facts), *in_addition)

    def _harms(self, facts: Facts) -> tuple[harm.Harm, ...]:
        return tuple(
            harm.wound(self._weapon, group.model, in_force, facts)
            for group, in_force in zip(self._squad.groups, self._forces.against, strict=True)
        )

    def _mortals(self, amounts: Sequence[Dice], facts: Facts) -> Nodes:
        if not amounts:
            return ()
        point = mortal_wound(self._forces, self._squad, self._order(facts), facts)
        return (Repeat(self._land(point, _SPILLING, facts), total(amounts)),)

    def _order(self, facts: Facts) -> tuple[int, ...]:
        precise = self._rules.has(a.LEADERS_FIRST, facts)
        return self._squad.leaders_first if precise else self._squad.order

    def _land(self, blow: Blow, waits: int, facts: Facts) -> Land:
        # Of one copy's wounds that wait, those with fewer criticals land first.
        place = 2 * facts.critical_hit + facts.critical_wound if waits else 0
        return Land(blow, waits, place)
