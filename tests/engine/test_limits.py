"""What is too large is refused before the work starts."""

import pytest

from mathhammer import TooLargeError, limits, solve
from mathhammer.engine import run
from mathhammer.enumeration import worlds


def scenario(count, models, rules=()):
    weapon = {"count": count, "attacks": 6, "skill": 3, "strength": 5, "damage": 2}
    return {
        "game": "wh40k-10",
        "attacker": {"weapons": [weapon | {"rules": list(rules)}]},
        "target": {"models": models, "rules": ["Feel No Pain 5+"]},
    }


def group(count, wounds, **more):
    return {"count": count, "toughness": 5, "save": 3, "wounds": wounds, **more}


def never(*arguments):
    raise AssertionError("the work was started")


def test_the_enumerator_refuses_a_large_attack_without_rolling(monkeypatch):
    monkeypatch.setattr(worlds.Worlds, "then", never)
    with pytest.raises(TooLargeError, match="too large to enumerate"):
        solve(scenario(100, [group(60, 3)]), method="enumerate")


def test_the_enumerator_stops_when_its_steps_run_out(monkeypatch):
    monkeypatch.setattr("mathhammer.limits.ENUMERATION_STEPS", 700)
    with pytest.raises(TooLargeError, match="the default method"):
        solve(scenario(1, [group(5, 3)], ["Devastating Wounds"]), method="enumerate")


def test_the_engine_refuses_too_much_work_without_folding(monkeypatch):
    monkeypatch.setattr(run, "run_stage", never)
    mixed = [group(60, 3), group(1, 6, character=True, invulnerable=2)]
    attack = scenario(900, mixed, ["Devastating Wounds", "Sustained Hits 1"])
    attack["attacker"]["weapons"].insert(0, scenario(1, mixed)["attacker"]["weapons"][0])
    with pytest.raises(TooLargeError, match=r"^attacker.weapons\[1\]: .* operations"):
        solve(attack)


def test_a_product_of_two_long_polynomials_is_refused(monkeypatch):
    monkeypatch.setattr(run, "run_stage", never)
    mixed = [group(10, 2), group(1, 5, character=True, invulnerable=2)]
    attack = scenario(2, mixed, ["Sustained Hits D6", "Devastating Wounds", "Lethal Hits"])
    attack["attacker"]["weapons"][0]["attacks"] = "5D20"
    with pytest.raises(TooLargeError, match="operations"):
        solve(attack)


def test_a_dear_last_unit_is_refused_before_the_first_has_attacked(monkeypatch):
    monkeypatch.setattr(run, "run_stage", never)
    mixed = [group(60, 3), group(1, 6, character=True, invulnerable=2)]
    first, last = (scenario(count, mixed, ["Devastating Wounds"]) for count in (60, 1_000))
    attack = first | {"attacker": None, "attackers": [first["attacker"], last["attacker"]]}
    with pytest.raises(TooLargeError, match=r"^attackers\[1\].weapons\[0\]: "):
        solve(attack)


def test_the_work_of_many_cheap_units_adds_up(monkeypatch):
    monkeypatch.setattr("mathhammer.limits.WORK", 400_000)
    attack = scenario(1, [group(20, 3)])
    units = [attack.pop("attacker")]
    assert solve(attack | {"attackers": units * 2}).wounds_lost[0] > 0
    with pytest.raises(TooLargeError, match="400,000 operations"):
        solve(attack | {"attackers": units * 100})


def test_too_much_memory_is_refused(monkeypatch):
    monkeypatch.setattr("mathhammer.limits.MEMORY", 1_000_000)
    mixed = [group(20, 3), group(1, 6, character=True, invulnerable=2)]
    with pytest.raises(TooLargeError, match=r"^attacker.weapons\[0\]: .* 1 MB"):
        solve(scenario(100, mixed, ["Devastating Wounds"]))


def test_a_stage_that_is_refused_is_named(monkeypatch):
    result = solve(scenario(100, [group(1, 3)]))
    monkeypatch.setattr("mathhammer.limits.WORK", 10_000)
    with pytest.raises(TooLargeError, match="counting the stage `damage`"):
        _ = result.damage


def test_a_target_with_too_many_moves_is_refused(monkeypatch):
    monkeypatch.setattr("mathhammer.limits.CHAIN_MOVES", 50)
    with pytest.raises(TooLargeError, match="target: can be harmed in more than 50"):
        solve(scenario(1, [group(20, 3), group(1, 4)]))


def test_a_target_with_too_many_states_is_refused():
    attack = scenario(1, [group(100, 3), group(100, 3, character=True)])
    attack["attacker"]["weapons"] *= 2
    attack["attacker"]["weapons"][0] = attack["attacker"]["weapons"][0] | {"rules": ["Precision"]}
    with pytest.raises(TooLargeError, match="target: can be left in more than"):
        solve(attack)


@pytest.mark.parametrize(
    ("count", "models", "place"),
    [(1, [group(501, 1)], "target.models"), (1, [group(3, 700)], "target.models")],
)
def test_a_size_past_its_limit_is_named(count, models, place):
    with pytest.raises(TooLargeError, match=place):
        solve(scenario(count, models))


def led(game, count, attacks, damage, *rules, saves=(3, 2)):
    weapon = {"count": count, "attacks": attacks, "skill": 3, "strength": 5, "damage": damage}
    leaders = [group(1, 4, character=True, save=save) for save in saves[1:]]
    return {
        "game": game,
        "attacker": {"weapons": [weapon | {"rules": list(rules)}]},
        "target": {"models": [group(10, 2, save=saves[0]), *leaders]},
    }


OWN, DEVASTATING = "Re-roll Damage (single)", "Devastating Wounds"
CHEAP = {
    "sorted saves": led("wh40k-11", 10, 4, 1, DEVASTATING, "Sustained Hits 1", saves=(5, 3, 2)),
    "two hundred attacks": led("wh40k-11", 50, 4, 1, saves=(5, 3, 2)),
    "a shot and a re-roll each": led("wh40k-11", 10, 1, "D6", OWN, DEVASTATING, saves=(5, 3, 2)),
    "two shots and a re-roll each": led("wh40k-11", 10, 2, "D6", OWN),
    "the same, held back": led("wh40k-10", 10, 2, "D6", OWN, DEVASTATING),
}


@pytest.mark.parametrize("attack", CHEAP.values(), ids=CHEAP)
def test_a_shape_with_a_shortcut_takes_a_small_part_of_the_limit(attack, monkeypatch):
    monkeypatch.setattr("mathhammer.limits.WORK", limits.WORK // 10)
    lost = solve(attack).wounds_lost
    assert sum(lost.values()) == 1
    assert 0 < lost[0] < lost.at_least(1)


def test_hundreds_of_attacks_that_share_a_command_reroll_are_not_refused(monkeypatch):
    """Their tokens land in the fold, where the estimate can be many times too high."""
    monkeypatch.setattr(run, "run_stage", never)
    guns = [
        {"count": 8, "attacks": 3, "damage": "D3"},
        {"count": 64, "attacks": 3, "damage": 3, "rules": [DEVASTATING]},
        {"count": 28, "attacks": 1, "damage": "D3", "rules": ["Sustained Hits D3"]},
    ]
    attacker = {
        "weapons": [gun | {"skill": 4, "strength": 4} for gun in guns],
        "rules": ["Re-roll Hits (single)", "Command Re-roll"],
    }
    target = {"models": [group(29, 1, toughness=9, save=6), group(1, 2, character=True)]}
    with pytest.raises(AssertionError, match="the work was started"):
        solve({"game": "wh40k-10", "attacker": attacker, "target": target})
