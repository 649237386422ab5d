"""An order as observers know it."""

from collections.abc import Sequence
from dataclasses import dataclass

from botalk.runtime.bdi.environment import Command
from botalk.runtime.values.code import Place
from botalk.runtime.values.kinds import LISTS


@dataclass(frozen=True, slots=True, eq=False)
class GivenOrder(Command):
    """What the world of an observed society gets for an order. Through it, the world says what came of it.

    Every event about one order has the same object, which equals no other.
    """

    place: Place | None
    turn: int

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @property
    def units(self) -> list[int]:
        """The ids that it is addressed to: its 'Ids', or else its agent's own."""
        ids = self.arguments.get("Ids")
        if type(ids) not in LISTS:
            return [self.agent.id]
        return [int(each) for each in ids or () if type(each) in (int, float)]

    def refuse(self, reason: str) -> None:
        if (observer := self.agent.society.observer) is not None:
            observer.order_refused(self.agent, self.place, self, reason)

    def replace(self, by: "GivenOrder", units: Sequence[int]) -> None:
        if (observer := self.agent.society.observer) is not None:
            observer.order_replaced(self.agent, self.place, self, by, units)
