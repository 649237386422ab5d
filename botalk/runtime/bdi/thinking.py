"""The Think step: which of an agent's runs start, go on or are stopped."""

from collections.abc import Iterator
from typing import TypeAlias

from botalk.runtime.bdi.agent import SEVERAL, Agent, PlanState
from botalk.runtime.bdi.places import waiting_place
from botalk.runtime.bdi.plans import cancel
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Intention, PlanRun, Run, covers
from botalk.runtime.bdi.stopping import find_stop
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_PASSES, MAX_WORK, START_WORK
from botalk.runtime.limits.budget import OutOfWork
from botalk.runtime.limits.meter import meter
from botalk.runtime.values.kinds import Belief

# The rank and sequence number, by which they sort; the plan or intention; and a plan's run, if it has one.
Choice: TypeAlias = tuple[float, int, PlanState | Intention, PlanRun | None]
_CANDIDATE_WORK = 8


def think(me: Agent) -> list[Choice]:
    candidates: list[Choice] = []
    unconditional = True
    for state in me.plans.values():
        if state.run is not None:
            run = state.run
            if run.until is not None or run.can_be_stopped or state.trigger_sequence or state.queue:
                unconditional = False
            elif run.due > me.society.turn:
                continue
            candidates.append((run.plan.rank, run.sequence, state, run))
        elif state.trigger_sequence:
            plan = state.plan
            candidates.append((plan.rank, state.trigger_sequence, state, None))
            if plan.conditions is not None or plan.achieves is not None:
                unconditional = False
        elif state.queue is not None:
            candidates.append((state.plan.rank, state.queue[0][0], state, None))
    if (agenda := me.agenda) is not None:
        if agenda.barred:
            agenda.barred = agenda.held.copy()
        candidates += [(each.rank, each.sequence, each, None) for each in agenda.watched.values()]
        unconditional = False
    if len(candidates) > 1:
        candidates.sort()
    me.blocked = False
    if meter.account is not None:
        meter.agent = me
        meter.work -= len(me.plans) + _CANDIDATE_WORK * len(candidates)
    return candidates if unconditional else _chosen(me, candidates)


def affordable(me: Agent, choices: list[Choice]) -> Iterator[Choice]:
    """Those that come before the agent has used a whole budget. The rest are left for its next turn."""
    account = meter.account
    assert account is not None
    for choice in choices:
        if account.has_run_out:
            me.society.awake.add(me.id)
            me.pending = SEVERAL
            if not account.reports:
                what = choice[2]
                place = waiting_place(what) if isinstance(what, Intention) else what.plan.place
                report(me, OutOfWork(account.budget), otherwise=place)
            return
        yield choice


def _chosen(me: Agent, candidates: list[Choice]) -> list[Choice]:
    meter.impure = False
    choices = []
    for candidate in candidates if meter.account is None else affordable(me, candidates):
        _, sequence, state, run = candidate
        agenda = me.agenda
        if type(state) is not PlanState:
            assert isinstance(state, Intention) and agenda is not None
            ready = state.id in agenda.intentions and not covers(agenda.barred, state)
            me.society.examined = state
            ready = ready and (state.steps is None or _goes_on(me, state))
            me.society.examined = None
        elif agenda is not None and agenda.barred and covers(agenda.barred, state.plan):
            ready = False
        elif run is not None:
            if state.trigger_sequence or state.queue:
                me.blocked = True
            ready = state.run is run and _goes_on(me, run)
        elif state.trigger_sequence == sequence:
            ready = _try_to_choose(me, state)
        else:
            ready = bool(state.queue)
        if ready:
            choices.append(candidate)
    if meter.impure:
        me.society.awake.add(me.id)
    return choices


def _goes_on(me: Agent, run: Run) -> bool:
    """Whether Act has work with a waiting run: its wait is over, or it is to be stopped."""
    run.fault = None
    if run.can_be_stopped and (stop := find_stop(me, run)) is not None:
        run.fault = stop
        return True
    if run.until is not None:
        me.sender = run.sender
        meter.agent = me
        meter.passes = MAX_PASSES
        meter.work = MAX_WORK if meter.account is None else meter.work - START_WORK
        meter.restarted = False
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
    if rivals and meter.account is not None:
        meter.work -= len(rivals)
    if (
        (rivals and any(rival.run is not None for rival in rivals))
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
