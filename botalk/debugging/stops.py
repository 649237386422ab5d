"""Where and why a program has stopped."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from botalk.debugging.breakpoints import Breakpoint
from botalk.runtime import Agent, Fault
from botalk.runtime.observer import Frame

Reason: TypeAlias = Literal["start", "step", "line", "call", "belief", "turn", "fault", "pause", "end"]


class Moment(NamedTuple):
    """A point in a program's run, which is the same in every replay. A later one compares as greater."""

    # The turns that are over, in all of the program's societies. Between turns, the rest are 0.
    turns: int
    # The reported faults since, and the sites but for minor ones.
    sites: int = 0
    # At a minor site since the last of those, its offset in the source. Events come after them all.
    offset: float = 0
    # The observer's events since.
    events: int = 0

    @property
    def is_between_turns(self) -> bool:
        return not (self.sites or self.events)


class Cause(NamedTuple):
    reason: Reason
    description: str = ""
    breakpoints: tuple[Breakpoint, ...] = ()


@dataclass(frozen=True)
class Stop:
    """Its agent, frames and values are the program's own, and are good until the session moves."""

    reason: Reason
    # A sentence for the user, if there is more to say than the reason.
    description: str
    # Those that were hit.
    breakpoints: tuple[Breakpoint, ...]
    moment: Moment
    # The society's turn under way, or last finished.
    turn: int
    # None between turns.
    agent: Agent | None
    # The agent's, as in `Debuggee.societies`.
    side: int
    # Innermost first. There are none between turns, or while the agent opens its mail.
    frames: list[Frame]
    fault: Fault | None
