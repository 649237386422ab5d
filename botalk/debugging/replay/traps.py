"""A breakpoint's condition, hit count and log message, made ready for use."""

import re
from collections.abc import Callable, Iterator, Sequence

from botalk.debugging.breakpoints import Breakpoint, Conditional, hit_test
from botalk.debugging.evaluating import EvaluationError, Expression
from botalk.runtime import Fault
from botalk.runtime.observer import Site
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.text import brief, quoted

_BRACE_OR_STRING = re.compile(r"""[{}]|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")


class Trap:
    def __init__(self, wanted: Breakpoint) -> None:
        """Raises ValueError, with a message for the user."""
        given = wanted if isinstance(wanted, Conditional) else Conditional()
        self.breakpoint = wanted
        self._undeclared: dict[Site, EvaluationError | None] = {}
        self.accepts = hit_test(given.hits) if given.hits.strip() else None
        try:
            self.condition = Expression(given.condition) if given.condition.strip() else None
            self.log = list(_pieces(given.log))
        except EvaluationError as error:
            raise ValueError(str(error)) from None

    def check(self, sites: Sequence[Site]) -> None:
        """Raises ValueError if it names a variable that none of its sites has."""
        errors = [*map(self._undeclared_at, sites)]
        if errors and all(errors):
            raise ValueError(str(errors[0]))

    def able_among(self, sites: Sequence[Site]) -> Sequence[Site]:
        """Those that have the variables that it names, as a loop's line has only once a pass has ended.

        If none has, it gives them all, so that the user is told.
        """
        return [site for site in sites if not self._undeclared_at(site)] or sites

    def _undeclared_at(self, site: Site) -> EvaluationError | None:
        if site not in self._undeclared:
            expressions = (each for each in (self.condition, *self.log) if isinstance(each, Expression))
            errors = (each.undeclared(site.module, site.scope()) for each in expressions)
            self._undeclared[site] = next(filter(None, errors), None)
        return self._undeclared[site]

    def message(self, evaluate: Callable[[Expression], Value]) -> str:
        return "".join(each if isinstance(each, str) else _shown(each, evaluate) for each in self.log)


def _pieces(message: str) -> Iterator[str | Expression]:
    """An expression may have records and strings in it. A brace that is never closed is text."""
    while (opening := message.find("{")) >= 0 and (end := _closing(message, opening)):
        yield message[:opening]
        yield Expression(message[opening + 1 : end - 1])
        message = message[end:]
    if message:
        yield message


def _closing(message: str, opening: int) -> int | None:
    depth = 0
    for found in _BRACE_OR_STRING.finditer(message, opening):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.end()
    return None


def _shown(expression: Expression, evaluate: Callable[[Expression], Value]) -> str:
    try:
        value = evaluate(expression)
    except EvaluationError as error:
        return f"<{error}>"
    try:
        return value if isinstance(value, str) else quoted(value)
    except (Fault, RecursionError):
        return brief(value)
