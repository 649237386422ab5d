"""The arena as it is saved. Entities go by their ids, and types by their names.

Fields mean what those of the same name mean in entities.py and state.py. What follows from the rest, such as
the board's index or a player's gathering bonuses, is left out.
"""

from typing import Annotated, TypeAlias

import msgspec

from botalk.worlds.arena.entities import TaskKind
from botalk.worlds.rts.model import FIRST_SERVICE_ID, PHASES, RESOURCES, Activity
from botalk.worlds.rts.saved import Count, Number, Saved, Undelivered

_Point: TypeAlias = tuple[Number, Number]
_Resource: TypeAlias = Annotated[str, msgspec.Meta(pattern=f"^({'|'.join(RESOURCES)})$")]
_Phase: TypeAlias = Annotated[str, msgspec.Meta(pattern=f"^({'|'.join(PHASES)})$")]
_OfEachResource: TypeAlias = Annotated[dict[_Resource, Number], msgspec.Meta(min_length=len(RESOURCES))]
_Player: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=2)]
_Id: TypeAlias = Annotated[int, msgspec.Meta(gt=0, lt=FIRST_SERVICE_ID)]
# Looking costs the square of this.
_NEAR = msgspec.Meta(le=1000)
# The map's cells, as a string for each column, in which `#` is yes and `.` is no.
Grid: TypeAlias = Annotated[list[str], msgspec.Meta(min_length=1, max_length=256)]


class SavedTask(Saved):
    kind: TaskKind
    target: int | None = None
    x: Number = 0
    z: Number = 0
    automatic: bool = False
    waited: bool = False
    begun: bool = False
    post: _Point | None = None
    drop_site: int | None = None


class SavedBatch(Saved):
    type: str
    count: Count
    seconds: Number
    done: Number = 0
    started: bool = False


class SavedEntity(Saved):
    id: _Id
    type: str
    owner: Annotated[int, msgspec.Meta(ge=0, le=2)]
    x: Number
    z: Number
    # One that is gone is saved only while a task still names it.
    alive: bool = True
    placed: bool = True
    hitpoints: Number | None = None
    max_hitpoints: Number | None = None
    vision: Annotated[int, _NEAR] | Annotated[float, _NEAR] = 0
    resource: _Resource | None = None
    kind: str | None = None
    amount: Number = 0
    progress: Number | None = None
    activity: Activity | None = None
    stance: str | None = None
    target: int | None = None
    carrying: tuple[_Resource, Number] | None = None
    queue: list[tuple[str, int, Number]] | None = None
    garrisoned: tuple[int, ...] | None = None
    builds: tuple[str, ...] = ()
    trains: tuple[str, ...] = ()
    researches: tuple[str, ...] = ()
    tasks: list[SavedTask] = []
    path: list[_Point] = []
    heading_for: _Point | None = None
    reloaded_at: Number = 0
    partly_gathered: Number = 0
    workers: dict[int, int] = {}
    batches: list[SavedBatch] = []
    upgrading: tuple[str, int, Number] | None = None
    rally_points: tuple[_Point, ...] = ()


class SavedPlayer(Saved):
    id: _Player
    civ: str
    phase: _Phase
    population: int
    population_limit: int
    population_max: int
    resources: _OfEachResource
    researched: tuple[str, ...]
    available: list[str]
    explored: Grid
    counts: dict[str, int]
    gathered: _OfEachResource
    stale: bool
    defeated: bool = False


class SavedState(Saved):
    turn: Count
    time: Number
    next_id: _Id
    water: Grid
    players: tuple[SavedPlayer, SavedPlayer]
    entities: list[SavedEntity]
    undelivered: Undelivered
    spent: dict[str, int]
    dropped: dict[str, int]
    grown: dict[str, int]
    price_shifts: dict[_Resource, Number] = {}


class SavedBaseline(Saved):
    player: _Player
    jobs: dict[int, str]
    army: list[int]
    wave: int


class SavedArena(Saved, tag_field="world", tag="arena"):
    map_name: str
    over: bool
    winner: _Player | None
    state: SavedState
    baselines: list[SavedBaseline]

    @property
    def seconds(self) -> float:
        return self.state.time
