"""Answers the editor's questions about one stop. Its methods are called on the program's thread."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from botalk.compiler.syntax.lexer import is_name
from botalk.debugging.adapter import arguments
from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.belief_paths import ONLY_STORED, path_named
from botalk.debugging.adapter.breakpoints import data_id
from botalk.debugging.adapter.scopes import scopes_of
from botalk.debugging.adapter.sources import Sources
from botalk.debugging.adapter.threads import Level, Thread, stack_of, thread_with
from botalk.debugging.adapter.transport import Json
from botalk.debugging.adapter.values import BeliefPath, Children, Row, path_expression, value_row, whole_text
from botalk.debugging.breakpoints import FaultBreakpoint
from botalk.debugging.evaluating import EvaluationError, evaluate_in
from botalk.debugging.session import Session
from botalk.runtime.faults import Failure, LimitFault
from botalk.runtime.observer import Frame, beliefs_of, described, rules_of
from botalk.runtime.values.kinds import Value

# More items than this come in ranges, unless the editor fetches them a page at a time.
_MOST_AT_ONCE = 1000
_KINDS = {Failure: "Failure", LimitFault: "Limit"}


class _Viewpoint(NamedTuple):
    """What a frame's id stands for."""

    thread: Thread
    frame: Frame | None

    @property
    def variables(self) -> dict[str, Value]:
        return self.frame.variables if self.frame else {}

    def evaluate(self, text: str) -> Value:
        return evaluate_in(text, self.thread.agent, self.frame)


@dataclass
class _Branch:
    """What a variables reference stands for."""

    thread: Thread
    row: Row
    is_paged: bool
    # Those of its rows that the editor has been given, by name.
    given: dict[str, Row] = field(default_factory=dict)

    @cached_property
    def children(self) -> Children:
        assert self.row.children is not None
        children = self.row.children()
        return children if self.is_paged else children.in_ranges(_MOST_AT_ONCE)


