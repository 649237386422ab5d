"""The state of one agent. The modules beside this one hold what it does with it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from botalk.runtime.control import Wait
from botalk.runtime.faults import Fault
from botalk.runtime.values import Belief, Key, Perception, Plan, Value

if TYPE_CHECKING:
    from botalk.runtime.module import Module
    from botalk.runtime.stage import Stage

# Most agents never fill most of their tables, so they share this one until they do. It is never written to.
EMPTY: Mapping[Any, Any] = {}


@dataclass(slots=True, eq=False)
class PlanState:
    """Where one plan stands in one agent. A place is a stamp from the society: earlier ones act first."""

    plan: Plan
    # The place at which it was triggered; 0 when it is not.
    mark: int = 0
    # Whose Achieve asked for the next run.
    asker: int = 0
    run: Run | None = None
    # A handler's events with their places, or None. While they are few, a list is cheaper than a deque.
    queue: list[tuple[int, Belief]] | deque[tuple[int, Belief]] | None = None
    # Detriggered since its run began, so Repeat leaves it dormant.
    cancelled: bool = False
    removed: bool = False
    # A fault that nothing handled has left it dormant.
    broken: bool = False


@dataclass(slots=True, eq=False)
class Run:
    """An Execute that has waits in it."""

    plan: Plan
    steps: Generator[Wait, None, None]
    place: int
    sender: int
    event: Belief | None
    due: float = 0
    until: Callable[[], Value] | None = None
    # A fault in the `until` condition, kept from Think for Act.
    fault: Fault | None = None


@dataclass(slots=True, eq=False)
class PerceptionState:
    perception: Perception
    # The place at which it was activated; 0 when it is not active.
    place: int = 0
    due: int = 0


class Agent:
    """An agent, as its `World` meets it. `id`, `name` and `turn` are public."""

    __slots__ = (
        "beliefs",
        "built",
        "chance",
        "deliberate",
        "goals",
        "handlers",
        "id",
        "listed",
        "module",
        "parent",
        "perceptions",
        "plans",
        "running",
        "sender",
        "stage",
        "watching",
    )

    def __init__(self, stage: Stage, agent_id: int, module: Module, chance: int, parent: int = 0) -> None:
        self.stage = stage
        self.id = agent_id
        self.module = module
        self.chance = chance
        known = Belief("KnownAgents", "Me", {"Id": agent_id, "Name": module.name}, True, agent_id)
        self.beliefs: dict[str, dict[Key, Belief]] = {"KnownAgents": {"Me": known}}
        self.plans: dict[str, PlanState] = {}
        self.goals: Mapping[str, tuple[PlanState, ...]] = EMPTY
        self.handlers: Mapping[str, tuple[PlanState, ...]] = EMPTY
        self.perceptions: Mapping[str, PerceptionState] = EMPTY
        self.sender = self.parent = parent or agent_id
        # The weight of what it has made since it was last weighed.
        self.built = 0
        # A large group of beliefs and its first keys, so that `Belief:Name[I]` need not walk it.
        self.listed: tuple[dict[Key, Belief], deque[Key]] | None = None
        # The plan whose run is executing, and so is not waiting.
        self.running: PlanState | None = None
        # Something of its own is held back by a condition or a run, so any change needs a Think.
        self.watching = False
        # It has had a plan with conditions, a goal or a wait. Until then, its Think can be left to its Act.
        self.deliberate = False

    @property
    def name(self) -> str:
        """The name of its module."""
        return self.module.name

    @property
    def turn(self) -> int:
        return self.stage.turn

    def __str__(self) -> str:
        return f"{self.module.name}#{self.id}"

    def __repr__(self) -> str:
        return f"<Agent {self}>"
