"""What keeps the plans that the user asked about from running: their conditions, rivals and stops."""

from collections.abc import Sequence

from botalk.runtime.faults import Fault
from botalk.runtime.observer import Agent, Observer, Place, Plan, Stop
from botalk.runtime.tracing.reasons import Evaluation, Reason, Reasons
from botalk.runtime.tracing.wording import event_text
from botalk.runtime.values.kinds import Belief, Value


class Why(Observer):
    def __init__(self, reasons: Reasons) -> None:
        self._reasons = reasons
        self._note = reasons.note
        # By an agent and a plan's name, the conditions that were checked in this turn.
        self._checked: set[tuple[Agent, str]] = set()
        # While conditions that are asked about are checked.
        self._evaluation: Evaluation | None = None
        # By an agent and a plan, the Whiles that this Think found false.
        self._false_whiles: dict[tuple[Agent, Plan], Evaluation] = {}

    def before_think(self) -> None:
        self._checked.clear()
        self._false_whiles.clear()

    # Conditions

    def checking(self, agent: Agent, place: Place, plan: Plan) -> None:
        if names := self._reasons.asked_of(agent, plan):
            self._reasons.wanted.update(names)
            self._checked.add((agent, plan.name))
            self._evaluation = Evaluation()

    def evaluated(self, agent: Agent, text: str, value: Value) -> None:
        if self._evaluation is not None:
            self._evaluation.add(text, value)

    def evaluated_operand(self, agent: Agent, place: Place, text: str, value: Value) -> None:
        if self._evaluation is not None:
            self._evaluation.end_operand(place, text, value)

    def checked(
        self, agent: Agent, place: Place, plan: Plan, event: Belief | None, outcome: bool | Fault
    ) -> None:
        found, self._evaluation = self._evaluation, None
        if found is None or outcome is True:
            return
        result = "does not run" if event is None else f"drops {event_text(event)}"
        if isinstance(outcome, Fault):
            self._note(agent, plan, Reason("fault", place, "", f"{result}: its conditions fault: {outcome}"))
            return
        cause = found if found.operand else "its conditions are false; only the .bt file can show which one"
        kind = "condition" if event is None else "dropped"
        self._note(agent, plan, Reason(kind, found.place or place, found.operand, f"{result}: {cause}"))

    def checked_while(self, agent: Agent, plan: Plan, holds: bool) -> None:
        found, self._evaluation = self._evaluation, None
        if found is not None and found.operand:
            self._false_whiles.setdefault((agent, plan), found)

    def stopped(
        self, agent: Agent, place: Place, what: Plan | str, stop: Stop, inside: Sequence[Plan]
    ) -> None:
        if isinstance(what, Plan):
            said = f"was stopped: {stop.cause}"
            if place.line == what.maintained_line and (found := self._false_whiles.pop((agent, what), None)):
                said, place = f"was stopped by its While: {found}", found.place or place
            self._note(agent, what, Reason("stopped", place, str(stop), said))

    # Other runs

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        self._note(agent, plan, Reason("runs", plan.place, "", "runs"))

    def lost_to(self, me: Agent, plan: Plan, chosen: Plan) -> None:
        # If it was checked first, its own false condition says more.
        if (me, plan.name) not in self._checked:
            said = f"does not run: {chosen.name}, of the same goal, was chosen"
            self._note(me, plan, Reason("rival", chosen.place, chosen.name, said))

    def detriggered(self, agent: Agent, place: Place | None, plan: Plan) -> None:
        self._note(agent, plan, Reason("detriggered", place, "", "was detriggered"))
