"""Each function against its plain definition in floating point, which shares no code with it."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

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

SQUAD = Formation(10, 2, F(1), F(160, 127), None)  # 32 mm bases
RAGGED = Formation(7, 3, F(3, 5), F(125, 127), None)
TANKS = Formation(3, 2, F(9, 7), F(0), (F(31, 10), F(23, 5)))
FORMATIONS = {"squad": SQUAD, "ragged": RAGGED, "tanks": TANKS}
each_formation = pytest.mark.parametrize("formation", FORMATIONS.values(), ids=FORMATIONS)
with_and_without_reroll = pytest.mark.parametrize("reroll", [False, True])

DISTANCES = ((0, 3), (1, 1), (3, 2), (6, 2))


def directions(count):
    return np.exp(2j * np.pi * (np.arange(count) + 0.5) / count)


class Table:
    """A formation, with points as complex numbers."""

    def __init__(self, formation):
        width, length = map(float, formation.hull or (formation.base, formation.base))
        gap, columns = float(formation.spacing), -(-formation.models // formation.rows)
        row, column = np.divmod(np.arange(formation.models), columns)
        self.centres = (column - (columns - 1) / 2) * (width + gap)
        self.centres = self.centres + 1j * (row * (length + gap) + length / 2)
        self.box = (width / 2, length / 2) if formation.hull else (0, 0)
        self.radius = float(formation.base) / 2
        self.aims = sorted(self.centres, key=lambda c: round(abs(c - self.centres.mean()), 9))

    def gaps(self, points):
        offsets = np.asarray(points)[..., None] - self.centres
        across, along = abs(offsets.real) - self.box[0], abs(offsets.imag) - self.box[1]
        return np.hypot(across.clip(0), along.clip(0)) - self.radius

    def count(self, points, diameter):
        return (self.gaps(points) <= diameter / 2).sum(-1)

    def aim(self, diameter):
        return max(self.aims, key=lambda centre: self.count(centre, diameter))

    def shifted(self, points, diameter, shift):
        counts = self.count(points, diameter)
        if not shift:
            return counts
        lines = np.arange(-32, 33) / 4
        spots = (self.aim(diameter) + lines[:, None] + 1j * lines).ravel()
        values = self.count(spots, diameter)
        spots, values = spots[values > 1], values[values > 1]
        best = ((abs(points[:, None] - spots) <= shift) * values).max(-1)
        return np.maximum.reduce([counts, best, self.count(points, diameter + 2 * shift) > 0])


def scattered(count):
    """Evenly spread moves, and the chance of each."""
    moves = np.concatenate([inches * directions(count) for inches, _ in DISTANCES])
    chances = np.repeat([weight for _, weight in DISTANCES], count)
    return moves, chances / chances.sum()


def rerolled(chances, scores):
    poor = scores < chances @ scores
    return chances * (~poor + chances[poor].sum())


def assert_near(coverage, outcomes, chances, slack):
    """`slack` is for the sweep's own coarseness."""
    expected = Counter()
    for outcome, chance in zip(outcomes, chances, strict=True):
        expected[tuple(outcome)] += chance
    total = sum(coverage.weights.values())
    keys = {*expected, *coverage.weights}
    distance = sum(abs(coverage.weights.get(key, 0) / total - expected[key]) for key in keys) / 2
    assert distance <= coverage.error + slack
    assert total <= 2**24
    assert min(coverage.weights.values()) > 0


def assert_volley_near(coverage, first, later, shots, chances, slack):
    """Each landing has the hits `first`, and those of `shots` more drawn from `later`."""
    expected = np.zeros(200)
    for hits, shot, chance in zip(first, later, chances, strict=True):
        total = np.ones(1)
        for _ in range(shots):
            total = np.convolve(total, shot)
        expected[hits : hits + len(total)] += chance * total
    assert_near(coverage, [(hits,) for hits in range(200)], expected, slack)


