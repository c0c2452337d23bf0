"""One weapon's steps from a hit to what lands: the wound roll, and what it leaves in the pools."""

from functools import partial
from operator import attrgetter

from mathhammer.effects.clauses import InForce
from mathhammer.effects.steps import Branches, Count, Land, Repeat, Spent, Step, subsets
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, uniform
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.plan.hitting import Nodes
from mathhammer_rules.classic.plan.hulls import Hit
from mathhammer_rules.classic.plan.pools import wait_of
from mathhammer_rules.classic.plan.state import Squad
from mathhammer_rules.classic.plan.tokens import Aim, Blow, Shock
from mathhammer_rules.classic.plan.wounds import Wound
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.rolls import best_of
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import (
    MORTAL_WOUND,
    NO_DIE,
    NO_SAVE,
    ONE,
    PLAIN_WOUND,
    Faces,
    Kind,
    Moment,
    Result,
    added,
)

_BEST_IMPROVED_AP = 2
_HIT = Count("hits")
_UNSAVABLE = Count("wounds"), Count("unsaved_wounds")

Tokens = dict[tuple[object, ...], Blow]


class OnTarget:
    """What a weapon's hits do to the target. `tokens` is shared by all views of one stage."""

    def __init__(
        self,
        attack: Attack,
        facts: Facts,
        rules: InForce,
        style: Style,
        squad: Squad,
        tokens: Tokens,
    ) -> None:
        self._attack = attack
        self._facts = facts
        self._rules = rules
        self._style = style
        self._squad = squad
        self._tokens = tokens
        self._hits: dict[tuple[int, int, bool], Nodes] = {}
        self._mortal_wounds: dict[object, Repeat] = {}

    def overheat(self) -> Nodes:
        return ()

    def perils(self, wounds: Weights[int]) -> Nodes:
        return ()

    def hit(self, die: int = NO_DIE, zone: int = 0, force: bool = False) -> Nodes:
        if Moment.HIT_ROLLED not in self._rules.last_read:
            die = NO_DIE
        if (die, zone, force) not in self._hits:
            rules = self._rules
            facts = self._facts._replace(zone=zone, force=force)
            facts = facts._replace(strength=self._strength(facts), hit_die=die)
            shocks = (Land(Shock(test)) for test in rules.values(a.TEST_ON_HIT, facts))
            more: Nodes = ()
            if extra := rules.values(a.EXTRA_HITS, facts):
                again, times = self.hit(NO_DIE, zone, force), added(*extra)
                more = again * times.bonus
                if times.sides:
                    more = (Repeat(Step.of("extra hit", certain(again)), times.weights()),)
            self._hits[die, zone, force] = (_HIT, *shocks, *self._resolve(facts), *more)
        return self._hits[die, zone, force]

    def mortal_wounds(self, number: Weights[int], aim: Aim = "usual") -> Repeat:
        key = tuple(number.items()), aim
        if key not in self._mortal_wounds:
            one = self._land(Wound(result=MORTAL_WOUND), aim)
            self._mortal_wounds[key] = Repeat(one, number)
        return self._mortal_wounds[key]

    def _strength(self, facts: Facts) -> int:
        rules, highest = self._rules, self._style.highest_strength
        strength = self._attack.zones[facts.zone][0]
        own = self._attack.weapon.model_strength or strength
        bonus = sum(rules.values(a.STRENGTH, facts))
        if rules.has(a.DOUBLE_MODEL_STRENGTH, facts):
            strength = min(highest, 2 * own) if highest else 2 * own
            bonus = 0 if Reading.SMASH_ALONE in facts.tags else bonus
        strength = max(0, (strength << len(rules.values(a.DOUBLE_STRENGTH, facts))) + bonus)
        if facts.force and rules.has(a.PSYCHIC_CHECK, facts):
            strength += own if Reading.FORCE_MODEL in facts.tags else strength
        return min(rules.values(a.SET_STRENGTH, facts), default=min(strength, highest or strength))

    def _resolve(self, facts: Facts) -> Nodes:
        rules = self._rules
        aim: Aim = "usual"
        if rules.has(a.RANDOM_VICTIM, facts):
            aim = "random"
        elif self._squad.characters and rules.has(a.PRECISE, facts):
            aim = "precise"
        table = max(rules.values(a.TABLE, facts), key=lambda table: table.priority, default=None)
        if self._squad.vehicles:
            return (
                self._land(Hit(facts.strength, self._ap(facts), table, self._damage(facts)), aim),
            )
        if table is not None:
            rows = (self._by_table(row, facts, aim) if row else () for row in table.rows)
            return (Step.of("table", uniform(rows)),)
        if tests := rules.values(a.VICTIM_TEST, facts):
            return (self._land(self._wound(facts)._replace(test=tests[0]), aim),)
        if dice := rules.values(a.SKIP_WOUND_ROLL, facts):
            return self._wounded(facts._replace(wound_die=max(dice)), aim)
        return (self._wound_roll(facts, aim),)

    def _ap(self, facts: Facts) -> int:
        ap = self._attack.zones[facts.zone][1]
        if ap > _BEST_IMPROVED_AP:
            ap = max(_BEST_IMPROVED_AP, ap - sum(self._rules.values(a.BETTER_AP, facts)))
        return min([ap, *self._rules.values(a.AP_AT_WORST, facts)])

    def _damage(self, facts: Facts) -> Dice:
        rules, damage = self._rules, self._attack.weapon.damage
        if not rules.mentions(a.DAMAGE_AT_LEAST, a.DOUBLE_DAMAGE, a.DAMAGE):
            return damage
        damage = max([damage, *rules.values(a.DAMAGE_AT_LEAST, facts)], key=attrgetter("mean"))
        times = 1 << len(rules.values(a.DOUBLE_DAMAGE, facts))
        return added(*[damage] * times, *rules.values(a.DAMAGE, facts))

    def _wound(self, facts: Facts, row: Result = PLAIN_WOUND) -> Wound:
        rules, damage = self._rules, self._damage(facts)
        slays = rules.has(a.INSTANT_DEATH, facts) or rules.has(a.MURDEROUS, facts)
        spared = [] if slays else rules.values(a.MURDERS_ALL_BUT, facts)
        if damage != ONE:
            row = row._replace(cost=added(row.cost, damage, Dice((), -1)))
        if rules.has(a.NO_MITIGATION, facts):
            row = row._replace(mitigable=False)
        wound = Wound(facts.strength, self._ap(facts), slays or bool(spared), row)
        return wound._replace(spares=frozenset.intersection(*spared)) if spared else wound

    def _wounded(self, facts: Facts, aim: Aim) -> Nodes:
        """All that follows from a hit's having wounded."""
        rules = self._rules
        nodes: Nodes
        if rules.has(a.DAMAGE_IS_MORTAL, facts):
            nodes = (*_UNSAVABLE, self.mortal_wounds(self._damage(facts).weights(), aim))
        else:
            murderous = rules.has(a.MURDEROUS, facts) or rules.has(a.MURDERS_ALL_BUT, facts)
            nodes = (self._land(self._wound(facts), aim, murderous),)
        for dice in rules.values(a.MORTAL_WOUNDS, facts):
            nodes += (self.mortal_wounds(dice.weights(), aim),)
        if extra := sum(rules.values(a.EXTRA_WOUNDS, facts)):
            nodes += (self._land(self._wound(facts._replace(wound_die=NO_DIE)), aim),) * extra
        return nodes

    def _by_table(self, row: Result, facts: Facts, aim: Aim) -> Nodes:
        if row.kind == Kind.MORTAL:
            return (*_UNSAVABLE, self.mortal_wounds(row.cost.weights(), aim))
        return (self._land(self._wound(facts, row), aim),)

    def _wound_roll(self, facts: Facts, aim: Aim) -> Step:
        rules, needs = self._rules, self._needs(facts)
        modifier = sum(rules.values(a.WOUND_MODIFIER, facts))
        shift = modifier if Reading.MODIFIED_DICE in facts.tags else 0
        follows: dict[int, Nodes] = {1: ()}
        for face in range(2, 7):
            if follows[face - 1] and Moment.WOUND_ROLLED not in rules.last_read:
                follows[face] = follows[face - 1]
                continue
            rolled = facts._replace(wound_die=face + shift)
            passes = needs is not None and face + modifier >= needs
            wounds = passes or rules.has(a.WOUNDS_ANYWAY, rolled)
            follows[face] = self._wounded(rolled, aim) if wounds else ()
        success = self._wounded(facts, aim)
        die = best_of(2 if rules.has(a.BETTER_WOUND_DIE, facts) else 1)
        once = mapped(die, follows.__getitem__)
        clauses = rules.clauses(a.REROLL_WOUNDS, facts)
        rerolls = {clause.value for clause in clauses if clause.use is None}
        if not clauses or {Faces.FAILED, Faces.PASSED} <= rerolls:
            return Step.of("wound roll", once, success)
        uses = [clause.use for clause in clauses if clause.use]

        def settled(spent: Spent, face: int) -> Branches:
            kind = Faces.PASSED if follows[face] else Faces.FAILED
            if kind in rerolls or (face == 1 and Faces.ONES in rerolls):
                return {(nodes, spent): weight for nodes, weight in once.items()}
            if not follows[face] and (left := [use for use in uses if use not in spent]):
                return {(nodes, spent | {left[0]}): weight for nodes, weight in once.items()}
            return certain((follows[face], spent))

        branches = {s: followed_by(die, partial(settled, s)) for s in subsets(frozenset(uses))}
        return Step("wound roll", branches, frozenset(uses), success)

    def _needs(self, facts: Facts) -> int | None:
        rules, target = self._rules, facts.target
        against = rules.values(a.WOUND_AGAINST, facts)
        toughness = max(1, target.toughness + sum(rules.values(a.TOUGHNESS, facts)))
        toughness = min([toughness, *rules.values(a.TOUGHNESS_AT_MOST, facts)])
        resists = target.initiative if "initiative" in against else toughness
        assert resists is not None  # or the scenario was refused
        by_chart = self._style.wound_chart(facts.strength, resists)
        needs = min(6, target.save) if "save" in against else by_chart
        needs = min(rules.values(a.WOUNDS_EXACTLY_ON, facts), default=needs)
        options = rules.values(a.WOUNDS_AT_WORST_ON, facts) + ([] if needs is None else [needs])
        return min(options, default=None)

    def _land(self, harm: Wound | Hit, aim: Aim, murderous: bool = False) -> Land:
        # A blow reads these of the facts, and nothing that only the earlier steps need.
        target = self._facts.target._replace(
            toughness=0, weapon_skill=None, initiative=None, save=NO_SAVE
        )
        facts = self._facts._replace(target=target)
        key = (harm, aim, target, facts.tags, facts.snap, facts.situation.charged)
        if key not in self._tokens:
            tally = self._attack.follow_up is not None
            self._tokens[key] = Blow(
                self._squad, harm, aim, self._attack.forces, facts, tally=tally
            )
        waits = wait_of(harm, aim, murderous, self._rules, self._facts)
        return Land(self._tokens[key], waits)
