"""What click lacks for declaring options."""

import inspect
import math
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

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

    def group(values: dict[str, object]) -> dict[str, object]:
        own = {key: values.pop(key) for key in inspect.signature(make).parameters}
        return {**values, name: make(**own)}

    def decorate(verb: Verb) -> Verb:
        @wraps(verb)
        def grouped(**values: object) -> int:
            return verb(**group(values))

        # For `parse`. The outermost decorator comes first.
        vars(grouped)["groups"] = (group, *getattr(verb, "groups", ()))
        decorated: Verb = grouped
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def parse(command: click.Command, name: str, arguments: Sequence[str]) -> dict[str, Any]:
    """What a verb's function would be given for these arguments. Raises ClickException or Refusal."""
    with command.make_context(name, list(arguments), help_option_names=[]) as context:
        values = dict(context.params)
        for group in getattr(command.callback, "groups", ()):
            values = group(values)
        return values


def first_given(names: Collection[str]) -> str | None:
    """The first of these parameters that the user gave, as the help spells it."""
    context = click.get_current_context()
    for each in context.command.params:
        if each.name in names and context.get_parameter_source(each.name) is not ParameterSource.DEFAULT:
            return each.opts[0] if isinstance(each, click.Option) else each.human_readable_name
    return None
