"""What a user may ask to stop at. A breakpoint is plain data, and equal ones share their count of hits."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from botalk.runtime.values.kinds import Key
from botalk.runtime.values.text import reference, text

_HITS = re.compile(r"\s*(?P<test>==?|>=?|<=?|%|)\s*(?P<number>[0-9]{1,18})\s*")
_TESTS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys(["", "=", "=="], operator.eq),
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "%": lambda count, every: count % every == 0,
}


@dataclass(frozen=True, kw_only=True)
class Conditional:
    # A Botalk expression, evaluated in the agent with the variables of its line.
    condition: str = ""
    # Which hits count, numbered from the program's start: "3", ">= 3", "% 3" and so on.
    hits: str = ""
    # With one, it does not stop, but gives this text with the value of each {expression} in it.
    log: str = ""


@dataclass(frozen=True)
class LineBreakpoint(Conditional):
    """Before the first statement of that line, or of the next line that has one."""

    file: str
    line: int


@dataclass(frozen=True)
class CallBreakpoint(Conditional):
    """Before the first statement of a plan's Execute, a perception or a command."""

    # Its title, such as "plan Walk" or "!Distance"; or a bare name, which may also be that of a goal.
    name: str


@dataclass(frozen=True)
class BeliefBreakpoint(Conditional):
    """Just after a stored belief has changed. Writing the value that it already has is no change."""

    # None for every agent.
    agent: int | None
    name: str
    # None for every belief of the name.
    key: Key | None = None
    # Only this entry, or this part of an entry: ("Route", 0, "X").
    path: tuple[Key, ...] = ()
    # The agent's, as in `Debuggee.societies`.
    side: int = 0

    def subject(self, key: Key) -> str:
        return "|".join([reference(self.name, key), *map(text, self.path)])


@dataclass(frozen=True)
class TurnBreakpoint:
    """At the first statement of that turn, or at its end if it has none."""

    turn: int


@dataclass(frozen=True)
class FaultBreakpoint:
    # Also at those that an OnFail, another plan for the goal or an `!Attempt` takes.
    handled_too: bool = False


Breakpoint: TypeAlias = LineBreakpoint | CallBreakpoint | BeliefBreakpoint | TurnBreakpoint | FaultBreakpoint


class Placement(NamedTuple):
    """What has become of a breakpoint."""

    # Why it cannot stop, or cannot yet; empty if it can.
    problem: str = ""
    # Where a line's breakpoint stands.
    line: int | None = None


def hit_test(hits: str) -> Callable[[int], bool]:
    """Raises ValueError, with a message for the user."""
    found = _HITS.fullmatch(hits)
    if found is None or (found["test"] == "%" and not int(found["number"])):
        raise ValueError(f"a hit count is such as `3`, `>= 3` or `% 3`, not `{hits}`")
    test, number = _TESTS[found["test"]], int(found["number"])
    return lambda count: test(count, number)
