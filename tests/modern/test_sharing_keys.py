"""The keys by which a table's cells share work: what each one must tell apart, and what not."""

from dataclasses import replace
from fractions import Fraction

import pytest

from mathhammer import games, house, table
from mathhammer.games import find_game
from mathhammer_rules.modern.sharing import sharing
from modern_shots import HIT, WOUND, leader, model, on, scenario, squad, unit, weapon

TENTH, ELEVENTH = "wh40k-10", "wh40k-11"
PARTS = ("number", "dice", "landing", "share", "notes")
MARINE = model(save=3, wounds=2)
LED = squad(MARINE, leader(save=2))


def keys_of(*cells, game=TENTH):
    """Each cell's keys by their names, or None if it must be solved alone."""
    game = find_game(game)
    matcher = sharing(game)
    for attackers, target in cells:
        data = scenario(attackers, target)
        del data["game"]
        spec = game.schema.model_validate(data, context=game)
        guns, foe = matcher.attacker(spec), matcher.target(spec)
        if keys := guns and foe and matcher.keys(guns, foe):
            (number, dice, landing, *share), notes = keys
            yield dict(zip(PARTS, (number, dice, landing, Fraction(*share), notes), strict=True))
        else:
            yield None


def differences(*cells, game=TENTH):
    first, second = keys_of(*cells, game=game)
    return " ".join(part for part in PARTS if first[part] != second[part])


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        (weapon(), weapon(name="Bolter"), ""),
        (weapon(), weapon(attacks=2), "number"),
        (weapon(), weapon(count=2), "number"),
        (weapon(), weapon("+1 Attacks"), "number"),
        (weapon(), weapon("Rapid Fire 1"), ""),  # not at half range
        (weapon(), weapon("Pistol"), "notes"),
        (weapon("Pistol"), weapon("Pistol", "+1 to Hit"), "dice notes"),
        (weapon(), weapon("Heavy"), "notes"),  # on the move
        (weapon(), weapon("Precision"), "notes"),  # at like models
        (weapon(), weapon(skill=4), "dice"),
        (weapon(), weapon(strength=5), "dice"),
        (weapon(strength=5), weapon(strength=7), ""),  # both wound on 3+
        (weapon("+1 Strength", strength=5), weapon("+1 Strength", strength=7), "dice"),
        (weapon(), weapon("Lethal Hits"), "dice notes"),
        (weapon("Critical Hits 4+"), weapon("Critical Hits 4+", skill=5), "dice notes"),
        (weapon(), weapon(ap=-1), "share"),
        (weapon(), weapon("Improve AP (1)"), "share notes"),
        (weapon(), weapon(damage=2), "landing"),
        (weapon(damage=2), weapon(damage="D3+1"), ""),  # either slays a model
        (weapon(), weapon("+1 Damage"), "landing notes"),
        (weapon(), weapon("Devastating Wounds"), "dice landing notes"),
    ],
)
def test_a_change_to_the_weapon_changes_only_the_keys_that_it_bears_on(first, second, differ):
    assert differences((first, MARINE), (second, MARINE)) == differ


@pytest.mark.parametrize(
    ("gun", "first", "second", "differ"),
    [
        (weapon(), MARINE, MARINE | {"save": 4}, "share"),
        (weapon(), MARINE, MARINE | {"toughness": 5}, "dice"),
        (weapon(), model(toughness=5), model(toughness=7), ""),
        (weapon(), MARINE, MARINE | {"count": 5}, "landing"),
        (weapon("Blast"), model(count=4), model(count=5), "number landing"),
        (weapon("Blast"), model(count=5), model(count=9), "landing"),
        (weapon("Blast"), model(count=9), model(count=10), "number landing"),
        (weapon(), model(), model("Stealth"), "dice notes"),
        (weapon(), model(), model("Feel No Pain 5+"), "landing notes"),
        (weapon(), model(), model("Feel No Pain 5+ (mortal wounds)"), "notes"),
        (weapon(), LED, squad(MARINE, leader(save=4)), "landing"),
        (weapon(), LED, squad(MARINE, leader(save=2, toughness=5)), "dice"),
        (weapon("Anti-Fly 2+"), squad(), squad(keywords=["Infantry"]), "notes"),
        (weapon("Anti-Fly 2+"), squad(keywords=["Fly"]), squad(keywords=["Beast"]), "dice"),
    ],
)
def test_a_change_to_the_target_changes_only_the_keys_that_it_bears_on(gun, first, second, differ):
    assert differences((gun, first), (gun, second)) == differ


def test_precision_is_part_of_the_landing_where_there_is_a_leader():
    assert differences((weapon(), LED), (weapon("Precision"), LED)) == "dice landing notes"


def test_a_condition_that_the_target_meets_is_as_good_as_none():
    cells = (weapon("+1 Damage"), LED), (weapon("+1 Damage (target led)"), LED)
    assert differences(*cells) == "notes"


def test_a_pool_into_like_models_keeps_its_dice_whatever_its_damage():
    assert differences((weapon(), MARINE), (weapon(damage=2), MARINE), game=ELEVENTH) == "landing"


