"""Taking a run on from one wait to the next, through the goals that it calls."""

import math
from traceback import walk_tb
from types import GeneratorType

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.bdi.answering import send_request, withdraw
from botalk.runtime.bdi.dropping import drop_calls, run_finally
from botalk.runtime.bdi.intentions import no_plan, options_for
from botalk.runtime.bdi.messages import Request
from botalk.runtime.bdi.places import origin, place_of, waiting_place
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import DROPPED, Answer, Call, PlanRun, RemoteCall, Run, Stop, frame_of
from botalk.runtime.bdi.stopping import watch
from botalk.runtime.faults import Failure, Fault, LimitFault
from botalk.runtime.limits.bounds import CALL_WORK, GOAL_WORK, MAX_CALL_DEPTH
from botalk.runtime.limits.meter import enter_call, meter, spend
from botalk.runtime.values.code import Clause, Plan, module_of
from botalk.runtime.values.kinds import Value

# What `advance` gives in place of an outcome: the run waits; or it came to a wait, and was to end there.
WAITING = object()
CUT_SHORT = object()
_WORK = GOAL_WORK + CALL_WORK


def advance(me: Agent, run: Run, state: PlanState | None) -> Value | Fault:
    """Gives the outcome of the run's outermost Execute, which is a result or a fault, unless it waits.

    It is one long function for two reasons. It is the busiest; and a fault that passed through a helper would
    keep that helper's frame, which keeps the fault, while the collector is off.
    """
    society = me.society
    calls, observer = run.calls, society.observer
    outcome: Value | Fault = None
    # As `isinstance(outcome, Fault)`, which is too slow to ask at each step.
    faulted = False
    if calls or run.fault is not None:
        outcome = _on_waking(me, run)
        faulted = isinstance(outcome, Fault)
    while True:
        call = calls[-1] if calls else None
        steps = run.steps if call is None else call.steps
        if steps is not None:
            try:
                wanted = steps.throw(outcome) if faulted else steps.send(outcome)
            except StopIteration as end:
                outcome, faulted = end.value, False
            except Fault as fault:
                outcome, faulted = fault, True
            else:
                if type(wanted) is not Call:
                    # What `_wait` and `watch` do, for a plan's run that nothing can stop.
                    if (
                        state is not None
                        and type(wanted) is tuple
                        and not (state.removed or run.can_be_stopped)
                    ):
                        turns, run.until = wanted
                        if turns:
                            me.needs_think = True
                            run.due = run.alarm = society.turn + turns
                            if turns != math.inf:
                                society.timers.add(run.due, run, me.id)
                            if run.until is not None:
                                me.blocked = True
                                society.awake.add(me.id)
                            meter.depth = 0
                            return WAITING
                    outcome = _wait(me, run, state, wanted)
                    if outcome is WAITING or outcome is CUT_SHORT:
                        meter.depth = 0
                        return outcome
                    faulted = outcome is not None
                    continue
                call = wanted
                options = None if me.agenda is None else me.agenda.options.get(call.goal)
                # What `_prepare` does, if the goal has been called before and nothing is amiss.
                if (
                    options is not None
                    and options.arity == len(call.arguments)
                    and observer is None
                    and meter.work >= _WORK
                    and meter.depth < MAX_CALL_DEPTH
                ):
                    meter.work -= _WORK
                    meter.depth += 1
                    call.options = options.plans
                elif (outcome := _prepare(me, run, call)) is not None:
                    faulted = True
                    continue
                if calls:
                    calls.append(call)
                else:
                    calls = run.calls = [call]
        if call is None:
            return outcome

        # The call is new, or its plan has ended with `outcome`. Options run until one waits or achieves it.
        plan = call.plan
        while True:
            if plan is not None:
                call.steps = None
                if not faulted and plan.cleanup is None and observer is None:
                    break
                if observer is not None:
                    observer.left(me, origin(outcome), plan, outcome)
                if plan.on_fail is not None and isinstance(outcome, Failure):
                    outcome = _outcome_of(plan.on_fail, me, *call.arguments, str(outcome))
                    faulted = isinstance(outcome, Fault)
                    if observer is not None:
                        observer.recovered(me, origin(outcome), plan, outcome)
                if plan.cleanup is not None:
                    if isinstance(outcome, LimitFault):
                        meter.start_again()
                    run_finally(me, plan, call.arguments, run)
                if not isinstance(outcome, Failure):
                    break
                call.plan, call.failure = None, outcome
                if meter.account is not None:
                    meter.work -= _WORK + (len(call.options) >> 1)
                    _let_go_of_variables(outcome)
                call.options = tuple(option for option in call.options if option is not plan)
            given = (me,) + call.arguments  # noqa: RUF005 - twice as quick as unpacking
            try:
                for plan in call.options:
                    if plan.conditions is None or _applies(me, run, plan, given):
                        break
                else:
                    outcome, faulted = call.failure or no_plan(call.goal), True
                    break
            except LimitFault as fault:
                outcome, faulted = fault, True
                break
            call.plan, faulted = plan, False
            if plan.can_be_stopped:
                call.began, run.can_be_stopped = society.turn, True
            if observer is not None:
                observer.entered(me, plan.place, plan, call.arguments, call.options)
            try:
                outcome = None if plan.execute is None else plan.execute(*given)
            except Fault as fault:
                outcome, faulted = fault, True
            if type(outcome) is GeneratorType:
                call.steps, outcome = outcome, None
                break
        if call.steps is None:
            calls.pop()
            meter.depth -= 1
            if observer is not None and isinstance(outcome, Failure):
                observer.call_failed(me, waiting_place(run), call.goal, outcome)
            if call.is_attempt:
                outcome = _as_attempt(outcome)
                faulted = type(outcome) is not bool


