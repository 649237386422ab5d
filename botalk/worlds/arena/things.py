"""What the arena knows of an entity and of a player, beyond what agents are shown."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from botalk.worlds.arena.specs import Spec
from botalk.worlds.arena.terrain import Explored, Point
from botalk.worlds.rts.model import RESOURCES, Entity, Player, Template

if TYPE_CHECKING:
    from botalk.worlds.arena.state import State


@dataclass(slots=True, eq=False)
class Task:
    """One thing that a unit is doing. `step` does a turn of it, and gives True when it is over."""

    step: Callable[[State, Thing, Task], bool]
    target: Thing | None = None
    x: float = 0
    z: float = 0
    # Taken up by the unit itself, not ordered.
    own_idea: bool = False
    # Where it stood when it took on an enemy unasked, which its stance may tie it to.
    post: Point | None = None
    # Where a gatherer is taking its load.
    drop_site: Thing | None = None


@dataclass(slots=True, eq=False)
class Batch:
    spec: Spec
    count: int
    seconds: float
    done: float = 0
    # It has its room in the population.
    started: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Thing(Entity):
    spec: Spec
    alive: bool = True
    tasks: deque[Task] = field(default_factory=deque)
    # The corners of its walk, last first, and the place that they were found for.
    path: list[Point] = field(default_factory=list)
    heading_for: Point | None = None
    # The time from which it can strike again.
    ready: float = 0
    # The part of the next unit of a resource that it has gathered.
    effort: float = 0
    # Of a supply or a building: who works on it, and in which turn each last did.
    workers: dict[int, int] = field(default_factory=dict)
    batches: deque[Batch] = field(default_factory=deque)


@dataclass(slots=True, eq=False)
class Realm:
    player: Player
    explored: Explored
    units: dict[int, Thing] = field(default_factory=dict)
    buildings: dict[int, Thing] = field(default_factory=dict)
    # With its bonuses.
    templates: dict[str, Template] = field(default_factory=dict)
    tally: Counter[str] = field(default_factory=Counter)
    gathered: dict[str, float] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    # Something has changed that its population, or what it may make, depends on.
    unsettled: bool = True
