"""The bounds on a marker's error, and the sizes past which a formation is refused."""

from fractions import Fraction as F
from math import acos, pi

import pytest
from flint import fmpq

from mathhammer.errors import TooLargeError
from mathhammer_rules.classic.geometry import Formation, Scatter, barrage, blast, cells, volley
from mathhammer_rules.classic.geometry.arcs import TURN
from mathhammer_rules.classic.geometry.coverage import rounded
from mathhammer_rules.classic.geometry.formation import Model
from mathhammer_rules.classic.geometry.limits import check_size
from mathhammer_rules.classic.geometry.scatter import landings

LONE = Formation(1, 1, F(0), F(1), None)
BASE = Model(*map(fmpq, (0, 0, 0, 0)), fmpq(1, 2))
HULL = Model(*map(fmpq, (0, 0, 1, 1, 0)))


def moved(*inches, reroll=False, shift=0):
    return Scatter(tuple((distance, 1) for distance in inches), reroll, F(shift))


def arrows(*models, offsets=(3,)):
    return cells.Arrows(models, fmpq(3, 2), [fmpq(offset) for offset in offsets])


def share_within(inches, away):
    """The share of a 3" circle within so many inches of a point `away` from its centre."""
    return acos((3**2 + away**2 - inches**2) / (2 * 3 * away)) / pi


