"""Which breakpoints are hit at a point."""

from collections.abc import Callable, Iterable, Sequence

from botalk.debugging.breakpoints import (
    BeliefBreakpoint,
    Breakpoint,
    CallBreakpoint,
    FaultBreakpoint,
    LineBreakpoint,
    TurnBreakpoint,
)
from botalk.debugging.debuggees import Debuggee
from botalk.debugging.evaluating import EvaluationError, Expression
from botalk.debugging.replay.lines import sites_for
from botalk.debugging.replay.points import Hit
from botalk.debugging.replay.traps import Trap
from botalk.debugging.replay.watching import Watch
from botalk.debugging.stops import Cause, Reason
from botalk.runtime import Agent, Fault, Module
from botalk.runtime.observer import Site, innermost_frame
from botalk.runtime.values.kinds import Value


def counted(traps: Iterable[Trap]) -> list[Breakpoint]:
    """Those whose hits must be counted from the start."""
    return [trap.breakpoint for trap in traps if trap.accepts]


def need_observer(traps: Iterable[Trap]) -> bool:
    wanted = (trap.breakpoint for trap in traps)
    return any(isinstance(each, BeliefBreakpoint) or each == FaultBreakpoint(True) for each in wanted)


class Detector:
    """For one set of breakpoints. It goes on with the `counts` that it is given."""

    def __init__(self, debuggee: Debuggee, traps: Sequence[Trap], counts: dict[Breakpoint, int]) -> None:
        self.traps = traps
        self.counts = {each: counts.get(each, 0) for each in counted(traps)}
        # Hits are not wanted, so only those that must be counted are tested.
        self.only_counts = False
        # The last fault that was met in this turn. One fault may pass through many plans.
        self.last_fault: Fault | None = None
        self._debuggee = debuggee
        self._wanted = {trap.breakpoint for trap in traps}
        self._turns = {each.turn for each in self._wanted if isinstance(each, TurnBreakpoint)}
        self._on_beliefs = [
            (each, trap) for trap in traps if isinstance(each := trap.breakpoint, BeliefBreakpoint)
        ]
        self._on_lines: dict[Module, dict[Site, list[Trap]]] = {}
        self._watches: dict[Agent, list[tuple[Watch, Trap]]] = {}
        if self._on_beliefs:
            for society in debuggee.societies:
                for agent in society.living.values():
                    self.watch(agent)

    def watch(self, agent: Agent) -> None:
        side = self._debuggee.side_of(agent)
        own = [
            (each, trap)
            for each, trap in self._on_beliefs
            if each.agent is None or (each.agent, each.side) == (agent.id, side)
        ]
        if own:
            self._watches[agent] = [(Watch(each, agent), trap) for each, trap in own]

    def traps_at(self, site: Site) -> Sequence[Trap]:
        if site.module not in self._on_lines:
            found = self._on_lines[site.module] = {}
            for trap in self.traps:
                if isinstance(trap.breakpoint, LineBreakpoint | CallBreakpoint):
                    for each in trap.able_among(sites_for(trap.breakpoint, site.module)):
                        found.setdefault(each, []).append(trap)
        return self._on_lines[site.module].get(site, ())

    def at_site(self, agent: Agent, site: Site) -> list[Hit]:
        hits = (
            self._tested(trap, agent, "call" if isinstance(trap.breakpoint, CallBreakpoint) else "line")
            for trap in self.traps_at(site)
        )
        return [hit for hit in hits if hit]

    def stops_in(self, turn: int) -> bool:
        return turn in self._turns

    def at_turn(self) -> list[Hit]:
        turn = self._debuggee.society.turn
        return [Hit(Cause("turn", f"Turn {turn}", (TurnBreakpoint(turn),)))] if turn in self._turns else []

    def at_fault(self, fault: Fault, handled: bool) -> list[Hit]:
        is_new, self.last_fault = fault is not self.last_fault, fault
        fitting = [FaultBreakpoint()] * (not handled) + [FaultBreakpoint(handled_too=True)] * is_new
        hit = tuple(each for each in fitting if each in self._wanted)
        return [Hit(Cause("fault", str(fault), hit))] if hit else []

    def at_change(self, agent: Agent, change: Callable[[Watch], str | None]) -> list[Hit]:
        changes = [(trap, told) for watch, trap in self._watches.get(agent, ()) if (told := change(watch))]
        return [hit for trap, told in changes if (hit := self._tested(trap, agent, "belief", told))]

    def _tested(self, trap: Trap, agent: Agent, reason: Reason, description: str = "") -> Hit | None:
        if self.only_counts and trap.accepts is None:
            return None

        def evaluate(expression: Expression) -> Value:
            frame = innermost_frame()
            return expression.value(agent, frame.variables if frame else {}, frame.module if frame else None)

        wanted = trap.breakpoint
        try:
            if trap.condition is not None and not evaluate(trap.condition):
                return None
        except EvaluationError as error:
            return Hit(Cause(reason, f"The breakpoint's condition failed: {error}", (wanted,)))
        if trap.accepts is not None:
            self.counts[wanted] += 1
            if self.only_counts or not trap.accepts(self.counts[wanted]):
                return None
        return Hit(Cause(reason, description, (wanted,)), trap.message(evaluate) if trap.log else None)
