"""What `--why` was asked about, and what it last said of each."""

from collections.abc import Collection
from typing import NamedTuple

from botalk.runtime.observer import Agent, Place, Plan
from botalk.runtime.tracing.events import Log
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.text import brief

_MOST_VALUES = 8


class Reason(NamedTuple):
    kind: str
    place: Place | None
    # Tells it from others of its kind. Values are left out, as they may change every turn.
    subject: str
    text: str


class Reasons:
    """Gives a reason each time that it changes. `names` are of plans or goals."""

    def __init__(self, names: Collection[str], log: Log) -> None:
        self.names = names
        self.log = log
        # Those of the names that were ever triggered, given an event, called or intended.
        self.wanted: set[str] = set()
        # By an agent and a plan's name; and for its calls and intentions, by an agent and a goal.
        self.of_plans: dict[tuple[Agent, str], Reason] = {}
        self.of_goals: dict[tuple[Agent, str], Reason] = {}

    def asked(self, plan: Plan) -> list[str]:
        return [name for name in self.names if name in (plan.name, plan.achieves)]

    def asked_of(self, me: Agent, plan: Plan) -> list[str]:
        return self.asked(plan) if self.log.follows(me) else []

    def note(self, me: Agent, plan: Plan, reason: Reason) -> None:
        """Its text follows the plan's name."""
        if self.asked(plan):
            self._note(self.of_plans, me, plan.name, reason._replace(text=f"{plan.name} {reason.text}"))

    def note_goal(self, me: Agent, goal: str, reason: Reason) -> None:
        self._note(self.of_goals, me, goal, reason)

    def _note(self, table: dict[tuple[Agent, str], Reason], me: Agent, name: str, reason: Reason) -> None:
        last, table[me, name] = table.get((me, name)), reason
        if last is None or last[:3] != reason[:3]:
            self.say(me, name, reason.kind, reason.text, reason.place)

    def say(self, me: Agent | None, name: str, kind: str, text: str, place: Place | None) -> None:
        self.log.write(me, "why", text, place, 0, plan=name, reason=kind)


class Evaluation:
    """The values in one check of a plan's conditions, as far as their first false operand."""

    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        # Of the false operand. Only a translation for tracing tells of it.
        self.place: Place | None = None
        self.operand = ""

    def add(self, text: str, value: Value) -> None:
        if len(self._values) < _MOST_VALUES:
            self._values[_one_line(text)] = brief(value)

    def end_operand(self, place: Place, text: str, value: Value) -> None:
        if value:
            self._values.clear()
        else:
            self.place, self.operand = place, _one_line(text)

    def __str__(self) -> str:
        values = dict(self._values)
        cause = f"`{self.operand}` is {values.pop(self.operand, 'false')}"
        parts = " and ".join(f"`{part}` is {value}" for part, value in values.items())
        return f"{cause}, as {parts}" if parts else cause


def _one_line(source: str) -> str:
    return " ".join(line.strip() for line in source.splitlines())
