"""The part of a trace that tells of orders and marks."""

from collections.abc import Sequence

from botalk.runtime.observer import Agent, GivenOrder, Mark, Observer, Place
from botalk.runtime.tracing.events import Log
from botalk.runtime.tracing.wording import mark_text, message_text, order_text
from botalk.runtime.values.text import brief


class OrderTracer(Observer):
    def __init__(self, log: Log) -> None:
        self._log = log

    def ordered(self, agent: Agent, place: Place | None, order: GivenOrder) -> None:
        self._write("order", order, order.units, "")

    def order_refused(self, agent: Agent, place: Place | None, order: GivenOrder, reason: str) -> None:
        reason = message_text(reason)
        self._write("reject", order, order.units, f": {reason}", reason=reason)

    def order_replaced(
        self, agent: Agent, place: Place | None, order: GivenOrder, by: GivenOrder, units: Sequence[int]
    ) -> None:
        file, line = by.place or (None, None)
        since = f" of turn {order.turn}" * (order.turn != by.turn)
        whose = f" for {brief(list(units))}" * (list(units) != order.units)
        where = f"line {line}" if place and place.file == file else by.place
        giver = f" from {by.agent}" * (by.agent is not agent)
        text = f"{since}{whose}: replaced by the order at {where}{giver}, {order_text(by)}"
        later = {"agent": by.agent.id, "file": file, "line": line, **_fields(by)}
        self._write("cancel", order, units, text, given=order.turn, by=later)

    def _write(self, kind: str, order: GivenOrder, units: Sequence[int], rest: str, **more: object) -> None:
        """Whoever follows a unit sees what it is ordered, by any agent."""
        if self._log.follows(order.agent) or not self._log.only.isdisjoint(units):
            fields = {**_fields(order), "units": list(units), **more}
            self._log.write_anyway(order.agent, kind, order_text(order) + rest, order.place, None, fields)

    def drew(self, agent: Agent, place: Place | None, mark: Mark) -> None:
        if self._log.follows(agent):
            self._log.write(agent, "draw", mark_text(mark), place, shape=mark.shape, colour=mark.colour)


def _fields(order: GivenOrder) -> dict[str, object]:
    arguments = {label: brief(value) for label, value in order.arguments.items()}
    return {"order": order.name, "options": list(order.options), "arguments": arguments}
