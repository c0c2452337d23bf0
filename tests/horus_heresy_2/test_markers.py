"""Blasts and templates, with the models covered given or worked out."""

from fractions import Fraction

import pytest

from heresy_shots import (
    SIXTH,
    THIRD,
    WOUND,
    at_most,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    shell,
    squad,
    tank,
)
from mathhammer import Result, roll, solve
from modern_shots import binomial, either, evenly, on, rerolled


def standing(count=1, **layout):
    return squad(model(count=count, wounds=1), formation={"base": "32mm", **layout})


def test_models_covered_is_the_hits_of_each_shot():
    assert hits(shell(hits=3, attacks=2, skill=1)) == {6: 1}
    assert hits(gun("Blast"), models_covered=2) == {2: 1}


def test_models_covered_may_be_dice_rolled_for_each_marker():
    assert hits(shell(hits="D3", count=2)) == evenly(2, 3, 3, 4, 4, 4, 5, 5, 6)


def test_models_covered_may_be_a_distribution():
    found = lost(shell(hits={0: "1/3", 2: "2/3"}))
    assert found == {0: THIRD + 2 * THIRD / 4, 1: 2 * THIRD / 2, 2: 2 * THIRD / 4}


def test_a_blast_cannot_snap():
    assert hits(shell(), snap=True) == {0: 1}
    assert hits(shell("Heavy 1"), moved=True) == {0: 1}


@pytest.mark.parametrize("rule", ["Template", "Hellstorm", 'Torrent (12")'])
def test_a_template_ignores_cover_and_shrouded(rule):
    found = lost(gun(rule, models_covered=2), model("Shrouded (2+)"), cover="2+")
    assert found == binomial(2, WOUND)


def test_a_snapping_template_is_a_wall_of_death():
    assert hits(gun("Template", "Wall of Death"), snap=True) == evenly(1, 2, 3)
    assert hits(gun("Hellstorm"), snap=True) == evenly(1, 2, 3, 4, 5, 6)
    assert hits(gun("Template"), tank("Flyer"), snap=True) == {0: 1}


@pytest.mark.parametrize("rule", ["Template", "Hellstorm", 'Torrent (12")'])
def test_a_wall_of_death_reaches_eight_inches_or_a_unit_that_charges(rule):
    assert hits(gun(rule), snap=True, distance=8)[0] == 0
    assert hits(gun(rule), snap=True, distance=8.5) == {0: 1}
    assert hits(gun(rule), snap=True, distance=11, overwatch=True)[0] == 0
    assert hits(gun(rule, models_covered=2), distance=11) == {2: 1}


def test_a_twin_linked_template_rerolls_wounds_and_penetration():
    weapon = gun("Template", "Twin-linked", models_covered=1)
    assert harms(weapon) == rerolled(WOUND)
    assert harms(weapon, tank()) == rerolled(SIXTH)
    assert harms(shell("Twin-linked")) == WOUND


def test_each_zone_of_a_mega_blast_has_its_strength_and_ap():
    weapon = gun("Apocalyptic Mega-blast", strength="7/5/4", ap="2/3/4", models_covered=[1, 1, 1])
    assert lost(weapon, model(save="3+"))[3] == on(2) * on(3) * on(4) * THIRD


def test_a_mega_blast_strikes_side_armour():
    weapon = gun("Apocalyptic Mega-blast", strength="10/8/4", models_covered=[0, 1, 0])
    assert harms(weapon, tank(armour="14/12/10")) == on(4)


def test_an_apocalyptic_barrage_picks_a_circle_with_a_die():
    weapon = gun("Apocalyptic Barrage", models_covered=[0, 1, 2, 3, 4])
    assert hits(weapon) == evenly(0, 1, 2, 3, 4, 4)


def test_a_blast_at_skill_four_stays_put_four_times_in_nine():
    stays = THIRD + 2 * THIRD * at_most(4)
    assert roll("horus-heresy-2", "Scatter", skill=4)[0] == stays == Fraction(4, 9)


def lands_within(inches, skill=4):
    return THIRD + 2 * THIRD * at_most(skill + inches)


@pytest.mark.parametrize(
    ("rules", "inches"),
    [
        (["Blast"], 2),
        (["Large Blast"], 3),
        (["Massive Blast"], 4),
        (["Apocalyptic Blast"], 5),
        (["Blast", "Crawling Fire"], 2 + 2),
        (["Barrage", "Large Blast"], 3),
    ],
)
def test_a_marker_covers_a_lone_model_within_its_radius(rules, inches):
    """`inches` is the whole part of the marker's radius and the base's 0.63 together."""
    assert hits(gun(*rules), standing()) == either(lands_within(inches))


def test_indirect_fire_and_night_scatter_further():
    assert hits(gun("Barrage"), standing(), indirect=True) == either(lands_within(2, skill=0))
    assert hits(gun("Blast"), standing(), night=True) == either(lands_within(2, skill=3))


def test_only_a_full_reroll_scatters_again():
    assert hits(gun("Blast", "Twin-linked"), standing()) == either(rerolled(lands_within(2)))
    assert hits(gun("Blast", "Preferred Enemy"), standing()) == either(lands_within(2))


@pytest.mark.parametrize(
    ("rule", "covered"), [("Template", 0), ("Hellstorm", 1), ('Torrent (6")', 1)]
)
def test_only_a_longer_template_reaches_twelve_inches(rule, covered):
    assert hits(gun(rule), standing(), distance=12) == {covered: 1}


def test_a_formation_rounds_the_arrow_and_says_by_how_much():
    result = fight(gun("Blast"), standing(3))
    assert not result.exact
    assert 0 < result.error_bound < Fraction(1, 1000)
    assert fight(shell(), standing(3)).exact


def test_a_result_from_a_formation_comes_back_from_its_document():
    result = fight(gun("Blast"), standing(3, spacing="0.5"))
    document = result.to_dict()
    again = Result.from_dict(document)
    assert document["exact"] is False
    assert (again, again.error_bound, again.hits) == (result, result.error_bound, result.hits)
    assert solve(document["scenario"]) == result
