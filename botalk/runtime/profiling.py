"""`--profile`: the time and work of each line.

One line at a time is charged, until control passes to another. Within a function, a site says when that is.
Sites do not tell when a function ends, waits or resumes, so Python's trace function does. It also follows the
lines of functions that have no sites: rules, and all of a compiled module.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from types import FrameType
from typing import Any

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.frames import sites_of
from botalk.runtime.limits.meter import Meter, meter
from botalk.runtime.values.code import Module, Place, module_of
from botalk.runtime.values.sites import Site

# It sets the meter anew inside a function, before each statement of an Init section.
_REFILL = Meter.refill.__code__


@dataclass(slots=True)
class Cost:
    """Of one line of one plan, perception, rule, command or section, without the commands that it calls."""

    # As in a fault's calls: "plan Walk".
    title: str
    place: Place
    # Empty if the module was loaded compiled.
    text: str
    seconds: float = 0
    # The meter's units of work, and its loop passes.
    work: int = 0
    # How many sites were reached here.
    count: int = 0


class Profiler:
    """It may watch several societies, one after another. Modules from the same source share their costs."""

    def __init__(self) -> None:
        self.turns = 0
        # Spent in turns, but in no line: on mail, and on choosing what to run.
        self.runtime_seconds = 0.0
        self._costs: dict[tuple[str, Place, str], Cost] = {}
        self._by_site: dict[Site, Cost] = {}
        self._by_line: dict[tuple[Module, str, int], Cost] = {}
        self._with_sites: dict[Module, set[str]] = {}
        # The line being charged, and those that wait for it to return.
        self._current: Cost | None = None
        self._callers: list[Cost | None] = []
        self._clock = 0.0
        self._work_left = 0

    @property
    def costs(self) -> list[Cost]:
        return list(self._costs.values())

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Stands around a step of a society whose sites go to `at_site`."""
        self.turns += 1
        self._current, self._callers, self._clock = None, [], perf_counter()
        earlier = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(earlier)
            self._switch(None)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Inside a turn, nothing is charged for what is done meanwhile."""
        tracing = sys.gettrace()
        if tracing == self._on_call:
            self._switch(self._current)
            sys.settrace(None)
        try:
            yield
        finally:
            self._clock, self._work_left = perf_counter(), meter.work + meter.passes
            sys.settrace(tracing)

    def at_site(self, _agent: Agent, site: Site) -> None:
        # Looking into a mind may run its commands, while paused or between turns.
        if sys.gettrace() != self._on_call:
            return
        cost = self._by_site.get(site)
        if cost is None:
            cost = self._by_site[site] = self._cost(site.module, site.function, site.line)
        cost.count += 1
        self._switch(cost)

    def _switch(self, following: Cost | None) -> None:
        now, left, cost = perf_counter(), meter.work + meter.passes, self._current
        if cost is None:
            self.runtime_seconds += now - self._clock
        else:
            cost.seconds += now - self._clock
            # After a passed limit, work may be given back.
            cost.work += max(0, self._work_left - left)
        self._current, self._clock, self._work_left = following, now, left

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if code is _REFILL:
            self._switch(self._current)
            return self._in_refill
        # A function inside a generated one is a part of the line that has it.
        module = module_of(frame) if "module" in frame.f_globals else None
        if module is None or code.co_qualname not in module.titles:
            return None
        if module not in self._with_sites:
            self._with_sites[module] = {site.function for site in sites_of(module)}
        frame.f_trace_lines = code.co_name not in self._with_sites[module]
        self._callers.append(self._current)
        # A function that begins has no line yet; one that resumes is at its wait.
        self._switch(None if frame.f_lineno == code.co_firstlineno else self._cost_at(frame, module))
        return self._in_function

    def _in_function(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "return":
            self._switch(self._callers.pop())
        elif event == "line":
            self._switch(self._cost_at(frame, frame.f_globals["module"]))
        return self._in_function

    def _in_refill(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        self._work_left = meter.work + meter.passes
        return self._in_refill

    def _cost_at(self, frame: FrameType, module: Module) -> Cost:
        key = module, frame.f_code.co_name, frame.f_lineno
        cost = self._by_line.get(key)
        if cost is None:
            cost = self._by_line[key] = self._cost(module, key[1], module.place(frame.f_lineno).line)
        return cost

    def _cost(self, module: Module, function: str, line: int) -> Cost:
        text = "".join((module.text or "").split("\n")[line - 1 : line]).strip()
        key = module.titles[function], Place(module.source, line), text
        return self._costs.setdefault(key, Cost(*key))