def test_devastating_wounds_meet_their_own_modifiers():
    gun = weapon("Devastating Wounds", damage=3)
    cells = [(gun, model(f"-{less} Damage (mortal wounds)")) for less in (1, 2)]
    assert differences(*cells) == "landing notes"


def test_a_landing_is_told_by_the_damage_and_not_by_the_rule_that_gives_it():
    cells = (weapon(damage=2), MARINE), (weapon("+1 Damage"), MARINE)
    assert differences(*cells) == "notes"


def test_mortal_wounds_meet_their_own_feel_no_pain():
    numb = [model(f"Feel No Pain {needs}+ (mortal wounds)") for needs in (4, 5)]
    for gun in (weapon("Devastating Wounds"), weapon("Mortal Wounds 1 on Critical Hit")):
        assert differences(*((gun, target) for target in numb)) == "landing notes"


@pytest.mark.parametrize(
    ("game", "target", "differ"),
    [(TENTH, LED, "landing"), (ELEVENTH, LED, "dice landing"), (ELEVENTH, MARINE, "share")],
)
def test_saves_that_are_sorted_are_among_the_dice(game, target, differ):
    assert differences((weapon(), target), (weapon(ap=-1), target), game=game) == differ


@pytest.mark.parametrize(
    ("target", "share"),
    [
        (model(), 1),
        (MARINE, 1 - on(3)),
        (model("Re-roll Saves", save=3), (1 - on(3)) ** 2),
        (LED, 1),  # each group's save stays in its landing
    ],
)
def test_the_share_is_the_chance_to_fail_a_save_that_all_have(target, share):
    [keys] = keys_of((weapon(), target))
    assert keys["share"] == share


def test_several_weapons_share_only_a_whole_answer():
    pair, same, other = keys_of(
        *((unit(weapon(), weapon(ap=ap)), model(save=6)) for ap in (-1, -2, 0))
    )
    assert (pair["number"], pair["dice"], pair["share"]) == (None, None, 1)
    assert pair == same != other


@pytest.mark.parametrize(
    ("game", "attackers", "target"),
    [
        (TENTH, [weapon(), weapon()], None),
        (ELEVENTH, unit(weapon(), weapon()), None),
        (TENTH, unit(weapon(), rules=["Mortal Wounds 1"]), None),
        (TENTH, weapon("Blast", situation={"target_engaged": True}), None),
        (TENTH, weapon("Re-roll Hits (single)"), None),
        (TENTH, unit(weapon(), weapon("Re-roll Hits (single)")), None),
        (TENTH, weapon("-1 Toughness"), None),
        (TENTH, weapon("Set Damage to 2"), None),
        (TENTH, weapon("Ignore Modifiers (AP)"), model("Worsen AP (1)")),
        (TENTH, weapon("+1 Damage (on critical wound)"), None),
        (TENTH, weapon("+1 to Wound (S > T)"), None),
        (TENTH, weapon(), model("-1 Attacks")),
        (TENTH, weapon(), squad(rules=["Big Guns Never Tire"])),
    ],
)
def test_what_the_keys_cannot_tell_is_solved_alone(game, attackers, target):
    assert list(keys_of((attackers, target), game=game)) == [None]


@pytest.mark.parametrize(
    ("gun", "target"),
    [
        (weapon("Ignore Modifiers (AP)"), model("-1 to Hit")),
        (weapon(), model("Set Damage to 1")),
        (weapon(), model("+1 Wounds")),
        (weapon("+1 to Wound (target led)"), LED),
    ],
)
def test_a_rule_that_overrules_nothing_or_is_settled_early_has_keys(gun, target):
    assert None not in keys_of((gun, target))


def test_a_penalty_that_is_ignored_is_in_no_cell_of_a_table():
    rows = [{"name": str(ap), "weapons": [weapon("Ignore Modifiers", ap=ap)]} for ap in (-1, -2)]
    columns = [squad(model(save=3), rules=["Worsen AP (1)"], name="Grim")]
    spec = {"game": TENTH, "rows": rows, "columns": columns, "measures": ["mean wounds_lost"]}
    odds = table(spec, workers=1)
    for ap in (-1, -2):
        assert odds.figure(str(ap), "Grim") == HIT * WOUND * (1 - on(3 - ap))


def test_a_rule_that_always_holds_is_counted_once(monkeypatch):
    monkeypatch.setattr(games, "_DECLARED", {})
    house.derive(
        "club", TENTH, add={"Frail": {"defending": "-1 to Saves", "stacks": True}}, always=["Frail"]
    )
    [keys] = keys_of((weapon(), MARINE), game="club")
    assert keys["share"] == 1 - on(4)


def test_a_game_with_a_plan_of_its_own_shares_nothing():
    assert sharing(replace(find_game(TENTH), plan=lambda battle: None)) is None


def test_a_unit_that_cannot_fire_has_no_guns_to_match():
    game = find_game(TENTH)
    data = scenario(weapon("Blast"), target_engaged=True)
    del data["game"]
    assert sharing(game).attacker(game.schema.model_validate(data, context=game)) is None
