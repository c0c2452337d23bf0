"""Barrages and templates against values worked out by hand."""

from fractions import Fraction as F
from math import acos, pi, sqrt

import pytest

from classic.test_geometry_blast import PAIR, assert_chances
from mathhammer.errors import InputError, TooLargeError
from mathhammer_rules.classic.geometry import (
    HELLSTORM,
    TEMPLATE,
    Formation,
    Scatter,
    apocalyptic_barrage,
    barrage,
    blast,
    template,
)

LONE = Formation(1, 1, F(0), F(1), None)
FILE = Formation(12, 12, F(1), F(1), None)  # a base starts every 2"


def moved(inches, reroll=False, shift=0):
    return Scatter(((inches, 1),), reroll, F(shift))


def test_one_shot_is_a_blast():
    assert barrage(FILE, F(3), moved(2), {1: 1}) == blast(FILE, (F(3),), moved(2))


def test_a_random_number_of_shots_mixes_the_hits_of_each_number():
    # No shots, one twice as often, or three. A later one hits one time in three.
    shots = {0: 1, 1: 2, 3: 1}
    assert barrage(LONE, F(3), moved(0), shots) == ({(0,): 9, (1,): 18 + 4, (2,): 4, (3,): 1}, 0)
    # Each strike hits one time in three.
    expected = {(0,): 27 + 36 + 8, (1,): 18 + 12, (2,): 6, (3,): 1}
    assert apocalyptic_barrage(LONE, moved(0), shots) == (expected, 0)


@pytest.mark.parametrize("reroll", [False, True])
def test_a_later_marker_reaches_a_neighbour_over_an_arc(reroll):
    # A Hit covers the first model again. An arrow leaves it, and may find the one 3" away.
    once = 1 / 3 + 2 / 3 * acos((3**2 + 3**2 - 2**2) / (2 * 3 * 3)) / pi
    later = 1 - (1 - once) ** (2 if reroll else 1)
    expected = {(1,): (1 - later) ** 2, (2,): 2 * later * (1 - later), (3,): later**2}
    assert_chances(barrage(PAIR, F(3), moved(0, reroll), {3: 1}), expected)


def test_a_later_marker_is_shifted_back_no_further_than_onto_the_first():
    # The first touches both neighbours, which a marker anywhere else does not.
    line = Formation(3, 1, F(1), F(1), None)
    assert barrage(line, F(3), moved(0, shift=4), {2: 1}).weights == {(6,): 1}


def test_only_a_hit_keeps_a_later_marker_on_a_lone_model():
    # An arrow moves it 3", and the reach is 2". Two later shots each roll a Hit one time in three.
    assert barrage(LONE, F(3), moved(0), {3: 1}) == ({(1,): 4, (2,): 4, (3,): 1}, 0)
    assert barrage(LONE, F(3), moved(0, reroll=True), {2: 1}) == ({(1,): 4, (2,): 5}, 0)
    assert barrage(LONE, F(3), moved(0, shift=2), {2: 1}) == ({(2,): 1}, 0)


@pytest.mark.parametrize("faces", range(7))
@pytest.mark.parametrize("reroll", [False, True])
def test_a_later_marker_rolls_the_same_scatter_die_as_the_first(faces, reroll):
    weights, error = barrage(LONE, F(3), moved(0, reroll)._replace(hit_faces=faces), {2: 1})
    arrows = F(6 - faces, 6) ** (2 if reroll else 1)
    assert (F(weights.get((1,), 0), sum(weights.values())), error) == (arrows, 0)


def test_a_later_marker_can_come_back_to_a_model_that_the_first_missed():
    back = 1 / 3 + 2 / 3 * acos((4**2 + 3**2 - 2**2) / (2 * 4 * 3)) / pi
    weights, error = barrage(LONE, F(3), moved(4), {2: 1})
    assert set(weights) == {(0,), (1,)}
    assert abs(weights[1,] / sum(weights.values()) - back) <= error < 0.01


def test_the_middle_circle_takes_two_faces_of_the_die():
    # The outer circles are 3.54" from the model, and the reach is 3".
    assert apocalyptic_barrage(LONE, moved(0), {2: 1}) == ({(0,): 4, (1,): 4, (2,): 1}, 0)


def test_barrages_past_the_limits_are_refused():
    with pytest.raises(TooLargeError, match="at most 24 shots"):
        barrage(LONE, F(3), moved(0), {25: 1})
    with pytest.raises(TooLargeError, match="100 models"):
        apocalyptic_barrage(FILE._replace(models=101), moved(0), {2: 1})
    with pytest.raises(InputError, match="cannot be shifted"):
        apocalyptic_barrage(LONE, moved(0, shift=2), {2: 1})


