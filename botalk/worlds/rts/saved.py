"""What the saved forms of both games share."""

from sys import float_info
from typing import Annotated, Any, Self, TypeAlias

import msgspec

from botalk.runtime.values.kinds import FrozenRecord
from botalk.worlds.rts.board import Board
from botalk.worlds.rts.model import MOST_PLAYERS

# A field of type `float` would turn 300 into 300.0. The bounds keep out NaN and infinity.
Number: TypeAlias = int | Annotated[float, msgspec.Meta(ge=-float_info.max, le=float_info.max)]
Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0)]
PlayerNumber: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=MOST_PLAYERS)]


class Saved(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A part of a saved match. Users keep these: a new field needs a default, and none may be renamed."""

    @classmethod
    def of(cls, live: object, **converted: Any) -> Self:
        """Takes each field that is not given from the attribute of the same name."""
        same = {name: getattr(live, name) for name in cls.__struct_fields__ if name not in converted}
        return cls(**same, **converted)

    def without(self, *names: str) -> dict[str, Any]:
        """Its other fields, by name."""
        return {name: getattr(self, name) for name in self.__struct_fields__ if name not in names}


class Undelivered(Saved):
    """What the last turn left on the board, for the sides to read in the next."""

    changed_ids: list[int]
    # The player, the agent and its events.
    events: list[tuple[int, int, list[dict[str, Number | str]]]]


def undelivered(board: Board) -> Undelivered:
    events: list[Any] = [(*to, [dict(each) for each in told]) for to, told in board.events.items()]
    return Undelivered(sorted(board.changed_ids), events)


def redeliver(board: Board, saved: Undelivered) -> None:
    board.changed_ids = set(saved.changed_ids)
    board.events = {
        (player, agent): [FrozenRecord(each.items()) for each in told] for player, agent, told in saved.events
    }