@each_formation
@with_and_without_reroll
@pytest.mark.parametrize("diameters", [(3,), (5, 7, 10)])
def test_blast(formation, diameters, reroll):
    table, (moves, chances) = Table(formation), scattered(5000)
    points = table.aim(diameters[-1]) + moves
    within = np.stack([table.count(points, diameter) for diameter in diameters], -1)
    chances = rerolled(chances, within[:, -1]) if reroll else chances
    coverage = blast(formation, tuple(map(F, diameters)), Scatter(DISTANCES, reroll, F(0)))
    assert_near(coverage, np.diff(within, prepend=0).tolist(), chances, 1e-3)
    assert coverage.error < 1e-5


@each_formation
def test_shifted_blast(formation):
    table, (moves, chances) = Table(formation), scattered(1000)
    counts = table.shifted(table.aim(3) + moves, 3, 2 + 1e-9)
    coverage = blast(formation, (F(3),), Scatter(DISTANCES, False, F(2)))
    assert_near(coverage, counts[:, None].tolist(), chances, 2e-3)
    assert coverage.error < 1e-5


@pytest.mark.parametrize(
    ("formation", "reroll", "shift"),
    [(SQUAD, False, 0), (RAGGED, True, 0), (TANKS, False, 0), (RAGGED._replace(models=4), True, 2)],
)
def test_barrage(formation, reroll, shift):
    table, (moves, chances) = Table(formation), scattered(240)
    aim, arrows = table.aim(3), directions(251)
    first = table.shifted(aim + moves, 3, shift and shift + 1e-9)
    nearer = aim + moves * (1 - 3 / abs(moves).clip(3))
    chosen = np.maximum(first, table.shifted(nearer, 3, shift and shift + 1e-9))
    later = []
    for move, hit in zip(moves, chosen, strict=True):
        counts = np.max([table.count(aim + move + r * arrows, 3) for r in {3, 3 - shift}], 0)
        roll = np.bincount(counts, minlength=11) / len(arrows) * 2 / 3
        poor = roll * (2 * np.arange(11) <= hit) * reroll
        roll[hit] += 1 / 3
        later.append(roll - poor + poor.sum() * roll)
    chances = rerolled(chances, first) if reroll else chances
    coverage = barrage(formation, F(3), Scatter(DISTANCES, reroll, F(shift)), {3: 1})
    assert_volley_near(coverage, first, later, 2, chances, 0)
    assert coverage.error < 0.01


@each_formation
@with_and_without_reroll
def test_apocalyptic_barrage(formation, reroll):
    table, (moves, chances) = Table(formation), scattered(1000)
    faces = 2.5 * np.array([0, 0, 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    turns = [1, 24 + 7j, 15 + 8j, 21 + 20j, 8 + 15j, 7 + 24j]
    circles = max(
        (aim + faces * turn / abs(turn) for aim, turn in product(table.aims, turns)),
        key=lambda circles: ((under := table.gaps(circles) <= 2.5).any(0).sum(), under.sum()),
    )
    counts = table.count(moves[:, None] + circles, 5)
    chances = rerolled(chances, counts.sum(-1)) if reroll else chances
    strikes = [np.bincount(row) / 6 for row in counts]
    coverage = apocalyptic_barrage(formation, Scatter(DISTANCES, reroll, F(0)), {3: 1})
    assert_volley_near(coverage, [0] * len(moves), strikes, 3, chances, 2e-3)
    assert coverage.error < 1e-5


@each_formation
@pytest.mark.parametrize("size", [TEMPLATE, HELLSTORM], ids=["template", "hellstorm"])
@pytest.mark.parametrize("distance", [F(0), F(7, 10), F(16, 5), F(13, 2), F(13)])
def test_template(formation, size, distance):
    # A teardrop is the union of its head, shrunk towards the tip by every factor.
    length, radius = float(size[0]), float(size[1]) / 2
    factors, turns = np.linspace(0, 1, 80), directions(720)[:360, None]
    gaps = Table(formation).gaps(-1j * float(distance) + turns * factors * (length - radius))
    covered = (gaps <= factors[:, None] * radius).any(1).sum(-1).max()
    assert template(formation, *size, distance, F(0)) == ({(covered,): 1}, 0)
