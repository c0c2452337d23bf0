"""Dice procedures of their own, such as a charge roll."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, get_args

from mathhammer.effects.aspects import NOTE, Effects, Side
from mathhammer.effects.parameters import Label
from mathhammer.effects.rules import Rule, rule
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.places import under
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights
from mathhammer.text import name_key


class Procedure:
    """A named roll. Each argument of its function is annotated with the function that reads it."""

    def __init__(self, function: Callable[..., Weights[int]], names: tuple[str, ...]) -> None:
        self.function = function
        self.names = names
        self.summary = " ".join((function.__doc__ or "").split())

    @property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def __call__(self, values: Mapping[str, object], printed: str = "") -> Weights[int]:
        """`printed` is a value that came with the name, as in `Battlesmith (4+)`."""
        parameters = {name_key(name): parameter for name, parameter in self.parameters.items()}
        arguments: dict[str, Any] = {}
        given = [(self._key_for(printed), printed)] if printed else []
        for key, value in (*given, *values.items()):
            if name_key(key) not in parameters:
                cause = unknown("value", key, self.parameters)
                raise InputError(cause if parameters else f"{cause}; this roll takes none")
            parameter = parameters[name_key(key)]
            if parameter.name in arguments:
                raise InputError("is given twice", place=(parameter.name,))
            with under(parameter.name):
                arguments[parameter.name] = get_args(parameter.annotation)[1](value)
        for name, parameter in self.parameters.items():
            if name not in arguments and parameter.default is parameter.empty:
                raise InputError(f"is missing, and {self.names[0]} needs it", place=(name,))
        return self.function(**arguments)

    def _key_for(self, printed: str) -> str:
        """The parameter that is named as the roll is, or the roll needed, or an amount in dice."""
        for position, (key, parameter) in enumerate(self.parameters.items()):
            required = parameter.default is parameter.empty
            if (
                name_key(key) == name_key(self.names[0])
                or (key == "needs" and (required or printed.endswith("+")))
                or (get_args(parameter.annotation)[0] is Dice and not position and not required)
            ):
                return key
        keys = ", ".join(f"{key}=" for key in self.parameters) or "none"
        raise InputError(
            f"{self.names[0]} has no place for {quoted(printed)} in its name; its values are {keys}"
        )

    def as_rule(self) -> Rule:
        """The procedure as a datasheet lists it, where it is no part of an attack."""

        def apart(x: Label = None) -> Effects:
            return NOTE(f"{self.names[0]} is a roll of its own, and is not part of this result.")

        apart.__doc__ = self.summary
        valued = [f"{name} {{x}}" for name in self.names]
        return rule(*self.names, *valued, side=Side.EITHER, kind="roll")(apart)


def procedure(*names: str) -> Callable[[Callable[..., Weights[int]]], Procedure]:
    """Declares a roll. The function's docstring is its summary, and says what the outcome is."""
    return lambda function: Procedure(function, names)
