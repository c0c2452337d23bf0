"""The defaults and unconfirmed rules that a result rests on, where no one rule can tell."""

from collections.abc import Callable, Iterator, Sequence

from mathhammer.effects.clauses import InForce
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import events, nerve
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import MORALE, ONE, Tag
from mathhammer_rules.hybrid.grenades import GRENADE

_FLIGHT = "`morale_failed` counts the models slain this turn; those that then flee are not slain."
_USUAL_LOOK_OUT = 4
_TWO_DICE = "A Leadership test is 7th edition's, 2D6 at most Leadership, which is unconfirmed."
_ONE_DIE = "An Initiative test is 7th edition's, in which a 6 fails, which is unconfirmed."


def assumptions(of_the_family: Callable[[Battle], Sequence[str]], battle: Battle) -> list[str]:
    notes = [*of_the_family(battle), *_target(battle), *_tests(battle)]
    for attack in (attack for unit in battle.units for attack in unit.attacks):
        if not attack.rules.has(a.BARRED, attack.facts):
            notes += (*_weapon(battle, attack), *_saves(battle, attack), *_damage(battle, attack))
    return notes


def _target(battle: Battle) -> Iterator[str]:
    if any(group.model.wounds_lost for group in battle.groups[1:]):
        yield "A model that starts hurt waits for its group's turn; list it first to have it hit."
    if len({"vehicle" in group.keywords for group in battle.groups}) > 1:
        yield "A weapon treats the whole unit as Vehicles while one of them lives."


def _tests(battle: Battle) -> Iterator[str]:
    reported, models = events.events(battle), sum(group.model.count for group in battle.groups)
    for test in events.tests(battle):
        if test == MORALE and test.failed in reported and models > 1:
            yield _FLIGHT
        elif test != MORALE and (test.failed in reported or test.wounds_by_margin):
            yield _ONE_DIE if test.against == "initiative" else _TWO_DICE
    for unit in battle.units:
        if nerve.fear_tests(battle, unit, unit.facts.target):
            yield _TWO_DICE
            yield "A unit that fails its Fear test has WS 1, which is read as 6+."


def _on_each_group(battle: Battle, attack: Attack) -> Iterator[tuple[InForce, Facts]]:
    living = attack.facts.target.living
    for index in living:
        facts = attack.facts._replace(model=battle.groups[index].keywords)
        yield attack.forces.against(living, index), facts


def _weapon(battle: Battle, attack: Attack) -> Iterator[str]:
    rules, facts, weapon = attack.rules, attack.facts, attack.weapon
    if GRENADE in facts.tags and weapon.count > 1 and not facts.melee:
        yield f"Every copy of {attack.label} is thrown, though a unit may throw only one grenade."
    if GRENADE in facts.tags and (any(weapon.strength) or attack.attacks != ONE):
        yield f"A grenade's own Strength and single attack replace those of {attack.label}."
    if Tag.STEADY in facts.tags and facts.situation.snap and weapon.count > 1:
        yield f"The Machine Spirit guides every copy of {attack.label}; list one copy apart."
    if rules.has(a.TABLE, facts) and rules.mentions(
        a.SKIP_WOUND_ROLL, a.REROLL_WOUNDS, a.WOUND_MODIFIER, a.MORTAL_WOUNDS, a.DAMAGE_IS_MORTAL
    ):
        yield f"The table of {attack.label} is no wound roll: no rule skips, changes or reads it."
    if "save" in rules.values(a.WOUND_AGAINST, facts) and _differ(battle, "save"):
        yield "Graviton wounds on the majority's armour save, or the worse of a tie."
    if "initiative" in rules.values(a.WOUND_AGAINST, facts) and _differ(battle, "initiative"):
        yield "Monofilament wounds against the majority's Initiative, or the higher of a tie."
    if facts.situation.facing and not rules.mentions(a.TOUGHNESS):
        yield "`facing` changes nothing, as the target does not list `Facings (12/11/10)` or such."
    if facts.melee and facts.situation.challenge and "character" not in facts.target.keywords:
        yield "The target has no `character` to challenge, so its models are struck as usual."
    if any(rules.has(a.PERIL, facts) for rules, facts in _on_each_group(battle, attack)):
        yield _TWO_DICE
    if _scatters(attack) and not rules.has(a.SCATTER_DIE_HITS, facts):
        yield "The scatter die has two Hits, which is unconfirmed; see `Scatter Die (1 Hit)`."
    if _scatters(attack) and not (facts.situation.indirect and Tag.BARRAGE in facts.tags):
        yield "Scatter is less by 7 minus the roll that `skill` needs: by 4 inches for 3+."


