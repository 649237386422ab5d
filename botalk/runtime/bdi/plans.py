"""Adding, removing and triggering an agent's plans."""

from collections.abc import Iterable

from botalk.runtime.bdi.agent import EMPTY, SEVERAL, Agent, PlanState
from botalk.runtime.bdi.dropping import drop
from botalk.runtime.bdi.handlers import subscribe, unsubscribe
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Intention, PlanRun
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.bounds import MAX_CALL_DEPTH, START_WORK
from botalk.runtime.limits.meter import charge, enter_call, meter, spend
from botalk.runtime.values.code import Plan
from botalk.runtime.values.copying import private_copy
from botalk.runtime.values.kinds import NUMBERS, RECORDS, Value, wrong_kind
from botalk.runtime.values.text import brief
from botalk.runtime.values.weight import comparing

DYING = "Dying"
# So that a loop around a faulting OnTrigger cannot report millions of faults.
_CONTAINED_FAULT_WORK = 1000


def capture(plan: Plan, *values: Value) -> Plan:
    return plan.with_captured(tuple(private_copy(list(values))))


def plan_name(value: Value) -> str:
    if type(value) is str:
        return value
    if type(value) is Plan:
        return value.name
    raise wrong_kind("'PlanName'", "a plan's name", value)


def named(me: Agent, name: str) -> tuple[PlanState, ...]:
    """The plan of that name, and the plans that achieve the goal of that name."""
    state = me.plans.get(name)
    found = me.goals.get(name, ())
    if found:
        charge(5 * len(found))
    if name == DYING:
        charge(len(me.plans))
        found += tuple(
            state for state in me.plans.values() if state.plan.name == DYING and state not in found
        )
    return found if state is None or state in found else (state, *found)


def entry_name(plan: Plan) -> str:
    """Its key in `Agent.plans`. Each module's Dying has its own, so that none replaces another."""
    return f"{DYING} {plan.module.link}" if plan.name == DYING else plan.name


def add_plan(me: Agent, plan: Plan) -> Plan:
    meter.impure = True
    if me.society.observer is not None:
        me.society.observer.plan_added(me, current_place(), plan)
    if (plan.conditions is not None and not plan.on) or plan.achieves is not None:
        me.needs_think = True
    if me.agenda is not None:
        me.agenda.options.clear()
        # It may replace a plan of a suspended goal, whose mark or run is then free.
        if me.agenda.held:
            me.society.awake.add(me.id)
    state = me.plans.get(entry_name(plan))
    if state is None:
        state = me.plans[entry_name(plan)] = PlanState(plan)
        _reindex(me, state, None, plan)
        return plan
    _reindex(me, state, state.plan, plan)
    state.plan = plan
    if not plan.can_be_triggered:
        state.trigger_sequence = 0
    if not plan.on:
        state.queue = None
    return plan


def remove_plan(me: Agent, name: str) -> None:
    meter.impure = True
    discard(me, *named(me, name))


def discard(me: Agent, *states: PlanState) -> None:
    runs = _cleared(me, states)
    for state in states:
        state.removed = True
        del me.plans[entry_name(state.plan)]
        _reindex(me, state, state.plan, None)
    if me.agenda is not None:
        me.agenda.options.clear()
    if runs:
        drop(me, runs)


def _reindex(me: Agent, state: PlanState, old: Plan | None, new: Plan | None) -> None:
    """Files `state` under the new plan's events and goal. Under a name that it had, it keeps its position."""
    old_events, old_goal = (old.on, old.achieves) if old else ((), None)
    new_events, new_goal = (new.on, new.achieves) if new else ((), None)
    for name in old_events:
        if name not in new_events:
            unsubscribe(me, name, state)
    for name in new_events:
        if name not in old_events:
            subscribe(me, name, state)
    if old_goal == new_goal:
        return
    goals = me.goals = me.goals if isinstance(me.goals, dict) and me.goals is not EMPTY else {}
    charge(len(goals.get(old_goal or "", ())) + (len(goals.get(new_goal or "", ())) >> 3))
    if old_goal is not None:
        goals[old_goal] = tuple(other for other in goals[old_goal] if other is not state)
        if not goals[old_goal]:
            del goals[old_goal]
    if new_goal is not None:
        goals[new_goal] = (*goals.get(new_goal, ()), state)


def own_plan(me: Agent, name: str) -> Plan | str:
    """A bare name in a Plan argument: the agent's plan, or the name itself for a goal or a missing plan."""
    states = named(me, name)
    return states[0].plan if len(states) == 1 else name


def trigger(me: Agent, name: Value) -> None:
    if type(name) is str and name in me.plans and name not in me.goals:
        state = me.plans[name]
        if state.plan.can_be_triggered:
            return trigger_plan(me, state, me.id)
    name = plan_name(name)
    states = named(me, name)
    if not states:
        raise Fault(f"this agent has no plan named {name}")
    if any(state.plan.on for state in states):
        raise Fault(f"{name} is a handler: beliefs start it, and it cannot be triggered")
    if any(state.plan.parameters for state in states):
        raise Fault(f"{name} has parameters, so it cannot be triggered: use `!Achieve` or `!Intend`")
    return trigger_all(me, states, me.id)


