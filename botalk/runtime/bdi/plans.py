"""Adding, removing and triggering an agent's plans."""

from collections.abc import Mapping

from botalk.runtime.bdi.agent import EMPTY, Agent, PlanState
from botalk.runtime.bdi.places import current_place
from botalk.runtime.bdi.reporting import report
from botalk.runtime.faults import Fault, LimitFault
from botalk.runtime.limits.meter import enter_call, meter
from botalk.runtime.values.code import Plan
from botalk.runtime.values.copying import private_copy
from botalk.runtime.values.kinds import Value, wrong_kind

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
    if name == DYING:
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
    state = me.plans.get(entry_name(plan))
    if state is None:
        state = me.plans[entry_name(plan)] = PlanState(plan)
        _reindex(me, state, None, plan)
        return plan
    _reindex(me, state, state.plan, plan)
    state.plan = plan
    if plan.on:
        state.trigger_sequence = 0
    else:
        state.queue = None
    return plan


def remove_plan(me: Agent, name: str) -> None:
    meter.impure = True
    for state in named(me, name):
        discard(me, state)


def discard(me: Agent, state: PlanState) -> None:
    cancel(me, state)
    state.removed = True
    del me.plans[entry_name(state.plan)]
    _reindex(me, state, state.plan, None)


def _reindex(me: Agent, state: PlanState, old: Plan | None, new: Plan | None) -> None:
    me.handlers = _moved(me.handlers, state, old.on if old else (), new.on if new else ())
    me.goals = _moved(me.goals, state, _goals_of(old), _goals_of(new))


def _goals_of(plan: Plan | None) -> tuple[str, ...]:
    return () if plan is None or plan.achieves is None else (plan.achieves,)


def _moved(
    index: Mapping[str, tuple[PlanState, ...]], state: PlanState, old: tuple[str, ...], new: tuple[str, ...]
) -> Mapping[str, tuple[PlanState, ...]]:
    """The index with `state` under the new names; under a name that it had, it keeps its position."""
    if old == new:
        return index
    table = index if isinstance(index, dict) and index is not EMPTY else {}
    for name in old:
        if name not in new:
            table[name] = tuple(other for other in table[name] if other is not state)
            if not table[name]:
                del table[name]
    for name in new:
        if name not in old:
            table[name] = (*table.get(name, ()), state)
    return table


def own_plan(me: Agent, name: str) -> Plan | str:
    """A bare name in a Plan argument: the agent's plan, or the name itself for a goal or a missing plan."""
    states = named(me, name)
    return states[0].plan if len(states) == 1 else name


def trigger(me: Agent, name: Value) -> None:
    state = me.plans.get(name) if type(name) is str and name not in me.goals else None
    if state is not None and not state.plan.on:
        if not state.trigger_sequence:
            _set_triggered(me, state, me.id)
        return
    name = plan_name(name)
    states = named(me, name)
    if not states:
        raise Fault(f"this agent has no plan named {name}")
    if any(state.plan.on for state in states):
        raise Fault(f"{name} is a handler: beliefs start it, and it cannot be triggered")
    trigger_all(me, states, me.id)


def trigger_all(me: Agent, states: tuple[PlanState, ...], requester: int) -> None:
    for state in states:
        if not (state.trigger_sequence or state.removed or state.plan.on):
            _set_triggered(me, state, requester)


def _set_triggered(me: Agent, state: PlanState, requester: int) -> None:
    meter.impure = True
    society = me.society
    state.trigger_sequence = next(society.sequence)
    state.requester = requester
    state.faulted = False
    society.awake.add(me.id)
    if society.observer is not None:
        society.observer.triggered(me, current_place(), state.plan)
    if state.plan.on_trigger is not None:
        _on_trigger(me, state)


def _on_trigger(me: Agent, state: PlanState) -> None:
    plan = state.plan
    assert plan.on_trigger is not None
    sender, passes, work, depth = me.sender, meter.passes, meter.work, meter.depth
    enter_call()
    me.sender = state.requester
    try:
        plan.on_trigger(me)
    except Fault as fault:
        report(me, fault)
        if isinstance(fault, LimitFault):
            cancel(me, state)
            # The caller gets back what the OnTrigger spent, but once a turn: it may be an endless loop too.
            if (me.id, plan.name) not in me.society.runaway_triggers:
                me.society.runaway_triggers.add((me.id, plan.name))
                meter.passes, meter.work = passes, work
        meter.work -= _CONTAINED_FAULT_WORK
    finally:
        me.sender, meter.depth = sender, depth


def cancel(me: Agent, state: PlanState) -> None:
    """Detriggers one plan. A run that is executing goes on."""
    observer = me.society.observer
    if observer is not None and (_is_pending(me, state) or state.queue):
        observer.detriggered(me, current_place(), state.plan)
    meter.impure = True
    state.trigger_sequence = 0
    state.queue = None
    state.cancelled = True
    state.faulted = False
    if state.run is not None and state is not me.running:
        me.society.timers.cancel(state.run.due, state.run)
        state.run = None


def detrigger(me: Agent, name: Value) -> None:
    for state in named(me, plan_name(name)):
        cancel(me, state)


def clear_mind(me: Agent) -> None:
    for state in me.plans.values():
        cancel(me, state)


def is_triggered(me: Agent, name: Value) -> bool:
    return any(_is_pending(me, state) for state in named(me, plan_name(name)))


def _is_pending(me: Agent, state: PlanState) -> bool:
    """Whether it is triggered, or has a run that waits."""
    return state.trigger_sequence != 0 or (state.run is not None and state is not me.running)
