"""A scenario made ready to play: who attacks with what, under which rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mathhammer import limits
from mathhammer.effects.aspects import Side
from mathhammer.effects.clauses import Clause, InForce
from mathhammer.effects.rules import Holder, Listed, held
from mathhammer.errors import InputError, Place, TooLargeError, unknown
from mathhammer.scenario.loadout import loadout
from mathhammer.text import name_key
from mathhammer_rules.leaders import leader_events
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.facts import Facts, Group, Own, Standing, standing
from mathhammer_rules.modern.forces import Forces
from mathhammer_rules.modern.schema import Attacker, Bearer, Situation, Spec, Weapon
from mathhammer_rules.modern.style import Style

Situational = Mapping[str, Sequence[Clause]]
"""The effects that a flag of the situation brings, with no rule listed."""

_UNKNOWN = Own()
_DECLARING = (a.SITUATION, a.RESTYLE, a.TAG)


class Attack(NamedTuple):
    """A weapon in use, with what is known of it before the target is looked at."""

    label: str
    weapon: Weapon
    facts: Facts
    forces: Forces
    place: Place = ()


class Unit(NamedTuple):
    attacker: Attacker
    place: Place
    attacks: list[Attack]
    facts: Facts
    forces: Forces  # for what the unit does with no weapon
    notes: list[str]


@dataclass(frozen=True)
class Battle:
    spec: Spec
    style: Style
    groups: list[Group]
    units: list[Unit]
    at_start: Standing

    def standing(self, left: Sequence[int]) -> Standing:
        """`left` is the wounds that each of the target's groups has between its models."""
        return standing(self.groups, self.spec.target.starting_strength, left, self.style)

    def events(self) -> dict[str, str]:
        return leader_events([group.model for group in self.groups if group.leader])


def wounds_at_start(groups: Sequence[Group]) -> tuple[int, ...]:
    return tuple([group.model.count * group.wounds - group.model.wounds_lost for group in groups])


def prepare(spec: Spec, style: Style, situational: Situational) -> Battle:
    target = spec.target
    groups = muster(target.models, target.rules, target.keywords, ("target",))
    if (target.starting_strength or limits.MODELS) < sum(model.count for model in target.models):
        raise InputError("is less than the models listed", place=("target", "starting_strength"))
    defence = held(target.rules, Holder.TARGET, Side.DEFENCE)
    units = [
        _unit(spec, style, attacker, spec.place_of(position), defence, situational, groups)
        for position, attacker in enumerate(spec.units)
    ]
    return Battle(
        spec,
        style,
        groups,
        units,
        standing(groups, target.starting_strength, wounds_at_start(groups), style),
    )


def muster(
    models: Sequence[Bearer], rules: Sequence[Listed], keywords: Sequence[str], place: Place
) -> list[Group]:
    common = held(rules, None, Side.DEFENCE)
    if common and any(model.character for model in models):
        # On a unit that marks its leaders, the Leader rule is theirs and not the bodyguard's.
        common = [clause for clause in common if clause.aspect is not a.LEADER]
    groups = []
    for index, model in enumerate(models):
        own = held(model.rules, (Holder.MODEL, index), Side.DEFENCE)
        in_force = InForce([c for c in (*own, *common) if c.aspect.read_at == Moment.SETUP])
        wounds = max(1, model.wounds + sum(in_force.values(a.WOUNDS, None)))
        if model.wounds_lost >= wounds:
            cause = f"should be less than the model's {wounds} wounds; leave dead models out"
            raise InputError(cause, place=(*place, "models", index, "wounds_lost"))
        leader = model.character or in_force.has(a.LEADER, None)
        words = [*keywords, *model.keywords, *(["Character"] if leader else [])]
        groups.append(Group(model, wounds, leader, frozenset(map(name_key, words)), tuple(own)))
    if sum(wounds_at_start(groups)) > limits.WOUNDS:
        cause = f"has more than the limit of {limits.WOUNDS} wounds"
        raise TooLargeError(cause, place=(*place, "models"))
    return groups


