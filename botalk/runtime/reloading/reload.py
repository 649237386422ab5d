"""The step that begins the turn after `Society.reload`. docs/reload.md says what agents keep."""

from collections.abc import Iterable

from botalk.runtime.bdi.agent import Agent, PerceptionState, PlanState
from botalk.runtime.bdi.cycle import Step
from botalk.runtime.bdi.dropping import drop
from botalk.runtime.bdi.messages import Message
from botalk.runtime.bdi.plans import add_plan, entry_name, trigger_all
from botalk.runtime.bdi.runs import PlanRun
from botalk.runtime.bdi.state import SocietyState
from botalk.runtime.limits.meter import charge, meter
from botalk.runtime.reloading.counterparts import Counterparts, is_stuck, same_definition
from botalk.runtime.reloading.init_changes import follow_init
from botalk.runtime.reloading.starting_values import ValuePolicy
from botalk.runtime.values.code import Module, Plan, with_dependencies

# Of bringing one plan or perception up to date. Only a budget counts it.
_WORK = 50


class Reload:
    def __init__(self, society: SocietyState, modules: Iterable[Module], earlier: "Reload | None") -> None:
        """`earlier` is a reload that has not yet taken effect."""
        by_file: dict[str, Module] = {}
        for module in with_dependencies(modules):
            if module.file and by_file.setdefault(module.file, module).link != module.link:
                raise ValueError(f"two modules come from files named {module.source}; load their sources")
        self._society = society
        self.by_file: dict[str, Module] = (earlier.by_file if earlier else {}) | by_file
        self._new = Counterparts(self.by_file)
        # With none, no changed starting value is applied.
        self.policy: ValuePolicy | None = None

    def begin(self, newcomers: list[Agent]) -> Step:
        """Gives each agent its new module, and gives the step that brings their minds up to date."""
        society = self._society
        society.reloaded |= self.by_file
        for me in newcomers:
            me.module = self._new.module(me.module)
        for mailbox in society.outbox.values():
            for index, mail in enumerate(mailbox):
                if isinstance(mail, Message) and isinstance(mail.content, Plan):
                    mailbox[index] = mail._replace(content=self._new.plan(mail.content))
        former = [(me, me.module) for _, me in sorted(society.agents.items())]
        for me, old in former:
            me.module = self._new.module(old)
            society.unregister(me.id, old)
            society.register(me.id, me.module)
        return self._update, former

    def _update(self, former: Iterable[tuple[Agent, Module]]) -> None:
        for me, old in former:
            meter.refill(me)
            charge(_WORK * (2 + len(me.plans) + len(me.perceptions)))
            periods = {each: each.perception.every for each in me.perceptions.values()}
            for name, state in list(me.plans.items()):
                if entry_name(plan := self._new.plan(state.plan)) == name:
                    add_plan(me, plan)
            for each in me.perceptions.values():
                each.perception = self._new.perception(each.perception)
            if _code(old) != _code(me.module):
                follow_init(me, old, self.policy)
                meter.refill(me)
                trigger_all(me, tuple(state for state in me.plans.values() if state.faulted), me.id)
            _restart_stuck_runs(me)
            for each, period in periods.items():
                _reschedule(me, each, period)
            me.society.awake.add(me.id)


def _code(module: Module) -> list[str]:
    return [each.python for each in module.lineage]


def _reschedule(me: Agent, state: PerceptionState, old_period: int) -> None:
    society = me.society
    if state.activation_sequence and state.perception.every != old_period:
        society.perceiving.cancel(state.due, state)
        state.due = society.turn
        society.perceiving.add(state.due, state, me.id)


def _restart_stuck_runs(me: Agent) -> None:
    stuck = []
    for state in me.plans.values():
        run = state.run
        if run is not None and same_definition(run.plan, state.plan) and is_stuck(run.plan, state.plan):
            _start_again(state, run)
            stuck.append(run)
    drop(me, stuck)


def _start_again(state: PlanState, run: PlanRun) -> None:
    state.run = None
    if state.plan.can_be_triggered:
        state.trigger_sequence, state.requester = run.sequence, run.sender
    elif state.plan.on and run.event is not None:
        state.queue = state.queue or []
        state.queue.insert(0, (run.sequence, run.event))
