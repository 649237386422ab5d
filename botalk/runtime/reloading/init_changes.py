"""A reload does not run Init sections again. Old and new get a dry run, and the agent gets what differs."""

from collections import Counter

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.exclusive import hear_of_changes
from botalk.runtime.bdi.intentions import start_intention
from botalk.runtime.bdi.perceptions import activate, add_perception, deactivate, remove_perception
from botalk.runtime.bdi.plans import add_plan, cancel, discard, trigger_all
from botalk.runtime.bdi.reporting import Contained
from botalk.runtime.limits.meter import meter
from botalk.runtime.reloading.counterparts import same_definition
from botalk.runtime.reloading.dry_run import dry_run
from botalk.runtime.reloading.starting_values import ValuePolicy, follow_beliefs
from botalk.runtime.values.code import Module


def follow_init(me: Agent, old: Module, policy: ValuePolicy | None) -> None:
    (before, old_faults), (after, new_faults) = dry_run(me, old), dry_run(me, me.module)
    meter.refill(me)
    # Only Init gives rules, so the agent's are just those that the new code gives.
    me.rules = None if after.rules is None else after.rules.without_derivations()
    if me.rules is not None:
        hear_of_changes(me.society)
    known = {fault.message for fault in old_faults}
    for fault in new_faults:
        if fault.message not in known:
            me.society.world.fault(fault)
    pursued = {
        goal for goal, states in me.goals.items() if any(each.trigger_sequence or each.run for each in states)
    }
    _follow_perceptions(me, before, after)
    _follow_plans(me, before, after)
    follow_beliefs(me, before, after, policy)
    _follow_triggers(me, before, after, pursued)
    _start_new_intentions(me, before, after)


def _follow_perceptions(me: Agent, before: Agent, after: Agent) -> None:
    """What the agent has removed or replaced for itself stays so."""
    for name in {**before.perceptions, **after.perceptions}:
        old, new, held = (agent.perceptions.get(name) for agent in (before, after, me))
        if old is None or (held is not None and same_definition(held.perception, old.perception)):
            if new is None:
                remove_perception(me, name)
            else:
                add_perception(me, new.perception)
        was_active = old is not None and old.activation_sequence != 0
        if new is not None and name in me.perceptions and (new.activation_sequence != 0) != was_active:
            (deactivate if was_active else activate)(me, name)


def _follow_plans(me: Agent, before: Agent, after: Agent) -> None:
    """What the agent has removed or replaced for itself stays so."""
    deleted = []
    for name in before.plans | after.plans:
        old, new, held = (agent.plans.get(name) for agent in (before, after, me))
        if old is None or (held is not None and same_definition(held.plan, old.plan)):
            if new is not None:
                add_plan(me, new.plan)
            elif held is not None:
                deleted.append(held)
    # Together and last, so that their Finally clauses run in Act's order and find the new plans.
    discard(me, *deleted)


def _start_new_intentions(me: Agent, before: Agent, after: Agent) -> None:
    """They are told apart only by their goals, since arguments may be random or sensed."""
    known = Counter(each.call.goal for each in before.own_agenda().intentions.values())
    for each in after.own_agenda().intentions.values():
        known[each.call.goal] -= 1
        if known[each.call.goal] < 0:
            with Contained(me):
                start_intention(me, each.call, me.id, each.place)


def _follow_triggers(me: Agent, before: Agent, after: Agent, pursued: set[str]) -> None:
    for name, new in sorted(after.plans.items(), key=lambda item: item[1].trigger_sequence):
        old, held = before.plans.get(name), me.plans.get(name)
        if held is None or held.plan.on:
            continue
        meter.refill(me)
        goal = held.plan.achieves
        if old is None and goal is not None and goal in before.goals:
            # One more way to a goal that was there: it is wanted if the goal is.
            newly_wanted = new.trigger_sequence and not any(
                rival.trigger_sequence for rival in before.goals[goal]
            )
            if newly_wanted or (goal in pursued and not any(rival.run for rival in me.goals[goal])):
                trigger_all(me, (held,), me.id)
        elif old is not None and old.trigger_sequence:
            if not new.trigger_sequence:
                cancel(me, held)
        elif new.trigger_sequence:
            trigger_all(me, (held,), me.id)
