"""Which weapons are one pool, which models are one group, and which wounds are a sub-pool."""

import pytest

from mathhammer import solve
from modern_shots import SIXTH, leader, model, says, scenario, squad, sure, unit, weapon

LED = squad(model(), leader())


def solved(attacker, target=None, **situation):
    return solve(scenario(attacker, target, **situation) | {"game": "wh40k-11"})


@pytest.mark.parametrize(
    ("first", "second", "target", "alike"),
    [
        (weapon(), weapon(attacks=3), None, True),
        (weapon(), weapon(skill=4), None, False),
        (weapon(ap=-1), weapon(ap=1), None, True),
        (weapon("Torrent"), weapon("Torrent", "+1 to Hit", skill=4), None, True),
        (weapon(), weapon("Ignores Cover"), None, True),
        (weapon(), weapon("Ignores Cover"), model("Stealth"), False),
        (weapon("Ignores Cover"), weapon("Psychic"), model("Stealth"), True),
        (weapon(), weapon("Precision"), None, True),
        (weapon(), weapon("Precision"), LED, False),
        (weapon("Twin-linked"), weapon("Twin-linked", "Re-roll Wounds"), None, True),
        (weapon("+1 Damage"), weapon("+1 Damage", "+1 Damage"), None, False),
        (weapon("Sustained Hits 2"), weapon("Sustained Hits 1", "Sustained Hits 2"), None, True),
        (weapon("Sustained Hits 2"), weapon("Sustained Hits 2", "Sustained Hits D3"), None, True),
        (weapon("Lethal Hits"), weapon("Lethal Hits (target led)"), LED, True),
        (weapon("+1 AP"), weapon("+1 AP (on critical wound)"), None, False),
    ],
)
def test_weapons_are_one_pool_if_the_same_effects_apply(first, second, target, alike):
    assert says(solved(unit(first, second), target), "one pool") == alike


@pytest.mark.parametrize(
    ("first", "last", "alike"),
    [
        ({}, {"save": 7}, True),
        ({}, {"save": 6}, False),
        ({"save": 2}, {"save": 3}, False),
        ({"save": 3}, {"save": 4, "rules": ["+1 Sv"]}, True),
        ({"save": 2}, {"save": 2, "rules": ["+1 Sv"]}, True),
        ({"save": 3}, {"save": 5, "rules": ["Set Save to 3+"]}, True),
        ({}, {"invulnerable": 7}, True),
        ({}, {"invulnerable": 6}, False),
        ({"invulnerable": 4}, {"rules": ["Invulnerable Save 4+"]}, True),
        ({}, {"rules": ["Invulnerable Save 4+ (melee)"]}, True),
    ],
)
def test_models_are_one_group_if_their_wounds_and_saves_are_the_same(first, last, alike):
    # Only as one of the first's group does the last come before the model that cannot die.
    target = squad(model(wounds=1) | first, model(), model(wounds=1) | last)
    assert (2 in solved(sure(count=2), target).models_slain) == alike


def stored(hit, wound):
    """A weapon whose one attack has these dice, which may add to its Damage."""
    dice = (f"Substitute One Hit Roll with {hit}", f"Substitute One Wound Roll with {wound}")
    return weapon(*dice, "+1 Damage (on critical wound)", "+2 Damage (on critical hit)")


@pytest.mark.parametrize(
    ("dice", "damage"), [((5, 5), 1), ((5, 6), 1 + 1), ((6, 5), 1 + 2), ((6, 6), 1 + 1 + 2)]
)
def test_each_pair_of_criticals_has_its_own_damage(dice, damage):
    assert solved(stored(*dice)).wounds_lost == {damage: 1}


def test_sub_pools_go_from_no_critical_to_the_wounds_the_hits_and_then_both():
    # Damage of 1, 2, 3 or 4 lands in that order. The first model takes 1, and the second the rest.
    gun = weapon("+1 Damage (on critical wound)", "+2 Damage (on critical hit)", attacks=2)
    lost = solved(gun, squad(model(wounds=1), model())).wounds_lost
    hit, wound = 3 * SIXTH, 2 * SIXTH  # with no critical
    chances = {1: hit * wound, 2: hit * SIXTH, 3: SIXTH * wound, 4: SIXTH * SIXTH}
    for damage, chance in chances.items():
        lower = sum(chances[other] for other in range(1, damage))
        assert lost[1 + damage] == chance**2 + 2 * chance * lower


@pytest.mark.parametrize(
    ("rule", "altered"),
    [
        ("+1 AP (on critical wound)", True),
        ("+1 Damage (on critical hit)", True),
        ("Precision (on critical wound)", True),
        ("+1 to Wound (on critical hit)", False),
        ("+1 AP (S > T)", False),
    ],
)
def test_only_what_a_critical_changes_after_the_wound_roll_makes_a_sub_pool(rule, altered):
    assert says(solved(weapon(rule), LED), "a pool of their own") == altered
