"""What keeps the plans that the user asked about from running."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from botalk.runtime.faults import Fault
from botalk.runtime.observer import Agent, Place, Plan, plans_of
from botalk.runtime.tracing.events import Event
from botalk.runtime.values.code import Module, with_dependencies
from botalk.runtime.values.kinds import Belief, Value
from botalk.runtime.values.text import brief

_MOST_VALUES = 8


class Reason(NamedTuple):
    kind: str
    place: Place | None
    # Tells it from others of its kind. Values are left out, as they may change every turn.
    subject: str
    text: str


class Why:
    """Says why each time that the reason changes. `names` are of plans or goals."""

    def __init__(self, names: Collection[str], output: Callable[[Event], None]) -> None:
        self._names = names
        self._output = output
        # By name and by goal, the plans that some module defines.
        self._defined: dict[str, Plan] = {}
        # Those of the names that some agent had, and that were ever triggered or given an event.
        self._added: dict[str, Plan] = {}
        self._wanted: set[str] = set()
        # These three go by an agent and a plan's name. The last has those that are triggered or have a run.
        self._reasons: dict[tuple[Agent, str], Reason] = {}
        self._checked_in: dict[tuple[Agent, str], int] = {}
        self._pending: dict[tuple[Agent, str], None] = {}
        # While conditions that are asked about are checked: the values so far, and the false operand.
        self._values: dict[str, str] | None = None
        self._false: tuple[Place, str] | None = None

    def _asked(self, plan: Plan) -> list[str]:
        return [name for name in self._names if name in (plan.name, plan.achieves)]

    def loaded(self, modules: Iterable[Module]) -> None:
        for module in with_dependencies(modules):
            for plan in module.plans.values():
                self._defined |= {name: plan for name in (plan.name, plan.achieves) if name}

    def added(self, plan: Plan) -> None:
        self._added |= dict.fromkeys(self._asked(plan), plan)

    def wanted(self, me: Agent, plan: Plan) -> None:
        if names := self._asked(plan):
            self._wanted.update(names)
            self._pending[me, plan.name] = None

    def checking(self, me: Agent, plan: Plan) -> None:
        if names := self._asked(plan):
            self._wanted.update(names)
            self._checked_in[me, plan.name] = me.turn
            self._values, self._false = {}, None

    def evaluated(self, text: str, value: Value) -> None:
        if self._values is not None and len(self._values) < _MOST_VALUES:
            self._values[_one_line(text)] = brief(value)

    def evaluated_operand(self, place: Place, text: str, value: Value) -> None:
        if not value:
            self._false = place, _one_line(text)
        elif self._values:
            self._values.clear()

    def checked(self, me: Agent, plan: Plan, event: Belief | None, outcome: bool | Fault) -> None:
        values, self._values = self._values, None
        if values is None or outcome is True:
            return
        result = "does not run" if event is None else f"drops {brief(event)}"
        if isinstance(outcome, Fault):
            self._note(
                me, plan, Reason("fault", plan.place, "", f"{result}: its conditions fault: {outcome}")
            )
            return
        place, operand = self._false or (plan.place, "")
        cause = "its conditions are false; only the .bt file can show which one"
        if operand:
            cause = f"`{operand}` is {values.pop(operand, 'false')}"
            if values:
                cause += ", as " + " and ".join(f"`{part}` is {value}" for part, value in values.items())
        self._note(
            me,
            plan,
            Reason("condition" if event is None else "dropped", place, operand, f"{result}: {cause}"),
        )

    def before_think(self) -> None:
        """Think does not check a plan that has to wait for a run, so that reason is looked for here."""
        for me, name in list(self._pending):
            statuses = plans_of(me)
            own = statuses.get(name)
            if own is None or not (own.triggered or own.queued):
                if own is None or own.waiting is None:
                    del self._pending[me, name]
                continue
            goal = own.plan.achieves
            for other in (own, *(each for each in statuses.values() if goal and each.plan.achieves == goal)):
                if other.waiting is not None:
                    who = "its last run" if other is own else f"{other.plan.name}, of the same goal,"
                    said = f"does not run: {who} is still waiting"
                    self._note(me, own.plan, Reason("waiting", other.waiting.place, who, said))
                    break

    def started(self, me: Agent, plan: Plan) -> None:
        self._note(me, plan, Reason("runs", plan.place, "", "runs"))
        self.wanted(me, plan)

    def passed_over(self, me: Agent, plan: Plan, chosen: Plan) -> None:
        # If it was checked first, its own false condition says more.
        if self._checked_in.get((me, plan.name)) != me.turn:
            said = f"does not run: {chosen.name}, of the same goal, was chosen"
            self._note(me, plan, Reason("rival", chosen.place, chosen.name, said))

    def detriggered(self, me: Agent, place: Place | None, plan: Plan) -> None:
        self._note(me, plan, Reason("detriggered", place, "", "was detriggered"))

    def _note(self, me: Agent, plan: Plan, reason: Reason) -> None:
        if self._asked(plan):
            last = self._reasons.get((me, plan.name))
            self._reasons[me, plan.name] = reason
            if last is None or last[:3] != reason[:3]:
                self._say(me, plan.name, reason.kind, f"{plan.name} {reason.text}", reason.place)

    def _say(self, me: Agent | None, name: str, reason: str, text: str, place: Place | None) -> None:
        self._output(Event(me, "why", text, place, {"plan": name, "reason": reason}))

    def finish(self, filtered: bool, hint: Callable[[str, Iterable[str]], str]) -> None:
        """Speaks of each plan of which nothing has been said. `hint` suggests a name for a wrong one."""
        for me, name in self._pending:
            late = plans_of(me).get(name)
            if late and late.triggered and (me, name) not in self._reasons:
                said = f"{name} was triggered, but the run ended before it could start"
                self._say(me, name, "ended", said, late.plan.place)
        for name in self._names:
            if name in self._wanted:
                continue
            plan = self._added.get(name) or self._defined.get(name)
            if plan is None:
                reason, said = "unknown", f"{name}: no agent has such a plan{hint(name, self._defined)}"
            elif name not in self._added:
                whose = "no agent that --trace-only names" if filtered else "no agent"
                reason, said = "absent", f"{name} is defined, but {whose} ever had it"
            elif plan.on:
                reason, said = (
                    "untriggered",
                    f"{name} never got a belief named {' or '.join(plan.on)} to handle",
                )
            else:
                reason, said = "untriggered", f"{name} was never triggered"
            self._say(None, name, reason, said, plan.place if plan else None)


def _one_line(source: str) -> str:
    return " ".join(line.strip() for line in source.splitlines())
