"""The Act step: running what Think has chosen, until it ends or waits."""

import math
from collections.abc import Iterable
from dataclasses import replace
from types import GeneratorType
from typing import Any

from botalk.runtime.bdi.agent import SEVERAL, Agent, PlanState
from botalk.runtime.bdi.calling import CUT_SHORT, WAITING, advance
from botalk.runtime.bdi.dropping import run_finally
from botalk.runtime.bdi.intentions import end_intention
from botalk.runtime.bdi.places import waiting_place
from botalk.runtime.bdi.plans import DYING, cancel, named, trigger_all, trigger_plan
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Intention, PlanRun, Stop, covers, only_call
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.bdi.thinking import Choice, affordable, conditions_hold, think
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_PASSES, MAX_WORK, START_WORK
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import Belief


def act_all(
    society: SocietyState, choices: dict[Agent, list[Choice]], think_began: int, awake: Iterable[Agent]
) -> None:
    """`choices` has those of the agents that needed a Think."""
    event: Belief | None
    for me in awake:
        if me.needs_think:
            if choices[me]:
                _act(me, choices[me], think_began)
            continue
        # Nothing holds its plans back, so all that is left of Think is their order, if there are several.
        pending: Any = me.pending
        me.pending = None
        if type(pending) is Belief:
            event, positions = pending, me.handlers[pending.name]
            state = me.handler_states[positions[0]]
            if len(positions) > 1 or not state.plan.is_simple:
                _handle(me, event)
                continue
            me.sender, society.running_sequence = event.source, think_began
        elif pending is None:
            continue
        elif pending is SEVERAL:
            _act(me, think(me), think_began)
            continue
        elif pending.trigger_sequence and pending.plan.is_simple and society.observer is None:
            event, state = None, pending
            me.sender, society.running_sequence = state.requester, state.trigger_sequence
            state.trigger_sequence = 0
        else:
            _pursue(me, pending, think_began, pending.trigger_sequence)
            continue
        # What `_pursue` comes to for one run of a simple plan, which is most of what a large society does.
        meter.agent = me
        meter.passes = MAX_PASSES
        meter.work = MAX_WORK
        meter.restarted = False
        society.running = state
        plan = state.plan
        try:
            plan.execute(me) if event is None else plan.execute(me, event)  # type: ignore[misc]
        except Fault as fault:
            _fail(me, state, plan, event, fault)
        society.running = None


def act_on_budget(choices: dict[Agent, list[Choice]], think_began: int, awake: Iterable[Agent]) -> None:
    """As `act_all`, with none of its short cuts, so that an observer makes no difference to the work."""
    for me in awake:
        meter.agent = me
        if me.needs_think:
            chosen = choices[me]
        else:
            me.pending, chosen = None, think(me)
        _act(me, affordable(me, chosen), think_began)


def _handle(me: Agent, event: Belief) -> None:
    """Queues an event that is all that the agent has to do, and acts on it."""
    sequence, positions = me.society.sequence, me.handlers[event.name]
    for position in positions:
        state = me.handler_states[position]
        state.queue = [(next(sequence), event)]
    if len(positions) == 1:
        _pursue(me, state, next(sequence), 0)
    else:
        _act(me, think(me), next(sequence))


def _act(me: Agent, choices: Iterable[Choice], think_began: int) -> None:
    society = me.society
    for _, sequence, chosen, run in choices:
        if me.agenda is not None:
            barred = me.agenda.barred
            if isinstance(chosen, Intention):
                if chosen.id in me.agenda.intentions and not (barred and covers(barred, chosen)):
                    _pursue_intention(me, chosen)
                continue
            if barred and covers(barred, chosen.plan):
                continue
        state: PlanState = chosen  # type: ignore[assignment]
        if run is None:
            _pursue(me, state, think_began, sequence if state.trigger_sequence == sequence else 0)
        elif state.run is run:
            if society.turn < run.alarm < math.inf:
                society.timers.cancel(run.alarm, run)
            meter.agent = me
            meter.passes = MAX_PASSES
            meter.work = MAX_WORK if meter.account is None else meter.work - START_WORK
            meter.restarted = False
            if society.observer is not None and run.fault is None:
                society.running = run
                society.observer.resumed(me, waiting_place(run), run.plan)
            _resume(me, state, run)
            if state.queue is not None:
                _pursue(me, state, think_began, 0)
    if me.blocked:
        society.awake.add(me.id)


