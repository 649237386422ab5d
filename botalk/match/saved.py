"""A match as it is saved. Each world has its own form for its game."""

from typing import Annotated, Any

import msgspec

from botalk.helpers.saved import SavedFile
from botalk.match.setup import LEAST_SIZE, MOST_SEED, MOST_SIZE
from botalk.project import Role
from botalk.worlds.arena.saved import SavedArena
from botalk.worlds.rts.model import BEHAVIOURS, MOST_PLAYERS
from botalk.worlds.rts.recent_events import SavedEvents
from botalk.worlds.rts.saved import Count, PlayerNumber, Saved
from botalk.worlds.zeroad.saved import SavedZeroAD


class SavedSetup(Saved):
    """A `Setup`, less the ways to see and to reach the game."""

    world: str
    # A single name is that of the only opponent.
    against: str | tuple[str, ...]
    map: str | None
    size: Annotated[int, msgspec.Meta(ge=LEAST_SIZE, le=MOST_SIZE)] | None
    seed: Annotated[int, msgspec.Meta(ge=0, le=MOST_SEED)]
    civs: tuple[str, ...]
    allies: tuple[str, ...] = ()
    behaviour: str = BEHAVIOURS[0]


class SavedBot(Saved):
    """A `CompiledBot`, which gives each of its modules as a position in its side's list."""

    name: str
    path: str
    modules: dict[str, Count]
    services: tuple[str, ...]
    roles: tuple[Role, ...]
    clashes: list[tuple[list[str], str]]
    everyone: tuple[str, ...]
    classes_met: list[tuple[str, ...]]
    helpers: list[SavedFile] = []


class SavedSide(Saved):
    player: PlayerNumber
    faults: Count
    discovered: list[int]
    with_agents: list[int]
    # Milliseconds, to three digits, and how many turns took so long.
    cycle_ms: list[tuple[Annotated[float, msgspec.Meta(ge=0, le=1e9)], Count]]
    recent_events: SavedEvents = []


class SavedPlayerBot(Saved):
    side: SavedSide
    bot: SavedBot
    # Both as botalk.runtime.saving gives them.
    modules: Any
    society: Any


class SavedMatch(Saved):
    setup: SavedSetup
    game: SavedArena | SavedZeroAD
    bots: Annotated[list[SavedPlayerBot], msgspec.Meta(min_length=1, max_length=MOST_PLAYERS)]
