"""Follows one society. The runtime tells it of triggers, faults and the Mail step; it wraps the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from types import FrameType
from typing import Any

from botalk.runtime.agent import Agent, PlanState
from botalk.runtime.control import Wait
from botalk.runtime.faults import Fault
from botalk.runtime.module import Module, with_all_they_need
from botalk.runtime.plans import add_plan
from botalk.runtime.reporting import blamed
from botalk.runtime.society import Society
from botalk.runtime.stage import Stage
from botalk.runtime.text import LONGEST_VALUE, brief
from botalk.runtime.tracing.changes import Changes
from botalk.runtime.tracing.events import Event, Place, here, place_in, place_of
from botalk.runtime.tracing.why import Why
from botalk.runtime.values import Clause, Plan, Value


class Tracer:
    """`only` holds ids and module names; if it is empty, every agent is followed."""

    def __init__(
        self,
        output: Callable[[Event], None],
        *,
        events: bool,
        only: Collection[int | str],
        why: Collection[str],
    ) -> None:
        self.why = Why(why, output)
        # Every plan that the modules define.
        self.plans: list[Plan] = []
        self._output = output
        self._events = events
        self._only = frozenset(only)
        self._changes = Changes(self.emit, self.follows)
        # Triggered plans of a goal, which go dormant without a word when another is chosen.
        self._contenders: set[PlanState] = set()
        self._last_fault: Fault | None = None

    def attach(self, society: Society, modules: Iterable[Module]) -> None:
        """Call it before the first turn. The modules are changed, and must serve no other society."""
        society._stage.tracer = self
        self.follow(modules)

    def follow(self, modules: Iterable[Module]) -> None:
        """Also for those that are reloaded."""
        stand_ins = {"add_plan": self._add_plan} | (self._changes.stand_ins() if self._events else {})
        for each in with_all_they_need(modules):
            names = each.namespace
            names |= {name: stand_ins[name] for name in stand_ins if name in names} | self.why.stand_ins()
            for plan in [value for value in names.values() if type(value) is Plan]:
                self.plans.append(plan)
                plan.execute = partial(self._execute, plan, plan.execute)
                if plan.conditions is not None and self.why.asked(plan):
                    plan.conditions = partial(self._conditions, plan, plan.conditions)

    def follows(self, me: Agent) -> bool:
        only = self._only
        if me.stage.tracer is not self:
            return False
        return not only or me.id in only or any(each.name in only for each in me.module.lineage)

    def emit(self, me: Agent, kind: str, text: str, place: Place | None, /, **fields: object) -> None:
        if self._events and self.follows(me):
            self._output(Event(me, kind, text, place, fields))

    def triggered(self, me: Agent, state: PlanState) -> None:
        if self.follows(me):
            plan = state.plan
            self.emit(me, "trigger", plan.name, here() or place_of(plan), plan=plan.name)
            self.why.watch(me, state)
            if plan.achieves is not None:
                self._contenders.add(state)

    def cancelling(self, me: Agent, state: PlanState) -> None:
        self._contenders.discard(state)
        waiting = state.run is not None and state is not me.running
        if (state.mark or state.queue or waiting) and self.follows(me):
            plan, place = state.plan, here()
            self.emit(me, "detrigger", plan.name, place, plan=plan.name)
            self.why.detriggered(me, plan, place)

    def faulted(self, me: Agent, fault: Fault, plan: Plan | None = None) -> None:
        """With a plan, the fault has ended its run, and may yet be reported."""
        if fault is self._last_fault:
            return
        self._last_fault = fault
        owner, line = blamed(me, fault)
        message = str(fault)[: 5 * LONGEST_VALUE]
        handled = plan is not None and plan.on_fail is not None
        name = None if plan is None else plan.name
        shown = message if name is None else f"{name}{', handled by OnFail' if handled else ''}: {message}"
        self.emit(me, "fault", shown, Place(owner.source, line), plan=name, message=message, handled=handled)

    def before_mail(self, stage: Stage, post: dict[int, Any]) -> None:
        for receiver, letters in post.items():
            me = stage.agents.get(receiver)
            if me is not None and self.follows(me):
                for letter in letters:
                    if type(letter) is tuple and type(letter[2]) is Plan:
                        self.why.add(letter[2])
                if self._events:
                    post[receiver] = self._changes.opening(me, letters)

    def _add_plan(self, me: Agent, plan: Plan) -> Plan:
        if self.follows(me):
            self.why.add(plan)
        return add_plan(me, plan)

    def _conditions(self, plan: Plan, conditions: Clause, *arguments: Value) -> Value:
        me = _agent_among(arguments)
        return self.why.check(me, plan, conditions, arguments) if self.follows(me) else conditions(*arguments)

    def _execute(self, plan: Plan, execute: Clause | None, *arguments: Value) -> Value:
        me = _agent_among(arguments)
        if not self.follows(me):
            return None if execute is None else execute(*arguments)
        self._start(me, plan, brief(arguments[-1]) if plan.on else None)
        steps = None if execute is None else execute(*arguments)
        if steps is not None:
            return _Steps(self, me, plan, steps)
        self.emit(me, "end", plan.name, None, plan=plan.name)
        return None

    def _start(self, me: Agent, plan: Plan, event: str | None) -> None:
        own = me.plans.get(plan.name)
        for rival in () if plan.achieves is None else me.goals.get(plan.achieves, ()):
            if rival in self._contenders and not rival.mark:
                self._contenders.remove(rival)
                if rival is not own:
                    name = rival.plan.name
                    self.emit(me, "detrigger", f"{name}, as {plan.name} was chosen", None, plan=name)
                    self.why.passed_over(me, rival.plan, plan)
        shown = plan.name if event is None else f"{plan.name} on {event}"
        self.emit(me, "start", shown, place_of(plan), plan=plan.name, on=event)
        self.why.started(me, plan)
        if own is not None:
            self.why.watch(me, own)


def _agent_among(arguments: tuple[Value, ...]) -> Agent:
    """Captured values come before it, and an event after."""
    return next(argument for argument in arguments if type(argument) is Agent)


class _Steps:
    """Stands in for the generator of a run. It shows that generator's frame, whose variables are weighed."""

    def __init__(self, tracer: Tracer, me: Agent, plan: Plan, steps: Any) -> None:
        self._say = partial(_say, tracer, me, plan.name)
        self._me = me
        self._steps = steps
        self._waited_at: Place | None = None

    @property
    def gi_frame(self) -> FrameType | None:
        return self._steps.gi_frame  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Wait]:
        return self

    def __next__(self) -> Wait:
        if self._waited_at is not None:
            self._say("resume", self._waited_at)
            self._waited_at = None
        wait: Wait | None = next(self._steps, None)
        if wait is None:
            self._say("end", None)
            raise StopIteration
        state = self._me.running
        if state is not None and state.removed:
            self._say("end", place_in(self.gi_frame))
        elif wait[0]:
            self._waited_at = place_in(self.gi_frame)
            self._say("wait", self._waited_at)
        return wait


def _say(tracer: Tracer, me: Agent, plan: str, kind: str, place: Place | None) -> None:
    tracer.emit(me, kind, plan, place, plan=plan)
