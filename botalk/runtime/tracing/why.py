"""What keeps the plans that the user asked about from running."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from botalk.runtime.agent import Agent, PlanState, Run
from botalk.runtime.faults import Fault
from botalk.runtime.text import brief
from botalk.runtime.tracing.events import Event, Place, place_in, place_of
from botalk.runtime.values import Belief, Clause, Plan, Value

_MOST_VALUES = 8


class Reason(NamedTuple):
    kind: str
    place: Place | None
    # Tells it from others of its kind. Values are left out, as they may change every turn.
    subject: str
    text: str


def waiting_at(run: Run) -> Place | None:
    return place_in(getattr(run.steps, "gi_frame", None))


def _one_line(source: str) -> str:
    return " ".join(line.strip() for line in source.splitlines())


class Why:
    def __init__(self, names: Collection[str], output: Callable[[Event], None]) -> None:
        self.names = names
        # Those of the names that some agent had, and that were ever triggered or given an event.
        self.added: dict[str, Plan] = {}
        self.wanted: set[str] = set()
        self._output = output
        self._reasons: dict[tuple[Agent, str], Reason] = {}
        self._checked_in: dict[tuple[Agent, str], int] = {}
        # The plans that are triggered or have a run.
        self._busy: dict[PlanState, Agent] = {}
        # Of the conditions being checked, if they are asked about: the values so far, and the false operand.
        self._values: dict[str, str] | None = None
        self._false: tuple[str, int] | None = None

    def asked(self, plan: Plan) -> list[str]:
        return [name for name in self.names if name in (plan.name, plan.achieves)]

    def stand_ins(self) -> dict[str, Clause]:
        return {"why__value": self._value, "why__operand": self._operand}

    def _value(self, source: str, value: Value) -> Value:
        if self._values is not None and len(self._values) < _MOST_VALUES:
            self._values[_one_line(source)] = brief(value)
        return value

    def _operand(self, source: str, line: int, value: Value) -> Value:
        if not value:
            self._false = _one_line(source), line
        elif self._values:
            self._values.clear()
        return value

    def add(self, plan: Plan) -> None:
        self.added |= dict.fromkeys(self.asked(plan), plan)

    def watch(self, me: Agent, state: PlanState) -> None:
        if names := self.asked(state.plan):
            self.wanted.update(names)
            self._busy[state] = me

    def check(self, me: Agent, plan: Plan, conditions: Clause, arguments: tuple[Value, ...]) -> Value:
        """Stands around the cycle's own evaluation of a plan's conditions."""
        self.wanted.update(self.asked(plan))
        self._checked_in[me, plan.name] = me.turn
        event: Belief | None = arguments[-1] if plan.on else None
        outcome = "does not run" if event is None else f"drops {brief(event)}"
        values = self._values = {}
        self._false = None
        try:
            answer = conditions(*arguments)
        except Fault as fault:
            said = f"{outcome}: its conditions fault: {fault}"
            self._note(me, plan, Reason("fault", place_of(plan), "", said))
            raise
        finally:
            self._values = None
        if not answer:
            place, source, said = self._failure(plan, values)
            kind = "condition" if event is None else "dropped"
            self._note(me, plan, Reason(kind, place, source, f"{outcome}: {said}"))
        return answer

    def _failure(self, plan: Plan, values: dict[str, str]) -> tuple[Place, str, str]:
        if self._false is None:
            return place_of(plan), "", "its conditions are false; only the .bt file can show which one"
        source, line = self._false
        said = f"`{source}` is {values.pop(source, 'false')}"
        if values:
            said += ", as " + " and ".join(f"`{part}` is {value}" for part, value in values.items())
        return Place(plan.module.source, line), source, said

    def before_think(self) -> None:
        """A plan that waits for a run is not checked, so this is where that is seen."""
        for state, me in list(self._busy.items()):
            plan = state.plan
            if not (state.mark or state.queue):
                if state.run is None:
                    del self._busy[state]
                continue
            rivals = () if plan.achieves is None else me.goals.get(plan.achieves, ())
            for other in (state, *rivals):
                if other.run is not None:
                    who = "its last run" if other is state else f"{other.plan.name}, of the same goal,"
                    said = f"does not run: {who} is still waiting"
                    self._note(me, plan, Reason("waiting", waiting_at(other.run), who, said))
                    break

    def started(self, me: Agent, plan: Plan) -> None:
        self.wanted.update(self.asked(plan))
        self._note(me, plan, Reason("runs", place_of(plan), "", "runs"))

    def passed_over(self, me: Agent, plan: Plan, chosen: Plan) -> None:
        # If it was checked first, its own false condition says more.
        if self._checked_in.get((me, plan.name)) != me.turn:
            said = f"does not run: {chosen.name}, of the same goal, was chosen"
            self._note(me, plan, Reason("rival", place_of(chosen), chosen.name, said))

    def detriggered(self, me: Agent, plan: Plan, place: Place | None) -> None:
        self._note(me, plan, Reason("detriggered", place, "", "was detriggered"))

    def _note(self, me: Agent, plan: Plan, reason: Reason) -> None:
        if self.asked(plan):
            last = self._reasons.get((me, plan.name))
            self._reasons[me, plan.name] = reason
            if last is None or last[:3] != reason[:3]:
                fields: dict[str, object] = {"plan": plan.name, "reason": reason.kind}
                self._output(Event(me, "why", f"{plan.name} {reason.text}", reason.place, fields))

    def unchecked(self) -> Iterator[tuple[Agent, Plan]]:
        """The plans that were triggered too late for any Think."""
        for state, me in self._busy.items():
            if state.mark and (me, state.plan.name) not in self._reasons:
                yield me, state.plan
