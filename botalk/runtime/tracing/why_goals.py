"""`--why` for what is called, intended or suspended."""

from collections.abc import Sequence
from itertools import islice

from botalk.runtime.faults import Failure, Fault
from botalk.runtime.observer import (
    Agent,
    Message,
    Observer,
    Place,
    Plan,
    Request,
    RunStatus,
    Stop,
    holds_of,
    origin,
    plans_of,
    run_in_hand,
    runs_of,
)
from botalk.runtime.tracing.reasons import Reason, Reasons
from botalk.runtime.tracing.wording import message_text
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import call_text

_MOST_RUNS = 3


class WhyGoals(Observer):
    def __init__(self, reasons: Reasons) -> None:
        self._reasons = reasons
        self._note = reasons.note
        # By a name that can be called, the names asked about that such a call could run.
        self._goals: dict[str, set[str]] = {name: {name} for name in reasons.names}
        # What a stop has yet to drop, innermost last.
        self._stopping: list[Plan] = []
        # The agents that have had an intention, or waited inside a call.
        self._agents: dict[Agent, None] = {}
        # By agent, the place of each Suspend that is in force; and the agents whose holds may have changed.
        self._holds: dict[Agent, dict[str | int, Place | None]] = {}
        self._stirred: dict[Agent, None] = {}

    def born(self, agent: Agent) -> None:
        for status in plans_of(agent).values():
            self.plan_added(agent, None, status.plan)
        for what in holds_of(agent):
            self.held(agent, None, what, True)
        for run in runs_of(agent):
            self._agents[agent] = None
            if run.id is not None:
                self._want(agent, run.goal)
            for level in run.stack:
                self._reasons.wanted.update(self._reasons.asked_of(agent, level.plan))

    def plan_added(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if not plan.on and (names := self._reasons.asked(plan)):
            for goal in filter(None, (plan.name, plan.achieves)):
                self._goals.setdefault(goal, set()).update(names)

    def _want(self, me: Agent, goal: str) -> None:
        if self._reasons.log.follows(me):
            self._reasons.wanted.update(self._goals.get(goal, ()))

    def _note_goal(self, me: Agent, goal: str, kind: str, place: Place | None, text: str) -> None:
        if goal in self._goals:
            self._reasons.note_goal(me, goal, Reason(kind, place, "", text))

    # Calls

    def called(self, agent: Agent, place: Place, goal: str, arguments: Sequence[Value]) -> None:
        self._want(agent, goal)

    def call_failed(self, agent: Agent, place: Place, goal: str, fault: Fault) -> None:
        # A failure that has a line of its own is an option's, and has been told of.
        if origin(fault) is None:
            self._note_goal(agent, goal, "unachieved", place, f"a call of {goal} fails: {fault}")

    def entered(
        self, agent: Agent, place: Place, plan: Plan, arguments: Sequence[Value], options: Sequence[Plan]
    ) -> None:
        for goal in filter(None, (plan.name, plan.achieves)):
            last = self._reasons.of_goals.get((agent, goal))
            if last is not None and last.kind != "held":
                del self._reasons.of_goals[agent, goal]
        self._note(agent, plan, Reason("runs", place, "", "runs"))
        said = f"does not run: {plan.name}, an earlier option, was chosen"
        for later in options[options.index(plan) + 1 :]:
            self._note(agent, later, Reason("rival", place, plan.name, said))

    def left(self, agent: Agent, place: Place | None, plan: Plan, outcome: Value | Fault) -> None:
        if plan.on_fail is None:
            self.recovered(agent, place, plan, outcome)

    def recovered(self, agent: Agent, place: Place | None, plan: Plan, outcome: Value | Fault) -> None:
        last = self._reasons.of_plans.get((agent, plan.name))
        if isinstance(outcome, Failure) and not (
            last and (last.kind, last.subject) == ("stopped", str(outcome))
        ):
            said = f"failed, and is not tried again in this call: {message_text(str(outcome))}"
            self._note(agent, plan, Reason("failed", place, "", said))

    def stopped(
        self, agent: Agent, place: Place, what: Plan | str, stop: Stop, inside: Sequence[Plan]
    ) -> None:
        if isinstance(what, str) and not inside:
            self._note_goal(agent, what, "stopped", place, f"a call of {what} was stopped: {stop.cause}")
        self._stopping = list(inside)
        for plan in inside:
            self._note(agent, plan, Reason("stopped", place, str(stop), f"was dropped, as {stop}"))

    def abandoned(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        if self._stopping and self._stopping[-1] is plan:
            self._stopping.pop()
        else:
            self._note(agent, plan, Reason("detriggered", place, "", "was dropped, with its run"))

    # Intentions and mail

    def intended(
        self, agent: Agent, place: Place, number: int, goal: str, arguments: Sequence[Value], sender: int
    ) -> None:
        self._want(agent, goal)
        self._agents[agent] = None
        self._stir(agent)

    def intention_ended(
        self, agent: Agent, place: Place | None, number: int, goal: str, result: Value, error: str | None
    ) -> None:
        run = run_in_hand(agent)
        # If it is inside plans, each is told of as it is dropped.
        if error is not None and run is not None and run.waiting is None:
            self._note_goal(agent, goal, "detriggered", place, f"{_title(run)} was dropped unstarted")

    def refused(self, agent: Agent, sender: int, request: Request, error: str) -> None:
        said = f"{request.goal} was asked for by {sender}, and did not start: {message_text(error)}"
        self._note_goal(agent, request.goal, "refused", request.place, said)

    def opened(self, agent: Agent, message: Message) -> None:
        if message.type == "Achieve" and message.content in self._goals:
            said = "has parameters, so an Achieve message passes it by: use `!Achieve` or `!Intend`"
            for plan in (status.plan for status in plans_of(agent).values()):
                if plan.parameters and message.content in (plan.name, plan.achieves):
                    self._note(agent, plan, Reason("parameters", plan.place, "", said))

    def suspended(self, agent: Agent, place: Place, plan: Plan) -> None:
        if run_in_hand(agent) is not None:
            self._agents[agent] = None
        self._stir(agent)

    def _concerns(self, run: RunStatus) -> bool:
        """A triggered run that is inside no call is left to `Why`."""
        asked = run.asked
        if run.id is None and not (run.stack.depth or asked):
            return False
        goals = [run.goal] * (run.id is not None and not run.stack) + ([asked[1]] if asked else [])
        return any(goal in self._goals for goal in goals) or any(
            self._reasons.asked(level.plan) for level in run.stack
        )

    # Suspend

    def held(self, agent: Agent, place: Place | None, what: str | int, held: bool) -> None:
        holds = self._holds.setdefault(agent, {})
        if held:
            holds[what] = place
        else:
            holds.pop(what, None)
        self._stir(agent)

    def triggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._stir(agent)

    def stored(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        self._stir(agent)

    def removed(self, agent: Agent, place: Place | None, belief: Belief) -> None:
        self._stir(agent)

    def _stir(self, me: Agent) -> None:
        if me in self._holds and self._reasons.log.follows(me):
            self._stirred[me] = None

    def before_think(self) -> None:
        stirred, self._stirred = self._stirred, {}
        for me in stirred:
            self._look_at_plans(me)
            self._look_at_runs(me)

    def _look_at_plans(self, me: Agent) -> None:
        for status in plans_of(me).values():
            plan, last = status.plan, self._reasons.of_plans.get((me, status.plan.name))
            if status.held and (status.triggered or status.queued or status.waiting):
                self._reasons.wanted.update(self._reasons.asked(plan))
                place = self._suspend_of(me, plan.name, plan.achieves)
                self._note(me, plan, Reason("held", place, "", "is held by `!Suspend`"))
            elif not status.held and last and last.kind == "held":
                self._note(me, plan, Reason("released", None, "", "is no longer held"))

    def _look_at_runs(self, me: Agent) -> None:
        held: dict[str, RunStatus] = {}
        free: dict[str, RunStatus] = {}
        for run in runs_of(me):
            last = self._reasons.of_goals.get((me, run.goal))
            if not run.held and last and last.kind == "held":
                free.setdefault(run.goal, run)
            elif run.held and run.goal not in held and self._concerns(run) and not self._is_asked_plan(run):
                held[run.goal] = run
        for goal, run in (free | held).items():
            if run.held:
                place = self._suspend_of(me, run.id or run.stack[0].plan.achieves, goal)
                reason = Reason("held", place, "", f"{_title(run)} is held by `!Suspend`")
            else:
                reason = Reason("released", None, "", f"{_title(run)} is no longer held")
            self._reasons.note_goal(me, goal, reason)

    def _is_asked_plan(self, run: RunStatus) -> bool:
        return run.id is None and bool(self._reasons.asked(run.stack[0].plan))

    def _suspend_of(self, me: Agent, *names: str | int | None) -> Place | None:
        holds = self._holds[me]
        return next((holds[name] for name in names if name is not None and name in holds), None)

    # The end

    def forget(self, agent: Agent) -> None:
        """For a tool that follows agents without end, and will not ask `finish` about this one."""
        for table in self._agents, self._holds, self._stirred:
            table.pop(agent, None)

    def finish(self) -> None:
        """Says what the intentions and calls that were asked about are left waiting for."""
        self.before_think()
        for me in self._agents:
            runs = (run for run in runs_of(me) if not run.held and self._concerns(run))
            for run in islice(runs, _MOST_RUNS):
                if (waiting := run.waiting) is None:
                    said = f"{_title(run)} had yet to start when the run ended"
                    self._reasons.say(me, run.goal, "ended", said, run.place)
                else:
                    said = f"{_title(run)} still waits in {run.stack[-1].plan.name} {waiting.cause()}"
                    self._reasons.say(me, run.goal, "unfinished", said, waiting.place)
            if rest := [run.goal for run in runs]:
                self._reasons.say(me, rest[0], "unfinished", f"{len(rest):,} more are unfinished too", None)


def _title(run: RunStatus) -> str:
    return run.goal if run.id is None else f"{call_text(run.goal, run.arguments)}, intention {run.id},"
