"""Runs that wait: each plan's place and variables, the calls between them, and intentions."""

import math

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.runs import (
    Answer,
    Call,
    Intention,
    PlanRun,
    RemoteCall,
    Run,
    Steps,
    frame_of,
    only_call,
)
from botalk.runtime.saving.resuming import execute_of
from botalk.runtime.saving.values import Data, Reader, Writer, sparse
from botalk.runtime.values.code import Place, Plan


def save_plan_run(out: Writer, me: Agent, run: PlanRun) -> Data:
    own = {"plan": out.value(run.plan), "event": out.value(run.event), "began": run.began}
    return sparse(_save_run(out, me, run) | own | _save_execute(out, run.plan, run.steps))


def restore_plan_run(read: Reader, me: Agent, data: Data) -> PlanRun:
    plan, event = read.value(data["plan"]), read.value(data.get("event"))
    run = PlanRun(plan, None, data["sequence"], data["sender"], event, data.get("began", 0))
    run.steps = _restore_execute(read, me, run, plan, data)
    _restore_run(read, me, run, data)
    if me.turn < run.alarm < math.inf:
        me.society.timers.add(run.alarm, run, me.id)
    return run


def save_intention(out: Writer, me: Agent, intention: Intention) -> Data:
    saved = _save_run(out, me, intention) | {
        "id": intention.id,
        "priority": -intention.rank,
        "place": list(intention.place),
        "record": out.value(intention.record),
        "ticket": intention.ticket,
        "watched": intention.id in me.own_agenda().watched,
        "will_call": None if intention.calls else _save_call(out, me, intention.call),
    }
    return sparse(saved)


def restore_intention(read: Reader, me: Agent, data: Data) -> None:
    agenda, place = me.own_agenda(), Place(*data["place"])
    made = Intention(data["id"], Call(""), -data.get("priority", 0), data["sequence"], data["sender"], place)
    made.record, made.ticket = read.value(data["record"]), data.get("ticket", 0)
    _restore_run(read, me, made, data)
    if made.calls:
        made.call = made.calls[0]
        made.steps = only_call(made.call)
        next(made.steps)
    else:
        made.call = _restore_call(read, me, made, data["will_call"])
    agenda.intentions[made.id] = made
    if "watched" in data:
        agenda.watched[made.id] = made
    if made.ticket:
        agenda.serving[made.sender, made.ticket] = made
    if me.turn < made.alarm < math.inf:
        me.society.intention_timers.add(made.alarm, made, me.id)


def _save_run(out: Writer, me: Agent, run: Run) -> dict[str, Data]:
    return {
        "sequence": run.sequence,
        "sender": run.sender,
        "due": _save_turn(run.due),
        "alarm": _save_turn(run.alarm),
        "can_be_stopped": run.can_be_stopped,
        "calls": [_save_call(out, me, call) for call in run.calls],
    }


def _restore_run(read: Reader, me: Agent, run: Run, data: Data) -> None:
    run.due, run.alarm = _restore_turn(data.get("due", 0)), _restore_turn(data.get("alarm", 0))
    run.can_be_stopped = "can_be_stopped" in data
    if "calls" in data:
        run.calls = [_restore_call(read, me, run, call) for call in data["calls"]]


def _save_call(out: Writer, me: Agent, call: Call) -> Data:
    saved = {"arguments": out.values(call.arguments), "is_attempt": call.is_attempt, "began": call.began}
    if isinstance(call, RemoteCall):
        saved |= {
            "ticket": call.ticket,
            "answer": call.answer and save_answer(out, call.answer),
            "awaited": call.ticket in me.own_agenda().asked,
        }
    elif call.plan is not None:
        saved |= {"plan": out.value(call.plan), "options": out.values(call.options)}
        saved |= _save_execute(out, call.plan, call.steps)
    saved = sparse(saved)
    saved["goal"] = call.goal
    if isinstance(call, RemoteCall):
        saved["receiver"] = call.receiver
    if call.due != math.inf:
        saved["due"] = call.due
    return saved


def _restore_call(read: Reader, me: Agent, run: Run, data: Data) -> Call:
    call = (RemoteCall if "receiver" in data else Call)(data["goal"], *read.values(data.get("arguments", ())))
    call.is_attempt, call.began, call.due = (
        "is_attempt" in data,
        data.get("began", 0),
        data.get("due", math.inf),
    )
    if isinstance(call, RemoteCall):
        call.receiver, call.ticket = data["receiver"], data["ticket"]
        call.answer = restore_answer(read, data["answer"]) if "answer" in data else None
        if "awaited" in data:
            me.own_agenda().asked[call.ticket] = run
    elif "plan" in data:
        call.plan = plan = read.value(data["plan"])
        call.options = read.values(data["options"])
        call.steps = _restore_execute(read, me, run, plan, data)
    return call


def save_answer(out: Writer, answer: Answer) -> Data:
    return answer._replace(result=out.value(answer.result))._asdict()


def restore_answer(read: Reader, data: Data) -> Answer:
    return Answer(data["goal"], data["ticket"], read.value(data["result"]), data["error"])


def _save_execute(out: Writer, plan: Plan, steps: Steps | None) -> dict[str, Data]:
    frame = frame_of(steps)
    assert frame is not None
    execute, held = execute_of(plan.origin), frame.f_locals
    wait = execute.wait_on_line[frame.f_lineno]
    variables = {label: out.value(held[name]) for label, name in execute.variables.items() if name in held}
    # A loop holds its items last first.
    loops = [out.values(reversed(held[name])) for name in wait.loops]
    return {"wait": wait.number, "variables": variables, "loops": loops}


def _restore_execute(read: Reader, me: Agent, run: Run, plan: Plan, data: Data) -> Steps:
    """Call it for a run's plans from the outermost in, since the innermost has the run's condition."""
    execute = execute_of(plan.origin)
    wait, saved = execute.waits[int(data["wait"]) - 1], data.get("variables", ())
    variables = {
        name: read.value(saved[label]) for label, name in execute.variables.items() if label in saved
    }
    for name, items in zip(wait.loops, data.get("loops", ()), strict=True):
        variables[name] = [*reversed(read.values(items))]
    variables["me"] = me
    steps, run.until = wait.resume(variables)
    return steps


def _save_turn(turn: float) -> Data:
    return "never" if turn == math.inf else turn


def _restore_turn(turn: Data) -> float:
    return math.inf if turn == "never" else turn
