"""Gets Hot and Psychic checks, which can cost the attacker models."""

import pytest

from heresy_shots import (
    HALF,
    HIT,
    SIXTH,
    THIRD,
    WOUND,
    at_most,
    blade,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    shell,
    tank,
    unit,
)
from modern_shots import binomial, either, on

PASS = at_most(7)
TOUGH = model(toughness=5)


def firer_falls(weapon, firer, **situation):
    attacker = unit(weapon, models=[firer], leadership=7)
    return fight(attacker, **situation).attacker_models_slain[1]


def test_a_one_to_hit_wounds_the_firer():
    result = fight(gun("Gets Hot", count=2))
    assert result.attacker_models_slain == binomial(2, SIXTH)
    assert result.wounds_lost == binomial(2, HIT * WOUND)


def test_the_firer_saves_against_the_printed_ap():
    firer = model(wounds=1, save="3+")
    assert firer_falls(gun("Gets Hot", "Breaching (4+)", ap=4), firer) == SIXTH * THIRD
    assert firer_falls(gun("Gets Hot", ap=2), firer) == SIXTH


def test_the_firer_has_feel_no_pain_but_neither_cover_nor_shrouded():
    weapon = gun("Gets Hot", strength=8)
    assert firer_falls(weapon, model("Feel No Pain (4+)", wounds=1, invulnerable=4)) == SIXTH / 4
    assert firer_falls(weapon, model("Shrouded (2+)", wounds=1), cover="2+") == SIXTH


@pytest.mark.parametrize(
    "weapon",
    [
        gun("Gets Hot", "Re-roll Hits (1s)"),
        gun("Gets Hot", skill=6),
        gun("Gets Hot", "Twin-linked", skill=5),
    ],
)
def test_only_a_rerolled_one_overheats(weapon):
    assert firer_falls(weapon, model(wounds=1)) == SIXTH**2


def test_any_rerolled_miss_can_overheat():
    assert firer_falls(gun("Gets Hot", "Twin-linked"), model(wounds=1)) == (1 - HIT) * SIXTH


def test_a_bonus_to_hit_does_not_cool_the_weapon():
    assert firer_falls(gun("Gets Hot", "+1 to Hit"), model(wounds=1)) == SIXTH


def test_a_firer_that_dies_still_fires_every_shot():
    result = fight(unit(gun("Gets Hot", attacks=2), models=[model(wounds=1)]))
    assert result.attacker_models_slain == either(1 - (1 - SIXTH) ** 2)
    assert result.wounds_lost == binomial(2, HIT * WOUND)


def test_a_vehicle_is_glanced_on_a_further_one_or_two():
    assert firer_falls(gun("Gets Hot"), tank(hull_points=1)) == SIXTH * THIRD


def test_a_marker_that_overheats_loses_its_shot():
    assert hits(shell("Gets Hot", hits=3)) == {0: SIXTH, 3: 1 - SIXTH}
    assert hits(shell("Gets Hot", "Twin-linked", hits=3)) == {0: SIXTH**2, 3: 1 - SIXTH**2}
    assert firer_falls(shell("Gets Hot"), model(wounds=1)) == SIXTH


def test_one_force_check_doubles_the_strength_of_all_a_models_attacks():
    found = lost(unit(blade("Force", attacks=2), leadership=7), TOUGH)
    assert found[2] == PASS * (HALF * on(2)) ** 2 + (1 - PASS) * (HALF * on(5)) ** 2


def test_force_can_bring_instant_death():
    assert lost(unit(blade("Force"), leadership=7))[9] == PASS * HALF * on(2)


def test_a_psyker_attacks_after_perils_only_if_alive():
    result = fight(unit(blade("Force"), models=[model(wounds=2, leadership=7)]), TOUGH)
    assert result.attacker_models_slain == either((1 - PASS) * 2 * THIRD)
    assert result.wounds_lost == either(HALF * (PASS * on(2) + (1 - PASS) * THIRD * on(5)))


def test_perils_allow_only_invulnerable_saves():
    armoured = model("Feel No Pain (2+)", wounds=1, save="2+")
    assert firer_falls(blade("Force"), armoured) == 1 - PASS
    all_saved = THIRD * (HALF + HALF**2 + HALF**3)
    for warded in (model(wounds=1, invulnerable=4), model("Adamantium Will (4+)", wounds=1)):
        assert firer_falls(blade("Force"), warded) == (1 - PASS) * (1 - all_saved)


def test_force_doubles_the_final_strength_unless_read_otherwise():
    def chance(*rules):
        weapon = blade("Force", *rules, strength=5, model_strength=4)
        return harms(unit(weapon, leadership=7), model(toughness=9))

    assert chance() == PASS * HALF * on(3)
    assert chance("Reading (Force doubles model Strength)") == PASS * HALF * on(4)


def test_a_failed_psychic_focus_stops_every_shot():
    found = hits(unit(gun("Psychic Focus", attacks=2), leadership=7))
    assert (found[0], found[2]) == (1 - PASS + PASS * (1 - HIT) ** 2, PASS * HIT**2)
    assert firer_falls(gun("Psychic Focus"), model(wounds=3)) == (1 - PASS) * THIRD


def test_night_lowers_the_leadership_of_a_psychic_check():
    attacker = unit(shell("Psychic Focus"), leadership=7)
    assert hits(attacker, night=True) == either(at_most(7 - 1))


def test_adamantium_will_saves_only_against_psychic_weapons():
    target = model("Adamantium Will")
    assert harms(unit(shell("Psychic Focus"), leadership=7), target) == PASS * WOUND * (1 - on(5))
    assert harms(shell(), target) == WOUND
    forced = PASS * on(2) + (1 - PASS) * WOUND
    assert harms(unit(blade("Force"), leadership=7), target) == HALF * forced * (1 - on(5))
