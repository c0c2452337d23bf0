"""A unit's weapons as attacks, with the extra and special ones that its rules give."""

from collections.abc import Sequence
from dataclasses import dataclass

from mathhammer.effects.aspects import Side
from mathhammer.effects.clauses import Clause, flattened
from mathhammer.effects.rules import Holder, Listed, held
from mathhammer.errors import InputError, Place, unknown
from mathhammer.scenario.loadout import Armed
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack, declared
from mathhammer_rules.classic.conditions import NOT_ON_A_WEAPON, ON_A_MODEL, in_zones
from mathhammer_rules.classic.facts import Facts, Group, Standing
from mathhammer_rules.classic.fields import DESTROYER_STRENGTH
from mathhammer_rules.classic.forces import Forces
from mathhammer_rules.classic.markers import markers
from mathhammer_rules.classic.profiles import (
    FIRST_STEP,
    LAST_STEP,
    check_complete,
    initiative_step,
    most_attacks,
    printed_attacks,
    zones_of,
)
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.schema import Situation, Spec, Weapon
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import ONE, Strike, Tag


@dataclass
class Armoury:
    spec: Spec
    style: Style
    groups: list[Group]
    target: Standing
    situation: Situation
    keywords: frozenset[str]
    attacking: list[Clause]
    defending: list[Clause]
    bearers: list[Group]
    notes: list[str]

    def attacks(self, armed: Sequence[Armed[Weapon]], place: Place) -> list[Attack]:
        first: list[Attack] = []
        own: list[Attack] = []
        last: list[Attack] = []
        for label, weapon, at in armed:
            try:
                weapon = self._with_model_strength(weapon)
                clauses = [*self.own(weapon), *self.attacking]
                forces, facts = self._under(weapon, clauses)
                rules = forces.against(self.target.living)
                before = self._strikes(
                    label, weapon, clauses, rules.values(a.STRIKE_FIRST, facts), FIRST_STEP
                )
                instead = self._strikes(
                    label, weapon, clauses, rules.values(a.STRIKE_INSTEAD, facts)[:1], LAST_STEP
                )
                usual = instead or [self._attack(label, weapon, forces, facts)]
                after = self._strikes(
                    label, weapon, clauses, rules.values(a.STRIKE_LAST, facts), LAST_STEP
                )
            except InputError as error:
                if error.place[:1] != ("target",):
                    error.place = (*place, *at, *error.place)
                raise
            for attacks, made in ((first, before), (own, usual), (last, after)):
                attacks += (attack._replace(place=(*place, *at)) for attack in made)
        return first + own + last

    def own(self, weapon: Weapon) -> list[Clause]:
        rules = list(weapon.rules)
        zones = {n for n, strength in enumerate(weapon.strength) if strength == DESTROYER_STRENGTH}
        if zones:
            if self.style.strength_d is None or 0 not in zones:
                cause = (
                    "can be D only in 7th edition and the hybrid, and from the inner zone outwards"
                )
                raise InputError(cause, place=("strength",))
            only = (in_zones(zones),) if len(zones) < len(weapon.strength) else ()
            rules.append(Listed.of(self.style.strength_d, {}, only))
        return [
            clause._replace(conditions=tuple(c for c in clause.conditions if c.text != ON_A_MODEL))
            for clause in held(rules, Holder.WEAPON, Side.OFFENCE)
            if all(condition.text != NOT_ON_A_WEAPON for condition in clause.conditions)
        ]

    def _with_model_strength(self, weapon: Weapon) -> Weapon:
        bearer = self._bearer(weapon)
        if weapon.model_strength or not weapon.melee or bearer is None:
            return weapon
        return weapon.model_copy(update={"model_strength": bearer.model.strength})

    def _under(self, weapon: Weapon, clauses: Sequence[Clause]) -> tuple[Forces, Facts]:
        forces = Forces(clauses, self.defending, self.groups)
        situation = self.situation.overridden(weapon.situation)
        facts = Facts(
            situation,
            weapon.melee,
            self.target,
            attacker=self.keywords,
            printed_skill=weapon.rating,
        )
        return forces, declared(forces, facts)

    def _strikes(
        self,
        label: str,
        weapon: Weapon,
        clauses: Sequence[Clause],
        strikes: Sequence[Strike],
        step: int,
    ) -> list[Attack]:
        attacks = []
        for strike in strikes:
            self.notes.append(f"{strike.name} is made once for each copy of {label}.")
            if not (strike.strength or weapon.model_strength):
                self.notes.append(
                    f"{strike.name} uses the Strength of {label}, which gives no `model_strength`."
                )
            attacks.append(self._strike(weapon, clauses, strike)._replace(initiative=step))
        return attacks

    def _strike(self, weapon: Weapon, clauses: Sequence[Clause], strike: Strike) -> Attack:
        effects = flattened((a.SKIP_HIT_ROLL(True), a.ATTACKS_ARE_FIXED(True), strike.effects))
        has_marker = any(clause.aspect is a.MARKER for clause in effects)
        changes = {
            "models_covered": weapon.models_covered if has_marker else None,
            "attacks": strike.attacks,
            "strength": (strike.strength or weapon.model_strength or weapon.strength[0],),
            "ap": (strike.ap,),
            "damage": strike.damage,
            "melee": strike.melee,
        }
        profile = weapon.model_copy(update=changes)
        forces, facts = self._under(profile, [*_readings(clauses), *effects])
        return self._attack(strike.name, profile, forces, facts)

    def _attack(self, label: str, weapon: Weapon, forces: Forces, facts: Facts) -> Attack:
        rules = forces.against(self.target.living)
        attack = Attack(
            label,
            weapon,
            printed_attacks(weapon, rules),
            zones_of(weapon, rules),
            facts,
            forces,
            initiative_step(weapon, rules, facts),
            self._bearer(weapon),
        )
        check_complete(attack, self.groups)
        most = most_attacks(attack)
        placed = markers(weapon, attack.attacks, most, rules, facts, self.spec.target, self.notes)
        return attack._replace(markers=placed, follow_up=self._follow_up(attack))

    def _follow_up(self, attack: Attack) -> Attack | None:
        weapon, rules = attack.weapon, attack.rules
        if rules.has(a.DEFLAGRATES, attack.facts):
            tag = flattened(a.TAG(Tag.FOLLOW_UP))
            forces, facts = self._under(
                weapon, [*self.own(weapon), *_readings(self.attacking), *tag]
            )
            return attack._replace(facts=facts, forces=forces, zones=attack.zones[:1], attacks=ONE)
        strikes = [follow_up.strike for follow_up in rules.values(a.FOLLOW_UP, attack.facts)]
        if len(strikes) > 1:
            names = " and ".join(strike.name for strike in strikes)
            raise InputError(f"{names} cannot be worked out on one weapon", place=("rules",))
        if not strikes:
            return None
        [strike] = strikes
        return self._strike(weapon, attack.forces.attacking, strike._replace(melee=weapon.melee))

    def _bearer(self, weapon: Weapon) -> Group | None:
        names = [name_key(group.model.name) for group in self.bearers]
        if not weapon.bearer:
            return self.bearers[0] if self.bearers else None
        if name_key(weapon.bearer) not in names:
            cause = unknown(
                "name", weapon.bearer, filter(None, (g.model.name for g in self.bearers))
            )
            raise InputError(f"{cause} (it is one of the attacker's `models`)", place=("bearer",))
        return self.bearers[names.index(name_key(weapon.bearer))]


def _readings(clauses: Sequence[Clause]) -> list[Clause]:
    return [clause for clause in clauses if isinstance(clause.value, Reading)]
