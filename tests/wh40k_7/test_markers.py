"""Blasts, barrages and templates."""

from fractions import Fraction

import pytest

from seventh_shots import (
    SIXTH,
    WOUND,
    binomial,
    either,
    evenly,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    on,
    passes,
    rerolled,
    says,
    shell,
    squad,
    tank,
    troops,
)

BLASTS = ["Blast", "Large Blast", "Massive Blast", "Apocalyptic Blast", "Barrage"]
TEMPLATES = ["Template", "Hellstorm", "Torrent"]


@pytest.mark.parametrize("marker", BLASTS + TEMPLATES)
def test_a_marker_hits_each_model_covered_with_no_roll(marker):
    result = fight(gun(marker, attacks=2, models_covered=2))
    assert result.wounds_lost == binomial(4, WOUND)
    assert result.exact


def test_models_covered_may_be_dice_rolled_for_each_marker():
    assert hits(shell(count=2, models_covered="D3")) == evenly(2, 3, 3, 4, 4, 4, 5, 5, 6)


def test_models_covered_may_be_a_distribution_or_come_from_the_situation():
    assert hits(shell(models_covered={0: "1/3", 3: "2/3"})) == evenly(0, 3, 3)
    assert hits(gun("Blast"), models_covered=2) == {2: 1}


def test_twin_linked_leaves_a_given_count_alone_and_the_result_says_so():
    result = fight(shell("Twin-linked", models_covered={0: "1/2", 1: "1/2"}))
    assert result.wounds_lost == either(WOUND / 2)
    assert says(result, "allows for scatter, re-rolls")


@pytest.mark.parametrize("marker", TEMPLATES)
def test_a_template_ignores_cover_and_scores_d3_hits_in_overwatch(marker):
    assert harms(gun(marker, models_covered=1), cover=2) == WOUND
    assert hits(gun(marker, "Wall of Death", attacks=2), overwatch=True) == evenly(1, 2, 3)


def test_a_heavy_template_that_moved_cannot_fire():
    assert hits(gun("Template", "Heavy", models_covered=3), moved=True) == {0: 1}


def test_a_twin_linked_template_rerolls_wounds_and_penetration():
    flamer = gun("Template", "Twin-linked", strength=5, models_covered=1)
    assert harms(flamer) == rerolled(on(3))
    assert harms(flamer, tank(armour=10)) == rerolled(on(5))


def test_no_marker_hits_a_flyer():
    assert hits(shell("Skyfire"), tank("Flyer")) == {0: 1}


def test_a_barrage_hits_side_armour_unless_read_otherwise():
    target = tank(armour="14/12/10")
    assert harms(shell("Barrage", strength=8), target, facing="rear") == on(4)
    nearest = shell("Barrage", "Reading (Barrage hits the given facing)", strength=8)
    assert harms(nearest, target, facing="rear") == on(2)


def test_a_barrage_on_a_vehicle_states_its_reading():
    assert says(fight(shell("Barrage"), tank()), "Reading (Barrage hits the given facing)")


def test_each_zone_of_a_mega_blast_has_its_own_strength_and_ap():
    bomb = gun("Apocalyptic Mega-blast", strength="6/4/3", ap="2/4/-", models_covered=[1, 1, 1])
    assert lost(bomb, model(save=4))[3] == on(2) * on(4) * on(5) * (1 - on(4))
    edge = bomb | {"strength": "10/9/8", "models_covered": [0, 0, 1]}
    assert harms(edge, tank(armour="14/12/10")) == on(4)


def test_only_the_inner_zone_of_a_mega_blast_need_be_a_destroyer():
    quake = gun("Apocalyptic Mega-blast", strength="D/9/6", models_covered=[1, 0, 1])
    assert lost(quake, troops(2, toughness=6))[2] == on(2) * on(4)


