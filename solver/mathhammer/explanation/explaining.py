"""From a plan to its explanation."""

from collections.abc import Hashable, Sequence

from mathhammer.effects.steps import Plan, Source, Stage, State, Volley
from mathhammer.engine import records, run
from mathhammer.errors import TooLargeError
from mathhammer.explanation.explanation import TOTAL, Explanation
from mathhammer.explanation.funnel import counting_attacks, shares
from mathhammer.explanation.paths import paths_of
from mathhammer.formulas import graphs

MOST_WEAPONS = 40  # each is another six solves


def explained(plan: Plan, title: str, units: Sequence[str], notes: Sequence[str]) -> Explanation:
    plan = records.unrecorded(plan)  # no event is asked about, and each would multiply the states
    weapons = _weapons(plan)
    if len(weapons) > MOST_WEAPONS:
        raise TooLargeError(f"an explanation has a limit of {MOST_WEAPONS} weapons")
    names = _names(list(weapons), units)
    paths = [paths_of(volley, state) for volley, state in weapons.values()]
    return Explanation(
        title,
        dict(zip(names, shares(plan, list(weapons)), strict=True)),
        dict(zip(names, paths, strict=True)),
        notes,
    )


def _weapons(plan: Plan) -> dict[Source | None, tuple[Volley, State]]:
    """Each weapon in the order of attack, as it finds the target at its least hurt.

    Which weapons attack can depend on the target's state, so the engine is watched as it runs.
    Of states that are equally hurt, the first found is taken: it is the nearest to the start.
    """
    seen: list[tuple[Stage, dict[Hashable, State]]] = []

    def watched(stage: Stage) -> Stage:
        states: dict[Hashable, State] = {}
        seen.append((stage, states))

        def view(state: State) -> Hashable:
            found = stage.view(state)
            states[found] = max(states.get(found, state), state, key=plan.remaining)
            return found

        return stage._replace(view=view)

    stages = [watched(stage) if isinstance(stage, Stage) else stage for stage in plan.stages]
    run.counted(counting_attacks(plan._replace(stages=stages)), "attacks")
    weapons: dict[Source | None, tuple[Volley, State]] = {}
    for stage, states in seen:
        for view, state in sorted(states.items(), key=lambda pair: -plan.remaining(pair[1])):
            found: dict[Source | None, Volley] = {}
            for volley in graphs.Tidier().volleys(stage.volleys(view)):
                first = found.get(source := graphs.source_of(volley))
                # A game may list a weapon's copies one by one.
                more = volley.copies if first and source else 0
                found[source] = first._replace(copies=first.copies + more) if first else volley
            for source, volley in found.items():
                weapons.setdefault(source, (volley, state))
    return weapons


def _names(weapons: Sequence[Source | None], units: Sequence[str]) -> list[str]:
    names: list[str] = []
    for source in weapons:
        name = source.name if source else "Without a weapon"
        if source and len(units) > 1 and source.place[:1] == ("attackers",):
            name = f"{units[int(source.place[1])]}: {name}"
        spellings = (name, *(f"{name} ({number})" for number in range(2, len(weapons) + 3)))
        names.append(next(free for free in spellings if free not in (*names, TOTAL)))
    return names
