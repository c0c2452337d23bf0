"""What a weapon's rules make of a marker that is laid over a formation."""

from fractions import Fraction as F

import pytest

import hybrid_shots as hybrid
import third_shots as third
from classic_shots import at_most
from heresy_shots import gun, model, scenario, squad, tank, unit
from mathhammer import InputError, solve
from mathhammer_rules.classic import geometry
from mathhammer_rules.classic.geometry import POLICIES

LONE = squad(model(), formation={"base": 1})
PAIR = squad(model(count=2), formation={"base": 1, "spacing": 2})


def solved(weapon, target=LONE, **situation):
    return solve(scenario(weapon, target, **situation))


def lands_within(inches):
    """At a Ballistic Skill of 1."""
    return F(1, 3) + F(2, 3) * at_most(1 + inches)


@pytest.mark.parametrize(
    ("weapon", "policies"),
    [
        (gun("Blast", attacks=2), {"blast"}),
        (gun("Blast", "Preferred Enemy"), {"blast"}),
        (gun("Blast", "Twin-linked"), {"blast", "reroll"}),
        (gun("Blast", "Crawling Fire"), {"blast", "shift"}),
        (gun("Barrage"), {"blast"}),
        (gun("Barrage", count=2, skill=10), {"blast", "barrage"}),
        (gun("Apocalyptic Barrage", "Twin-linked"), {"reroll", "apocalyptic barrage"}),
        (gun("Template"), {"template"}),
        (gun('Torrent (6")'), {"torrent"}),
    ],
)
def test_a_result_states_the_choices_that_its_firer_had(weapon, policies):
    assumptions = solved(weapon, distance=3).assumptions
    assert {name for name, text in POLICIES.items() if text in assumptions} == policies


@pytest.mark.parametrize(
    ("weapon", "situation", "skill"),
    [
        (gun("Blast", "+2 BS"), {}, 6),
        (gun("Blast", "-3 BS", skill=2), {}, 0),
        (gun("Blast"), {"indirect": True}, 4),
    ],
)
def test_scatter_is_less_the_modified_skill(weapon, situation, skill):
    # A 3" marker reaches a 1" base from 2" away.
    assert solved(weapon, **situation).hits[0] == F(2, 3) * (1 - at_most(skill + 2))


@pytest.mark.parametrize("base", [1, 2])
@pytest.mark.parametrize(
    ("rule", "diameter"),
    [
        ("Blast", 3),
        ("Barrage", 3),
        ("Large Blast", 5),
        ("Massive Blast", 7),
        ("Apocalyptic Blast", 10),
    ],
)
def test_the_diameter_of_each_marker(rule, diameter, base):
    found = solved(gun(rule, skill=1), squad(model(), formation={"base": base})).hits
    assert found[1] == lands_within(F(diameter + base, 2))


@pytest.mark.parametrize("base", [1, 2])
def test_the_diameters_of_a_mega_blasts_zones(base):
    inner, middle, outer = (lands_within(F(diameter + base, 2)) for diameter in (5, 7, 10))
    bomb = gun("Apocalyptic Mega-blast", skill=1, strength="6/4/2")
    wounded = inner * F(5, 6) + (middle - inner) * F(3, 6) + (outer - middle) * F(1, 6)
    assert solved(bomb, squad(model(), formation={"base": base})).wounds_lost[1] == wounded


def test_an_apocalyptic_barrage_fired_indirectly_takes_no_skill_off_its_scatter():
    unseen = solved(gun("Apocalyptic Barrage"), indirect=True).hits
    assert unseen == solved(gun("Apocalyptic Barrage", skill=0)).hits
    assert unseen.mean() < solved(gun("Apocalyptic Barrage")).hits.mean()


def test_an_aimed_blast_that_hits_does_not_move():
    # It just reaches both neighbours. A miss moves it at least an inch, off one of them.
    line = squad(model(count=3), formation={"base": 1, "spacing": 1})
    assert solve(third.scenario(gun("Blast (3)"), line)).hits[3] == F(4, 6)


def test_too_many_shots_are_refused_by_the_most_that_may_be_rolled():
    with pytest.raises(InputError, match="at most 24 shots, not 26"):
        solved(gun("Barrage", attacks="D3+23"))


def test_scatter_needs_a_skill():
    with pytest.raises(InputError, match="skill: is missing, and scatter needs it"):
        solved(gun("Blast", skill=None))


@pytest.mark.parametrize(("hull", "covered"), [([1, 7], 1), ([7, 1], 2)])
def test_a_hull_is_its_width_and_then_its_length(hull, covered):
    # In file, an inch apart, the second hull starts 2" or 8" behind the first.
    file = squad(tank(count=2), formation={"hull": hull, "rows": 2})
    assert solved(gun("Template"), file, distance=1).hits == {covered: 1}


