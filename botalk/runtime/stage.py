"""What the agents of one society have in common: who lives, and who has something to do in which turn."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from botalk.runtime.agent import Agent, PerceptionState, Run
    from botalk.runtime.tracing.tracer import Tracer
    from botalk.runtime.world import Command, World

Item = TypeVar("Item")


class Calendar(Generic[Item]):
    """What is due in which turn, and for which agent."""

    __slots__ = ("_turns",)

    def __init__(self) -> None:
        self._turns: dict[float, dict[Item, int]] = {}

    def __bool__(self) -> bool:
        return bool(self._turns)

    def add(self, turn: float, item: Item, agent_id: int) -> None:
        due = self._turns.get(turn)
        if due is None:
            self._turns[turn] = {item: agent_id}
        else:
            due[item] = agent_id

    def cancel(self, turn: float, item: Item) -> None:
        due = self._turns.get(turn)
        if due is not None:
            due.pop(item, None)
            if not due:
                del self._turns[turn]

    def take(self, turn: int) -> dict[Item, int]:
        return self._turns.pop(turn, None) or {}


class Stage:
    """An agent that is in none of these tables is asleep, and the cycle never looks at it."""

    __slots__ = (
        "agents",
        "awake",
        "dead",
        "letters",
        "members",
        "next_perceive",
        "orders",
        "pardoned",
        "perceiving",
        "places",
        "post",
        "stopped",
        "timers",
        "tracer",
        "turn",
        "world",
    )

    def __init__(self, world: World) -> None:
        self.world = world
        self.tracer: Tracer | None = None
        self.turn = 0
        self.stopped = False
        self.agents: dict[int, Agent] = {}
        # Module name to the ids that run or use it.
        self.members: dict[str, set[int]] = {}
        self.dead: set[int] = set()
        # Who thinks in the next Think.
        self.awake: set[int] = set()
        # Receiver to its messages, for the next turn.
        self.post: dict[int, list[Any]] = {}
        self.letters = 0
        self.timers: Calendar[Run] = Calendar()
        self.perceiving: Calendar[PerceptionState] = Calendar()
        self.next_perceive = 1
        self.orders: list[Command] = []
        self.places = count(1)
        self.pardoned: set[tuple[int, str]] = set()
