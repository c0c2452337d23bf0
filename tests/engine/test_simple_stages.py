"""The ways of running a stage that needs no ledger, and the choice between them."""

import pytest

from mathhammer import limits
from mathhammer.effects.steps import NO_USES, Land, Repeat, Volley
from mathhammer.engine import direct, powers, run, simple
from mathhammer.engine.direct import Direct
from mathhammer.engine.landing import LONG, Landing
from mathhammer.engine.method import methods
from mathhammer.engine.outlook import Size
from mathhammer.engine.vector import Transition
from mathhammer.engine.work import Numbers
from toy_plans import LUCK, Harm, always, calls_of, gun, left_by, method_for, plan, played, roll

ONE, TWO, VARIES = Harm((1,), 3), Harm((2,), 3), Harm((0, 1, 1, 2), 3)
SPARES = Harm((2,), 3, spared=2)
LINGERS = Harm((0, 1), 3, uses=LUCK)  # its save differs by state, so it never comes to rest


def sustained(*landings, copies):
    wound = roll(*landings, misses=2)
    return Volley(roll(wound, wound, (wound, wound)), copies)


@pytest.mark.parametrize(
    ("landings", "way"),
    [
        ([Land(VARIES)], "in_one_pool"),
        ([Land(VARIES, 1), Land(SPARES, 2), Land(SPARES, 2)], "in_two_pools"),
    ],
)
@pytest.mark.parametrize("second", ["none", "one each", "two at once"])
def test_landing_a_factor_at_a_time_gives_the_definition(landings, way, second, monkeypatch):
    taken, sure = calls_of(monkeypatch, powers, way), roll(*landings, misses=0)
    more = {
        "none": [],
        "one each": [gun(*landings, copies=2)],
        "two at once": [Volley(roll((sure, sure)))],
    }
    attack = plan(11, always(gun(ONE)), always(sustained(*landings, copies=2), *more[second]))
    monkeypatch.setattr(simple, "is_by_factors", lambda slot, *rest: landings[0] in slot.moves)
    assert left_by(attack) == played(attack)
    assert len(taken) == 1


def is_by_factors(tokens, degree, bits, of_bases=1):
    """Into six wounds, with a pool for each token."""
    method = method_for(6, gun(*(Land(token, n) for n, token in enumerate(tokens, start=1))))
    [[slot]] = (salvo.slots for salvo in method.salvos)
    assert len(slot.transitions) == len(tokens)
    return simple.is_by_factors(slot, method.chain, degree, of_bases, bits)


VAST = 10**9


@pytest.mark.parametrize(
    ("tokens", "degree", "bits", "expected"),
    [
        ([ONE], 5, LONG, True),
        ([ONE], 5, LONG - 1, False),
        ([ONE], 6, VAST, False),  # its polynomial is cut off
        ([SPARES], 60, LONG, True),
        ([ONE, TWO], 5, VAST, True),
        ([ONE, TWO], 6, VAST, False),
        ([ONE, SPARES], 6, VAST, True),
        ([ONE, SPARES], 7, VAST, False),  # both pools come to rest
        ([LINGERS, SPARES], 7, VAST, True),
        ([ONE, TWO, SPARES], 5, VAST, False),
    ],
)
def test_tokens_land_by_factors_if_numbers_are_long_and_nothing_is_cut_off(
    tokens, degree, bits, expected
):
    assert is_by_factors(tokens, degree, bits) == expected


def test_two_pools_land_by_factors_once_a_row_of_the_triangle_is_long_enough():
    edge = simple._TRIANGLE * 3**2 // 5  # for bases of degree 3, and 5 tokens
    assert is_by_factors([ONE, TWO], 5, edge, of_bases=3)
    assert not is_by_factors([ONE, TWO], 5, edge - 1, of_bases=3)


def test_the_choice_is_made_on_the_degree_and_the_length_of_the_numbers(monkeypatch):
    asked = calls_of(monkeypatch, simple, "is_by_factors")
    token = Land(Harm((1, 2, 3, 4)))  # whose weights add up to 4, in three bits
    run.outcomes(plan(99, always(Volley(roll((token, token), misses=4), 7), gun(token, copies=3))))
    # ((4 + x²) / 5)**7 and ((1 + x) / 2)**3, from a denominator of one bit.
    assert [given[2:] for given in asked] == [(14 + 3, 2 + 1, 1 + 7 * (3 + 2 * 3) + 3 * (2 + 3))]


def test_one_pool_lands_as_a_plain_transition_and_no_more_tokens_than_there_are_wounds(monkeypatch):
    made = calls_of(monkeypatch, Landing, "__init__")
    for wounds in (1, 3):
        run.outcomes(plan(wounds, always(gun(ONE, copies=9))))
    assert [(list(terms), type(step)) for _, [terms], step in made] == [
        ([0], Transition),
        ([0, 1, 2], Transition),
    ]


