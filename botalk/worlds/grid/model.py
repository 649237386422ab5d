"""What stands and lies on a grid. Saves and stores hold these forms, so a new field needs a default."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import msgspec


class Body(msgspec.Struct, array_like=True, gc=False):
    team: str
    # Its agent's, so it is unique only within a society.
    id: int
    cell: int
    # The kinds of the things that it carries.
    load: tuple[str, ...] = ()
    score: int | float = 0
    # Why its last order came to nothing.
    refused: str | None = None


class Act(NamedTuple):
    """`Move` and a direction, `Pick` and a kind, or `Drop`."""

    name: str
    argument: str = ""


class Utterance(NamedTuple):
    team: str
    id: int
    text: str


class View(Protocol):
    """A grid between two turns, by cell. Agents get only the part of it that is near them."""

    @property
    def things(self) -> Mapping[int, Mapping[str, int]]: ...
    @property
    def crowd(self) -> Mapping[int, list[Body]]: ...
    @property
    def speech(self) -> Mapping[int, list[Utterance]]: ...
    @property
    def scores(self) -> Mapping[str, float]: ...


class State(msgspec.Struct):
    """All that changes."""

    seed: int
    turn: int = 0
    # By team and id.
    bodies: dict[str, dict[int, Body]] = {}
    # By cell, how many there are of each kind.
    things: dict[int, dict[str, int]] = {}
    speech: dict[int, list[Utterance]] = {}
    scores: dict[str, int | float] = {}
    # By turn, the kinds that come back at its end.
    regrowth: dict[int, list[str]] = {}
    # How many things are not yet delivered for good.
    left: int = 0
