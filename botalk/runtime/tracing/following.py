"""The observers of a trace, put together."""

from collections.abc import Callable, Collection, Iterable, Sequence

from botalk.runtime.observer import Agent, Observer, Observers, Place, Plan
from botalk.runtime.tracing.events import Log
from botalk.runtime.tracing.goal_tracer import GoalTracer
from botalk.runtime.tracing.order_tracer import OrderTracer
from botalk.runtime.tracing.reasons import Reasons
from botalk.runtime.tracing.tracer import Tracer
from botalk.runtime.tracing.why import Why
from botalk.runtime.tracing.why_goals import WhyGoals
from botalk.runtime.tracing.why_idle import WhyIdle
from botalk.runtime.values.code import Module
from botalk.runtime.values.kinds import Belief


class Following(Observers):
    """Without `events`, it only says why. `names` are the plans and goals to say that of."""

    def __init__(self, log: Log, modules: Sequence[Module], *, events: bool, names: Collection[str]) -> None:
        reasons = Reasons(names, log)
        tracer, why = Tracer(log), Why(reasons)
        self._why_idle, self._why_goals = WhyIdle(reasons), WhyGoals(reasons)
        self._why_idle.reloaded(modules)
        rivals = Rivals(*[tracer.lost_to] * events, why.lost_to)
        tracers = (tracer, GoalTracer(log), OrderTracer(log)) if events else ()
        super().__init__(rivals, *tracers, *((why, self._why_idle, self._why_goals) if names else ()))

    def finish(self, hint: Callable[[str, Iterable[str]], str]) -> None:
        """Call it after the last turn. `hint` suggests a name for a wrong one."""
        self._why_goals.finish()
        self._why_idle.finish(hint)


class Rivals(Observer):
    """Tells of each plan that Think has passed over, when the plan that was chosen in its place starts."""

    def __init__(self, *listeners: Callable[[Agent, Plan, Plan], None]) -> None:
        self._listeners = listeners
        self._passed_over: dict[Agent, list[Plan]] = {}

    def before_think(self) -> None:
        self._passed_over.clear()

    def passed_over(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._passed_over.setdefault(agent, []).append(plan)

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if plan in self._passed_over.get(agent, ()):
            self._passed_over[agent].remove(plan)

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        for rival in self._passed_over.get(agent, ()):
            if rival.achieves == plan.achieves:
                for listener in self._listeners:
                    listener(agent, rival, plan)
