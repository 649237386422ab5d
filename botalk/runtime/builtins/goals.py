"""The commands on goals and intentions. An Execute yields what the waiting ones give, and gets the result."""

from botalk.runtime.bdi.agent import Agent, PlanState
from botalk.runtime.bdi.answering import send_request
from botalk.runtime.bdi.intentions import start_intention
from botalk.runtime.bdi.messages import Request
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.plans import DYING, name_or_id
from botalk.runtime.bdi.runs import Call, Holds, Intention, PlanRun, RemoteCall, Run, covers
from botalk.runtime.builtins.registry import BUILTINS, builtin
from botalk.runtime.builtins.sending import living_receivers
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import build, charge, meter
from botalk.runtime.values.code import Place, Plan
from botalk.runtime.values.kinds import LISTS, NUMBERS, Key, Value, wrong_kind

# The class itself, since a function round it would slow every call.
BUILTINS["achieve_goal"] = Call


@builtin
def goal_name(value: Value) -> str:
    if type(value) is Plan:
        return value.name
    if type(value) is not str:
        raise wrong_kind("a goal", "a name", value)
    return value


@builtin
def attempt_goal(goal: str, *arguments: Value) -> Call:
    call = Call(goal, *arguments)
    call.is_attempt = True
    return call


@builtin
def achieve_goal_at(goal: str, receiver: Value, *arguments: Value) -> RemoteCall:
    ids = receiver if type(receiver) in LISTS else [receiver]
    if len(ids) > 1:
        raise Fault(f"a call that waits has one receiver, not {len(ids)}: `!Intend` takes several")
    call = RemoteCall(goal, *arguments)
    for number in ids:
        if type(number) not in NUMBERS:
            raise wrong_kind("a call's receiver", "an id", number)
        call.receiver = int(number) if number == int(number) else None
    return call


@builtin
def attempt_goal_at(goal: str, receiver: Value, *arguments: Value) -> RemoteCall:
    call = achieve_goal_at(goal, receiver, *arguments)
    call.is_attempt = True
    return call


@builtin
def within(me: Agent, call: Call, turns: Value) -> Call:
    """`call for turns`"""
    if type(turns) not in NUMBERS:
        raise wrong_kind("`for`", "a number of turns", turns)
    call.due = me.society.turn + turns
    assert isinstance(me.society.running, Run)
    me.society.running.can_be_stopped = True
    return call


@builtin
def intend(me: Agent, goal: str, *arguments: Value) -> dict[Key, Value]:
    return start_intention(me, Call(goal, *arguments), me.id, _here(me)).record


@builtin
def intend_at(me: Agent, goal: str, address: Value, *arguments: Value) -> None:
    send_request(me, address, living_receivers(me, address), Request(goal, list(arguments), _here(me), 0))


def _here(me: Agent) -> Place:
    return current_place() or Place(me.module.source, 1)


@builtin
def suspend(me: Agent, name: Value) -> None:
    what, agenda = name_or_id(me, name), me.own_agenda()
    meter.impure = me.needs_think = True
    if isinstance(what, str) or what in agenda.intentions:
        agenda.held[what] = agenda.barred[what] = None
    if me.society.observer is not None:
        me.society.observer.held(me, current_place(), what, True)


@builtin
def resume(me: Agent, name: Value) -> None:
    what, held = name_or_id(me, name), me.own_agenda().held
    meter.impure = True
    if what in held:
        del held[what]
        me.society.awake.add(me.id)
    if me.society.observer is not None:
        me.society.observer.held(me, current_place(), what, False)


@builtin
def intentions(me: Agent) -> list[dict[Key, Value]]:
    held = {} if me.agenda is None else me.agenda.held
    running = me.society.running
    charge(10 + (len(me.plans) >> 1) + (0 if me.agenda is None else 10 * len(me.agenda.intentions)))
    # A run is held by what its plan is called now, and that plan may have replaced the one it began with.
    runs: dict[Run, Plan | Intention] = {
        state.run: state.plan for state in me.plans.values() if state.run is not None
    }
    if me.agenda is not None:
        runs |= {each: each for each in me.agenda.intentions.values()}
    if isinstance(running, PlanRun) and running.plan.name != DYING:
        runs.setdefault(running, running.plan)
    listed = [_listed(run, held, name) for run, name in runs.items()]
    if isinstance(running, PlanState) and running.plan.name != DYING:
        plan = running.plan
        listed.append(
            (plan.rank, me.society.running_sequence, _entry(None, plan.name, [plan], covers(held, plan)))
        )
    build(20 * len(listed), sum(8 + len(entry["Plans"]) for *_, entry in listed))
    return [entry for *_, entry in sorted(listed, key=lambda each: each[:2])]


def _listed(run: Run, held: Holds, name: Plan | Intention) -> tuple[float, int, dict[Key, Value]]:
    plans = [call.plan for call in run.calls if call.plan is not None]
    if isinstance(run, Intention):
        return run.rank, run.sequence, _entry(run.id, run.call.goal, plans, covers(held, name))
    assert isinstance(run, PlanRun)
    return run.rank, run.sequence, _entry(None, run.plan.name, [run.plan, *plans], covers(held, name))


def _entry(number: int | None, goal: str, plans: list[Plan], suspended: bool) -> dict[Key, Value]:
    return {"Id": number, "Goal": goal, "Plans": [plan.name for plan in plans], "Suspended": suspended}
