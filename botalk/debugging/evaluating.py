"""Botalk text, compiled by the real compiler and evaluated in a living agent, which it only looks at.

`repl/statements.py` runs such text for real.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.errors import CompileError
from botalk.compiler.report import Report
from botalk.compiler.source import Source
from botalk.debugging.typed_text import items_of, name_of
from botalk.debugging.wrapping import NAME, PATH, Wrapper, can_name_a_variable, catalogue
from botalk.runtime import Fault
from botalk.runtime.hooks import defined_commands, has_helper, look
from botalk.runtime.observer import Agent, Frame, call_stack
from botalk.runtime.values.code import Clause, Module
from botalk.runtime.values.kinds import Value


class EvaluationError(Exception):
    """The text has an error, or has faulted. `str` gives one line for the user."""

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        # The compiler's diagnostics, placed in the text as it was typed. None for a fault.
        self.report = report


class _Compiled(NamedTuple):
    function: Clause
    parameters: list[str]
    calls_defined_command: bool


class Expression:
    """An expression to look with. Evaluating it changes nothing, tells no observer and meets no breakpoint.

    `!Random` gives the number that the agent would draw next. Any other built-in command with an effect is
    refused. A defined command runs on a copy of the agent, and its effects are thrown away.
    """

    def __init__(self, text: str) -> None:
        """Raises EvaluationError for a syntax error, or for what is not one expression."""
        self._source = Source.of(PATH, text)
        items = list(items_of(self._source.text, expressions_first=True))
        if not items:
            raise self._refusal("there is no expression here", 0, 0)
        self._item = item = items[0]
        if not item.statements:
            # The compiler says what is wrong.
            self._load(None, [])
        if not item.is_expression or items[1:]:
            wrong = items[item.is_expression]
            raise self._refusal(
                "only one expression can stand here, and no statement", wrong.start, wrong.end
            )
        self._words = {token.text for token in item.tokens}
        # A name that it declares for itself hides a variable.
        self._declared = {name_of(node) for node in item.nodes() if node.kind == "declare"}
        self._compiled: dict[tuple[object, ...], _Compiled | EvaluationError] = {}

    def value(
        self,
        agent: Agent,
        variables: Mapping[str, Value] = {},
        within: Module | None = None,
        sender: int | None = None,
    ) -> Value:
        """Raises EvaluationError or ToolMissing. The value may be a part of the agent: do not change it.

        `variables` are by their names in the source. With `within`, a command is the one that this module's
        code would call, unless it calls one that only the agent has. It is compiled once for each module and
        set of names. `sender` is for `!Sender`. During a turn, call it only from the thread that is stepping.
        """
        key = agent.module, within, *variables
        if key not in self._compiled:
            try:
                self._compiled[key] = self._compile(agent, list(variables), within)
            except EvaluationError as error:
                self._compiled[key] = error
        compiled = self._compiled[key]
        if isinstance(compiled, EvaluationError):
            raise compiled.with_traceback(None)
        arguments = [variables[name] if name in self._words else None for name in compiled.parameters]

        def call(double: Agent, *values: Value) -> Value:
            double.sender = sender or double.sender
            return compiled.function(double, *values)

        try:
            return look(agent, call, *arguments, on_copy=compiled.calls_defined_command)
        except Fault as fault:
            inside = [f", in {title} at {place}" for title, place in call_stack(fault)[:-1]]
            raise EvaluationError(f"{fault}{''.join(inside[:1])}") from None

    def undeclared(self, within: Module, names: Iterable[str]) -> EvaluationError | None:
        """The error for a variable that is not among these. Any other may depend on the agent."""
        try:
            self._load(within, self._parameters(names))
        except EvaluationError as error:
            if error.report is not None and error.report.diagnostics[0].code == "undeclared-variable":
                return error
        return None

    def _parameters(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if can_name_a_variable(name) and name not in self._declared]

    def _compile(self, agent: Agent, names: list[str], within: Module | None) -> _Compiled:
        calls = self._item.called()
        called = {name_of(call) for call in calls}
        module = agent.module
        if within and called & defined_commands(module).keys() <= defined_commands(within).keys():
            module = within
        defined, senses = defined_commands(module), agent.society.world.senses
        for call in calls:
            name = name_of(call)
            is_order = defined.get(name) is False and name not in senses and not has_helper(agent, name)
            if is_order or (name not in defined and name in catalogue().acting):
                message = f"`!{name}` has an effect, and looking changes nothing"
                raise self._refusal(message, call.start, call.end)
        parameters = self._parameters(names)
        return _Compiled(self._load(module, parameters), parameters, any(map(defined.get, called)))

    def _load(self, module: Module | None, parameters: list[str]) -> Clause:
        wrapper = Wrapper(self._source, [self._item], module)
        wrapper.open_plan(parameters)
        wrapper.add_item(self._item, returned=self._item.is_expression)
        wrapper.close_plan()
        try:
            function = wrapper.load().plans[NAME].execute
        except CompileError as error:
            raise _error_of(error.reports[0]) from None
        assert function is not None
        return function

    def _refusal(self, message: str, start: int, end: int) -> EvaluationError:
        return _error_of(Report(self._source, [Diagnostic("error", "misplaced", message, start, end)]))


def evaluate(text: str, agent: Agent, variables: Mapping[str, Value] = {}) -> Value:
    """As `Expression.value`, for a text that is used once."""
    return Expression(text).value(agent, variables)


def evaluate_in(text: str, agent: Agent, frame: Frame | None) -> Value:
    """As if it were written where the frame stands."""
    if frame is None:
        return evaluate(text, agent)
    return Expression(text).value(agent, frame.variables, frame.module, frame.sender)


def _error_of(report: Report) -> EvaluationError:
    first = report.diagnostics[0]
    line, column = report.source.position(first.start)
    place = f"line {line}, column {column}" if line > 1 else f"column {column}"
    hint = f"; {first.hint}" if first.hint and first.hint.startswith("did you mean") else ""
    return EvaluationError(f"{first.message} ({place}){hint}", report)