def _unit(
    spec: Spec,
    style: Style,
    attacker: Attacker,
    place: Place,
    defence: list[Clause],
    situational: Situational,
    groups: list[Group],
) -> Unit:
    others = [*held(attacker.rules, Holder.ATTACKER, Side.OFFENCE), *defence]
    situation = (spec.situation or style.no_situation).overridden(attacker.situation)
    models = _own(attacker, place)
    armed, notes = loadout(attacker)

    usual = others + _brought(situational, situation)
    forces = Forces((), usual, groups)
    attacks = []
    for label, weapon, at in armed:
        here, own = (
            situation.overridden(weapon.situation),
            held(weapon.rules, Holder.WEAPON, Side.OFFENCE),
        )
        if weapon.situation:
            bearing = Forces(own, others + _brought(situational, here), groups, weapon.damage)
        elif own or forces.common.mentions(a.IGNORE_PENALTIES):
            bearing = Forces(own, usual, groups, weapon.damage)
        else:
            bearing = forces
        facts = _declared(bearing, Facts(style, models, here, weapon.melee))
        _check(weapon, bearing, attacker, (*place, *at))
        if barred := bearing.common.values(a.BARRED, facts):
            notes.append(f"Unused: {label}, since {barred[0]}.")
        else:
            attacks.append(Attack(label, weapon, facts, bearing, (*place, *at)))
    if not armed and not forces.common.mentions(a.MORTALS_FIRST):
        raise InputError("should list at least one weapon", place=(*place, "weapons"))
    melee = armed[0].weapon.melee if armed else attacker.phase == "melee"
    facts = _declared(forces, Facts(style, models, situation, melee))
    return Unit(attacker, place, attacks, facts, forces, notes)


def _brought(situational: Situational, situation: Situation) -> list[Clause]:
    return [c for flag, clauses in situational.items() if getattr(situation, flag) for c in clauses]


def _own(attacker: Attacker, place: Place) -> Own:
    keywords = attacker.unit_keywords()
    if not attacker.models:
        return Own((frozenset(map(name_key, keywords)),)) if keywords else _UNKNOWN
    groups = muster(attacker.models, attacker.rules, keywords, place)
    alone = sum(model.count for model in attacker.models) == 1
    return Own(tuple(g.keywords for g in groups), wounds_at_start(groups)[0] if alone else None)


def _declared(forces: Forces, facts: Facts) -> Facts:
    situation = facts.situation
    if not situation.attacker_below_half_strength and not forces.common.mentions(*_DECLARING):
        return facts
    implied = forces.common.values(a.SITUATION, facts)
    if situation.attacker_below_half_strength:
        implied.append("attacker_below_starting_strength")
    if implied:
        facts = facts._replace(situation=situation.model_copy(update=dict.fromkeys(implied, True)))
    if restyled := forces.common.values(a.RESTYLE, facts):
        facts = facts._replace(style=facts.style._replace(**dict(restyled)))
    tags = forces.common.values(a.TAG, facts)
    return facts._replace(tags=frozenset(tags)) if tags else facts


def _check(weapon: Weapon, forces: Forces, attacker: Attacker, place: Place) -> None:
    clauses = forces.common.all
    if weapon.skill is None and not any(
        c.aspect is a.SKIP_HIT_ROLL and not c.conditions for c in clauses
    ):
        raise InputError("is missing; only a Torrent weapon needs none", place=(*place, "skill"))
    if weapon.bearer:
        names = [model.name for model in attacker.models if model.name]
        if name_key(weapon.bearer) not in map(name_key, names):
            cause = (
                f"{unknown('name', weapon.bearer, names)} (it is one of the attacker's `models`)"
            )
            raise InputError(cause, place=(*place, "bearer"))
    fixes_damage = forces.common.mentions(a.DAMAGE_ROLL.change, a.DAMAGE_ROLL.substitute)
    if fixes_damage and weapon.damage.sides not in ((), (3,), (6,)):
        cause = "a stored or changed die can stand only for a single D3 or D6"
        raise InputError(cause, place=(*place, "damage"))
    if (
        len({c.use for in_force in forces.against for c in in_force.all if c.use})
        > limits.ONCE_ONLY_RULES
    ):
        cause = (
            f"more than the limit of {limits.ONCE_ONLY_RULES} once-only rules bear on this weapon"
        )
        raise TooLargeError(cause, place=place)
    added = (c.value.highest for c in clauses if c.aspect in (a.ATTACKS, a.ATTACK_DICE))
    most = weapon.attacks.highest + sum(added)
    if weapon.count * most > limits.ATTACKS:
        cause = f"can make {weapon.count * most:,} attacks, past the limit of {limits.ATTACKS:,}"
        raise TooLargeError(cause, place=(*place, "attacks"))
