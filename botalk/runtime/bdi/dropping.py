"""How runs end before their time, and the Finally clauses that they leave behind."""

from collections.abc import Sequence

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.answering import send_answer, withdraw
from botalk.runtime.bdi.places import current_place, waiting_place
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import DROPPED, Answer, Intention, PlanRun, Run
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import DROP_WORK, MAX_CALL_DEPTH
from botalk.runtime.limits.meter import charge, enter_call, meter
from botalk.runtime.values.access import changeable
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import Value


def drop(me: Agent, runs: Sequence[PlanRun | Intention], *, with_finally: bool = True) -> None:
    """Ends runs that are not executing. All have ended before the first Finally, which may start others."""
    meter.impure = True
    charge(DROP_WORK * len(runs))
    ordered = sorted(runs, key=lambda run: (run.rank, run.sequence))
    society, examined = me.society, me.society.examined
    for run in ordered:
        society.examined = run
        society.cancel_timer(run)
        if run.calls:
            withdraw(me, run, waiting_place(run))
        if isinstance(run, Intention):
            close(me, run, None, DROPPED)
    society.examined = examined
    if not with_finally:
        return
    sender = me.sender
    # A Finally may drop more runs, whose own may drop more.
    meter.depth += 1
    for run in ordered:
        me.sender, society.examined = run.sender, run
        drop_calls(me, run, 0)
        if isinstance(run, PlanRun) and run.plan.cleanup is not None:
            run_finally(me, run.plan, run.arguments)
    meter.depth -= 1
    me.sender, society.examined = sender, examined


def drop_calls(me: Agent, run: Run, kept: int) -> None:
    """Leaves all but the outermost `kept` calls, innermost first."""
    observer = me.society.observer
    while len(run.calls) > kept:
        call = run.calls[-1]
        call.steps = None
        if call.plan is not None:
            if observer is not None:
                observer.abandoned(me, current_place(), call.plan)
            if call.plan.cleanup is not None:
                run_finally(me, call.plan, call.arguments, run)
        run.calls.pop()


def run_finally(me: Agent, plan: Plan, arguments: tuple[Value, ...], called_by: Run | None = None) -> None:
    assert plan.cleanup is not None
    if me.society.observer is not None:
        me.society.observer.cleaning_up(me, plan.place, plan)
    if meter.work < 0 or not meter.passes:
        meter.start_again()
        # Even the grace is used up, and that has been reported. There may be thousands more of these.
        if meter.account is not None and meter.work < 0 and meter.account.reports > 1:
            return
    try:
        if meter.depth > MAX_CALL_DEPTH:
            enter_call()
        plan.cleanup(me, *arguments)
    except Fault as fault:
        report(me, fault, otherwise=plan.place, callers=() if called_by is None else called_by.frames())
        if isinstance(fault, LimitFault):
            meter.start_again()


def close(me: Agent, intention: Intention, result: Value, error: str | None) -> None:
    """Takes an intention off the agenda, fills in its record, and answers the agent that waits for it."""
    agenda, goal = me.own_agenda(), intention.call.goal
    del agenda.intentions[intention.id]
    agenda.watched.pop(intention.id, None)
    agenda.held.pop(intention.id, None)
    if me.society.observer is not None:
        me.society.observer.intention_ended(me, current_place(), intention.id, goal, result, error)
    record = changeable(intention.record, "assign to a part of")
    for entry, value in ("Done", True), ("Result", result) if error is None else ("Error", error):
        record[entry] = value
        if meter.on_change is not None:
            meter.on_change(record, entry, value)
    if intention.ticket:
        del agenda.serving[intention.sender, intention.ticket]
        send_answer(me, intention.sender, Answer(goal, intention.ticket, result, error), intention.place)