def test_a_hulls_width_is_across_the_line_of_fire():
    # Side by side and an inch apart, the second hull's near edge is 1.5" or 4.5" from the aim.
    for hull, covered in (([1, 7], 2), ([7, 1], 1)):
        pair = squad(tank(count=2), formation={"hull": hull})
        assert solved(gun("Blast", "+2 BS", skill=10), pair).hits == {covered: 1}


def test_a_marker_that_covers_the_average_is_not_scattered_again():
    # At BS 10 it moves 2" at most, and so always reaches the model.
    assert solved(gun("Blast", "Twin-linked", skill=10)).hits == {1: 1}
    # So does this one, whichever zone the model is in.
    bomb = gun("Apocalyptic Mega-blast", skill=7, strength="6/4/2")
    assert solved(bomb | {"rules": [*bomb["rules"], "Twin-linked"]}).wounds == solved(bomb).wounds


def test_a_reroll_is_taken_only_below_the_average():
    once = solved(gun("Blast"), PAIR).hits
    assert 0 < once.mean() < 1
    assert solved(gun("Blast", "Twin-linked"), PAIR).hits == {
        hits: chance * (once[0] + (hits > 0)) for hits, chance in once.items()
    }


@pytest.mark.parametrize(
    ("rules", "fields", "times"),
    [
        (["Blast"], {"count": 3, "attacks": 4}, 12),
        (["Blast", "Master-crafted"], {"count": 3}, 3 * 2),
        (["Blast", "+1 Attack"], {"count": 3}, 3 * 2),
        (["Apocalyptic Barrage"], {"count": 3}, 3),
    ],
)
def test_the_error_bound_grows_with_each_scatter_roll(rules, fields, times):
    one = solved(gun(rules[0]), PAIR).error_bound
    grain = F(1, 10**9)  # to which each is rounded up
    assert one > 10 * grain
    assert (one - grain) * times <= solved(gun(*rules, **fields), PAIR).error_bound <= one * times


def test_the_error_bound_of_an_aimed_blast_grows_likewise():
    def bound(**fields):
        return solve(third.scenario(gun("Blast (3)", **fields), PAIR)).error_bound

    assert (bound() - F(1, 10**9)) * 12 <= bound(count=3, attacks=4) <= bound() * 12
    assert bound() > F(1, 10**8)


def test_the_copies_of_a_barrage_fire_one_pattern_and_apocalyptic_ones_a_marker_each():
    assert solved(gun("Barrage", count=2)).hits == solved(gun("Barrage", attacks=2)).hits
    one = solved(gun("Apocalyptic Barrage")).hits
    assert solved(gun("Apocalyptic Barrage", count=2)).hits[2] == one[1] ** 2


@pytest.mark.parametrize("rule", ["+1 Attack", "Apocalyptic Mega-blast"])
def test_a_barrage_must_fire_its_printed_number_of_plain_markers(rule):
    with pytest.raises(InputError, match="printed number of plain markers"):
        solved(gun("Barrage", rule, attacks=2))


def test_every_marker_of_a_barrage_rolls_the_scatter_die_that_is_listed():
    sure = hybrid.gun("Barrage", "Scatter Die (6 Hits)", attacks=3)
    assert solve(hybrid.scenario(sure, squad(hybrid.model(), formation={"base": 1}))).hits == {3: 1}


def test_the_error_bound_is_a_short_decimal_that_a_weapon_with_no_marker_leaves_alone():
    bound = solved(gun("Blast"), PAIR).error_bound
    assert (bound * 10**9).denominator == 1
    assert solved(unit(gun("Blast"), gun()), PAIR).error_bound == bound
    assert solved(gun(), PAIR).error_bound == 0


def test_the_error_bound_is_never_more_than_one(monkeypatch):
    in_doubt = geometry.Coverage({(1,): 1}, error=F(1))
    monkeypatch.setattr(geometry, "template", lambda *sizes: in_doubt)
    assert solved(unit(gun("Template"), gun("Template")), distance=3).error_bound == 1


def test_a_single_reroll_is_not_spent_on_a_marker_that_covers_the_average(monkeypatch):
    even = geometry.Coverage({(0,): 1, (1,): 1, (2,): 1}, error=F(0))
    monkeypatch.setattr(geometry, "blast", lambda *sizes: even)
    again = F(1, 3) * F(1, 3)  # after a miss
    found = solved(gun("Blast", "Master-crafted"), PAIR).hits
    assert found == {0: again, 1: F(1, 3) + again, 2: F(1, 3) + again}
