"""The Think step: which of an agent's plans become intentions."""

from typing import TypeAlias

from botalk.runtime.agent import Agent, PlanState, Run
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.meter import meter
from botalk.runtime.plans import cancel
from botalk.runtime.reporting import report
from botalk.runtime.values import Belief

# Rank and place, by which they sort; the plan; and the waiting run, if it is one that resumes.
Intention: TypeAlias = tuple[float, int, PlanState, Run | None]


def think(me: Agent) -> list[Intention]:
    candidates: list[Intention] = []
    unconditional = True
    for state in me.plans.values():
        if state.run is not None:
            run = state.run
            candidates.append((run.plan.rank, run.place, state, run))
            unconditional = False
        elif state.mark:
            plan = state.plan
            candidates.append((plan.rank, state.mark, state, None))
            if plan.conditions is not None or plan.achieves is not None:
                unconditional = False
        elif state.queue is not None:
            candidates.append((state.plan.rank, state.queue[0][0], state, None))
    if len(candidates) > 1:
        candidates.sort()
    me.watching = False
    return candidates if unconditional else _chosen(me, candidates)


def _chosen(me: Agent, candidates: list[Intention]) -> list[Intention]:
    meter.restless = False
    intentions = []
    for candidate in candidates:
        _, place, state, run = candidate
        if run is not None:
            ready = state.run is run and _wait_is_over(me, state, run)
        elif state.mark == place:
            ready = _may_start(me, state)
        else:
            ready = bool(state.queue)
        if ready:
            intentions.append(candidate)
    if meter.restless:
        me.stage.awake.add(me.id)
    return intentions


def _wait_is_over(me: Agent, state: PlanState, run: Run) -> bool:
    if state.mark or state.queue:
        me.watching = True
    if run.until is not None:
        me.sender = run.sender
        meter.refill(me)
        try:
            if run.until():
                return True
        except Fault as fault:
            run.fault = fault
            return True
        me.watching = True
    return run.due <= me.stage.turn


def _may_start(me: Agent, state: PlanState) -> bool:
    goal = state.plan.achieves
    rivals = () if goal is None else me.goals[goal]
    me.sender = state.asker
    if any(rival.run is not None for rival in rivals) or not conditions_hold(me, state) or not state.mark:
        me.watching = True
        return False
    for rival in rivals:
        if rival is not state:
            rival.mark = 0
    return True


def conditions_hold(me: Agent, state: PlanState, *event: Belief) -> bool:
    conditions = state.plan.conditions
    if conditions is None:
        return True
    meter.refill(me)
    try:
        return bool(conditions(me, *event))
    except Fault as fault:
        report(me, fault)
        if isinstance(fault, LimitFault):
            cancel(me, state)
        return False
