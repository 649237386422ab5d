"""The clauses and commands that are under way, with their variables. Tools get them through `observer.py`."""

import ast
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from inspect import currentframe
from itertools import islice
from operator import itemgetter
from types import FrameType

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.runs import Run
from botalk.runtime.faults import Fault
from botalk.runtime.values.code import Module, Place, module_of
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.sites import Site


@dataclass(slots=True)
class Frame:
    """A view of one call, which is good until its agent goes on."""

    module: Module
    # "plan Walk", "perception Look", "!Distance", "rule Near" or "InitPlans".
    title: str
    place: Place
    _python: FrameType
    # The offset of its current instruction.
    _instruction: int
    # What `!Sender` gives in it, if it is of a run that waits.
    sender: int | None = None

    @property
    def site(self) -> Site | None:
        """Of the statement that it is at. None in a rule, and in a plain translation."""
        code = self._python.f_code
        # The last line of the instruction, since the site of an `else if` that waits is inside its `yield`.
        _, line, _, _ = next(islice(code.co_positions(), max(0, self._instruction) // 2, None))
        sites = _sites_by_line(self.module)
        above = bisect_right(sites, line or code.co_firstlineno, key=itemgetter(0))
        site = sites[above - 1][1] if above else None
        return site if site and site.function == code.co_qualname.partition(".")[0] else None

    @property
    def variables(self) -> dict[str, Value]:
        """Those in scope, by their names in the source. The values are the agent's own."""
        site, values = self.site, self._python.f_locals
        scope = {} if site is None else site.scope()
        return {name: values[python] for name, python in scope.items() if python in values}


def sites_of(module: Module) -> list[Site]:
    """None unless it was translated for tracing."""
    return [value for value in module.namespace.values() if isinstance(value, Site)]


@lru_cache(maxsize=64)
def _sites_by_line(module: Module) -> list[tuple[int, Site]]:
    """Each call of `on_site`, with its line of Python, in order."""
    functions = (node for node in ast.parse(module.python).body if isinstance(node, ast.FunctionDef))
    names = (node for function in functions for node in ast.walk(function) if isinstance(node, ast.Name))
    found = ((name.lineno, module.namespace.get(name.id)) for name in names)
    return sorted(((line, site) for line, site in found if isinstance(site, Site)), key=itemgetter(0))


def running_frames(agent: Agent, fault: Fault | None = None) -> list[Frame]:
    """Innermost first, for the agent whose site or event is being heard. Call it on the thread that hears it.

    With a fault, they begin with those that it has ended, as they were then.
    """
    found: list[tuple[FrameType, int, int]] = []
    trace = None if fault is None else fault.__traceback__
    while trace is not None:
        found.append((trace.tb_frame, trace.tb_lineno, trace.tb_lasti))
        trace = trace.tb_next
    found.reverse()
    found += _as_they_stand(_outward(currentframe()))
    if isinstance(run := agent.society.running, Run):
        found += _as_they_stand(run.frames())
    return _frames(found)


def innermost_frame() -> Frame | None:
    """The first of `running_frames`, at the same cost however deep it is."""
    # Functions inside a generated one come before it.
    outward = (frame for frame in _outward(currentframe()) if module_of(frame))
    found = []
    for frame in outward:
        found.append(frame)
        if "." not in frame.f_code.co_qualname:
            break
    return next(iter(_frames(_as_they_stand(found))), None)


def waiting_frames(run: Run) -> list[Frame]:
    return [replace(frame, sender=run.sender) for frame in _frames(_as_they_stand(run.frames()))]


def _outward(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def _as_they_stand(frames: Iterable[FrameType]) -> list[tuple[FrameType, int, int]]:
    return [(frame, frame.f_lineno, frame.f_lasti) for frame in frames]


def _frames(found: Iterable[tuple[FrameType, int, int]]) -> list[Frame]:
    frames: dict[FrameType, Frame] = {}
    for python, line, instruction in found:
        if python not in frames and (module := module_of(python)):
            title = module.titles[python.f_code.co_qualname.partition(".")[0]]
            frames[python] = Frame(module, title, module.place(line), python, instruction)
    merged: list[Frame] = []
    was_inner = False
    for python, frame in frames.items():
        # A function inside a generated one is no call of the user's, but has the more exact line.
        if was_inner and merged[-1].title == frame.title:
            frame.place = merged.pop().place
        merged.append(frame)
        was_inner = "." in python.f_code.co_qualname
    return merged
