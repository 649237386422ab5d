"""One run of a program under the debugger, in which one can move forwards and back."""

import math
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Self, TypeVar

from botalk.debugging.breakpoints import Breakpoint, CallBreakpoint, LineBreakpoint, Placement
from botalk.debugging.debuggees import Debuggee
from botalk.debugging.evaluating import evaluate_in
from botalk.debugging.replay.goals import Onward, Position, Step
from botalk.debugging.replay.lines import place, sites_among
from botalk.debugging.replay.runner import Runner
from botalk.debugging.replay.timeline import Spacing
from botalk.debugging.replay.traps import Trap
from botalk.debugging.replay.travelling import Traveller
from botalk.debugging.stops import Cause, Stop
from botalk.runtime import Agent
from botalk.runtime.hooks import running_caller, running_can_wait, running_level, running_name
from botalk.runtime.observer import Frame, Place, RunStatus, running_frames
from botalk.runtime.values.kinds import Value

Result = TypeVar("Result")


class Moving(Exception):
    """This can be done only while the program has stopped."""


class Session:
    """It begins stopped, before the first turn. Any thread may call its methods.

    A method that moves returns at once, with the future of the next stop. That raises what the debuggee
    does, such as GameError. From the stop at the end, one can still go back. While a session has stopped
    inside a turn, no other society of the process can step.

    `log` gets each log message and its line, on the program's thread, whenever one is passed going forwards.
    """

    def __init__(
        self, debuggee: Debuggee, log: Callable[[str, Place | None], None], spacing: Spacing | None = None
    ) -> None:
        self.debuggee = debuggee
        self._log = log
        self._runner = Runner(debuggee, spacing or Spacing())
        self._traveller = Traveller(self._runner)
        self._mover = ThreadPoolExecutor(1, "session")
        self._lock = threading.RLock()
        self._is_moving = False
        self._groups: dict[Hashable, list[Trap]] = {}
        # The latest.
        self.stop = self._stop_for(Cause("start"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.pause()
        self._mover.shutdown()
        self._runner.close()
        self.debuggee.close()

    def set_breakpoints(self, group: Hashable, breakpoints: Sequence[Breakpoint]) -> list[Placement]:
        """Replaces those that were last given for this group, such as a file. It may be moving."""
        traps, placements, modules = [], [], list(self.debuggee.modules())
        for each in breakpoints:
            try:
                trap = Trap(each)
                placement = Placement()
                if isinstance(each, LineBreakpoint | CallBreakpoint):
                    trap.check(sites_among(each, modules))
                    placement = place(each, modules)
            except ValueError as error:
                placements.append(Placement(str(error)))
            else:
                # Even if it has no place yet, since a test may load its file later.
                traps.append(trap)
                placements.append(placement)
        with self._lock:
            self._groups[group] = traps
            distinct = {trap.breakpoint: trap for traps in self._groups.values() for trap in traps}
            self._traveller.traps = list(distinct.values())
            if self._is_moving:
                self._runner.interrupt()
        return placements

    # Looking

    def agents(self, side: int = 0) -> dict[int, Agent]:
        """Those alive, by ascending id, and a dying one that it has stopped in. It may be moving."""
        agents = dict(self.debuggee.societies[side].living)
        if not self._is_moving and self.stop.agent is not None and self.stop.side == side:
            agents[self.stop.agent.id] = self.stop.agent
        return dict(sorted(agents.items()))

    def look(self, function: Callable[[], Result]) -> Result:
        """Calls it on the program's thread. Whatever runs an agent's code or rules must go through this."""
        if self._is_moving:
            raise Moving
        return self._runner.call(function)

    def evaluate(self, text: str, agent: Agent, frame: Frame | None = None) -> Value:
        """With the frame's variables. It changes nothing. Raises EvaluationError."""
        return self.look(lambda: evaluate_in(text, agent, frame))

    # Moving. A step follows the run that has stopped, or else `run`, a waiting one of that agent. With no run
    # to follow, it goes to the agent's next or last statement; with no agent either, to anybody's.

    def resume(self) -> Future[Stop]:
        """To the next breakpoint, or else the end."""
        return self._move(partial(self._traveller.forward, Onward(self._log)))

    def step_over(self, agent: Agent | None = None, run: RunStatus | None = None) -> Future[Stop]:
        return self._step(agent, run, 0)

    def step_in(self, agent: Agent | None = None, run: RunStatus | None = None) -> Future[Stop]:
        return self._step(agent, run, math.inf)

    def step_out(self, agent: Agent | None = None, run: RunStatus | None = None) -> Future[Stop]:
        return self._step(agent, run, -1)

    def step_back(self, agent: Agent | None = None, run: RunStatus | None = None) -> Future[Stop]:
        """The reverse of a step over. It passes breakpoints."""
        return self._move(partial(self._traveller.step_back, self._position(agent, run, backwards=True)))

    def reverse(self) -> Future[Stop]:
        """To the latest earlier breakpoint, or else the first statement.

        For a belief that came by mail, it goes to the line that sent it.
        """
        return self._move(self._traveller.reverse)

    def finish_turn(self) -> Future[Stop]:
        """To the end of the turn under way, if one is, passing breakpoints. Only there can it be saved."""
        return self._move(self._traveller.finish_turn)

    def pause(self) -> None:
        """Ends the move under way, if there is one."""
        with self._lock:
            if self._is_moving:
                self._traveller.is_pausing = True
                self._runner.interrupt()

    def _step(self, agent: Agent | None, run: RunStatus | None, deeper: float) -> Future[Stop]:
        start = self._position(agent, run, backwards=False)
        step = Step(start, start.level + deeper, self.debuggee)
        return self._move(partial(self._traveller.forward, Onward(self._log, step)))

    def _position(self, agent: Agent | None, run: RunStatus | None, *, backwards: bool) -> Position:
        if self._is_moving:
            raise Moving
        stop = self.stop
        agent = agent or stop.agent
        if agent is None:
            return Position()
        nowhere = Position(agent.id, self.debuggee.side_of(agent), str(agent))
        if run is not None and (depth := len(run.frames)):
            return nowhere._replace(
                in_run=True, run=run.id or run.goal, level=depth - 1, is_outermost=depth == 1
            )
        if agent is not stop.agent or not stop.frames:
            return nowhere
        name, is_outermost = running_name(agent), len(stop.frames) == 1
        # The frames of a fault have ended, so the run is no longer as deep as they are.
        level = math.inf if backwards and stop.fault else running_level(agent)
        site = self._runner.point.site
        is_first = site and site.is_first and (name is None or site.clause not in ("OnFail", "Finally"))
        caller = None
        if other := running_caller(agent):
            caller = Position(other.agent.id, stop.side, str(other.agent), True, other.run, other.level)
        if backwards and is_outermost and is_first:
            return caller or nowhere
        can_wait = running_can_wait(agent)
        return Position(agent.id, stop.side, str(agent), True, name, level, is_outermost, can_wait, caller)

    def _move(self, travel: Callable[[], Cause]) -> Future[Stop]:
        def move() -> Stop:
            try:
                stop = self.stop = self._stop_for(travel())
                return stop
            finally:
                with self._lock:
                    self._is_moving = self._traveller.is_pausing = False

        with self._lock:
            if self._is_moving:
                raise Moving
            self._is_moving = True
        return self._mover.submit(move)

    def _stop_for(self, cause: Cause) -> Stop:
        point = self._runner.point
        agent, turn = point.agent, self.debuggee.society.turn
        frames = [] if agent is None else self._runner.call(lambda: running_frames(agent, point.fault))
        return Stop(*cause, point.moment, turn, agent, point.side, frames, point.fault)
