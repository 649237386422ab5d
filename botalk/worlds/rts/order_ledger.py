"""What becomes of the orders of an observed society: which the game refuses, and which replace which.

It follows "Queues of orders" in docs/world.md from outside, so it serves every game. A game does not say how
far a unit has come in its queue, only whether it is idle. So of an earlier turn's orders, just the last is
known to be unfinished, and only that one is remembered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from botalk.runtime.observer import GivenOrder
from botalk.worlds.rts.model import Entity, Order

_BESIDE_THE_QUEUE = (
    "ChangeStance",
    "Train",
    "Research",
    "Upgrade",
    "SetRallyPoint",
    "UnsetRallyPoint",
    "Unload",
    "UnloadAll",
)
# By a unit's activity, the orders that empty its queue even if they are queued, when the target is the same.
_REPEATABLE = {
    "Gathering": ("Gather",),
    "Building": ("Repair",),
    "Attacking": ("Attack", "Capture"),
    "Healing": ("Heal",),
}


@dataclass(slots=True)
class _Queue:
    # The name and target of what the unit is carrying out.
    current: tuple[str | None, int | None]
    orders: list[GivenOrder]


class OrderLedger:
    def __init__(self) -> None:
        # By position among the turn's checked orders.
        self.given: dict[int, GivenOrder] = {}
        self._queues: dict[int, _Queue] = {}

    def settle(
        self, orders: Sequence[Order], refusals: Sequence[tuple[Order, str]], entities: Mapping[int, Entity]
    ) -> None:
        """Tells the observer the outcome of a turn's orders, once the game has played that turn."""
        # Two orders may be equal, and only one of them be refused.
        reasons = {id(order): reason for order, reason in refusals}
        for position, order in enumerate(orders):
            given = self.given.pop(position, None)
            if id(order) not in reasons:
                self._enqueue(order, given)
            elif given is not None:
                given.refuse(reasons[id(order)])
        self._forget_finished(entities)

    def _enqueue(self, order: Order, given: GivenOrder | None) -> None:
        """`given` is None for an order that no agent gave, such as a test's `!OrderFor`."""
        if _leaves_queues_alone(order):
            return
        losers: dict[GivenOrder, list[int]] = {}
        for unit in order.ids:
            queue = self._queues.get(unit)
            if queue is None or _empties(order, queue):
                for earlier in queue.orders if queue else ():
                    losers.setdefault(earlier, []).append(unit)
                queue = self._queues[unit] = _Queue((order.name, order.target), [])
            # A formation outlasts the orders that follow it.
            if given is not None and order.name != "Formation":
                queue.orders.append(given)
        for earlier, units in losers.items():
            if given is not None and not _renews(given, earlier):
                earlier.replace(given, units)

    def _forget_finished(self, entities: Mapping[int, Entity]) -> None:
        for unit, queue in list(self._queues.items()):
            entity = entities.get(unit)
            last = [each for each in queue.orders[-1:] if each.name != "Halt"]
            if last and entity is not None and entity.activity not in (None, "Idle", "Garrisoned"):
                queue.current, queue.orders = (_under_way(entity, queue), entity.target), last
            else:
                del self._queues[unit]


def _under_way(unit: Entity, queue: _Queue) -> str | None:
    """The repeatable order that the unit is carrying out. Its activity alone may fit two."""
    fitting = _REPEATABLE.get(unit.activity or "", ())
    known = [queue.current, *((each.name, each.arguments.get("Id")) for each in queue.orders)]
    return next(
        (name for name, target in known if name in fitting and target == unit.target),
        next(iter(fitting), None),
    )


def _leaves_queues_alone(order: Order) -> bool:
    return (
        order.name in _BESIDE_THE_QUEUE
        or (order.name == "Halt" and order.queued)
        or (order.name == "Formation" and order.type == "none")
    )


def _empties(order: Order, queue: _Queue) -> bool:
    repeatable = any(order.name in names for names in _REPEATABLE.values())
    repeats = repeatable and (order.name, order.target) == queue.current
    return repeats or not order.queued


def _renews(later: GivenOrder, earlier: GivenOrder) -> bool:
    """The same order again, or a line that corrects its own aim as turns pass, overrides nothing."""
    same = later.name == earlier.name and _aim(later) == _aim(earlier)
    return same or (later.place == earlier.place and later.turn > earlier.turn)


def _aim(order: GivenOrder) -> dict[str, object]:
    return {label: value for label, value in order.arguments.items() if label != "Ids"}