def _pursue(me: Agent, state: PlanState, think_began: int, sequence: int) -> None:
    """Starts a plan's run for the trigger with that sequence number, unless it is 0. Then starts a handler's
    run for each event that was there when Think began.

    It is one long function because it is the busiest: a call would cost as much as a small plan does.
    """
    society = me.society
    while True:
        plan = state.plan
        if sequence:
            event = None
            state.trigger_sequence = 0
            me.sender = state.requester
        else:
            queue = state.queue
            if queue is None or state.run is not None:
                return
            sequence, event = queue[0]
            if sequence > think_began or (me.agenda is not None and covers(me.agenda.barred, plan)):
                return
            if len(queue) == 1:
                state.queue = None
            else:
                del queue[0]
            me.sender = event.source
            if plan.conditions is not None and not (conditions_hold(me, state, event) and state.plan is plan):
                sequence = 0
                continue
        state.cancelled = meter.restarted = False
        meter.agent = me
        meter.passes = MAX_PASSES
        meter.work = MAX_WORK if meter.account is None else meter.work - START_WORK
        society.running = state
        society.running_sequence = sequence
        if society.observer is not None:
            society.observer.started(me, plan.place, plan, event)
        execute = plan.execute
        try:
            steps = None if execute is None else execute(me) if event is None else execute(me, event)
            if society.observer is not None and type(steps) is not GeneratorType:
                society.observer.ended(me, None, plan)
        except Fault as fault:
            steps = None
            _fail(me, state, plan, event, fault)
        if steps is not None and type(steps) is GeneratorType:
            state.run = PlanRun(plan, steps, sequence, me.sender, event, society.turn)
            _resume(me, state, state.run)
        elif plan.has_sequel:
            _conclude(me, state, plan, event)
        society.running = None
        if state.queue is None:
            return
        sequence = 0


def _resume(me: Agent, state: PlanState, run: PlanRun) -> None:
    society = me.society
    me.sender = run.sender
    society.running = run
    outcome = advance(me, run, state)
    if outcome is WAITING:
        if society.observer is not None:
            society.observer.suspended(me, waiting_place(run), run.plan)
    else:
        state.run = None
        if isinstance(outcome, Fault):
            _fail(me, state, run.plan, run.event, outcome)
        elif society.observer is not None:
            society.observer.ended(me, waiting_place(run) if outcome is CUT_SHORT else None, run.plan)
        if run.plan.has_sequel:
            _conclude(me, state, run.plan, run.event)
    society.running = None


def _pursue_intention(me: Agent, intention: Intention) -> None:
    society = me.society
    observer = society.observer
    society.intention_timers.cancel(intention.alarm, intention)
    meter.refill(me)
    me.sender, society.running = intention.sender, intention
    if intention.steps is None:
        intention.steps = only_call(intention.call)
    elif observer is not None and intention.fault is None and intention.call.plan is not None:
        observer.resumed(me, waiting_place(intention), intention.call.plan)
    outcome = advance(me, intention, None)
    if outcome is not WAITING:
        end_intention(me, intention, outcome)
    elif observer is not None and intention.call.plan is not None:
        observer.suspended(me, waiting_place(intention), intention.call.plan)
    society.running = None


def _fail(me: Agent, state: PlanState, plan: Plan, event: Belief | None, fault: Fault) -> None:
    is_quiet = isinstance(fault, Stop) and fault.is_quiet
    if not is_quiet:
        report(me, fault, plan)
    if isinstance(fault, LimitFault) or (isinstance(fault, Stop) and fault.passed_limit):
        _after_limit(me, state)
    if plan.on_fail is None:
        state.faulted = not (state.trigger_sequence or is_quiet)
        return
    meter.refill(me)
    try:
        plan.on_fail(me, *(() if event is None else (event,)), str(fault))
    except Fault as second:
        report(me, second)
        if isinstance(second, LimitFault):
            _after_limit(me, state)


def _after_limit(me: Agent, state: PlanState) -> None:
    cancel(me, state)
    meter.start_again()


def _conclude(me: Agent, state: PlanState, plan: Plan, event: Belief | None) -> None:
    """What follows a run however it has ended: Finally, then Repeat."""
    if plan.cleanup is not None:
        run_finally(me, plan, () if event is None else (event,))
    if plan.repeat and not state.cancelled:
        me.society.running = None
        if plan.achieves is None and state.plan.on_trigger is None:
            trigger_plan(me, state, me.id)
        else:
            meter.refill(me)
            trigger_all(me, (state,) if plan.achieves is None else named(me, plan.achieves), me.id)


def run_dying(me: Agent) -> None:
    order = {module: index for index, module in enumerate(me.module.lineage)}
    states = [state for state in me.plans.values() if state.plan.name == DYING and not state.plan.on]
    for state in sorted(states, key=lambda state: order.get(state.plan.module, len(order))):
        # As with any removed plan, its run ends at a wait.
        last = PlanState(replace(state.plan, repeat=False), trigger_sequence=1, requester=me.id, removed=True)
        _pursue(me, last, 0, last.trigger_sequence)
