"""The engine against the definition of a plan, on small plans that are drawn at random."""

from random import Random

import pytest

from mathhammer import Distribution
from mathhammer.effects.steps import NO_USES, Change, Count, Land, Repeat, Stage, Volley
from mathhammer.engine import run
from toy_plans import CHARGE, FATE, FUSE, LUCK, Harm, Wreck, always, left_by, plan, played, roll

ROLLS = [(1,), (2,), (0, 1), (0, 0, 2), (1, 2), (0, 1, 3), (0, 1, 1, 2, 2)]


class Drawing:
    """Each plan has only some of the features, so that every shortcut's condition is often met."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.wounds_each = random.choice([None, 1, 2, 3, 3])
        self.waits = random.choice([[0], [0], [0, 1], [0, 1], [1], [1, 2], [0, 1, 2]])
        self.rerolls, self.boosts = self.uses(), self.uses()
        self.spared = random.choice([[0], [0], [0, 2], [0, 1, 3]])
        self.stages = random.choice([1, 1, 1, 2, 2, 3])
        self.most_rolls = (
            5 - self.stages
        )  # in a stage: the definition's work is exponential in them
        self.tokens = [self.token() for _ in range(random.choice([1, 2, 2, 3]))]

    def uses(self):
        return self.random.choice([[], [], [], [LUCK], [CHARGE], [LUCK, CHARGE], [FATE, FUSE]])

    def one_of(self, *values):
        return self.random.choice(values)

    def token(self):
        if self.random.randrange(12) == 0:
            return Wreck()
        wounds_each = self.one_of(*[self.wounds_each] * 5, None)
        uses = self.one_of(NO_USES, *self.boosts, *self.boosts)
        return Harm(self.one_of(*ROLLS), wounds_each, self.one_of(*self.spared), uses)

    def landing(self):
        place = self.random.randrange(len(self.tokens))
        return Land(self.tokens[place], self.one_of(*self.waits), place)

    def reroll(self):
        return self.one_of(NO_USES, *self.rerolls)

    def volley(self, most):
        wound = roll(*(self.landing() for _ in range(self.one_of(1, 2, 3))), reroll=self.reroll())
        hits = [(Count("hits"), wound)] * self.one_of(1, 2)
        copies, attacks = self.random.randint(1, most), 1
        if 2 * copies <= most:
            hits += self.one_of([], [], [(self.landing(), Count("hits"), wound)])
            attacks = 1 if len(hits[-1]) > 2 else 2
        hit = roll(*hits, misses=self.one_of(0, 1, 2), reroll=self.reroll())
        times = self.one_of(
            None, {attacks: 1}, {attacks: 2}, {0: 1, attacks: 2}, {1: 1, attacks: 3}
        )
        return Volley(Repeat(hit, times) if times else hit, copies, CHARGE | FUSE)

    def volleys(self):
        count = self.one_of(1, 2, 2, 3)
        volleys = [self.volley(max(1, self.most_rolls // count)) for _ in range(count)]
        used = NO_USES.union(*self.rerolls, *self.boosts)
        return [volley._replace(own=volley.own & used) for volley in volleys]

    def stage(self, is_first):
        kind, renews = self.random.randrange(5), self.one_of(NO_USES, LUCK | FATE)
        if is_first or kind < 2:
            return always(*self.volleys(), renews=renews)
        if kind == 2:
            return Change(lambda left: {left: 1, left - 1: 1 + left % 2} if left > 0 else {left: 1})
        seen = [self.volleys(), self.volleys()]
        return Stage(lambda left: left % 3, lambda view: seen[view % 2], renews)

    def plan(self):
        stages = [self.stage(not n) for n in range(self.stages)]
        return plan(self.one_of(2, 3, 5, 7), *stages, wounds_each=self.wounds_each)


@pytest.mark.parametrize("seed", range(200))
def test_the_outcomes_are_those_of_the_definition(seed):
    drawn = Drawing(seed).plan()
    assert left_by(drawn) == played(drawn)


@pytest.mark.parametrize("seed", range(200, 320))
def test_a_count_is_that_of_the_definition(seed):
    drawn, measure = Drawing(seed).plan(), ("hits", "damage", "damage", "lost")[seed % 4]
    assert Distribution(run.counted(drawn, measure)) == played(drawn, measure)
