"""How a classic scenario's values are read: each bound at its edge, and each written back."""

import pytest

from heresy_shots import gun, model, scenario, squad, tank
from mathhammer import InputError, Scenario


def understood(weapon=None, target=None, game="horus-heresy-2", **situation):
    data = scenario(weapon or gun(), target, **situation) | {"game": game}
    return Scenario.from_dict(data).to_dict()


def weapon_in(data):
    return (data.get("attacker") or data["attackers"][0])["weapons"][0]


@pytest.mark.parametrize(
    ("key", "lowest", "highest"), [("skill", 0, 10), ("ap", 1, 6), ("initiative", 0, 10)]
)
def test_a_weapons_skill_ap_and_rating_have_a_range(key, lowest, highest):
    for value in (lowest, highest):
        assert weapon_in(understood(gun(**{key: value})))[key] == value
    for value in (lowest - 1, highest + 1):
        with pytest.raises(InputError, match=key):
            understood(gun(**{key: value}))


def test_a_strength_is_at_least_one_or_else_blank():
    assert weapon_in(understood(gun(strength=1)))["strength"] == 1
    with pytest.raises(InputError, match="strength"):
        understood(gun(strength=0))
    for blank in ("X", "-"):
        assert understood(gun("Fleshbane", strength=blank)) == understood(
            gun("Fleshbane", strength=None)
        )


@pytest.mark.parametrize("key", ["save", "invulnerable"])
def test_a_save_is_from_two_to_seven(key):
    assert understood(target=model(**{key: 2}))["target"]["models"][0][key] == "2+"
    understood(target=model(**{key: 7}))
    for value in (1, 8):
        with pytest.raises(InputError, match=key):
            understood(target=model(**{key: value}))


def test_cover_is_a_save_or_none_and_a_mere_yes_only_where_the_game_has_a_usual_one():
    assert understood(cover=2)["situation"]["cover"] == "2+"
    for no in (False, "no", "false", "-"):
        assert understood(cover=no) == understood(cover=7)
    for yes in (True, "yes", "true"):
        assert understood(game="hybrid", cover=yes)["situation"]["cover"] == "5+"
        with pytest.raises(InputError, match="is the save that the cover gives"):
            understood(cover=yes)
    for value in (1, 8):
        with pytest.raises(InputError, match="cover"):
            understood(cover=value)


def test_zones_are_written_back_as_they_are_given():
    blast = gun("Apocalyptic Mega-blast", strength="10/7/5", ap="1/4/-", models_covered=[1, 1, 1])
    written = weapon_in(understood(blast))
    assert (written["strength"], written["ap"]) == ("10/7/5", "1/4/-")
    for strength in ("10/7", "10/7/5/3"):
        with pytest.raises(InputError, match="one for each of three zones"):
            understood(blast | {"strength": strength})


@pytest.mark.parametrize(
    ("given", "written"),
    [
        *[("25.4mm", "1"), ("254 mm", "10"), ("32mm", "32mm"), (1.25, "1.25"), ("0.001", "0.001")],
        ("1.00000000000000000001", "1.00000000000000000001"),
    ],
)
def test_a_length_is_written_in_inches_if_millimetres_are_not_needed(given, written):
    target = squad(model(), formation={"base": given})
    assert understood(target=target)["target"]["formation"]["base"] == written


def test_damage_is_one_and_a_facing_is_one_of_three():
    understood(gun(damage=1), tank(), facing="Rear")
    with pytest.raises(InputError, match="is 1 for every weapon"):
        understood(gun(damage=2))
    with pytest.raises(InputError, match="unknown facing"):
        understood(facing="top")
