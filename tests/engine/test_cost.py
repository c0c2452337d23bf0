"""The estimates of work and memory, worked by hand on small salvos.

A step with a number of 4,000 bits is 2 + 1 units. A toy gun with one token has one bit of dice.
"""

from dataclasses import replace
from math import log2

import pytest

from mathhammer import limits
from mathhammer.effects.steps import Land, Repeat, Volley
from mathhammer.engine import cost, load, outlook
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.load import Load, steps_of_pools, work_of_folding, work_of_landing
from mathhammer.engine.outlook import Outlook, Size
from mathhammer.engine.work import ONE, Numbers, work_of_convolution, work_of_term
from toy_plans import FATE, LUCK, Harm, calls_of, gun, method_for, roll

POINT, PAIR = Harm((1,), wounds_each=3), Harm((2,), wounds_each=3)
VARIES = Harm((0, 1, 2), wounds_each=3)  # idle on one face of three, and then of two faces
SPARING = Harm((1,), spared=4)
THREE = Numbers(3)
OUTCOME, COUNTING = Size(0, None), Size(0, 1)


def loads_of(*volleys, wounds=9, **more):
    method = method_for(wounds, *volleys, **more)
    return [Load.of(salvo, method.chain) for salvo in method.salvos], method.chain


def load_of(*volleys, **more):
    (first, *_), chain = loads_of(*volleys, **more)
    return first, chain


def held_back(attacks=4, **more):
    """Its second token waits for a later gun."""
    return gun(POINT, Land(PAIR, 1), attacks=attacks, **more), gun(VARIES)


def in_pools(attacks):
    return gun(SPARING, Land(PAIR, 1), attacks=attacks)


def test_a_product_costs_by_the_words_of_both_factors():
    assert ONE.times(4_000) == 2 + 1
    assert ONE.times(192, 8_000) == 2 + 2 * (1 + 3 / 3)
    assert ONE.times(64 * 144, 40_000) == 2 + 10 * (1 + 72 / 3)  # 144 words count as √(144·36)
    assert work_of_term(8_000, 192) == 0.25 + 4
    assert work_of_convolution(8, 1_000) == 8 * (0.25 + 5)


def test_a_digit_of_a_bundle_is_cheaper_than_a_term_of_a_polynomial():
    bundles, polynomials = Numbers(7, 10), Numbers(7, 10, are_polynomials=True)
    assert bundles.times(8_000) == 7 * (2 + 10 * 2)
    assert polynomials.times(8_000) == 7 * (5 + 10 * (0.75 + 2))
    assert bundles.bytes(80) == 7 * (120 + 10 * 10)
    assert polynomials.bytes(80) == 7 * (120 + 10 * (10 + 40))
    assert (Size(4_000, None).work(), Size(4_000, 8).work()) == (2 + 1, 5 + 8 * 1.75)


def test_only_bundles_are_rebundled():
    assert Numbers(7, 10).rebundling(8_000) == 12 * 7 * (2 + 10 * 2) + 70 / 2
    assert Numbers(7).rebundling(8_000) == Numbers(7, 10, True).rebundling(8_000) == 0


def test_a_size_grows_along_a_line():
    assert Size(10, None).towards(Size(30, None), 1.5) == (40, None)
    assert Size(10, 2).towards(Size(30, 8), 0.5) == (20, 5)


def test_a_load_is_cut_off_at_the_wounds_of_the_target():
    many, _ = load_of(gun(VARIES, attacks=10, copies=2))
    # A bit for each roll, log2(3) for each idle face, and one for each of nine steps.
    assert many[1:6] == (20, [9], 10, 20 + int(20 * log2(3)) + 9, 1)
    # Six of the ten states lead to three, three to two, and the last to itself.
    assert (many.width, many.counts, many.lingering, many.parts()) == (2.5, 0, 0, 1)
    assert Size(5, None).after(many) == (5 + many.bits, None)
    assert Size(5, 3).after(many).counts == 3 + 20
    assert load_of(gun(SPARING, attacks=20))[0].lengths == [20]