def trigger_all(me: Agent, states: tuple[PlanState, ...], requester: int) -> None:
    for state in states:
        trigger_plan(me, state, requester)


def trigger_plan(me: Agent, state: PlanState, requester: int) -> None:
    if state.trigger_sequence or state.removed or not state.plan.can_be_triggered:
        return
    meter.impure = True
    society = me.society
    state.trigger_sequence = next(society.sequence)
    state.requester = requester
    state.faulted = False
    me.pending = state if me.pending is None or me.pending is state else SEVERAL
    society.awake.add(me.id)
    if society.observer is not None:
        society.observer.triggered(me, current_place(), state.plan)
    if state.plan.on_trigger is not None:
        _on_trigger(me, state)


def _on_trigger(me: Agent, state: PlanState) -> None:
    plan = state.plan
    assert plan.on_trigger is not None
    sender, passes, work, depth = me.sender, meter.passes, meter.work, meter.depth
    if meter.account is None or depth >= MAX_CALL_DEPTH:
        enter_call()
    else:
        # After a Repeat or a reload there is no clause for a fault to end. The OnTrigger will meet it.
        meter.depth += 1
        meter.work -= START_WORK
    me.sender = state.requester
    try:
        plan.on_trigger(me)
    except Fault as fault:
        report(me, fault)
        if isinstance(fault, LimitFault):
            cancel(me, state)
            # The caller gets back what the OnTrigger spent, but once a turn: it may be an endless loop too.
            if meter.account is None and (me.id, plan.name) not in me.society.runaway_triggers:
                me.society.runaway_triggers.add((me.id, plan.name))
                meter.passes, meter.work = passes, work
        meter.work -= _CONTAINED_FAULT_WORK
    finally:
        me.sender, meter.depth = sender, depth


def cancel(me: Agent, state: PlanState) -> None:
    """Detriggers one plan. A run that is executing goes on."""
    if runs := _cleared(me, (state,)):
        drop(me, runs)


def _cleared(me: Agent, states: Iterable[PlanState]) -> list[PlanRun | Intention]:
    """Clears marks and queues. It takes the waiting runs away, and gives them for the caller to drop."""
    society = me.society
    runs: list[PlanRun | Intention] = []
    for state in states:
        if society.observer is not None and (_is_pending(me, state) or state.queue):
            society.observer.detriggered(me, current_place(), state.plan)
        meter.impure = True
        state.trigger_sequence = 0
        state.queue = None
        state.cancelled = True
        state.faulted = False
        if state.run is not None and state.run is not society.running:
            runs.append(state.run)
            state.run = None
    return runs


def detrigger(me: Agent, name: Value) -> None:
    states, intentions = _meant(me, name)
    if runs := _cleared(me, states) + intentions:
        drop(me, runs)


def clear_mind(me: Agent, *, with_finally: bool = True) -> None:
    charge(len(me.plans))
    runs = _cleared(me, me.plans.values())
    if me.agenda is not None:
        runs += (each for each in me.agenda.intentions.values() if each is not me.society.running)
    if runs:
        drop(me, runs, with_finally=with_finally)


def is_triggered(me: Agent, name: Value) -> bool:
    states, intentions = _meant(me, name)
    return bool(intentions) or any(_is_pending(me, state) for state in states)


def _is_pending(me: Agent, state: PlanState) -> bool:
    """Whether it is triggered, or has a run that waits."""
    return state.trigger_sequence != 0 or (state.run is not None and state.run is not me.society.running)


def name_or_id(me: Agent, value: Value) -> str | int:
    """What a 'PlanName' means where an intention's record may stand for it."""
    if type(value) not in RECORDS:
        return plan_name(value)
    number = value.get("Id")
    last = 0 if me.agenda is None else me.agenda.last_id
    if type(number) is bool or type(number) not in NUMBERS or number != int(number) or not 0 < number <= last:
        raise Fault(f"'PlanName' needs a plan's name or one of this agent's intentions, not {brief(value)}")
    return int(number)


def _meant(me: Agent, value: Value) -> tuple[tuple[PlanState, ...], list[Intention]]:
    """The plans that a 'PlanName' means, and the intentions that are not executing."""
    meant = value if type(value) is str else name_or_id(me, value)
    states = named(me, meant) if isinstance(meant, str) else ()
    if me.agenda is None:
        return states, []
    intentions = me.agenda.intentions
    if isinstance(meant, str):
        spend(len(intentions) >> 2)
        charge(len(intentions) * (1 + comparing(meant)) >> 1)
        found = [each for each in intentions.values() if each.call.goal == meant]
    else:
        found = [intentions[meant]] if meant in intentions else []
    return states, [each for each in found if each is not me.society.running]
