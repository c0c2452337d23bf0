"""What a unit's rules can ask about the target as it is declared."""

from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.battle import Unit
from mathhammer_rules.modern.facts import Standing


def as_asked(unit: Unit, target: Standing) -> Standing:
    """The target's numbers and flags, without those that no rule of the unit's attacks asks about.

    Targets that then look alike share their steps, and need not be remembered apart.
    """
    in_force = {rules for attack in unit.attacks for rules in attack.forces.against}
    counts = any(rules.mentions(a.ATTACKS_PER_FIVE_MODELS) for rules in in_force)
    plain = Standing(models=target.models // 5 * 5 if counts else 0)
    if not any(Moment.PROFILE in rules.last_read for rules in in_force):
        return plain
    conditions = {test for rules in in_force for clause in rules.all for test in clause.conditions}
    # A test with no text is of keywords, or is made of other tests that are here as well.
    tests = [test for test in conditions if test.text and test.known_at == Moment.PROFILE]

    def is_asked(changed: Standing) -> bool:
        without, within = (unit.facts._replace(target=each) for each in (plain, changed))
        return any(test.holds(without) != test.holds(within) for test in tests)

    return plain._replace(
        led=target.led and is_asked(plain._replace(led=True)),
        below_starting_strength=target.below_starting_strength
        and is_asked(plain._replace(below_starting_strength=True)),
        below_half_strength=target.below_half_strength
        and is_asked(plain._replace(below_half_strength=True)),
    )
