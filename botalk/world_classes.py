"""A user's world class: the arguments that it is made with, and slips that would pass unseen."""

import inspect
from typing import Any

from botalk.project import did_you_mean
from botalk.runtime import World
from botalk.worlds.guarded import WorldError

_METHODS = [name for name, each in vars(World).items() if inspect.isfunction(each)]
# The members whose misspelling is refused. A later one must not be added, or old worlds could be refused.
_SPELLED = ("join", "state", "call", "end_turn", "figures", "picture", "save_state", "restore_state")
_KINDS = {"bool": "true or false", "int": "a number, as in 5", "float": "a number, as in 0.5"}


def check_methods(kind: type[World]) -> None:
    """Raises WorldError."""
    for name in _METHODS:
        if inspect.iscoroutinefunction(getattr(kind, name)):
            raise WorldError(f"the world's `{name}` cannot be `async`: nothing awaits it")
    lacking = {_loosely(name): name for name in _SPELLED if getattr(kind, name) is getattr(World, name)}
    for base in kind.__mro__:
        for name, each in vars(base).items() if issubclass(base, World) and base is not World else ():
            if inspect.isfunction(each) and not name.startswith("_") and _loosely(name) in lacking:
                raise WorldError(
                    f"Botalk never calls the world's `{name}`; did you mean `{lacking[_loosely(name)]}`? "
                    "If not, begin its name with `_`"
                )


def _loosely(name: str) -> str:
    return name.casefold().replace("_", "").removesuffix("s")


def arguments_for(kind: type[World], options: dict[str, Any], seed: int) -> dict[str, Any]:
    """Raises WorldError."""
    parameters = inspect.signature(kind).parameters
    named = [
        name for name, each in parameters.items() if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    arguments = ({"seed": seed} if "seed" in named else {}) | options
    if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        for name in [name for name in options if name not in named]:
            others = ", ".join(each for each in named if each != "seed")
            hint = did_you_mean(name, named) or (f"it has {others}" if others else "it takes none")
            raise WorldError(f"the world {kind.__name__} has no option `{name}`; {hint}")
    for name in named:
        if name not in arguments and parameters[name].default is inspect.Parameter.empty:
            raise WorldError(f"the world {kind.__name__} needs --world-option {name}=VALUE")
    for name, value in options.items():
        if isinstance(value, str) and (wanted := _wanted_in_place_of(value, parameters.get(name))):
            raise WorldError(f"the option `{name}` of {kind.__name__} must be {wanted}, not {value!r}")
    return arguments


def _wanted_in_place_of(text: str, parameter: inspect.Parameter | None) -> str | None:
    """`False` and `.5` are not TOML, so they arrive as strings. Python would take both for true."""
    if parameter is not None and parameter.annotation is not parameter.empty:
        return _KINDS.get(getattr(parameter.annotation, "__name__", None) or str(parameter.annotation))
    if parameter is not None and parameter.default is not None and parameter.default is not parameter.empty:
        return _KINDS.get(type(parameter.default).__name__)
    return _KINDS["bool"] if text in ("True", "False") else None
