"""The Think step: which of an agent's plans become intentions."""

from typing import TypeAlias

from botalk.runtime.bdi.agent import Agent, PlanState, Run
from botalk.runtime.bdi.plans import cancel
from botalk.runtime.bdi.reporting import report
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.kinds import Belief

# The rank and sequence number, by which they sort; the plan; and the waiting run, if it is one that resumes.
Intention: TypeAlias = tuple[float, int, PlanState, Run | None]


def think(me: Agent) -> list[Intention]:
    candidates: list[Intention] = []
    unconditional = True
    for state in me.plans.values():
        if state.run is not None:
            run = state.run
            candidates.append((run.plan.rank, run.sequence, state, run))
            unconditional = False
        elif state.trigger_sequence:
            plan = state.plan
            candidates.append((plan.rank, state.trigger_sequence, state, None))
            if plan.conditions is not None or plan.achieves is not None:
                unconditional = False
        elif state.queue is not None:
            candidates.append((state.plan.rank, state.queue[0][0], state, None))
    if len(candidates) > 1:
        candidates.sort()
    me.blocked = False
    return candidates if unconditional else _chosen(me, candidates)


def _chosen(me: Agent, candidates: list[Intention]) -> list[Intention]:
    meter.impure = False
    intentions = []
    for candidate in candidates:
        _, sequence, state, run = candidate
        if run is not None:
            ready = state.run is run and _wait_is_over(me, state, run)
        elif state.trigger_sequence == sequence:
            ready = _try_to_choose(me, state)
        else:
            ready = bool(state.queue)
        if ready:
            intentions.append(candidate)
    if meter.impure:
        me.society.awake.add(me.id)
    return intentions


def _wait_is_over(me: Agent, state: PlanState, run: Run) -> bool:
    if state.trigger_sequence or state.queue:
        me.blocked = True
    if run.until is not None:
        me.sender = run.sender
        meter.refill(me)
        try:
            if run.until():
                return True
        except Fault as fault:
            run.fault = fault
            return True
        me.blocked = True
    return run.due <= me.society.turn


def _try_to_choose(me: Agent, state: PlanState) -> bool:
    """Chooses a triggered plan, detriggering its goal's other plans, or else marks the agent as blocked."""
    goal = state.plan.achieves
    rivals = () if goal is None else me.goals[goal]
    me.sender = state.requester
    if (
        any(rival.run is not None for rival in rivals)
        or not conditions_hold(me, state)
        or not state.trigger_sequence
    ):
        me.blocked = True
        return False
    for rival in rivals:
        if rival is not state and rival.trigger_sequence:
            rival.trigger_sequence = 0
            if me.society.observer is not None:
                me.society.observer.passed_over(me, state.plan.place, rival.plan)
    return True


def conditions_hold(me: Agent, state: PlanState, event: Belief | None = None) -> bool:
    plan, observer = state.plan, me.society.observer
    if plan.conditions is None:
        return True
    if observer is not None:
        observer.checking(me, plan.place, plan)
    meter.refill(me)
    outcome: bool | Fault
    try:
        outcome = bool(plan.conditions(me) if event is None else plan.conditions(me, event))
    except Fault as fault:
        outcome = fault
    if observer is not None:
        observer.checked(me, plan.place, plan, event, outcome)
    if isinstance(outcome, bool):
        return outcome
    report(me, outcome)
    if isinstance(outcome, LimitFault):
        cancel(me, state)
    return False
