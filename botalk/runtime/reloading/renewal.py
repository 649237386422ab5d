"""The step that begins the turn after a reload.

Init sections do not run again. They are rehearsed, old and new, and the agent gets what differs.
"""

from collections.abc import Iterable
from typing import Any

from botalk.runtime.agent import Agent, PlanState
from botalk.runtime.beliefs import store
from botalk.runtime.meter import meter
from botalk.runtime.module import Module, with_all_they_need
from botalk.runtime.perceptions import activate, add_perception, deactivate, remove_perception
from botalk.runtime.plans import add_plan, cancel, discard, entry_name, trigger_all
from botalk.runtime.reloading.counterparts import Counterparts, are_one, is_stuck
from botalk.runtime.reloading.rehearsal import rehearse
from botalk.runtime.stage import Stage
from botalk.runtime.values import Plan


class Renewal:
    def __init__(self, stage: Stage, modules: Iterable[Module], earlier: "Renewal | None") -> None:
        by_file: dict[str, Module] = {}
        for module in with_all_they_need(modules):
            if module.file and by_file.setdefault(module.file, module).link != module.link:
                raise ValueError(f"two modules come from files named {module.source}; load their sources")
        self._stage = stage
        self._by_file: dict[str, Module] = (earlier._by_file if earlier else {}) | by_file
        self._new = Counterparts(self._by_file)

    def begin(self, newcomers: list[Agent], post: dict[int, list[Any]]) -> list[tuple[Agent, Module]]:
        """Gives each agent its new module. The result is for `renew`: the agents, with their old ones."""
        stage = self._stage
        stage.latest |= self._by_file
        for me in newcomers:
            me.module = self._new.module(me.module)
        for letters in post.values():
            for index, letter in enumerate(letters):
                if type(letter) is tuple and type(letter[2]) is Plan:
                    letters[index] = (*letter[:2], self._new.plan(letter[2]))
        former = [(me, me.module) for _, me in sorted(stage.agents.items())]
        for me, old in former:
            me.module = self._new.module(old)
            stage.strike_off(me.id, old)
            stage.enrol(me.id, me.module)
        return former

    def renew(self, former: list[tuple[Agent, Module]]) -> None:
        for me, old in former:
            for name, state in list(me.plans.items()):
                if entry_name(plan := self._new.plan(state.plan)) == name:
                    add_plan(me, plan)
            for sense in me.perceptions.values():
                sense.perception = self._new.perception(sense.perception)
            if _code(old) != _code(me.module):
                _follow_init(me, old)
            for state in me.plans.values():
                _restart_if_stuck(me, state)
            me.stage.awake.add(me.id)


def _code(module: Module) -> list[str]:
    return [each.python for each in module.lineage]


def _follow_init(me: Agent, old: Module) -> None:
    (before, old_faults), (after, new_faults) = rehearse(me, old), rehearse(me, me.module)
    known = {fault.message for fault in old_faults}
    for fault in new_faults:
        if fault.message not in known:
            me.stage.world.fault(fault)
    _follow_perceptions(me, before, after)
    _follow_plans(me, before, after)
    _add_new_beliefs(me, before, after)
    _follow_triggers(me, before, after)


def _add_new_beliefs(me: Agent, before: Agent, after: Agent) -> None:
    for name, group in after.beliefs.items():
        for key, new in group.items():
            old, held = before.beliefs.get(name, {}).get(key), me.beliefs.get(name, {}).get(key)
            if held is not None:
                for entry, value in new.data.items():
                    if old is None or entry not in old.data:
                        held.data.setdefault(entry, value)
            elif old is None:
                store(me, new)


def _follow_perceptions(me: Agent, before: Agent, after: Agent) -> None:
    """What the agent has removed or replaced for itself stays so."""
    for name in {**before.perceptions, **after.perceptions}:
        old, new, held = (agent.perceptions.get(name) for agent in (before, after, me))
        if old is None or (held is not None and are_one(held.perception, old.perception)):
            if new is None:
                remove_perception(me, name)
            else:
                add_perception(me, new.perception)
        was_active = old is not None and old.place != 0
        if new is not None and name in me.perceptions and (new.place != 0) != was_active:
            (deactivate if was_active else activate)(me, name)


def _follow_plans(me: Agent, before: Agent, after: Agent) -> None:
    """What the agent has removed or replaced for itself stays so."""
    for name in before.plans | after.plans:
        old, new, held = (agent.plans.get(name) for agent in (before, after, me))
        if old is None or (held is not None and are_one(held.plan, old.plan)):
            if new is not None:
                add_plan(me, new.plan)
            elif held is not None:
                discard(me, held)


def _follow_triggers(me: Agent, before: Agent, after: Agent) -> None:
    for name, new in sorted(after.plans.items(), key=lambda item: item[1].mark):
        old, held = before.plans.get(name), me.plans.get(name)
        was_triggered = old is not None and old.mark != 0
        if held is None or held.plan.on or (new.mark != 0) == was_triggered:
            continue
        meter.refill(me)
        if was_triggered:
            cancel(me, held)
        else:
            trigger_all(me, (held,), me.id)


def _restart_if_stuck(me: Agent, state: PlanState) -> None:
    run = state.run
    if run is None or not are_one(run.plan, state.plan) or not is_stuck(run.plan, state.plan):
        return
    me.stage.timers.cancel(run.due, run)
    state.run = None
    if not state.plan.on:
        state.mark, state.asker = run.place, run.sender
    elif run.event is not None:
        state.queue = state.queue or []
        state.queue.insert(0, (run.place, run.event))