class Inspector:
    """`numbers` outlives it, so that an id or a reference from an earlier stop means nothing in this one."""

    def __init__(
        self,
        session: Session,
        focus: int,
        editor: arguments.Initialize,
        sources: Sources,
        numbers: Iterator[int],
    ) -> None:
        self._session, self._focus, self._editor = session, focus, editor
        self._sources, self._numbers = sources, numbers
        self._stacks: dict[int, list[tuple[int, Level]]] = {}
        self._viewpoints: dict[int, _Viewpoint] = {}
        self._branches: dict[int, _Branch] = {}

    def stack_trace(self, asked: arguments.StackTrace) -> Json:
        stack, start = self._stack(asked.thread_id), asked.start_frame
        frames = [
            {"id": number, "name": level.name, **self._sources.position(level.module, level.line)}
            for number, level in stack[start : start + (asked.levels or len(stack))]
        ]
        return {"stackFrames": frames, "totalFrames": len(stack)}

    def scopes(self, asked: arguments.Scopes) -> Json:
        viewpoint = self._viewpoint(asked.frame_id)
        scopes = [
            {"name": row.name, "expensive": False, **self._reference(viewpoint.thread, row)}
            for row in scopes_of(viewpoint.thread.agent, viewpoint.variables)
        ]
        scopes[0]["presentationHint"] = "locals"
        return {"scopes": scopes}

    def variables(self, asked: arguments.Variables) -> Json:
        branch = self._branch(asked.variables_reference)
        children, start = branch.children, asked.start
        size = len(children.items)
        # Only the items of a paged row are the protocol's indexed variables.
        shown = size if asked.filter in (None, "indexed" if branch.is_paged else "named") else 0
        properties = () if asked.filter == "indexed" else children.properties
        stop = start + (asked.count or shown + len(properties))
        rows = [
            *children.rows(min(start, shown), min(stop, shown)),
            *properties[max(0, start - shown) : max(0, stop - shown)],
        ]
        branch.given |= {row.name: row for row in rows}
        return {"variables": [self._variable(branch.thread, row) for row in rows]}

    def evaluate(self, asked: arguments.Evaluate) -> Json:
        viewpoint = self._viewpoint(asked.frame_id)
        value = viewpoint.evaluate(asked.expression)
        row = value_row(viewpoint.thread.agent, "", value, _as_operand(asked.expression.strip()))
        is_whole = asked.context == "clipboard" or (asked.context == "repl" and row.children is None)
        text = whole_text(value) if is_whole else row.text
        return {"result": text, **self._type(row), **self._reference(viewpoint.thread, row)}

    def data_breakpoint_info(self, asked: arguments.DataBreakpointInfo) -> Json:
        """With neither a reference nor a frame, it is about every agent."""
        try:
            thread, path = self._watched(asked)
        except EvaluationError as error:
            return {"dataId": None, "description": str(error)}
        of_all = not asked.variables_reference and asked.frame_id is None
        whose = "every agent" if of_all else thread.name(self._session)
        return {
            "dataId": data_id(None if of_all else thread, path),
            "description": f"{path_expression(path)} of {whose}",
            "accessTypes": ["write"],
            "canPersist": True,
        }

    def exception_info(self, asked: arguments.OfThread) -> Json:
        stop = self._session.stop
        if stop.fault is None or asked.thread_id != self._focus:
            raise Refusal("this agent has not stopped at a fault")
        kind = next((name for sort, name in _KINDS.items() if isinstance(stop.fault, sort)), "Fault")
        lines = [f"values: {stop.fault.values}"] if stop.fault.values else []
        lines += described([(frame.title, frame.place) for frame in stop.frames])
        return {
            "exceptionId": kind,
            "description": str(stop.fault),
            "breakMode": "unhandled" if FaultBreakpoint() in stop.breakpoints else "always",
            "details": {"message": str(stop.fault), "typeName": kind, "stackTrace": "\n".join(lines)},
        }

    def _watched(self, asked: arguments.DataBreakpointInfo) -> tuple[Thread, BeliefPath]:
        if asked.variables_reference:
            branch = self._branch(asked.variables_reference)
            rows = (*branch.given.values(), *branch.children.rows(0, _MOST_AT_ONCE))
            thread, path = (
                branch.thread,
                next((row.belief_path for row in rows if row.name == asked.name), None),
            )
        else:
            viewpoint = self._viewpoint(asked.frame_id)
            thread, path = (
                viewpoint.thread,
                path_named(asked.name, viewpoint.evaluate, viewpoint.thread.agent),
            )
        if path is None:
            raise EvaluationError(ONLY_STORED)
        if path[0] not in beliefs_of(thread.agent) and any(
            each.name == path[0] for each in rules_of(thread.agent)
        ):
            raise EvaluationError(f"rules derive {path[0]} when it is read; watch a belief that they read")
        return thread, path

    def _stack(self, thread_id: int) -> list[tuple[int, Level]]:
        if thread_id not in self._stacks:
            stack = []
            if thread := thread_with(self._session, thread_id):
                stack = [(next(self._numbers), level) for level in stack_of(thread.agent, self._session.stop)]
                self._viewpoints |= {number: _Viewpoint(thread, level.frame) for number, level in stack}
            self._stacks[thread_id] = stack
        return self._stacks[thread_id]

    def _viewpoint(self, frame_id: int | None) -> _Viewpoint:
        """With no id, that of the top frame of the thread that has stopped."""
        if frame_id is None:
            if not (stack := self._stack(self._focus)):
                raise Refusal("no agent is alive")
            frame_id = stack[0][0]
        if frame_id not in self._viewpoints:
            raise Refusal(f"there is no frame {frame_id} at this stop")
        return self._viewpoints[frame_id]

    def _branch(self, reference: int) -> _Branch:
        if reference not in self._branches:
            raise Refusal(f"there is no variables reference {reference} at this stop")
        return self._branches[reference]

    def _variable(self, thread: Thread, row: Row) -> Json:
        expression = {} if row.expression is None else {"evaluateName": row.expression}
        return {
            "name": row.name,
            "value": row.text,
            **expression,
            **self._type(row),
            **self._reference(thread, row),
        }

    def _type(self, row: Row) -> Json:
        return {"type": row.kind} if row.kind and self._editor.supports_variable_type else {}

    def _reference(self, thread: Thread, row: Row) -> Json:
        if row.children is None:
            return {"variablesReference": 0}
        number, is_paged = next(self._numbers), self._editor.supports_variable_paging and row.size > 0
        self._branches[number] = _Branch(thread, row, is_paged)
        return {"variablesReference": number} | ({"indexedVariables": row.size} if is_paged else {})


def _as_operand(expression: str) -> str:
    """So that a step can follow it."""
    return expression if is_name(expression) else f"({expression})"
