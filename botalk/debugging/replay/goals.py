"""What a stretch of play looks for. Its methods are called on the program's thread."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from botalk.debugging.debuggees import Debuggee
from botalk.debugging.replay.points import ABOUT_BELIEFS, Hit, Letter, Point
from botalk.debugging.stops import Cause, Moment
from botalk.runtime.hooks import RunName, Visited, is_under_way, running_level, running_name
from botalk.runtime.observer import Place, innermost_frame

ANY_AGENT = 0
_STEP = Cause("step")


class Goal:
    """This one looks for nothing, so the play only gets to a moment."""

    wants_hits = False
    wants_sendings = False
    # If it is to visit every site of an agent: that agent's id, or ANY_AGENT.
    follows: int | None = None

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        """Gives why to halt here, if the play should."""
        return None


class Position(NamedTuple):
    """Where a step begins."""

    agent: int = ANY_AGENT
    # The agent as the user knows it.
    title: str = ""
    # False if there is no run to follow: any statement of the agent will do.
    in_run: bool = False
    run: RunName = None
    # How many goals and commands deep it is.
    level: float = 0
    is_outermost: bool = True
    can_wait: bool = True


class FirstStatement(Goal):
    follows = ANY_AGENT

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        return Cause("start") if point.site else None


class Step(Goal):
    """The run's next statement that is no deeper than `deepest`; once the run has ended, its agent's next."""

    def __init__(self, start: Position, deepest: float, debuggee: Debuggee) -> None:
        self._start, self._deepest, self._debuggee = start, deepest, debuggee
        self.follows = start.agent

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        start, agent = self._start, point.agent
        if agent is None and start.agent != ANY_AGENT and start.agent not in self._debuggee.society.living:
            return Cause("step", f"{start.title} has died.")
        if agent is None or point.site is None or self.follows not in (agent.id, ANY_AGENT):
            return None
        if not start.in_run:
            return _STEP
        if running_name(agent) == start.run:
            level = running_level(agent)
            # Stepping out of the outermost plan leads to its OnFail or Finally, or to its next run.
            is_sequel = start.is_outermost and level == start.level and point.site.is_first
            return _STEP if level <= self._deepest or is_sequel else None
        if start.run is None:
            return _STEP
        if is_under_way(agent, start.run):
            return None
        what = f"Intention {start.run}" if isinstance(start.run, int) else f"The run of {start.run}"
        return Cause("step", f"{what} has ended. This is the next statement of {agent}.")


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
        if agent is None or point.site is None or self.follows not in (agent.id, ANY_AGENT):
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

    def __init__(self, letter: Letter, cause: Cause) -> None:
        self._letter, self._cause, self._sent = letter, cause, 0

    def visit(self, point: Point, hits: Sequence[Hit]) -> Cause | None:
        letter, sending = self._letter, point.sending
        if sending is None or point.agent is None or sending.type not in ABOUT_BELIEFS:
            return None
        if (point.moment.turns + 1, point.agent.id) == (letter.turns, letter.sender):
            self._sent += len(sending.messages) * sending.receivers.count(letter.receiver)
        return self._cause if self._sent >= letter.ordinal else None


def _stopping(hits: Sequence[Hit]) -> Cause | None:
    causes = [hit.cause for hit in hits if hit.log is None]
    if not causes:
        return None
    description = "; ".join(dict.fromkeys(cause.description for cause in causes if cause.description))
    return Cause(causes[0].reason, description, tuple(each for cause in causes for each in cause.breakpoints))
