"""Exact odds for tabletop wargame attacks.

The public API is `__all__`, here and in the modules that `_PUBLIC_MODULES` names.
"""

from mathhammer.version import __version__

TYPE_CHECKING = False  # importing `typing` for this would double the time of `--version`
if TYPE_CHECKING:
    from mathhammer.api import list_rules, roll, solve
    from mathhammer.armies import ArmyWarning, load_units
    from mathhammer.checking import check
    from mathhammer.errors import InputError, TooLargeError
    from mathhammer.probability.distribution import Distribution
    from mathhammer.result import Result
    from mathhammer.scenario.parts import Attacker, Model, Target, Weapon
    from mathhammer.scenario.scenario import Scenario
    from mathhammer.tables import table

__all__ = [
    "ArmyWarning",
    "Attacker",
    "Distribution",
    "InputError",
    "Model",
    "Result",
    "Scenario",
    "Target",
    "TooLargeError",
    "Weapon",
    "__version__",
    "check",
    "list_rules",
    "load_units",
    "roll",
    "solve",
    "table",
]

# Each name is imported when it is first used, so that a program pays only for what it needs.
_NAMES = {
    "api": ("list_rules", "roll", "solve"),
    "armies": ("ArmyWarning", "load_units"),
    "checking": ("check",),
    "errors": ("InputError", "TooLargeError"),
    "probability.distribution": ("Distribution",),
    "result": ("Result",),
    "scenario.parts": ("Attacker", "Model", "Target", "Weapon"),
    "scenario.scenario": ("Scenario",),
    "tables": ("table",),
}
_PUBLIC_MODULES = ("analysis", "checking", "explanation", "formulas", "house", "tables")


def __dir__() -> list[str]:
    return [*__all__, *_PUBLIC_MODULES]


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _PUBLIC_MODULES:
            return import_module(f"{__name__}.{name}")
        for module, names in _NAMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
