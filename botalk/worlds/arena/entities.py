"""The arena's entities and players: what agents are shown, and what only the rules need."""

from __future__ import annotations

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Literal

from botalk.worlds.arena.specs import Spec
from botalk.worlds.arena.terrain import Explored, Point
from botalk.worlds.rts.model import RESOURCES, Entity, Player, Template

TaskKind = Literal[
    "walk",
    "visit",
    "attack_walk",
    "attack",
    "garrison",
    "gather",
    "collect",
    "return",
    "return_to",
    "build",
    "heal",
]


@dataclass(slots=True, eq=False)
class Task:
    """An entry in a unit's queue. game.py has the function that carries out each kind."""

    kind: TaskKind
    target: ArenaEntity | None = None
    x: float = 0
    z: float = 0
    # The unit began it without an order.
    automatic: bool = False
    # It was queued behind another task.
    waited: bool = False
    # It has had its first turn.
    begun: bool = False
    # Where the unit stood when it began an automatic attack. Its stance may keep it near there.
    post: Point | None = None
    # Where a gatherer is taking its load.
    drop_site: ArenaEntity | None = None


@dataclass(slots=True, eq=False)
class Batch:
    """An entry in a building's queue: units to train together, or a technology."""

    spec: Spec
    count: int
    seconds: float
    done: float = 0
    # Once it has started, its units count towards the population.
    started: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class ArenaEntity(Entity):
    spec: Spec
    alive: bool = True
    tasks: deque[Task] = field(default_factory=deque)
    # The waypoints that it has left to walk, last first, and the goal that they lead to.
    path: list[Point] = field(default_factory=list)
    heading_for: Point | None = None
    # The game time from which it can attack again.
    reloaded_at: float = 0
    # Resources are gathered in whole units; this is its progress towards the next.
    partly_gathered: float = 0
    # Of a supply or a building: the ids of the units that work on it, and the turn in which each last did.
    workers: dict[int, int] = field(default_factory=dict)
    batches: deque[Batch] = field(default_factory=deque)


@dataclass(slots=True, eq=False, kw_only=True)
class ArenaPlayer(Player):
    explored: Explored
    # By name, with the bonuses of the player's technologies.
    templates: dict[str, Template]
    units: dict[int, ArenaEntity] = field(default_factory=dict)
    buildings: dict[int, ArenaEntity] = field(default_factory=dict)
    # By the field names of `Statistics`.
    counts: Counter[str] = field(default_factory=Counter)
    gathered: dict[str, float] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    # Its population and available types must be worked out again, by `State.refresh`.
    stale: bool = True
