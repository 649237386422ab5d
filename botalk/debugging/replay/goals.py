"""What a stretch of play looks for. Its methods are called on the program's thread."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from botalk.debugging.debuggees import Debuggee
from botalk.debugging.replay.points import ABOUT_BELIEFS, Hit, Letter, Point
from botalk.debugging.stops import Cause, Moment
from botalk.runtime import Agent
from botalk.runtime.hooks import RunName, Visited, is_under_way, running_caller, running_level, running_name
from botalk.runtime.observer import Place, innermost_frame

ANY_AGENT = 0
_STEP = Cause("step")


class Goal:
    """This one looks for nothing, so the play only gets to a moment."""

    wants_hits = False
    wants_sendings = False
    # If it is to visit every site of an agent: that agent's id, on any side, or ANY_AGENT.
    follows: int | None = None

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        """Gives why to halt here, if the play should."""
        return None


class Position(NamedTuple):
    """Where a step begins."""

    agent: int = ANY_AGENT
    side: int = 0
    # The agent as the user knows it.
    title: str = ""
    # False if there is no run to follow: any statement of the agent will do.
    in_run: bool = False
    run: RunName = None
    # How many goals and commands deep it is.
    level: float = 0
    is_outermost: bool = True
    can_wait: bool = True
    # The run of another agent that waits for this one's result.
    caller: "Position | None" = None

    def has_agent_of(self, point: Point) -> bool:
        if point.agent is None:
            return False
        return self.agent == ANY_AGENT or (self.agent, self.side) == (point.agent.id, point.side)


class FirstStatement(Goal):
    follows = ANY_AGENT

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        return Cause("start") if point.site else None


class Step(Goal):
    """The run's next statement that is no deeper than `deepest`; once the run has ended, its agent's next.

    A goal that another agent achieves for the run counts as deeper, and is followed back to its caller.
    """

    def __init__(self, start: Position, deepest: float, debuggee: Debuggee) -> None:
        self._start, self._deepest, self._debuggee = start, deepest, debuggee
        self._goes_in = start.can_wait and deepest == math.inf
        self.follows = ANY_AGENT if self._goes_in or start.caller else start.agent

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        start, agent = self._start, point.agent
        if agent is None:
            has_died = start.agent != ANY_AGENT and self._living(start) is None
            return Cause("step", f"{start.title} has died.") if has_died else None
        if point.site is None:
            return None
        if not start.has_agent_of(point):
            return _STEP if point.side == start.side and self._crosses_to(agent) else None
        if not start.in_run:
            return _STEP
        if running_name(agent) == start.run:
            level = running_level(agent)
            # Stepping out of the outermost plan leads to its OnFail or Finally, or to its next run.
            is_sequel = start.is_outermost and level == start.level and point.site.is_first
            return _STEP if level <= self._deepest or is_sequel else None
        if start.run is None:
            return _STEP
        if self._is_under_way(start) or (start.caller and self._is_under_way(start.caller)):
            return None
        what = f"Intention {start.run}" if isinstance(start.run, int) else f"The run of {start.run}"
        return Cause("step", f"{what} has ended. This is the next statement of {agent}.")

    def _crosses_to(self, agent: Agent) -> bool:
        """Whether this other agent is in the run that has called ours, or in one that ours has called."""
        start, caller = self._start, self._start.caller
        if caller and (caller.agent, caller.run) == (agent.id, running_name(agent)):
            return True
        called_by = running_caller(agent) if self._goes_in else None
        return called_by is not None and (called_by.agent.id, called_by.run) == (start.agent, start.run)

    def _living(self, position: Position) -> Agent | None:
        return self._debuggee.societies[position.side].living.get(position.agent)

    def _is_under_way(self, position: Position) -> bool:
        agent = self._living(position)
        return agent is not None and is_under_way(agent, position.run)


class Onward(Goal):
    """The next breakpoint, or the end of a step. It gives the log messages on the way."""

    wants_hits = True

    def __init__(self, log: Callable[[str, Place | None], None], step: Step | None = None) -> None:
        self._log, self._step = log, step
        self.follows = None if step is None else step.follows

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        for hit in hits:
            if hit.log is not None:
                frame = innermost_frame()
                self._log(hit.log, frame.place if frame else None)
        return _stopping(hits) or (self._step.visit(point, hits) if self._step else None)


class Found(NamedTuple):
    moment: Moment
    cause: Cause
    letter: Letter | None = None


class LastHit(Goal):
    """Never halts, but keeps the latest point that it has found: here, one with a breakpoint."""

    wants_hits = True
    found: Found | None = None

    def could_be_in(self, visited: Visited) -> bool:
        return True

    def visit(self, point: Point, hits: Sequence[Hit]) -> None:
        if cause := _stopping(hits):
            self.found = Found(point.moment, cause, point.letter)


class LastStatement(LastHit):
    """The reverse of a step over: in the run and no deeper; or else of its agent, and outermost."""

    wants_hits = False

    def __init__(self, start: Position) -> None:
        self._start, self.follows = start, start.agent

    def could_be_in(self, visited: Visited) -> bool:
        start = self._start
        if start.agent == ANY_AGENT:
            return bool(visited.agents or visited.runs)
        if start.in_run:
            return visited.runs.get((start.agent, start.run), math.nan) <= start.level or not start.can_wait
        return start.agent in visited.agents

    def visit(self, point: Point, hits: Sequence[Hit]) -> None:
        start, agent = self._start, point.agent
        if agent is None or point.site is None or not start.has_agent_of(point):
            return
        if start.in_run:
            fits = running_name(agent) == start.run and running_level(agent) <= start.level
        else:
            fits = start.agent == ANY_AGENT or running_level(agent) == 0
        if fits:
            self.found = Found(point.moment, _STEP)


class SendingOf(Goal):
    """The point at which a letter was sent."""

    wants_sendings = True

    def __init__(self, letter: Letter) -> None:
        self._letter, self._sent = letter, 0

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        letter, sending = self._letter, point.sending
        if sending is None or point.agent is None or sending.type not in ABOUT_BELIEFS:
            return None
        if (point.moment.turns + 1, point.side, point.agent.id) == (letter.turns, letter.side, letter.sender):
            self._sent += len(sending.messages) * sending.receivers.count(letter.receiver)
        return _STEP if self._sent >= letter.ordinal else None


def _stopping(hits: Sequence[Hit]) -> Cause | None:
    causes = [hit.cause for hit in hits if hit.log is None]
    if not causes:
        return None
    description = "; ".join(dict.fromkeys(cause.description for cause in causes if cause.description))
    return Cause(causes[0].reason, description, tuple(each for cause in causes for each in cause.breakpoints))
