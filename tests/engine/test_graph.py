"""What a volley's graph says of its steps, and how they are folded."""

import pytest
from flint import fmpz_poly

from mathhammer.effects.steps import NO_USES, Count, Land, Repeat, Step, Volley
from mathhammer.engine.fold import Fold
from mathhammer.engine.graph import Graph
from mathhammer.probability.polynomials import Ring, Series
from toy_plans import CHARGE, LUCK, Harm, calls_of, roll

LIGHT, HEAVY = Land(Harm((1,))), Land(Harm((2,)))
WOUND = roll(LIGHT, HEAVY)
HIT = roll((Count("hits"), WOUND), (WOUND, WOUND, LIGHT), misses=2)
ATTACKS = Repeat(HIT, {1: 1, 3: 1})


def test_each_node_comes_after_those_that_it_leads_to():
    order = Graph(ATTACKS).leaves_first
    assert (set(order[:2]), order[2:]) == ({LIGHT, HEAVY}, [WOUND, HIT, ATTACKS])


def test_the_most_tokens_are_those_of_the_best_rolls():
    graph = Graph(ATTACKS)
    assert (graph.most([LIGHT]), graph.most([HEAVY]), graph.most([])) == (3 * 3, 3 * 2, 0)
    assert graph.most([LIGHT, HEAVY], HIT) == 3
    assert Graph(roll()).most([]) == 0


def test_the_largest_nodes_with_one_token_are_those_that_a_larger_one_leads_to():
    assert set(Graph(ATTACKS).largest_with_one_token()) == {WOUND, LIGHT}
    once = roll(WOUND)
    assert Graph(once).largest_with_one_token() == [once]


@pytest.mark.parametrize(
    ("root", "bits"),
    [
        (roll(LIGHT, misses=0), 0),
        (roll(LIGHT), 1),
        (WOUND, 2),  # thirds
        (HIT, 2 + 2 * 2),  # quarters, and then two wound rolls
        (roll((Count("hits"), WOUND), misses=3), 2 + 2),
        (roll(Count("hits"), misses=0), 0),
        (ATTACKS, 1 + 3 * 6),
        (Repeat(HIT, {1: 1, 2: 2}), 2 + 2 * 6),
    ],
)
def test_a_denominator_has_the_bits_of_every_die_on_the_longest_path(root, bits):
    assert Graph(root).denominator_bits() == bits


def test_graphs_have_one_shape_if_they_roll_the_same_dice():
    def shape(token=LIGHT, misses=1, reroll=NO_USES, attacks=2):
        return Graph(Repeat(roll(roll(token, misses=misses, reroll=reroll)), {attacks: 1})).shape()

    others = shape(HEAVY), shape(misses=2), shape(reroll=LUCK), shape(attacks=3)
    assert len({shape(), shape(), *others}) == 1 + len(others)


def folded(root):
    return Fold(Graph(root), Ring(), lambda land: Ring().variable(0), {})


def series(terms, denominator):
    return Series(fmpz_poly(terms), denominator)


def test_a_fixed_number_of_attacks_and_the_copies_make_one_power():
    root = Repeat(roll(LIGHT), {3: 1})
    assert folded(root).as_power(Volley(root, 5)) == (series([1, 1], 2), 15)


def test_a_random_number_of_attacks_is_folded_into_the_base():
    root = Repeat(roll(LIGHT), {0: 1, 1: 1})
    assert folded(root).as_power(Volley(root, 5)) == (series([3, 1], 4), 5)


def test_each_number_of_repeats_has_its_weight():
    root = Repeat(roll(LIGHT, misses=0), {1: 1, 2: 2, 4: 3})
    assert folded(root).whole(Volley(root)) == series([0, 1, 2, 0, 3], 6)


def test_a_step_is_folded_in_lowest_terms():
    root = Step.of("roll", {(roll(LIGHT),): 2, (roll(LIGHT, misses=3),): 2})
    # Half of 1/2, and half of 1/4.
    assert folded(root).whole(Volley(root)) == series([5, 3], 8)


def test_copies_make_a_power_if_each_has_all_its_uses_afresh():
    root = roll(LIGHT, reroll=CHARGE)
    assert folded(root).as_power(Volley(root, 5, CHARGE)) == (series([1, 3], 4), 5)
    assert folded(root).as_power(Volley(root, 5)) is None


def test_what_remembers_nothing_is_folded_once(monkeypatch):
    rows = calls_of(monkeypatch, Fold, "_branch")
    root = roll(Repeat(WOUND, {2: 1}), reroll=LUCK)
    pushes = calls_of(monkeypatch, Fold, "push")
    folded(root).fire(Volley(root, 4), {(NO_USES, None): Ring().one})
    assert [(step, spent) for _, step, (spent, _) in rows] == [(root, NO_USES), (root, LUCK)]
    assert WOUND not in [node for _, _, node in pushes]
