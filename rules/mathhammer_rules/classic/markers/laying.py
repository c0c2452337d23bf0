"""A marker's hits, worked out by laying it over the target's formation."""

from dataclasses import dataclass
from fractions import Fraction

from mathhammer.effects.clauses import Clause, InForce
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import geometry
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.geometry import Coverage, Scatter
from mathhammer_rules.classic.markers.hits import (
    CLOVER,
    TEMPLATE,
    Markers,
    aimed,
    arrows,
    hit_faces,
)
from mathhammer_rules.classic.schema import Formation, Weapon
from mathhammer_rules.classic.terms import Faces, Marker

_USUAL_SCATTER = Dice((6, 6))


def formation_of(models: int, layout: Formation) -> geometry.Formation:
    if layout.base:
        return geometry.Formation(models, layout.rows, layout.spacing, layout.base, hull=None)
    width, length = layout.hull
    return geometry.Formation(models, layout.rows, layout.spacing, Fraction(0), (width, length))


@dataclass(frozen=True)
class Laying:
    """One weapon's markers over one formation. The firer's choices are added to `notes`."""

    weapon: Weapon
    attacks: Dice
    most: int  # the shots that one copy of the weapon can fire
    marker: Marker
    formation: geometry.Formation
    rules: InForce
    facts: Facts
    notes: list[str]

    def markers(self) -> Markers:
        self.notes.append(
            "Every marker is laid over the formation as it stands before any model falls."
        )
        if self.marker.shape == TEMPLATE:
            return self._template()
        if self.rules.has(a.MARKER_NEEDS_HIT, self.facts):
            return self._aimed_blast()
        if self.marker.shape == CLOVER:
            return self._apocalyptic_barrage()
        if self.rules.has(a.BARRAGE, self.facts) and self._shots > 1:
            return self._barrage()
        return self._blast()

    @property
    def _shots(self) -> int:
        """The most that all the copies of the weapon can fire."""
        return self.weapon.count * self.most

    @property
    def _reach(self) -> Fraction:
        return Fraction(max(self.rules.values(a.MARKER_REACH, self.facts), default=0))

    @property
    def _rerolls(self) -> list[Clause]:
        """Only a re-roll of every miss scatters a marker again."""
        rerolls = self.rules.clauses(a.REROLL_HITS, self.facts)
        return [clause for clause in rerolls if clause.value == Faces.FAILED]

    def _assume(self, *policies: str) -> None:
        self.notes.extend(geometry.POLICIES[policy] for policy in policies)

    def _template(self) -> Markers:
        distance = self.facts.situation.distance
        if distance is None:
            raise InputError("is missing, and a template needs it", place=("situation", "distance"))
        self._assume("torrent" if self._reach else "template")
        length, width = self.marker.sizes
        hits, error = geometry.template(self.formation, length, width, distance, self._reach)
        return Markers(hits, error=error)

    def _aimed_blast(self) -> Markers:
        self._assume("blast")
        rules, facts = self.rules, self.facts
        drift, *_ = *rules.values(a.UNSEEN_SCATTER, facts), *rules.values(a.MARKER_NEEDS_HIT, facts)
        stays, strays = self._one_marker(certain(0)), self._one_marker(drift.weights())
        error = max(stays.error, strays.error) * self._shots
        return aimed(stays.weights, strays.weights, rules, facts)._replace(error=error)

    def _blast(self) -> Markers:
        """Each marker scatters alone. The plan makes any re-roll, which may be a single one."""
        hits, error = self._one_marker(self._distances())
        self._assume("blast", *self._options())
        total = sum(hits.values())
        mean = Fraction(sum(sum(counts) * weight for counts, weight in hits.items()), total)
        low = frozenset(counts for counts in hits if sum(counts) < mean)
        rolls = self._shots * (2 if self._rerolls else 1)
        return Markers(hits, low, error=error * rolls)

    def _barrage(self) -> Markers:
        """The shots of all the copies land as one pattern."""
        scatter, (diameter,) = self._as_one(), self.marker.sizes
        self._assume("blast", *self._options(), "barrage")
        shots = summed(*[self.attacks.weights()] * self.weapon.count)
        hits, error = geometry.barrage(self.formation, diameter, scatter, shots)
        return Markers(hits, copies=1, error=error)

    def _apocalyptic_barrage(self) -> Markers:
        """Each copy has a marker of its own."""
        scatter = self._as_one()
        self._assume(*self._options(), "apocalyptic barrage")
        hits, error = geometry.apocalyptic_barrage(self.formation, scatter, self.attacks.weights())
        return Markers(hits, copies=self.weapon.count, error=error * self.weapon.count)

    def _one_marker(self, distances: Weights[int]) -> Coverage:
        scatter = Scatter(tuple(distances.items()), reroll=False, shift=self._reach)
        return geometry.blast(self.formation, self.marker.sizes, scatter)

    def _options(self) -> list[str]:
        """The policies for what the weapon's rules let its firer do."""
        return [name for name, can in (("reroll", self._rerolls), ("shift", self._reach)) if can]

    def _distances(self) -> Weights[int]:
        """The inches that a marker scatters."""
        rules, facts = self.rules, self.facts
        dice = min(rules.values(a.SCATTER, facts), default=_USUAL_SCATTER)
        if self.weapon.skill is None and dice.highest:
            raise InputError("is missing, and scatter needs it", place=("skill",))
        unseen = rules.has(a.BARRAGE, facts) and facts.situation.indirect
        skill = 0 if unseen else max(0, self.weapon.rating + sum(rules.values(a.SKILL, facts)))
        moved = mapped(dice.weights(), lambda inches: max(0, inches - skill))
        return followed_by(arrows(rules, facts), lambda arrow: moved if arrow else certain(0))

    def _as_one(self) -> Scatter:
        """The scatter of markers that land together, which no die of one shot may bear on."""
        rules, distances = self.rules, tuple(self._distances().items())
        varies = self.most != self.attacks.highest or rules.mentions(
            a.SET_ATTACKS, a.OVERHEATS, a.PSYCHIC_CHECK
        )
        if varies or len(self.marker.sizes) > 1 or any(clause.use for clause in self._rerolls):
            raise InputError(
                "is missing; a barrage is laid over a formation only if it fires its printed "
                "number of plain markers, with no single re-roll",
                place=("models_covered",),
            )
        return Scatter(distances, bool(self._rerolls), self._reach, hit_faces(rules, self.facts))