@pytest.mark.parametrize(
    ("size", "distance", "reach", "covered"),
    [
        (TEMPLATE, 0, 0, 5),  # the bases at 0", 2", 4", 6" and 8"
        (TEMPLATE, 1, 0, 4),
        (TEMPLATE, 8, 0, 1),
        (TEMPLATE, 8 + F(1, 10**30), 0, 0),
        (HELLSTORM, 1, 0, 8),
        (TEMPLATE, 10, 12, 5),
        (TEMPLATE, 17, 12, 2),
        (TEMPLATE, 21, 12, 0),
    ],
)
def test_a_template_covers_the_models_in_file_that_it_reaches(size, distance, reach, covered):
    assert template(FILE, *size, F(distance), F(reach)) == ({(covered,): 1}, 0)


def test_a_template_is_turned_to_reach_a_model_off_to_one_side():
    # The near corners are 3" to each side and 4" ahead: 5" away.
    tanks = Formation(2, 1, F(6), F(0), (F(4), F(6)))
    assert template(tanks, F(5), F(2), F(4), F(0)) == ({(1,): 1}, 0)
    assert template(tanks, F(49, 10), F(2), F(4), F(0)) == ({(0,): 1}, 0)


def test_a_template_that_just_spans_a_gap_covers_the_hulls_on_both_sides():
    # From the side of the first hull to that of the fourth is 5.5", the width of the head.
    line = Formation(5, 1, F(1, 2), F(0), (F(2), F(3)))
    assert template(line, F(16), F(11, 2), F(12), F(0)) == ({(4,): 1}, 0)
    assert template(line, F(16), F(549, 100), F(12), F(0)) == ({(3,): 1}, 0)


def test_a_barrage_whose_error_cannot_be_kept_small_is_refused():
    horde = Formation(100, 10, F(0), F(1), None)
    with pytest.raises(TooLargeError, match=r"to within 0\.1; give the models covered"):
        barrage(horde, F(5), moved(4), {24: 1})


@pytest.mark.parametrize("shots", [2, 3])
@pytest.mark.parametrize("reroll", [False, True])
def test_a_barrage_that_cannot_miss_is_exact(shots, reroll):
    assert barrage(LONE, F(3), moved(0, reroll, shift=2), {shots: 1}) == ({(shots,): 1}, 0)


def test_the_five_circles_scatter_as_one():
    # Moved 1", the middle circle keeps the model. An outer one, 3.54" off, reaches it over an arc.
    away = 5 / sqrt(2)
    outer = acos((away**2 + 1 - 3**2) / (2 * away)) / pi
    weights, error = apocalyptic_barrage(LONE, moved(1), {3: 1})
    mean = sum(hits * weight for (hits,), weight in weights.items()) / sum(weights.values())
    assert 0 < abs(mean - 3 * (2 + 4 * outer) / 6) <= 3 * error < 1e-6


def test_the_sizes_of_the_templates():
    assert (TEMPLATE, HELLSTORM) == ((8, 2.75), (16, 5.5))


@pytest.mark.parametrize(("reach", "covered"), [(0, 1), (F(1, 4), 1), (F(3, 4), 2), (4, 2)])
def test_a_torrent_tries_each_half_inch_from_the_nearest_that_it_reaches(reach, covered):
    # The bases start 5" apart, so a 5.5" template covers both only from within half an inch.
    file = Formation(2, 2, F(4), F(1), None)
    assert template(file, F(11, 2), F(2), F(1), F(reach)) == ({(covered,): 1}, 0)


def test_a_torrent_may_be_best_between_its_nearest_and_its_furthest():
    # The head spans the gap only when its centre, 7" out, is beside these hulls of 0.1".
    # Of 6.5", 7", 7.5" and 8" from them, that is at 7".
    slats = Formation(2, 1, F(2), F(0), (F(1), F(1, 10)))
    assert template(slats, F(8), F(2), F(8), F(3, 2)) == ({(2,): 1}, 0)


@pytest.mark.parametrize(("models", "width"), [(2, 1), (4, 2)])
def test_a_head_exactly_as_wide_as_a_gap_covers_the_hulls_on_both_sides(models, width):
    line = Formation(models, 1, F(2), F(0), (F(width), F(3)))
    assert template(line, F(8), F(2), F(6), F(0)) == ({(2,): 1}, 0)
    assert template(line, F(8), F(199, 100), F(6), F(0)) == ({(1,): 1}, 0)