@pytest.mark.parametrize(
    ("later", "distance", "expected"),
    [
        (arrows(BASE), 0, 0),
        (arrows(BASE), 4, 2),
        (arrows(BASE, BASE, offsets=(3, 4)), 4, 2 * 2 * 2),
        (arrows(HULL), 4, 8),
        (arrows(BASE), 6, 0),  # the whole reach of 2" lies within the circle
        (arrows(BASE, offsets=(0,)), 1, 0),  # the whole circle lies within the reach
        # A circle of radius 4 cuts one of radius 2 if their centres are from 2" to 6" apart.
        (arrows(BASE._replace(x=fmpq(4))), 4, 2 * (share_within(6, 4) - share_within(2, 4))),
    ],
)
def test_how_often_a_later_marker_can_cross_the_edge_of_a_models_reach(later, distance, expected):
    assert float(cells.crossings(later, fmpq(distance))) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("scatter", "shots", "stake"),
    [
        # Later shots, arrows for each, the first marker's chance to move, and crossings.
        (moved(4), {2: 1}, 1 * F(2, 3) * 1 * 2),
        (moved(4), {0: 1, 1: 1, 4: 2}, F(3, 2) * F(2, 3) * 1 * 2),
        (moved(0, 4), {4: 1}, 3 * F(2, 3) * F(1, 2) * 2),
        (moved(0, 4, reroll=True), {2: 1}, 1 * (F(2, 3) + F(4, 9)) * F(1, 4) * 2),
    ],
)
def test_a_crossing_misleads_half_a_cell_at_most(monkeypatch, scatter, shots, stake):
    monkeypatch.setattr(volley, "cell_widths", lambda stakes, _: dict.fromkeys(stakes, TURN // 16))
    error = barrage(LONE, F(3), scatter, shots).error
    assert 0 <= error - stake / 16 / 2 < F(1, 10**6)


@pytest.mark.parametrize(("width", "refused"), [(F(3, 20), False), (F(31, 200), True)])
def test_a_barrage_is_refused_past_an_error_of_a_tenth(monkeypatch, width, refused):
    # The stake is 4/3, so cells of 3/20 of a turn leave an error of exactly a tenth.
    monkeypatch.setattr(volley, "error_bound", lambda stakes, _: stakes[4] * width / 2)
    if refused:
        with pytest.raises(TooLargeError, match=r"2 shots on 1 models .* within 0\.1"):
            barrage(LONE, F(3), moved(4), {2: 1})
    else:
        assert barrage(LONE, F(3), moved(4), {2: 1}).error < F(101, 1000)


def test_cells_are_as_wide_as_an_error_of_nine_in_a_thousand_allows():
    stakes = {0: F(0), 1: F(1), 2: F(4), 3: F(4)}
    later = {0: arrows(BASE), 1: arrows(BASE), 2: arrows(BASE), 3: arrows(*[BASE] * 13)}
    widths = cells.cell_widths(stakes, later)
    assert float(cells.error_bound(stakes, widths)) == pytest.approx(0.009)
    assert widths[0] == TURN
    assert widths[1] / widths[2] == pytest.approx(2)  # four times the stake, twice the cells
    assert widths[3] / widths[2] == pytest.approx(2)  # four times the work, half the cells


def test_past_the_most_work_the_cells_grow_and_the_error_with_them():
    # A cell costs 3, and 12 for a hull at each of two offsets; 250,000 is the most.
    widths = cells.cell_widths({4: F(10**6)}, {4: arrows(HULL, offsets=(1, 3))})
    assert TURN / widths[4] == pytest.approx(250_000 / (3 + 2 * 12), rel=1e-7)


def test_weights_that_fit_in_24_bits_are_kept_whole():
    weights = {(0,): 1, (1,): 2**24 - 1}
    assert rounded({counts: 3 * n for counts, n in weights.items()}, 3 * 2**24) == (weights, 0)


def test_longer_weights_go_to_the_nearest_and_the_largest_takes_up_the_rest():
    # In parts of 2**24 the first three are 0.1, 2.4 and 2.6. The rarest stays possible.
    total = 10 * 2**24
    weights, error = rounded({(0,): 1, (1,): 24, (2,): 26, (3,): total - 51, (4,): 0}, total)
    assert weights == {(0,): 1, (1,): 2, (2,): 3, (3,): 2**24 - 6}
    assert 0 <= error - F(9 + 4, total) < F(1, 2**32)


def test_weight_that_is_in_doubt_counts_as_error_up_to_one():
    assert rounded({(0,): 1, (1,): 2}, 4, F(1, 8)).error == F(1, 4) + F(1, 8)
    assert rounded({(0,): 1}, 2, F(3, 4)).error == 1


def test_a_score_that_may_or_may_not_be_rerolled_keeps_only_what_is_sure():
    # Quarters of the turn score 0, 1 and 2, and the last is in doubt: the mean is 3/4 to 5/4.
    quarter = TURN // 4
    ring = [(score * quarter, (score + 1) * quarter, score) for score in range(3)]
    landed, total = landings(moved(1, reroll=True), lambda _: ring, int, best=2)
    chances = [F(landing.weight, total) for landing in landed]
    # Each follows a first roll of 0. A 2 is kept. A 1 is kept or, at worst, follows itself.
    assert chances == [F(1, 16), F(1, 16) + F(1, 16), F(1, 16) + F(1, 4)]


def test_a_score_at_the_least_that_the_average_may_be_is_in_doubt():
    # Quarters of the turn score 0, 1 and 3, so the mean is from 1 to 7/4.
    quarter = TURN // 4
    ring = [(n * quarter, (n + 1) * quarter, score) for n, score in enumerate((0, 1, 3))]
    landed, total = landings(moved(1, reroll=True), lambda _: ring, int, best=3)
    assert F(landed[1].weight, total) == F(1, 16) + F(1, 16)


def test_the_largest_barrage_is_24_shots_at_100_models():
    check_size(100, 24)
    for models, shots in ((101, 24), (100, 25)):
        with pytest.raises(TooLargeError):
            check_size(models, shots)


def test_only_a_marker_that_may_be_shifted_has_a_limit_on_models():
    line = Formation(101, 1, F(9), F(1), None)
    assert blast(line, (F(3),), moved(0)) == ({(1,): 1}, 0)
    with pytest.raises(TooLargeError, match="at most 100 models, not 101"):
        blast(line, (F(3),), moved(0, shift=2))


@pytest.mark.parametrize("doubt", [0, 1])
def test_a_score_of_exactly_the_average_is_kept(doubt):
    # Scores of 0, 1 and 2, where the mean is 1; or is 1 at the most, if a 2 is in doubt.
    quarter = TURN // 4
    ring = [(0, quarter, 0), (quarter, 3 * quarter, 1), (3 * quarter, TURN, 2)][: 3 - doubt]
    landed, total = landings(moved(1, reroll=True), lambda _: ring, int, best=2)
    assert [F(landing.weight, total) for landing in landed[:2]] == [F(1, 16), F(1, 8) + F(1, 2)]
