"""Which of the attacker's models its own weapons can harm, and how."""

import pytest

import hybrid_shots as hybrid
import scroll_shots as scroll
import third_shots as third
from heresy_shots import SIXTH, WOUND, blade, fight, gun, model, scenario, tank, unit
from mathhammer import InputError, Scenario, solve
from modern_shots import binomial, either

STOPS = "Reading (a slain firer stops firing)"


def test_only_the_first_of_a_groups_firers_starts_hurt():
    firers = [model(count=3, wounds=2, wounds_lost=1)]
    slain = fight(unit(gun("Gets Hot", count=3), models=firers)).attacker_models_slain
    assert slain == either(SIXTH)


def test_without_models_each_firer_has_one_wound():
    assert fight(gun("Gets Hot", count=2)).attacker_models_slain == binomial(2, SIXTH)


def test_a_hurt_psyker_dies_of_any_perils_and_so_makes_no_attack():
    psyker = [model(wounds=9, wounds_lost=8, leadership=9)]
    assert fight(unit(blade("Force", "Cumbersome"), models=psyker)).hits[1] == 5 * SIXTH * SIXTH


def test_a_hazardous_weapon_spares_a_hardy_bearer_that_is_not_described():
    assert hybrid.fight(hybrid.gun("Hazardous")).attacker_models_slain == either(SIXTH)
    monster = unit(hybrid.gun("Hazardous"), keywords=["Monster"])
    assert hybrid.fight(monster).attacker_models_slain == {0: 1}


def test_a_firer_has_no_cover_from_its_own_overload():
    firer = unit(gun("Overload (1)"), models=[model(wounds=1)])
    assert third.fight(firer, cover=2).attacker_models_slain == either(SIXTH * WOUND)


def test_a_weapon_that_cannot_overheat_never_silences_its_firer():
    hurt = [model(wounds=2, wounds_lost=1)]
    assert fight(unit(gun(STOPS, attacks=2), models=hurt)).hits == fight(gun(attacks=2)).hits


def silenced(*weapons, **fields):
    return scenario(unit(*weapons, rules=[STOPS], **fields))


def test_a_firer_may_be_silenced_with_six_wounds_at_most_and_a_model_for_each_copy():
    hot = gun("Gets Hot", count=2)
    others = gun("Gets Hot", count=3, bearer="Others")
    Scenario.from_dict(silenced(hot, models=[model(count=2, wounds=6)]))
    Scenario.from_dict(
        silenced(
            hot, others, models=[model(count=2, wounds=1), model(count=3, wounds=1, name="Others")]
        )
    )
    for refused in (
        silenced(hot, models=[model(count=2, wounds=7)]),
        silenced(hot, hot, models=[model(count=3, wounds=1)]),
        silenced(hot, gun("Force"), leadership=9),
        silenced(hot, keywords=["Vehicle"]),
        silenced(gun("Gets Hot"), models=[tank()]),
    ):
        with pytest.raises(InputError, match="with 6 Wounds at most"):
            solve(refused)


def test_a_backfire_that_shares_a_roll_is_refused():
    data = scroll.scenario(
        unit(blade("Backfire", "Counter-Attack"), leadership=7), was_charged=True
    )
    with pytest.raises(InputError, match="cannot be worked out with Counter-Attack"):
        solve(data)


def test_like_firers_share_one_plan():
    weapons = gun("Gets Hot", count=50), gun("Gets Hot", attacks=2, count=30)
    given = Scenario.from_dict(scenario(unit(*weapons)))
    plans = given._game.attacker_losses(given._battle)
    assert (len(plans), len(set(map(id, plans)))) == (80, 2)
    assert solve(given).attacker_models_slain.mean() == 50 * SIXTH + 30 * (1 - (1 - SIXTH) ** 2)


def test_more_copies_than_models_are_dealt_out_in_turn():
    firers = unit(gun("Gets Hot", count=4), models=[model(count=3, wounds=2)])
    assert fight(firers).attacker_models_slain == either(SIXTH**2)


def test_an_overheat_is_no_blow_in_melee():
    firer = unit(gun("Gets Hot"), models=[model("Invulnerable Save (4+) (melee)", wounds=1)])
    assert fight(firer).attacker_models_slain == either(SIXTH)


def test_one_models_copies_of_a_weapon_are_one_stage():
    firer = unit(gun("Gets Hot", count=40), models=[model(wounds=1)])
    given = Scenario.from_dict(scenario(firer))
    assert [len(plan.stages) for plan in given._game.attacker_losses(given._battle)] == [1]
    assert solve(given).attacker_models_slain[0] == (1 - SIXTH) ** 40


def test_the_hurt_firer_has_the_first_weapon():
    weapons = gun("Gets Hot", attacks=2), gun("Gets Hot")
    firers = unit(*weapons, models=[model(count=2, wounds=2, wounds_lost=1)])
    assert fight(firers).attacker_models_slain == either(1 - (1 - SIXTH) ** 2)