def _differ(battle: Battle, characteristic: str) -> bool:
    return len({getattr(group.model, characteristic) for group in battle.groups}) > 1


def _scatters(attack: Attack) -> bool:
    rules, facts = attack.rules, attack.facts
    placed = attack.weapon.models_covered or facts.situation.models_covered
    still = Tag.TEMPLATE in facts.tags or any(not d.highest for d in rules.values(a.SCATTER, facts))
    return attack.markers is not None and not placed and not still


def _saves(battle: Battle, attack: Attack) -> Iterator[str]:
    situation, groups = attack.facts.situation, list(_on_each_group(battle, attack))
    covered = (situation.cover or 7) < 7 or any(
        rules.has(a.COVER, facts)
        or rules.has(a.JINK, facts)
        or sum(rules.values(a.COVER_BONUS, facts)) > 0
        for rules, facts in groups
    )
    if attack.facts.melee:
        if covered:
            yield "There are no cover saves in melee."
    elif Tag.IGNORES_COVER not in attack.facts.tags:
        if covered and (any(attack.weapon.ap) or attack.rules.mentions(a.AP_AT_WORST)):
            yield "Cover is a save of its own, which AP does not worsen."
        if situation.jink and not any(rules.has(a.JINK, facts) for rules, facts in groups):
            yield "`jink` gives no save, as no model of the target can Jink."
        smokes = any(rules.has(a.COVER, facts) for rules, facts in groups)
        if getattr(situation, "smoke", None) and not smokes:
            yield "`smoke` gives no save, as the target lists no Smoke Launcher."
    duel = attack.facts.melee and situation.challenge
    guarded = any(not group.model.character for group in battle.groups) and not duel
    for rules, facts in groups:
        needs = min(rules.values(a.LOOK_OUT_SIR, facts), default=0)
        if guarded and "character" in facts.model and needs == _USUAL_LOOK_OUT:
            yield "Look Out, Sir is 7th edition's 4+, or 2+ for an Independent Character."


def _damage(battle: Battle, attack: Attack) -> Iterator[str]:
    doubles = _may_double_out(battle, attack)
    mortal = "vehicle" not in attack.facts.target.shared_keywords
    if doubles and mortal and Reading.STRENGTH_NEVER_SLAYS not in attack.facts.tags:
        yield _default(
            "Strength of twice the Toughness is Instant Death.", Reading.STRENGTH_NEVER_SLAYS
        )
    for rules, facts in _on_each_group(battle, attack):
        added = rules.mentions(a.DAMAGE_AT_LEAST) or rules.has(a.DAMAGE, facts)
        several = attack.weapon.damage != ONE or added or rules.has(a.DOUBLE_LOSS, facts)
        if several and rules.has(a.MITIGATION, facts) and rules.has(a.MITIGATES_POINTS, facts):
            yield _default(
                "Feel no Pain is rolled for each point of Damage.", Reading.PAIN_PER_WOUND
            )
        slays = doubles or rules.has(a.INSTANT_DEATH, facts) or rules.mentions(a.MURDEROUS)
        if several and slays and rules.has(a.USUAL_LOSS, facts):
            yield _default(
                "An Eternal Warrior takes a slaying wound's usual Damage.",
                Reading.ETERNAL_LOSES_ONE,
            )


def _may_double_out(battle: Battle, attack: Attack) -> bool:
    rules, strength = attack.rules, attack.zones[0][0]
    if rules.mentions(a.DOUBLE_MODEL_STRENGTH):
        strength = 2 * (attack.weapon.model_strength or strength)
    strength += sum(max(0, clause.value) for clause in rules.about(a.STRENGTH))
    strength = max([strength, *(clause.value for clause in rules.about(a.SET_STRENGTH))])
    if attack.follow_up:
        strength = max(strength, attack.follow_up.zones[0][0])
    return any(strength >= 2 * (group.model.toughness or 0) for group in battle.groups)


def _default(default: str, other: Reading) -> str:
    return f"{default} For another reading, list `Reading ({other})`."