def test_a_load_in_two_slots_has_a_term_for_each_pair_of_counts():
    few, _ = load_of(*held_back(4))
    assert (few.lengths, few.terms, few.parts()) == ([4, 4], 5 * 6 // 2, 5)
    many, _ = load_of(gun(POINT, Land(VARIES, 1), attacks=30), gun(PAIR))
    assert (many.lengths, many.terms, many.parts()) == ([9, 9], 10 * 10, 10)
    assert many.bits == 30 * 2 + int(30 * log2(3)) + 30


def test_a_carried_use_doubles_the_parts_for_each_slot():
    carrying, _ = load_of(gun(Land(Harm((1, 2), 3, uses=LUCK), 1), attacks=2, copies=2, own=LUCK))
    assert carrying.parts() == 3 * 2


def test_a_measure_has_terms_in_the_fold_unless_the_tokens_count_it():
    hits, chain = load_of(gun(POINT, attacks=6), measure="hits")
    assert hits.terms_of_fold(chain) == 7 * (1 + 6 // 2)
    lost, chain = load_of(gun(PAIR, attacks=6), measure="lost")
    assert (lost.counts, lost.terms_of_fold(chain), Size(0, 3).after(lost).counts) == (2, 7, 15)
    assert lost._replace(salvo=load_of(gun(POINT, PAIR))[0].salvo).terms_of_fold(chain) == 7 * 7
    # Only a destroyed target, one state of seven, stays as it is and is counted.
    assert load_of(gun(PAIR), measure="damage")[0].lingering == 1 / 7


@pytest.mark.parametrize(
    ("volley", "measure", "expected"),
    [
        (gun(POINT, attacks=5), None, [5]),
        (gun(SPARING, attacks=20), None, [20]),
        (in_pools(5), None, [5, 5]),
        (in_pools(20), None, [9, 9]),
        (in_pools(20), "lost", [20, 20]),
        (gun(POINT, PAIR), None, [0]),
    ],
)
def test_pools_that_rest_take_no_more_steps_than_there_are_wounds(volley, measure, expected):
    assert steps_of_pools(*load_of(volley, measure=measure)) == expected


def test_a_fold_in_one_variable_is_a_convolution():
    plain, chain = load_of(gun(POINT, attacks=7))
    plain = plain._replace(bits=800)
    assert work_of_folding(plain, chain, 0, 9, 1) == 8 * (0.25 + 4)
    assert load.bytes_of_folding(plain, chain) == 2 * 8 * (120 + 100)


def test_pools_that_rest_shift_the_fold():
    pooled, chain = load_of(in_pools(20))
    pooled = pooled._replace(bits=4_000)
    assert work_of_folding(pooled, chain, 0, 9, 1) == (1 + 3) * 21 * (0.25 + 20)
    assert load.bytes_of_folding(pooled, chain) == 3 * 21 * (120 + 500)


def test_a_shared_use_is_folded_an_attack_at_a_time_in_three_ways():
    shared, chain = load_of(gun(POINT, attacks=4, copies=2, reroll=LUCK))
    shared = shared._replace(terms=8, bits=4_000)
    pushes = 8 * 3 * (50 + 5 + 4 * 1.75)
    assert work_of_folding(shared, chain, 0, 9, 1) == 2 * 8 * (0.25 + 20) + pushes
    assert load.bytes_of_folding(shared, chain) == 2 * 2 * 8 * (120 + 500)


def test_an_own_use_is_folded_for_one_copy():
    [(volley, graph)] = method_for(
        9, gun(POINT, attacks=4, copies=2, reroll=LUCK, own=LUCK)
    ).case.pairs
    assert load.work_of_pushes(volley, graph, 16, 8_000) == 4 * 3 * (50 + 5 + 4 * 1.75)


def test_random_attacks_are_pushed_twice_as_dearly():
    volley = Volley(Repeat(roll(Land(POINT), reroll=LUCK), {1: 1, 4: 1}))
    [(volley, graph)] = method_for(9, volley).case.pairs
    assert load.work_of_pushes(volley, graph, 8, 4_000) == 4 * 3 * (50 + 5 + 8 * 1.75)


def test_a_fold_in_two_variables_takes_each_term_to_those_of_one_attack(monkeypatch):
    monkeypatch.setattr(load, "work_of_term", lambda bits, others: bits + others)
    two, chain = load_of(*held_back(2, copies=2))
    two = two._replace(bits=40)
    attack = 3 * (40 + 10)  # its three terms have a quarter of the bits
    assert work_of_folding(two, chain, 0, 9, 1) == 15 * (25 + attack / 2 + attack)
    twice, chain = load_of(held_back(2)[0], *held_back(2))
    whole = 6 * (40 + 20)
    expected = 15 * (25 + 2 * (attack + whole / 4))
    assert work_of_folding(twice._replace(bits=40), chain, 0, 9, 1) == expected


@pytest.mark.parametrize(("entries", "folds"), [(2, 2), (50, 10)])
def test_tokens_that_land_in_the_fold_are_pushed_from_each_state(entries, folds):
    ordered, chain = load_of(gun(POINT, PAIR, attacks=3, reroll=LUCK))
    ordered = ordered._replace(bits=1_000, width=2, terms=4)
    pushes, reading = 3 * (10 / 2) * 2 * 2, 2 * 4 * (0.25 + 5)
    expected = folds * (10 * reading / 4 + pushes * (50 + 4 * 3 / 2))
    assert work_of_folding(ordered, chain, 3_000, 10, entries) == expected
    expected = 4 * (3 * 2) * Numbers(5).times(0, 1_000) / 3
    assert work_of_landing(ordered, chain, Numbers(5), 0) == expected


@pytest.fixture
def plain_arithmetic(monkeypatch):
    """A number costs its bits, and a hundredth of its factor's."""
    monkeypatch.setattr(
        Numbers, "times", lambda self, bits, others=0: self.number * (bits + others / 100)
    )


def landing(*volleys, numbers=THREE, bits=1_000, counts=0, **more):
    """On numbers of 10 bits. Steps add 4 bits each, and the whole salvo 1,000."""
    first, chain = load_of(*volleys, **more)
    first = first._replace(bits=bits, step_bits=4, width=2, counts=counts)
    return work_of_landing(first, chain, numbers, 10)


@pytest.mark.usefixtures("plain_arithmetic")
def test_one_slot_takes_a_step_and_a_product_for_each_token():
    products, steps = 6 * 3 * (20 + 9.9) / 2, 5 * 2 * 3 * 20
    assert landing(gun(POINT, attacks=5)) == pytest.approx(products + steps)
    assert landing(gun(POINT, attacks=5), counts=3) == pytest.approx(products + 2 * steps)


@pytest.mark.usefixtures("plain_arithmetic")
def test_tokens_that_all_wait_take_only_products():
    assert landing(gun(Land(PAIR, 1), attacks=5), gun(POINT)) == pytest.approx(6 * 3 * (10 + 10))


@pytest.mark.parametrize(
    ("attacks", "numbers", "bits", "share"),
    [
        (2, Numbers(3), 2_499, 4),
        (2, Numbers(3), 2_500, 2),
        (2, Numbers(3, 4), 1_000, 2),
        (1, Numbers(3), 1_000, 2),
    ],
)
@pytest.mark.usefixtures("plain_arithmetic")
def test_several_short_polynomials_are_a_quicker_product(attacks, numbers, bits, share):
    terms, stepped = (attacks + 1) * (attacks + 2) / 2, 2 * attacks
    products = terms * 3 * (10 + stepped + (bits - stepped) / 100) / share
    steps = attacks * 2 * 3 * (10 + stepped)
    work = landing(*held_back(attacks), numbers=numbers, bits=bits)
    assert work == pytest.approx(products + steps)


@pytest.mark.usefixtures("plain_arithmetic")
def test_a_second_pool_steps_a_row_of_the_triangle():
    # Both rest after nine steps, so ten of the 21 terms are needed.
    products, first = 10 * 3 * (28 + 9.82) / 2, 9 * 2 * 3 * 28
    second = 9 * (2 + 4) * 3 * 9 * (5 + 18)
    assert landing(in_pools(20)) == pytest.approx(products + first + second)


@pytest.mark.usefixtures("plain_arithmetic")
def test_polynomials_step_through_the_whole_triangle():
    products, step = 6 * 3 * (20 + 9.9) / 2, 2 * 3 * 20
    work = landing(in_pools(5), numbers=Numbers(3, 7, True), measure="lost")
    assert work == pytest.approx(products + (5 + 5 * 5 / 4) * step)


@pytest.mark.usefixtures("plain_arithmetic")
def test_a_second_slot_takes_a_step_for_each_part():
    both = roll(Land(POINT), (Land(POINT), Land(PAIR, 1)))
    first, chain = load_of(Volley(Repeat(both, {2: 1})))
    first = first._replace(bits=4, step_bits=4, width=2)
    assert [(slot.waits, len(slot.transitions)) for slot in first.salvo.slots] == [(0, 1)] * 2
    products, step = 3 * 3 * 3 * 14 / 4, 2 * 3 * 14
    assert work_of_landing(first, chain, Numbers(3), 10) == pytest.approx(products + (2 + 3) * step)


@pytest.mark.parametrize(
    ("volleys", "digits", "copies"),
    [
        ([gun(POINT, attacks=4, reroll=LUCK)], 1, 0),
        ([in_pools(4)], 1, 1),
        ([gun(POINT, attacks=4, reroll=LUCK | FATE)], 1, 2),
        (held_back(4), 1, 2),
        (held_back(4), 2, 0),
    ],
)
def test_the_steps_of_a_landing_are_held_by_pools_and_matrices(volleys, digits, copies):
    first, chain = load_of(*volleys)
    held = load.bytes_of_landing(first._replace(step_bits=8), chain, Numbers(5, digits), 64)
    assert held == copies * 4 * 5 * (120 + (64 + 16) / 8)


def test_a_long_simple_salvo_takes_a_few_steps_for_each_token():
    one, chain = load_of(gun(SPARING, attacks=10, copies=2))
    assert load.steps_by_factors(one._replace(width=3), chain, 2_500) == 20 * (3 + 1)
    assert load.steps_by_factors(one, chain, 2_499) is None
    dice = Volley(Repeat(roll(Land(SPARING), Land(PAIR, 1)), {1: 1, 2: 1}), copies=4)
    two, chain = load_of(dice)
    assert load.steps_by_factors(two._replace(width=3), chain, 3_000) == 8 * 3 * (3 + 1 + 2)
    assert load.steps_by_factors(two, chain, 2_999) is None  # 8 tokens · 3,000 bits = 6,000 · 2²


def outlook_after(count, *volleys, size=OUTCOME, guessed=(), **more):
    loads, chain = loads_of(*volleys, **more)
    guessing = Guessing([each.salvo for each in loads], chain, guessed) if guessed else None
    ahead = Outlook(loads, chain, size, guessing)
    for each in loads[:count]:
        ahead.fire(each)
    return ahead, loads[count]


def waiting(token, attacks, waits=1):
    return gun(Land(token, waits), attacks=attacks)


@pytest.mark.parametrize(
    ("volleys", "queues"),
    [
        ([waiting(PAIR, 2)], 3),
        ([waiting(PAIR, 2), gun(VARIES), waiting(PAIR, 3)], 6),
        ([waiting(PAIR, 2), waiting(VARIES, 1), waiting(PAIR, 3)], 3 * 2 * 4),
        ([waiting(PAIR, 2), waiting(VARIES, 1), gun(POINT), waiting(VARIES, 3)], 3 * 5),
        ([waiting(PAIR, 2), waiting(VARIES, 1, waits=2), waiting(PAIR, 3)], 6 * 2),
        ([gun(Land(Harm((1, 2), 3, uses=LUCK), 1), attacks=2, copies=2, own=LUCK)], 5 * 5),
        ([waiting(token, 9) for token in (PAIR, VARIES) * 8], 10**15),
    ],
)
def test_queues_multiply_unless_their_runs_merge(volleys, queues):
    assert outlook_after(-1, *volleys, gun(POINT))[0].queues() == queues


def test_a_ledger_has_the_states_reached_half_way_through_a_salvo():
    ahead, second = outlook_after(1, gun(POINT, attacks=2), gun(SPARING, attacks=5))
    assert (ahead.states(), ahead.ledger(second)) == (3, (Numbers(1 + 2 + 3), 1))


@pytest.mark.parametrize(("attacks", "expected"), [(2, (Numbers(30), 3)), (3, (Numbers(10, 4), 1))])
def test_enough_queues_are_the_digits_of_a_bundle(attacks, expected):
    ahead, last = outlook_after(1, waiting(PAIR, attacks), gun(POINT, attacks=20))
    assert ahead.ledger(last) == expected


def test_guesses_are_digits_that_are_mostly_zeros(monkeypatch):
    monkeypatch.setattr(Guessing, "size", lambda self: (100, 3_200))
    ahead, last = outlook_after(1, waiting(PAIR, 3), gun(POINT, attacks=20), guessed=[1])
    assert (ahead.queues(), ahead.ledger(last)) == (1, (Numbers(3_200 * 4 / 64, 64), 20))


@pytest.mark.parametrize(("renews", "entries"), [(FATE, 2), (LUCK, 1)])
def test_a_use_doubles_the_entries_until_it_is_done_with(renews, entries):
    ahead, last = outlook_after(1, gun(PAIR, reroll=LUCK), gun(POINT, attacks=20), renews=renews)
    assert ahead.ledger(last) == (Numbers(10 * entries), entries)


def test_what_tokens_count_is_tied_to_the_wounds_lost():
    ahead, hits = outlook_after(0, gun(POINT, attacks=40), size=COUNTING, measure="hits")
    assert ahead.ledger(hits)[0] == Numbers(10, 1 + 20, True)
    assert ahead.ledger(hits._replace(counts=2, lingering=0.5))[0].digits == 9 * 3 / 4 + 41 / 2
    assert ahead.ledger(hits._replace(counts=2, lingering=1))[0].digits == 41


def test_a_salvo_by_factors_holds_four_vectors():
    ahead, long = outlook_after(0, gun(SPARING, attacks=20), size=Size(3_200, None))
    assert ahead.fire(long._replace(bits=1_600)) == (20 * 2 * 6 * 3, 4 * 6 * (120 + 600))
    assert ahead.size == (4_800, None)


@pytest.fixture
def fixed_parts(monkeypatch):
    monkeypatch.setattr(outlook, "work_of_landing", lambda *given: 1_000)
    monkeypatch.setattr(outlook, "work_of_folding", lambda *given: 100_000 * given[-1])
    monkeypatch.setattr(outlook, "bytes_of_folding", lambda *given: 7)
    monkeypatch.setattr(outlook, "bytes_of_landing", lambda *given: 60)


@pytest.mark.usefixtures("fixed_parts")
def test_a_salvo_files_its_parts_and_is_not_folded_twice():
    ahead, first = outlook_after(0, *held_back(18), size=Size(800, None))
    first = first._replace(bits=3_200, width=2)
    filing, held = 10 * (20 + 2 * 10 * 3), 10 * 10 * (120 + 500) + 60 + 7
    assert ahead.fire(first) == (1_000 + filing + 100_000, held)
    # Then each of ten numbers has ten digits, of 8,000 bits.
    step = 10 * (2 + 10 * 2)
    work, _ = ahead.fire(first._replace(bits=4_000))
    assert work == 1_000 + 10 * (20 + 2 * step) + 10 * (12 * step + 50)


@pytest.mark.usefixtures("fixed_parts")
def test_a_new_use_doubles_a_salvo_and_a_known_one_adds_a_half():
    guns = [gun(token, attacks=20, reroll=LUCK) for token in (POINT, PAIR)]
    loads, chain = loads_of(*guns, renews=LUCK)
    first, second = (each._replace(bits=0) for each in loads)
    ahead = Outlook(loads, chain, OUTCOME, None)
    assert ahead.fire(first) == (2_000 + 2 * (20 + 10 * 2) + 100_000, 2 * 1_200 + 60 + 7)
    assert ahead.fire(second) == (1_500 + (40 + 20 * 2) / 2 + 200_000, 1_200 + 60 / 2 + 7)


@pytest.mark.parametrize(("size", "measure"), [(OUTCOME, None), (COUNTING, "lost")])
def test_a_fold_has_an_entry_for_each_queue_but_not_for_each_term(size, measure, monkeypatch):
    guns = waiting(PAIR, 4), gun(POINT, attacks=20)
    ahead, last = outlook_after(1, *guns, size=size, measure=measure)
    folds = calls_of(monkeypatch, outlook, "work_of_folding")
    ahead.fire(last)
    assert [given[-2:] for given in folds] == [(10, 5)]


def test_a_stage_adds_its_salvos_and_names_the_dearest(monkeypatch):
    costs = iter([(500, 30), (700, 20)])
    monkeypatch.setattr(Outlook, "fire", lambda self, each: next(costs))
    guns = gun(POINT, reroll=LUCK), gun(PAIR), gun(PAIR, copies=2)
    method = method_for(9, *guns)
    planning = 2 * 3_000 + 10 * 150 + 2 * 9 * 30
    assert method.cost == (planning + 1_200 + 2, planning, 30, (1, None), method.case.pairs[2][1])
    assert cost.work_of_change(4) == 600


@pytest.mark.usefixtures("plain_arithmetic")
def test_a_small_stage_is_estimated_roughly(monkeypatch):
    method = method_for(9, gun(POINT, attacks=5), gun(PAIR, attacks=5))
    planning, bits = 2 * 3_000 + 10 * 150 + 18 * 30, 1 + 10 * 16
    work = planning + int(10 * (10 * (bits + 1.6) + 9 * bits) / 2)
    assert method.cost == (work, planning, 0, (bits, None), method.case.pairs[0][1])
    pooled = method_for(9, in_pools(16)).cost
    moves = (1 + 16 / 8) * 16 / 2  # two from each of eight states, as none has two wounds left
    assert pooled.work - pooled.planning == int(16 * (9 * (257 + 2.56) + moves * 257) / 2)
    monkeypatch.setattr(cost, "_SMALL", work)
    assert method_for(9, gun(POINT, attacks=5), gun(PAIR, attacks=5)).cost.memory > 0


def test_a_count_with_no_chain_is_two_convolutions():
    method = method_for(9, gun(VARIES, attacks=25, copies=2), measure="damage")
    found = cost.cost_of_counting(method.case.pairs, {VARIES: [1, 1, 2]}, method.chain, Size(50, 4))
    # Fifty tokens of up to two points, each with a bit of dice and two of its own.
    work = 100 * (0.25 + 150 / 200) + 104 * (0.25 + 200 / 200)
    assert found.work - found.planning == work
    assert found[2:] == (4 * 104 * 25, (200, 104), method.case.pairs[0][1])


def test_the_cheaper_of_queues_and_guesses_is_chosen():
    guns = [gun(POINT, Land(token, 1), attacks=4) for token in (PAIR, VARIES) * 4]
    assert method_for(9, *guns[:2]).guessing is None
    assert method_for(9, *guns).guessing.waits == [1]


def test_a_way_that_fits_in_memory_is_chosen_over_a_quicker_one(monkeypatch):
    def priced(loads, chain, size, guessing):
        return cost.Cost(*((9, 0, limits.MEMORY) if guessing else (5, 0, memory)), size, None)

    monkeypatch.setattr(cost, "_cost", priced)
    memory = limits.MEMORY
    assert method_for(9, *held_back()).guessing is None
    memory += 1
    assert method_for(9, *held_back()).guessing
    monkeypatch.setattr(cost, "_MOST_STATES_TO_GUESS", 10)
    assert method_for(9, *held_back()).guessing
    assert method_for(10, *held_back()).guessing is None


@pytest.mark.parametrize(("work", "is_guessed"), [(8 * 10**3, False), (8 * 10**3 + 1, True)])
def test_guesses_are_not_weighed_for_a_cheap_stage(work, is_guessed, monkeypatch):
    monkeypatch.setattr(cost, "_cost", lambda *x: cost.Cost(1 if x[3] else work, 0, 0, x[2], None))
    assert bool(method_for(9, *held_back()).guessing) == is_guessed


def test_a_stage_with_no_tokens_adds_only_its_dice():
    idle, chain = load_of(Volley(roll(misses=4), copies=3))
    assert idle[1:] == (0, [], 1, 3 * 2, 0, 1, 0, 0)
    assert steps_of_pools(idle, chain) == [0]
    [(volley, graph)] = pairs = method_for(9, Volley(roll((), reroll=LUCK), copies=3)).case.pairs
    assert load.work_of_pushes(volley, graph, 4, 0) == 3 * 3 * (50 + 5 + 3)
    assert cost.cost_of_counting(pairs, {}, chain, Size(0, 1)).size == (3 * 2, 1 + 3)
    nothing = cost.cost_of_counting([], {}, chain, Size(400, 8))
    assert nothing.work == nothing.planning


def test_two_uses_are_pushed_in_nine_ways():
    [(volley, graph)] = method_for(9, gun(POINT, reroll=LUCK | FATE)).case.pairs
    assert load.work_of_pushes(volley, graph, 8, 0) == 9 * (50 + 5 + 3)


def test_a_product_is_held_four_times():
    assert cost.cost_of_product(Size(400, 8), None)[:3] == (8 * (0.25 + 2), 0, 4 * 8 * 50)


@pytest.mark.usefixtures("plain_arithmetic")
def test_each_later_slot_lands_the_parts_that_are_left():
    first, chain = load_of(in_pools(4))
    [pooled] = first.salvo.slots
    single = pooled._replace(transitions=pooled.transitions[:1], odds=(1,))
    salvo = replace(first.salvo, slots=[single, pooled, single])
    three = first._replace(salvo=salvo, tokens=20, lengths=[2, 3, 4], terms=0, step_bits=0, width=1)
    steps = 2 + 4 * 5 * (1 + 3 / 2) + 5
    assert work_of_landing(three, chain, THREE, 10) == steps * 3 * 10


def test_a_measure_is_a_second_variable_of_the_fold():
    hits, chain = load_of(gun(POINT, attacks=2), measure="hits")
    # Three terms for each of two counts; and an attack has two terms.
    assert work_of_folding(hits._replace(bits=0), chain, 0, 9, 1) == 6 * (25 + 2 * 0.25)


@pytest.mark.usefixtures("plain_arithmetic")
def test_the_last_pool_sets_the_length_of_the_numbers(monkeypatch):
    monkeypatch.setattr(load, "steps_of_pools", lambda *given: [9, 20])
    products, first = 21 * 3 * (50 + 9.6) / 2, 9 * 2 * 3 * 50
    second = 20 * (2 + 4) * 3 * 9 * (5 + 40)
    assert landing(in_pools(20)) == pytest.approx(products + first + second)
    pooled, chain = load_of(in_pools(20))
    held = load.bytes_of_landing(pooled._replace(step_bits=4), chain, THREE, 8)
    assert held == 20 * 3 * (120 + (8 + 40) / 8)


@pytest.mark.parametrize(("attacks", "states"), [(4, 1 + 2), (5, 1 + 3), (6, 1 + 3)])
def test_a_salvo_is_priced_on_the_states_that_half_of_it_reaches(attacks, states, monkeypatch):
    ahead, first = outlook_after(0, gun(POINT, attacks=attacks, reroll=LUCK))
    folds = calls_of(monkeypatch, outlook, "work_of_folding")
    assert ahead.ledger(first) == (Numbers(states), 1)
    ahead.fire(first)
    assert [given[-2] for given in folds] == [states]


@pytest.mark.usefixtures("fixed_parts")
def test_a_bundle_is_widened_once_by_a_salvo_that_adds_no_queue():
    ahead, last = outlook_after(1, waiting(PAIR, 3), gun(POINT, attacks=20))
    step = 10 * (2 + 4 * 1)
    work, _ = ahead.fire(last._replace(bits=4_000 - ahead.size.bits))
    assert work == 1_000 + (20 + step) + (12 * step + 20) + 4 * 100_000
