"""`--why` for plans of which no event tells: those that must wait for a run, and those never wanted."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from botalk.runtime.observer import Agent, Observer, Place, Plan, PlanStatus, plans_of, pursues_goals
from botalk.runtime.tracing.reasons import Reason, Reasons
from botalk.runtime.values.code import Module, with_dependencies
from botalk.runtime.values.kinds import Belief


def behind_a_run(own: PlanStatus, statuses: Mapping[str, PlanStatus]) -> Reason | None:
    """Why a plan that is triggered or has events cannot start, if the cause is a run that still waits."""
    goal = own.plan.achieves
    for other in (own, *(each for each in statuses.values() if goal and each.plan.achieves == goal)):
        if other.waiting is not None:
            who = "its last run" if other is own else f"{other.plan.name}, of the same goal,"
            return Reason("waiting", other.waiting.place, who, f"does not run: {who} is still waiting")
    return None


def never_wanted(plan: Plan, has_calls: bool) -> str:
    """To follow the plan's name. `has_calls` says that the program calls or intends any goal."""
    if plan.parameters:
        return "was never called or intended"
    if not plan.on:
        return "was never triggered" + ", called or intended" * has_calls
    stored = " or ".join(name for name in plan.on if not name.startswith("-"))
    removed = " or ".join(name[1:] for name in plan.on if name.startswith("-"))
    events = [f"a belief named {stored}"] * bool(stored) + [f"a removal of {removed}"] * bool(removed)
    return f"never got {', or '.join(events)} to handle"


class WhyIdle(Observer):
    def __init__(self, reasons: Reasons) -> None:
        self._reasons = reasons
        # By name and by goal, the plans that some module defines; and those asked about that some agent had.
        self._defined: dict[str, Plan] = {}
        self._added: dict[str, Plan] = {}
        self._has_calls = False
        # In a restored society, the last turn that it has not heard.
        self._missed = 0
        # By an agent and a plan's name, those that are triggered or have a run.
        self._pending: dict[tuple[Agent, str], None] = {}

    def reloaded(self, modules: Sequence[Module]) -> None:
        for module in with_dependencies(modules):
            self._has_calls |= pursues_goals(module)
            for plan in module.plans.values():
                self._defined |= {name: plan for name in (plan.name, plan.achieves) if name}

    def born(self, agent: Agent) -> None:
        for status in plans_of(agent).values():
            self._missed = agent.turn
            self.plan_added(agent, None, status.plan)
            if status.triggered or status.queued or status.waiting:
                self.triggered(agent, None, status.plan)

    def plan_added(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._added |= dict.fromkeys(self._reasons.asked_of(agent, plan), plan)

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if names := self._reasons.asked_of(agent, plan):
            self._reasons.wanted.update(names)
            self._pending[agent, plan.name] = None

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        self.triggered(agent, place, plan)

    def before_think(self) -> None:
        """Think does not check a plan that has to wait for a run, so that reason is looked for here."""
        for me, name in list(self._pending):
            statuses = plans_of(me)
            own = statuses.get(name)
            if own is None or own.held or not (own.triggered or own.queued):
                if own is None or not (own.waiting or own.held):
                    del self._pending[me, name]
            elif reason := behind_a_run(own, statuses):
                self._reasons.note(me, own.plan, reason)

    def finish(self, hint: Callable[[str, Iterable[str]], str]) -> None:
        """Speaks of each plan of which nothing has been said. `hint` suggests a name for a wrong one."""
        reasons = self._reasons
        for me, name in self._pending:
            late = plans_of(me).get(name)
            if late and late.triggered and (me, name) not in reasons.of_plans:
                said = f"{name} was triggered, but the run ended before it could start"
                reasons.say(me, name, "ended", said, late.plan.place)
        for name in reasons.names:
            plan = self._added.get(name) or self._defined.get(name)
            if plan is None:
                kind, said = "unknown", f"{name}: no agent has such a plan{hint(name, self._defined)}"
            elif name not in self._added:
                whose = "no agent that --trace-only names" if reasons.log.only else "no agent"
                kind, said = "absent", f"{name} is defined, but {whose} ever had it"
            elif name not in reasons.wanted:
                kind, said = "untriggered", f"{name} {never_wanted(plan, self._has_calls)}"
            else:
                continue
            if plan and self._missed:
                said += f" after turn {self._missed}"
            reasons.say(None, name, kind, said, plan.place if plan else None)
