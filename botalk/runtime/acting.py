"""The Act step: running intentions until they end or wait."""

import math
from dataclasses import replace

from botalk.runtime.agent import Agent, PlanState, Run
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.meter import MAX_PASSES, MAX_WORK, meter
from botalk.runtime.plans import DYING, cancel, named, trigger_all
from botalk.runtime.reporting import report
from botalk.runtime.thinking import Intention, conditions_hold
from botalk.runtime.values import Belief, Plan


def act(me: Agent, intentions: list[Intention], think_began: int) -> None:
    for _, place, state, run in intentions:
        if run is None:
            pursue(me, state, think_began, state.mark == place)
        elif state.run is run:
            me.stage.timers.cancel(run.due, run)
            meter.refill(me)
            _resume(me, state, run)
            pursue(me, state, think_began, False)
    if me.watching:
        me.stage.awake.add(me.id)


def pursue(me: Agent, state: PlanState, think_began: int, starting: bool) -> None:
    """Starts a plan's run, or a handler's for each event that was there when Think began.

    It is one function, since a call here costs as much as a small plan does.
    """
    event: Belief | None = None
    if starting:
        place = state.mark
        state.mark = 0
        me.sender = state.asker
    while True:
        if starting:
            plan = state.plan
            state.cancelled = False
            meter.agent = me
            meter.passes = MAX_PASSES
            meter.work = MAX_WORK
            steps = None
            try:
                execute = plan.execute
                if execute is not None:
                    steps = execute(me) if event is None else execute(me, event)
            except Fault as fault:
                _fail(me, state, plan, event, fault)
            if steps is not None:
                state.run = Run(plan, steps, place, me.sender, event)
                _resume(me, state, state.run)
            elif plan.repeat:
                _repeat(me, state, plan)
        queue = state.queue
        if queue is None or state.run is not None:
            return
        place, event = queue[0]
        if place > think_began:
            return
        if len(queue) == 1:
            state.queue = None
        else:
            del queue[0]
        me.sender = event.source
        plan = state.plan
        starting = plan.conditions is None or (conditions_hold(me, state, event) and state.plan is plan)


def _resume(me: Agent, state: PlanState, run: Run) -> None:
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
                    me.watching = True
                    me.stage.awake.add(me.id)
                return
    except Fault as fault:
        state.run = None
        _fail(me, state, run.plan, run.event, fault)
    finally:
        me.running = None
    state.run = None
    if run.plan.repeat:
        _repeat(me, state, run.plan)


def _suspend(me: Agent, run: Run, turns: float) -> None:
    me.deliberate = True
    stage = me.stage
    run.due = stage.turn + turns
    if turns != math.inf:
        stage.timers.add(run.due, run, me.id)


def _fail(me: Agent, state: PlanState, plan: Plan, event: Belief | None, fault: Fault) -> None:
    if me.stage.tracer is not None:
        me.stage.tracer.faulted(me, fault, plan)
    if isinstance(fault, LimitFault):
        cancel(me, state)
    if plan.on_fail is None:
        state.broken = not state.mark
        report(me, fault)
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
        last = PlanState(replace(state.plan, repeat=False), mark=1, asker=me.id, removed=True)
        pursue(me, last, 0, True)
