"""`--why` for every plan of the followed agents. Of each plan, it keeps only the latest reason."""

from botalk.report.population import Population
from botalk.runtime import Agent, FaultReport
from botalk.runtime.observer import Observer, Observers, Place, Plan
from botalk.runtime.tracing.events import Log
from botalk.runtime.tracing.following import Rivals
from botalk.runtime.tracing.reasons import Reason, Reasons
from botalk.runtime.tracing.why import Why
from botalk.runtime.tracing.why_goals import WhyGoals
from botalk.runtime.tracing.wording import message_text


class Explainer(Observers):
    def __init__(self, population: Population) -> None:
        self._reasons = _Latest(population)
        why, self._why_goals = Why(self._reasons), WhyGoals(self._reasons)
        super().__init__(Rivals(why.lost_to), why, self._why_goals, _Faults(self._reasons))

    def reasons_of(self, agent: Agent) -> dict[str, tuple[Reason, int]]:
        """By the plan's name, with the turn in which each was found."""
        return self._reasons.by_agent.get(agent, {})

    def forget(self, agent: Agent) -> None:
        self._why_goals.forget(agent)
        for name in self._reasons.by_agent.pop(agent, ()):
            del self._reasons.of_plans[agent, name]


class _Faults(Observer):
    """`--why` leaves these out, since a fault is printed anyway."""

    def __init__(self, reasons: Reasons) -> None:
        self._reasons = reasons

    def faulted(self, agent: Agent, report: FaultReport, plan: Plan | None, handled: bool) -> None:
        if plan is None:
            return
        last = self._reasons.of_plans.get((agent, plan.name))
        # A stop is a fault too, and has been explained better.
        if last is None or last.kind != "stopped":
            said = f"ended in a fault: {message_text(report.message)}"
            self._reasons.note(agent, plan, Reason("faulted", Place(report.file, report.line), "", said))


class _Followed(Log):
    def __init__(self, population: Population) -> None:
        super().__init__(lambda _event: None, ())
        self._population = population

    def follows(self, me: Agent) -> bool:
        return me.id in self._population.followed


class _Latest(Reasons):
    def __init__(self, population: Population) -> None:
        super().__init__((), _Followed(population))
        self.by_agent: dict[Agent, dict[str, tuple[Reason, int]]] = {}

    def asked(self, plan: Plan) -> list[str]:
        return [plan.name]

    def note(self, me: Agent, plan: Plan, reason: Reason) -> None:
        if self.log.follows(me):
            self.of_plans[me, plan.name] = reason
            self.by_agent.setdefault(me, {})[plan.name] = reason, me.turn

    def note_goal(self, me: Agent, goal: str, reason: Reason) -> None:
        """A report explains plans. What becomes of a goal's run shows among the intentions."""
