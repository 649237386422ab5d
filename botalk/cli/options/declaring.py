"""What click lacks for declaring options."""

import inspect
import math
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import click

Verb: TypeAlias = Callable[..., int]


class NumberRange(click.FloatRange):
    """Click's own range lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail("it is not a number", param, ctx)
        return number


def option_group(
    name: str, make: Callable[..., object], *options: Callable[[Verb], Verb]
) -> Callable[[Verb], Verb]:
    """Adds the options to a verb. Their values go to `make`, and the verb gets its result as `name`."""

    def decorate(verb: Verb) -> Verb:
        @wraps(verb)
        def grouped(**values: object) -> int:
            own = {key: values.pop(key) for key in inspect.signature(make).parameters}
            return verb(**values, **{name: make(**own)})

        decorated: Verb = grouped
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
