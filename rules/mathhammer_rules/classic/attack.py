"""A weapon in use, and what is known of it when it picks its target."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple

from mathhammer.effects.clauses import InForce
from mathhammer.errors import Place
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, mapped
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts, Group, Standing
from mathhammer_rules.classic.forces import Forces
from mathhammer_rules.classic.markers import Markers
from mathhammer_rules.classic.schema import Weapon
from mathhammer_rules.classic.terms import Tag


class Attack(NamedTuple):
    """A weapon in use. Its `facts` and `rules` are those against the target at the start."""

    label: str
    weapon: Weapon
    attacks: Dice
    zones: tuple[tuple[int, int], ...]  # Strength and AP; a Mega-blast has three
    facts: Facts
    forces: Forces
    initiative: int | None
    bearer: Group | None
    markers: Markers | None = None
    follow_up: "Attack | None" = None
    place: Place = ()

    @property
    def rules(self) -> InForce:
        return self.forces.against(self.facts.target.living)

    @property
    def copies(self) -> int:
        """Those that roll apart. The markers of one barrage are all placed together."""
        return self.markers.copies if self.markers and self.markers.copies else self.weapon.count

    @property
    def hits_per_trigger(self) -> Weights[int]:
        """Of a follow-up, for each thing that it counts."""
        return mapped(self.markers.hits, sum) if self.markers else self.attacks.weights()

    @property
    def error(self) -> Fraction:
        return self.markers.error if self.markers else Fraction(0)


def declared(forces: Forces, facts: Facts) -> Facts:
    """The facts with the attack's tags and skill, and whether it snaps, against `facts.target`."""
    rules = forces.against(facts.target.living)
    facts = facts._replace(tags=frozenset(rules.values(a.TAG, facts)))
    facts = facts._replace(snap=not facts.melee and rules.has(a.SNAP, facts))
    skill = min(10, facts.printed_skill + sum(rules.values(a.SKILL, facts)))
    skill = min(rules.values(a.SET_SKILL, facts), default=skill)
    return facts._replace(skill=max([0, skill, *rules.values(a.LOWEST_SKILL, facts)]))


def against(attack: Attack, target: Standing, rolled: Mapping[Hashable, int]) -> Facts:
    """The attack's facts as it finds the target, after the rolls that its whole unit shares."""
    facts = attack.facts._replace(target=target)
    if rolled.get("counter") == 0:
        facts = facts._replace(situation=facts.situation.model_copy(update={"charged": True}))
    return declared(attack.forces, facts)


def has_hit_roll(rules: InForce, facts: Facts) -> bool:
    aimed = rules.has(a.MARKER_NEEDS_HIT, facts) and not rules.has(a.UNSEEN_SCATTER, facts)
    return not rules.has(a.SKIP_HIT_ROLL, facts) and (aimed or Tag.MARKER not in facts.tags)
