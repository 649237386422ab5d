"""Makes a function available to generated code."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
# By their own names, under which interface2.py exports them.
BUILTINS: dict[str, Callable[..., Any]] = {}


def builtin(function: Function) -> Function:
    BUILTINS[function.__name__] = function
    return function