def _let_go_of_variables(failure: Failure) -> None:
    """It is kept while the next option waits, and nothing weighs what the plans that it ended held."""
    for frame, _ in walk_tb(failure.__traceback__):
        meter.work -= 2
        if module_of(frame):
            frame.clear()


def _prepare(me: Agent, run: Run, call: Call) -> Fault | None:
    """Finds a new call's options, and counts it as a nested call."""
    if (observer := me.society.observer) is not None:
        observer.called(me, waiting_place(run), call.goal, call.arguments)
    try:
        options = options_for(me, call.goal)
        if options.arity != len(call.arguments) and options.plans:
            raise _misfit(call, options.plans)
        spend(GOAL_WORK)
        enter_call()
    except Fault as fault:
        if observer is not None:
            observer.call_failed(me, waiting_place(run), call.goal, fault)
        return fault.with_traceback(None)
    call.options = options.plans
    return None


def _misfit(call: Call, plans: tuple[Plan, ...]) -> Fault:
    given = len(call.arguments)
    plan = next(plan for plan in plans if len(plan.parameters) != given)
    labels = ", ".join(f"'{label}'" for label in plan.parameters)
    return Fault(
        f"this call of `{call.goal}` gives {given} argument{'s' * (given != 1)}, "
        f"but the plan `{plan.name}` takes {f'[{labels}]' if labels else 'none'}"
    )


def _applies(me: Agent, run: Run, plan: Plan, given: tuple[Value, ...]) -> Value:
    assert plan.conditions is not None
    observer = me.society.observer
    if observer is not None:
        observer.checking(me, plan.place, plan)
    try:
        holds = plan.conditions(*given)
    except Fault as fault:
        if observer is not None:
            observer.checked(me, plan.place, plan, None, fault)
        if isinstance(fault, LimitFault):
            raise
        report(me, fault, callers=run.frames())
        return False
    if observer is not None:
        observer.checked(me, plan.place, plan, None, bool(holds))
    return holds


def _outcome_of(clause: Clause, *arguments: Value) -> Value | Fault:
    try:
        return clause(*arguments)
    except Fault as fault:
        return fault


def _as_attempt(outcome: Value | Fault) -> bool | Fault:
    if isinstance(outcome, Failure):
        return False
    return outcome if isinstance(outcome, Fault) else True


def _wait(me: Agent, run: Run, state: PlanState | None, wanted: Value) -> Value | Fault:
    """Gives WAITING or CUT_SHORT, or else what the Execute goes on with."""
    if state is not None and state.removed:
        drop_calls(me, run, 0)
        return CUT_SHORT
    if type(wanted) is RemoteCall:
        try:
            turns, until = _ask(me, run, wanted), None
        except Fault as fault:
            return fault.with_traceback(None)
    else:
        turns, until = wanted
        if not turns:
            return None
    me.needs_think = True
    run.due, run.until = me.society.turn + turns, until
    watch(me, run)
    return WAITING


def _ask(me: Agent, run: Run, call: RemoteCall) -> float:
    """Sends a call's request, and gives the turns that the run waits at most."""
    agenda, receiver = me.own_agenda(), call.receiver
    ids = [receiver] if receiver is not None and receiver in me.society.living else []
    call.ticket = agenda.last_ticket = agenda.last_ticket + 1
    call.began = me.society.turn
    request = Request(call.goal, list(call.arguments), waiting_place(run), call.ticket)
    send_request(me, [] if receiver is None else receiver, ids, request)
    run.calls = run.calls or []
    run.calls.append(call)
    if ids:
        agenda.asked[call.ticket] = run
        return math.inf
    # It takes as long as an answer by mail would.
    call.answer = Answer(call.goal, call.ticket, None, DROPPED)
    return 2


def _on_waking(me: Agent, run: Run) -> Value | Fault:
    """What the wait has ended with. A stop first leaves the plans and calls that it ends."""
    calls = run.calls
    if run.fault is None and type(calls[-1]) is Call:
        meter.depth = len(calls)
        return None
    outcome: Value | Fault
    outcome, run.fault = run.fault, None
    ended = None
    if isinstance(outcome, Stop):
        ended = _stop(me, run, outcome)
    elif calls and isinstance(calls[-1], RemoteCall):
        answer = calls[-1].answer
        assert answer is not None
        outcome = answer.result if answer.error is None else Failure(answer.error)
        ended = calls.pop()
    meter.depth = len(calls)
    return _as_attempt(outcome) if ended is not None and ended.is_attempt else outcome


def _stop(me: Agent, run: Run, stop: Stop) -> Call | None:
    """Gives the call that has ended, if it was a whole call that was stopped and not one plan."""
    last_kept = run.calls[stop.depth - 1] if stop.depth else run
    place = stop.clause or place_of(frame_of(last_kept.steps)) or waiting_place(run)
    ended = run.calls[stop.depth] if stop.clause is None else None
    if me.society.observer is not None:
        plan = last_kept.plan if ended is None and isinstance(last_kept, Call | PlanRun) else None
        inside = [call.plan for call in run.calls[stop.depth :] if call.plan is not None]
        me.society.observer.stopped(me, place, plan or stop.name, stop, inside)
    withdraw(me, run, place)
    meter.depth = stop.depth
    drop_calls(me, run, stop.depth)
    if ended is None:
        last_kept.steps = None
    return ended