def test_a_die_picks_the_circle_of_an_apocalyptic_barrage():
    assert hits(gun("Apocalyptic Barrage", models_covered=[0, 1, 1, 2, 3])) == evenly(
        0, 1, 1, 2, 3, 3
    )


def alone(target=None):
    return squad(target or model(), formation={"base": "32mm"})


def lands_within(inches):
    """A Hit on the scatter die, or an arrow with no more than this on 2D6."""
    return 2 * SIXTH + 4 * SIXTH * passes(inches)


def near(result, outcome, chance):
    return abs(result.hits[outcome] - chance) <= result.error_bound


@pytest.mark.parametrize(
    ("marker", "reach"),
    [("Blast", 2), ("Large Blast", 3), ("Massive Blast", 4), ("Apocalyptic Blast", 5)],
)
def test_a_blast_hits_a_lone_model_if_it_drifts_less_than_the_two_radii(marker, reach):
    assert near(fight(gun(marker), alone()), 1, lands_within(4 + reach))


def test_indirect_fire_takes_no_skill_off_the_scatter():
    assert near(fight(gun("Barrage"), alone()), 1, lands_within(4 + 2))
    assert near(fight(gun("Barrage"), alone(), indirect=True), 1, lands_within(2))


def test_twin_linked_rerolls_scatter_and_preferred_enemy_does_not():
    assert near(fight(gun("Blast", "Twin-linked"), alone()), 1, rerolled(lands_within(6)))
    assert near(fight(gun("Blast", "Preferred Enemy"), alone()), 1, lands_within(6))


def test_missile_lock_scatters_one_die():
    missile = gun("Blast", "One Use Only", "Missile Lock", skill=2)
    assert near(fight(missile, alone()), 1, 2 * SIXTH + 4 * SIXTH * Fraction(2 + 2, 6))


def test_a_rounded_direction_makes_the_result_inexact_within_a_bound():
    result = fight(gun("Blast"), squad(troops(3), formation={"base": "32mm", "spacing": 1}))
    assert not result.exact
    assert 0 < result.error_bound < Fraction(1, 1000)
    assert result.to_dict()["exact"] is False
    assert says(result, "laid over the formation")


@pytest.mark.parametrize("marker", ["Barrage", "Apocalyptic Barrage"])
def test_a_barrage_of_d3_shots_is_one_two_or_three_evenly(marker):
    fixed = [fight(gun(marker, attacks=shots), alone()).hits for shots in (1, 2, 3)]
    rolled = fight(gun(marker, attacks="D3"), alone())
    for count in range(4):
        assert (
            abs(rolled.hits[count] - sum(each[count] for each in fixed) / 3) <= rolled.error_bound
        )


@pytest.mark.parametrize("marker", ["Barrage", "Apocalyptic Barrage"])
def test_a_barrage_may_roll_no_shots_at_all(marker):
    one, two = (fight(gun(marker, attacks=shots), alone()).hits for shots in (1, 2))
    assert near(fight(gun(marker, attacks="D3-1"), alone()), 0, (1 + one[0] + two[0]) / 3)


def test_the_later_markers_of_a_barrage_follow_the_first():
    # A later marker lies on or against the first, so only the first one's scatter can lose both.
    together = fight(gun("Barrage", attacks=2), alone())
    assert together.hits.at_least(1) + together.error_bound >= lands_within(6)
    assert together.hits[2] + together.error_bound >= lands_within(6) * 2 * SIXTH
    assert together.hits != fight(gun("Blast", attacks=2), alone()).hits


@pytest.mark.parametrize(
    ("marker", "distance", "covered"),
    [
        ("Template", 5, 1),
        ("Template", 12, 0),
        ("Hellstorm", 12, 1),
        ("Torrent", 18, 1),
        ("Torrent", 24, 0),
    ],
)
def test_a_template_covers_what_it_can_reach(marker, distance, covered):
    assert hits(gun(marker), alone(), distance=distance) == {covered: 1}
