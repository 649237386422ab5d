"""While, Deadline and `for n`: what stops a run that waits, and when to look at it again."""

import math
from collections.abc import Sequence

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Call, Intention, PlanRun, Run, Stop
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import CALL_WEIGHT
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.code import Place, Plan

# Only a budget counts it.
_WAIT_WORK = 10


def watch(me: Agent, run: Run) -> None:
    """Has Think look at a run that begins to wait, whenever it might go on or be stopped."""
    society = me.society
    if meter.account is not None:
        meter.work -= _WAIT_WORK + len(run.calls)
    alarm, has_condition = run.due, run.until is not None
    if run.can_be_stopped:
        alarm, has_while = _stopping(run)
        has_condition |= has_while
        if alarm != math.inf:
            alarm = max(society.turn + 1, math.ceil(alarm))
    run.alarm = alarm
    if type(run) is Intention:
        me.built += CALL_WEIGHT * len(run.calls)
        watched = me.own_agenda().watched
        if has_condition:
            watched[run.id] = run
        else:
            watched.pop(run.id, None)
        if alarm != math.inf:
            society.intention_timers.add(alarm, run, me.id)
    elif alarm != math.inf:
        society.timers.add(alarm, run, me.id)
    if has_condition:
        me.blocked = True
        society.awake.add(me.id)


def _stopping(run: Run) -> tuple[float, bool]:
    """The first turn in which its wait or its time is over, and whether it has a While."""
    end, has_while = math.inf, False
    levels: Sequence[PlanRun | Call] = (run, *run.calls) if isinstance(run, PlanRun) else run.calls
    for level in levels:
        plan = level.plan
        if plan is not None and plan.can_be_stopped:
            has_while = has_while or plan.maintained is not None
            if plan.deadline is not None:
                end = min(end, level.began + plan.deadline)
        if level is not run:
            end = min(end, level.due)
    run.can_be_stopped = has_while or end != math.inf
    return min(end, run.due), has_while


def find_stop(me: Agent, run: Run) -> Stop | None:
    """The first reason to stop, from the outermost plan in."""
    if meter.account is not None:
        meter.work -= len(run.calls)
    if isinstance(run, PlanRun) and run.plan.can_be_stopped and (stop := _stop_of(me, run, run, run.plan, 0)):
        stop.is_quiet = True
        return stop
    for depth, call in enumerate(run.calls):
        if call.due <= me.society.turn:
            return Stop(call.goal, "out of time", depth)
        plan = call.plan
        if plan is not None and plan.can_be_stopped and (stop := _stop_of(me, run, call, plan, depth + 1)):
            stop.is_quiet = depth == 0 and isinstance(run, Intention)
            return stop
    return None


def _stop_of(me: Agent, run: Run, level: PlanRun | Call, plan: Plan, depth: int) -> Stop | None:
    if plan.maintained is not None:
        me.sender = run.sender
        meter.refill(me)
        if (observer := me.society.observer) is not None:
            observer.checking(me, plan.place, plan)
        passed_limit = False
        try:
            holds = plan.maintained(me, *level.arguments)
        except Fault as fault:
            report(me, fault, callers=run.frames(depth - 1) if depth else ())
            holds, passed_limit = False, isinstance(fault, LimitFault)
        if observer is not None:
            observer.checked_while(me, plan, bool(holds))
        if not holds:
            clause = Place(plan.module.source, plan.maintained_line)
            stop = Stop(plan.name, "its While is false", depth, clause)
            stop.passed_limit = passed_limit
            return stop
        me.blocked = True
    if plan.deadline is not None and level.began + plan.deadline <= me.society.turn:
        return Stop(plan.name, "past its Deadline", depth, Place(plan.module.source, plan.deadline_line))
    return None