@pytest.mark.parametrize("wounds_each", [None, 3])
@pytest.mark.parametrize("token", [ONE, TWO])
def test_a_factor_that_all_terms_share_is_put_back(token, wounds_each):
    attack = plan(5, always(Volley(roll(Land(token), misses=2), 30)), wounds_each=wounds_each)
    assert left_by(attack) == played(attack)


def directly(wounds, *volleys):
    return method_for(wounds, *volleys, wounds_each=3)


@pytest.mark.parametrize(
    ("wounds", "tokens", "runs"),
    [
        (9, [ONE, Harm((0, 1), 3)], [(0, 1)]),
        (3, [ONE, TWO, VARIES], [(0, 1)]),  # on the last model, points add up
        (9, [VARIES, Harm((1, 1, 1, 1, 2, 2), 3)], [(0, 2, 1)]),
        (9, [TWO, Harm((0, 2, 2), 3)], [(0, 0, 1)]),
        (9, [Harm((3,), 3), Harm((4, 5), 3)], [(0, 0, 0, 1)]),
        (4, [ONE, TWO, ONE], [(0, 1), (0, 0, 1), (0, 1)]),
    ],
)
def test_volleys_in_a_row_that_take_the_same_points_are_one_run(wounds, tokens, runs):
    assert [each.points for each in directly(wounds, *map(gun, tokens)).runs] == runs


def test_single_points_are_landed_by_a_product_alone(monkeypatch):
    landed = calls_of(monkeypatch, direct.overkill, "landed")
    run.outcomes(plan(7, always(gun(ONE), gun(TWO)), wounds_each=3))
    assert [given[2:] for given in landed] == [((0, 0, 1), 3, 3)]  # three models, one of them hurt


def test_a_state_that_is_more_than_its_wounds_needs_the_chain():
    stage = always(gun(ONE))
    attack = plan(6, stage, wounds_each=3)._replace(remaining=lambda state: state % 10)

    def is_direct(*position):
        [method] = methods(attack, stage, [position], Size(1, None), None)
        return isinstance(method, Direct)

    assert is_direct(6, NO_USES)
    assert not is_direct(16, NO_USES)
    assert not is_direct(6, LUCK)


def test_a_direct_stage_may_end_at_any_number_of_wounds_up_to_those_left():
    assert list(directly(2, gun(ONE)).ends()) == [(left, NO_USES) for left in (0, 1, 2)]


def test_a_direct_stage_costs_a_product_for_each_wound_and_more_for_overkill(monkeypatch):
    monkeypatch.setattr(direct, "work_of_convolution", lambda terms, bits: terms * bits)
    monkeypatch.setattr(Numbers, "times", lambda self, bits, others: bits + 2 * others)
    method = directly(12, gun(ONE, copies=2), gun(ONE), gun(ONE), gun(VARIES, copies=5))
    # Four tokens over 1, and then five over 4: denominators of one bit and of three.
    first, second = 4 * (1 + direct._BITS_PER_TOKEN), 5 * (3 + direct._BITS_PER_TOKEN)
    folding = 12 * 3 * (1 + first) + 12 * 1 * (1 + first + second)
    overkill = 12 * (3 + 5) // 4 * (1 + first + 2 * second) + direct._PER_WOUND * 3**2
    planning = 4 * direct._PER_VOLLEY + 12 * direct._PER_WOUND
    size, graph = Size(1 + first + second, None), method.case.pairs[0][1]
    assert method.cost == (planning + folding + overkill, planning, 0, size, graph)


def test_a_dear_stage_is_left_to_the_chain(monkeypatch):
    volley = Volley(Repeat(roll(Land(TWO)), {9: 1}))
    edge = directly(9, volley).cost.work * direct._SHARE_OF_LIMIT
    monkeypatch.setattr(limits, "WORK", edge)
    assert isinstance(directly(9, volley), Direct)
    monkeypatch.setattr(limits, "WORK", edge - 1)
    assert not isinstance(directly(9, volley), Direct)


def test_a_salvo_that_is_sure_to_destroy_the_target_lands_nothing(monkeypatch):
    made = calls_of(monkeypatch, Landing, "__init__")
    assert left_by(plan(2, always(Volley(roll(Land(ONE), misses=0), 2)))) == {0: 1}
    assert made == []


def test_weights_are_multiplied_by_a_shared_factor_only_if_there_is_one(monkeypatch):
    scaled = calls_of(monkeypatch, simple, "add")
    run.outcomes(plan(5, always(gun(ONE, copies=3))))
    assert scaled == []


@pytest.mark.parametrize("wounds_each", [None, 5])
def test_even_the_least_shared_factor_is_put_back(wounds_each):
    # Short of x**25, each term of (2 + x)**25 has at least one of the twos.
    volley = Volley(roll(Land(Harm((1,), 5)), misses=2), 25)
    attack = plan(25, always(volley), wounds_each=wounds_each)
    assert left_by(attack) == played(attack)
