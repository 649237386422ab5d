"""What the agents of one society have in common: who lives, and who has something to do in which turn."""

from __future__ import annotations

from collections.abc import Collection
from itertools import count
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from botalk.runtime.agent import Agent, PerceptionState, Run
    from botalk.runtime.module import Module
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
        "births",
        "dead",
        "doubt",
        "latest",
        "letters",
        "living",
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
        # Whom a message can reach. Where a society is split, they are more than this stage's agents.
        self.living: Collection[int] = self.agents
        # Module name to the ids that run or use it.
        self.members: dict[str, set[int]] = {}
        self.dead: set[int] = set()
        # This turn's Spawns: the parent's id, and the child's module.
        self.births: list[tuple[int, Module]] = []
        # By source file, the modules that have been reloaded.
        self.latest: dict[str, Module] = {}
        # Who thinks in the next Think.
        self.awake: set[int] = set()
        # Receiver to its messages, for the next turn.
        self.post: dict[int, list[Any]] = {}
        self.letters = 0
        # A limit has been met, which a part of a society cannot judge as the whole would.
        self.doubt = ""
        self.timers: Calendar[Run] = Calendar()
        self.perceiving: Calendar[PerceptionState] = Calendar()
        self.next_perceive = 1
        self.orders: list[Command] = []
        self.places = count(1)
        self.pardoned: set[tuple[int, str]] = set()

    @property
    def at_rest(self) -> bool:
        return not (self.awake or self.post or self.dead or self.timers or self.perceiving)

    @property
    def is_a_part(self) -> bool:
        return self.living is not self.agents

    def newest(self, module: Module) -> Module:
        reloaded = self.latest.get(module.file, module)
        return reloaded if reloaded.serial > module.serial else module

    def enrol(self, agent_id: int, module: Module) -> None:
        for each in module.lineage:
            self.members.setdefault(each.name, set()).add(agent_id)

    def strike_off(self, agent_id: int, module: Module) -> None:
        for each in module.lineage:
            self.members[each.name].discard(agent_id)
