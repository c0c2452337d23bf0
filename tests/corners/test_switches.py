"""The classic sequence asks only whether a switch is there, so one set to False would be on."""

from importlib import import_module
from itertools import product

import pytest

from mathhammer.effects.clauses import flattened
from mathhammer.effects.vocabulary import vocabulary_of
from mathhammer.games import find_game
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.terms import FollowUp, Strike

CLASSIC = ["horus-heresy-2", "horus-heresy-3", "hybrid", "scrollhammer", "wh40k-7"]
READ_FOR_THEIR_VALUE = (a.PSYCHIC_CHECK, a.REROLL_PENETRATION, a.IGNORES_PENALTIES)


def with_strikes(clauses):
    """The clauses, and those of the special attacks that they make."""
    for clause in clauses:
        yield clause
        strike = clause.value.strike if isinstance(clause.value, FollowUp) else clause.value
        if isinstance(strike, Strike):
            yield from with_strikes(flattened(strike.effects))


def clauses_of(game):
    yield from import_module(f"mathhammer_rules.{game.replace('-', '_')}.core").STYLE.core
    found = find_game(game)
    rulebook = found.rulebook.changed(added=vocabulary_of(found).rules)
    for rule in rulebook.rules:
        for examples in product(*(parameter.examples for parameter in rule.parameters.values())):
            text = rule.templates[0].format(**dict(zip(rule.parameters, examples, strict=True)))
            yield from rulebook.read(text).clauses


@pytest.mark.parametrize("game", CLASSIC)
def test_no_rule_turns_off_a_switch_that_would_be_read_as_on(game):
    switches = [x for x in with_strikes(clauses_of(game)) if isinstance(x.value, bool)]
    assert len(switches) > 10
    assert {x.aspect for x in switches if not x.value} <= set(READ_FOR_THEIR_VALUE)
