"""The breakpoints that the editor has set. They may come before there is a session, and outlive a restart."""

import json
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import count

import msgspec

from botalk.compiler.syntax.lexer import is_name
from botalk.debugging.adapter import arguments
from botalk.debugging.adapter.belief_paths import path_named
from botalk.debugging.adapter.sources import Sources
from botalk.debugging.adapter.threads import Thread
from botalk.debugging.adapter.transport import Json
from botalk.debugging.adapter.values import BeliefPath
from botalk.debugging.breakpoints import (
    BeliefBreakpoint,
    Breakpoint,
    CallBreakpoint,
    FaultBreakpoint,
    LineBreakpoint,
    Placement,
    TurnBreakpoint,
)
from botalk.debugging.evaluating import EvaluationError
from botalk.debugging.session import Session
from botalk.debugging.stops import Stop
from botalk.runtime.values.kinds import Key, Value

FAULT_FILTERS = [
    {"filter": "faults", "label": "Faults", "description": "Those that are reported.", "default": True},
    {
        "filter": "handled",
        "label": "Handled faults and failures too",
        "description": "Also those that an OnFail, another plan for the goal or an !Attempt takes.",
    },
]
_ON_FAULTS = {"faults": FaultBreakpoint(), "handled": FaultBreakpoint(handled_too=True)}
_END = "end"
_DataId = tuple[int | None, int, str, list[Key]]
_NOT_LAUNCHED = Placement("the program has yet to be launched")


@dataclass
class _Entry:
    id: int
    # If it is no breakpoint of the session's: what has become of it.
    wanted: Breakpoint | Placement
    placement: Placement = _NOT_LAUNCHED


class Breakpoints:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._groups: dict[Hashable, list[_Entry]] = {}
        self._ids = count(1)
        self._session: Session | None = None
        # The id of the function breakpoint `end`, if there is one.
        self.at_end: int | None = None

    def on_lines(self, asked: arguments.SetBreakpoints) -> Json:
        file, given = self._sources.file_in(asked.source), asked.breakpoints
        if given is None:
            given = [arguments.SourceBreakpoint(line) for line in asked.lines]
        wanted = (
            LineBreakpoint(
                file, self._sources.line_in(each.line), log=each.log_message or "", **_conditions(each)
            )
            for each in given
        )
        return self._replace(("file", file), wanted)

    def on_names(self, asked: arguments.SetFunctionBreakpoints) -> Json:
        answer = self._replace("names", map(_named, asked.breakpoints))
        self.at_end = next((each.id for each in self._groups["names"] if each.wanted == Placement()), None)
        return answer

    def on_data(self, asked: arguments.SetDataBreakpoints) -> Json:
        return self._replace("data", map(_on_data, asked.breakpoints))

    def on_faults(self, asked: arguments.SetExceptionBreakpoints) -> Json:
        wanted = (_ON_FAULTS.get(each, Placement(f"there is no filter `{each}`")) for each in asked.filters)
        return self._replace("faults", wanted)

    def give_to(self, session: Session | None) -> list[Json]:
        """Gives those whose placement has changed, as it may when a test has loaded more files."""
        is_new, self._session = session is not self._session, session
        groups = [
            group
            for group, entries in self._groups.items()
            if is_new or any(entry.placement.problem for entry in entries)
        ]
        return [self._shown(entry) for group in groups for entry in self._set(group)]

    def ids_at(self, stop: Stop) -> list[int]:
        if stop.reason == "end" and self.at_end is not None:
            return [self.at_end]
        return [
            each.id for group in self._groups.values() for each in group if each.wanted in stop.breakpoints
        ]

    def _replace(self, group: Hashable, wanted: Iterable[Breakpoint | Placement]) -> Json:
        entries = self._groups[group] = [_Entry(next(self._ids), each) for each in wanted]
        self._set(group)
        return {"breakpoints": [*map(self._shown, entries)]}

    def _set(self, group: Hashable) -> list[_Entry]:
        """Gives the entries that have changed."""
        entries, changed = self._groups[group], []
        real = [entry.wanted for entry in entries if not isinstance(entry.wanted, Placement)]
        placements = iter(self._session.set_breakpoints(group, real) if self._session else ())
        for entry in entries:
            placement = (
                entry.wanted if isinstance(entry.wanted, Placement) else next(placements, entry.placement)
            )
            if placement != entry.placement:
                entry.placement = placement
                changed.append(entry)
        return changed

    def _shown(self, entry: _Entry) -> Json:
        problem, line = entry.placement.problem, entry.placement.line
        shown: Json = {"id": entry.id, "verified": not problem}
        if problem:
            shown["message"] = problem
        if entry.placement is _NOT_LAUNCHED:
            shown["reason"] = "pending"
        if isinstance(entry.wanted, LineBreakpoint):
            shown["line"] = self._sources.line_out(line or entry.wanted.line)
        return shown


def data_id(thread: Thread | None, path: BeliefPath) -> str:
    """Ids of agents are the same in every run, so it is good in later sessions too."""
    whose = (None, 0) if thread is None else (thread.agent.id, thread.side)
    return json.dumps([*whose, path[0], path[1:]])


def _conditions(given: arguments.Conditional) -> dict[str, str]:
    return {"condition": given.condition or "", "hits": given.hit_condition or ""}


def _on_belief(
    agent: int | None, side: int, path: BeliefPath, given: arguments.Conditional
) -> BeliefBreakpoint:
    return BeliefBreakpoint(
        agent, str(path[0]), path[1] if path[1:] else None, path[2:], side, **_conditions(given)
    )


def _on_data(given: arguments.DataBreakpoint) -> Breakpoint | Placement:
    if given.access_type == "read":
        return Placement("a belief can be watched for changes, but not for being read")
    try:
        agent, side, name, steps = msgspec.convert(json.loads(given.data_id), _DataId)
    except (ValueError, RecursionError):
        return Placement("this dataId is not one that dataBreakpointInfo gave")
    return _on_belief(agent, side, (name, *steps), given)


def _named(given: arguments.FunctionBreakpoint) -> Breakpoint | Placement:
    name, conditions = " ".join(given.name.split()), _conditions(given)
    turn = re.fullmatch(r"turn ([0-9]{1,15})", name, re.IGNORECASE)
    if (turn or name == _END) and any(conditions.values()):
        return Placement(f"`{name}` comes only once, and takes no condition or hit count")
    if turn:
        return TurnBreakpoint(int(turn[1])) if int(turn[1]) else Placement("the first turn is 1")
    if name == _END:
        return Placement()
    if re.match(r"Belief ?:", name):
        try:
            return _on_belief(None, 0, path_named(given.name, _refuse_to_compute, None), given)
        except EvaluationError as error:
            return Placement(str(error))
    if is_name(re.sub("^(plan |perception |!)", "", name)):
        return CallBreakpoint(name, **conditions)
    return Placement(
        "give a plan, a goal, a perception or a command, `turn 40`, `end` or `Belief:Name|Key|Entry`"
    )


def _refuse_to_compute(text: str) -> Value:
    raise EvaluationError(f"this breakpoint is for every agent, so write the key out in place of {text}")
