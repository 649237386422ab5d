"""The step that begins the turn after a reload."""

from collections.abc import Iterable
from typing import Any

from botalk.runtime.agent import Agent, PerceptionState, PlanState, Run
from botalk.runtime.meter import meter
from botalk.runtime.module import Module, with_all_they_need
from botalk.runtime.plans import add_plan, entry_name, trigger_all
from botalk.runtime.reloading.counterparts import Counterparts, is_stuck
from botalk.runtime.reloading.init_changes import follow_init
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
            periods = {sense: sense.perception.every for sense in me.perceptions.values()}
            for name, state in list(me.plans.items()):
                if entry_name(plan := self._new.plan(state.plan)) == name:
                    add_plan(me, plan)
            for sense in me.perceptions.values():
                sense.perception = self._new.perception(sense.perception)
            if _code(old) != _code(me.module):
                follow_init(me, old, self._new)
                meter.refill(me)
                trigger_all(me, tuple(state for state in me.plans.values() if state.broken), me.id)
            for state in me.plans.values():
                if state.run is not None and self._new.are_one(state.run.plan, state.plan):
                    _restart_if_stuck(me, state, state.run)
            for sense, period in periods.items():
                _reschedule(me, sense, period)
            me.stage.awake.add(me.id)


def _code(module: Module) -> list[str]:
    return [each.python for each in module.lineage]


def _reschedule(me: Agent, sense: PerceptionState, old_period: int) -> None:
    stage = me.stage
    if sense.place and sense.perception.every != old_period:
        stage.perceiving.cancel(sense.due, sense)
        sense.due = stage.turn
        stage.perceiving.add(sense.due, sense, me.id)


def _restart_if_stuck(me: Agent, state: PlanState, run: Run) -> None:
    if not is_stuck(run.plan, state.plan):
        return
    me.stage.timers.cancel(run.due, run)
    state.run = None
    if not state.plan.on:
        state.mark, state.asker = run.place, run.sender
    elif run.event is not None:
        state.queue = state.queue or []
        state.queue.insert(0, (run.place, run.event))
