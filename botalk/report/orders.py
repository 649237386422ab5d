"""The orders that agents give: by which plan and line, which are refused, and which replace which."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from typing import TypeAlias

from botalk.report.excerpts import MAX_NAME, MAX_VALUE, cut
from botalk.report.journal import Journal
from botalk.report.places import Places
from botalk.runtime import Agent, Belief
from botalk.runtime.observer import GivenOrder, Observer, Place, Plan, run_in_hand
from botalk.runtime.tracing.wording import order_text

_MAX_UNITS = 300
_MEASURES = ("X", "Z", "Angle")
_MAX_REMEMBERED = 100_000
_GIVEN = (
    "turn",
    "number",
    "agent",
    "kind",
    "plan",
    "text",
    "place",
    "units",
    "refusal",
    "name",
    "queued",
    "aim",
)
_REPLACED = ("turn", "number", "units", "agent", "kind", "text", "place")

# A place, an entity's id, or nothing.
_Aim: TypeAlias = tuple[float, float] | float | None


class Orders(Observer):
    def __init__(self, places: Places) -> None:
        self.given = Journal(_GIVEN, 1_600_000)
        self.replaced = Journal(_REPLACED, 400_000)
        self._places = places
        # By an order's `id`, so as not to keep it alive. A later order that gets that id takes its entry.
        self._numbers: dict[int, int] = {}
        self._next_number = count(1)
        # This turn's orders, with their numbers and plans; and why any were refused.
        self._pending: list[tuple[GivenOrder, int, str | None]] = []
        self._refusals: dict[GivenOrder, str] = {}
        self._running: tuple[Agent, Plan] | None = None

    def started(self, agent: Agent, place: Place, plan: Plan, event: Belief | None) -> None:
        self._running = agent, plan

    def resumed(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._running = agent, plan

    def cleaning_up(self, agent: Agent, place: Place, plan: Plan) -> None:
        self._running = agent, plan

    def born(self, agent: Agent) -> None:
        self._running = None

    def _plan_of(self, agent: Agent) -> str | None:
        """None for an Init section or a perception."""
        if (run := run_in_hand(agent)) and run.stack:
            return run.stack[-1].plan.name
        return self._running[1].name if self._running and self._running[0] is agent else None

    def ordered(self, agent: Agent, place: Place | None, order: GivenOrder) -> None:
        number = self._numbers[id(order)] = next(self._next_number)
        self._pending.append((order, number, self._plan_of(agent)))

    def order_refused(self, agent: Agent, place: Place | None, order: GivenOrder, reason: str) -> None:
        self._refusals[order] = cut(reason, MAX_VALUE)

    def order_replaced(
        self, agent: Agent, place: Place | None, order: GivenOrder, by: GivenOrder, units: Sequence[int]
    ) -> None:
        if kind := self.replaced.admit((place, by.place)):
            giver = by.agent.id, self._places.kind(by.agent.module)
            row = by.turn, self._numbers.get(id(order)), units[:_MAX_UNITS], *giver
            self.replaced.keep(kind, (*row, _text(by), self._places.link(by.place)))

    def after_turn(self) -> None:
        """Call it once the game has played the turn, and so refused what it will."""
        pending, refusals = self._pending, self._refusals
        self._pending, self._refusals, self._running = [], {}, None
        for order, number, plan in pending:
            if kind := self.given.admit((order.place, order in refusals)):
                giver = order.agent.id, self._places.kind(order.agent.module), plan and cut(plan, MAX_NAME)
                what = _text(order), self._places.link(order.place), order.units[:_MAX_UNITS]
                route = order.name, "Queued" in order.options, _aim(order)
                self.given.keep(kind, (order.turn, number, *giver, *what, refusals.get(order), *route))
        if len(self._numbers) > _MAX_REMEMBERED:
            newest = sorted(self._numbers.items(), key=lambda each: -each[1])
            self._numbers = dict(islice(newest, _MAX_REMEMBERED // 2))


def _text(order: GivenOrder) -> str:
    """Without its list of units, which the page counts, and with places rounded to be read at a glance."""
    arguments = {
        label: round(value, 1) if label in _MEASURES and type(value) is float else value
        for label, value in order.arguments.items()
        if label != "Ids"
    }
    return order_text(replace(order, arguments=arguments))


def _aim(order: GivenOrder) -> _Aim:
    x, z, target = (order.arguments.get(label) for label in ("X", "Z", "Id"))
    if isinstance(x, int | float) and isinstance(z, int | float):
        return round(x), round(z)
    return target if isinstance(target, int | float) else None
