"""The Act step: running intentions until they end or wait."""

import math
from dataclasses import replace

from botalk.runtime.bdi.agent import Agent, PlanState, Run
from botalk.runtime.bdi.places import waiting_place
from botalk.runtime.bdi.plans import DYING, cancel, named, trigger_all
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.thinking import Intention, conditions_hold
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_PASSES, MAX_WORK
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import Belief


def act(me: Agent, intentions: list[Intention], think_began: int) -> None:
    for _, sequence, state, run in intentions:
        if run is None:
            pursue(me, state, think_began, state.trigger_sequence == sequence)
        elif state.run is run:
            me.society.timers.cancel(run.due, run)
            meter.refill(me)
            if me.society.observer is not None and run.fault is None:
                me.society.observer.resumed(me, waiting_place(run), run.plan)
            _resume(me, state, run)
            pursue(me, state, think_began, False)
    if me.blocked:
        me.society.awake.add(me.id)


def pursue(me: Agent, state: PlanState, think_began: int, starting: bool) -> None:
    """Starts a plan's run, or a handler's for each event that was there when Think began.

    It is one long function because it is the busiest: a call would cost as much as a small plan does.
    """
    observer = me.society.observer
    event: Belief | None = None
    if starting:
        sequence = state.trigger_sequence
        state.trigger_sequence = 0
        me.sender = state.requester
    while True:
        if starting:
            plan = state.plan
            state.cancelled = False
            meter.agent = me
            meter.passes = MAX_PASSES
            meter.work = MAX_WORK
            if observer is not None:
                observer.started(me, plan.place, plan, event)
            steps = None
            try:
                execute = plan.execute
                if execute is not None:
                    steps = execute(me) if event is None else execute(me, event)
                if observer is not None and steps is None:
                    observer.ended(me, None, plan)
            except Fault as fault:
                _fail(me, state, plan, event, fault)
            if steps is not None:
                state.run = Run(plan, steps, sequence, me.sender, event)
                _resume(me, state, state.run)
            elif plan.repeat:
                _repeat(me, state, plan)
        queue = state.queue
        if queue is None or state.run is not None:
            return
        sequence, event = queue[0]
        if sequence > think_began:
            return
        if len(queue) == 1:
            state.queue = None
        else:
            del queue[0]
        me.sender = event.source
        plan = state.plan
        starting = plan.conditions is None or (conditions_hold(me, state, event) and state.plan is plan)


def _resume(me: Agent, state: PlanState, run: Run) -> None:
    observer = me.society.observer
    me.sender, me.running = run.sender, state
    try:
        if run.fault is not None:
            raise run.fault
        for turns, until in run.steps:
            if state.removed:
                break
            if turns:
                _suspend(me, run, turns)
                run.until = until
                if until is not None:
                    me.blocked = True
                    me.society.awake.add(me.id)
                if observer is not None:
                    observer.suspended(me, waiting_place(run), run.plan)
                return
        if observer is not None:
            observer.ended(me, waiting_place(run) if run.frame else None, run.plan)
    except Fault as fault:
        state.run = None
        _fail(me, state, run.plan, run.event, fault)
    finally:
        me.running = None
    state.run = None
    if run.plan.repeat:
        _repeat(me, state, run.plan)


def _suspend(me: Agent, run: Run, turns: float) -> None:
    me.needs_think = True
    society = me.society
    run.due = society.turn + turns
    if turns != math.inf:
        society.timers.add(run.due, run, me.id)


def _fail(me: Agent, state: PlanState, plan: Plan, event: Belief | None, fault: Fault) -> None:
    report(me, fault, plan)
    if isinstance(fault, LimitFault):
        cancel(me, state)
    if plan.on_fail is None:
        state.faulted = not state.trigger_sequence
        return
    meter.refill(me)
    try:
        plan.on_fail(me, *(() if event is None else (event,)), str(fault))
    except Fault as second:
        report(me, second)
        if isinstance(second, LimitFault):
            cancel(me, state)


def _repeat(me: Agent, state: PlanState, plan: Plan) -> None:
    if not state.cancelled:
        meter.refill(me)
        trigger_all(me, (state,) if plan.achieves is None else named(me, plan.achieves), me.id)


def run_dying(me: Agent) -> None:
    order = {module: index for index, module in enumerate(me.module.lineage)}
    states = [state for state in me.plans.values() if state.plan.name == DYING and not state.plan.on]
    for state in sorted(states, key=lambda state: order.get(state.plan.module, len(order))):
        # As with any removed plan, its run ends at a wait.
        last = PlanState(replace(state.plan, repeat=False), trigger_sequence=1, requester=me.id, removed=True)
        pursue(me, last, 0, True)
