"""What a world must do so that bots can play in it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from botalk.worlds.rts.board import Board
from botalk.worlds.rts.model import Order, Player, Statistics, Template
from botalk.worlds.rts.names import Names
from botalk.worlds.rts.passability import Grid, Passability
from botalk.worlds.rts.saved import Saved


class SetupError(Exception):
    """A match cannot start. The message says what to do about it."""


class GameError(Exception):
    """The game died or stopped answering in the middle of a match."""


class Game(Protocol):
    """A match between teams of players, ready for its first turn. `PlayerWorld` adds the fog of war."""

    board: Board
    # By number, from 1.
    players: dict[int, Player]
    map_name: str
    size: float
    circular: bool
    # Game time in seconds.
    time: float
    over: bool
    # 1 if player 1's team has won, and 2 if another has.
    winner: int | None
    # The orders that it has no rules for, which are refused.
    missing_orders: tuple[str, ...]

    def names(self, player: int) -> Names:
        """What it calls the types that have two names."""

    def template(self, player: int, name: str) -> Template | None:
        """By its full name, which has only letters, digits, `_`, `-` and `/`."""

    def can_build(self, player: int, template: Template, x: float, z: float, angle: float) -> bool:
        """For a place on the map. False where the player has not explored.

        So that it gives no enemy away, it is also false outside the player's territory wherever none of the
        player's entities can see. A building that stands on a shore turns to the water, whatever the angle.
        """

    def passability(self, way: str) -> Passability:
        """For one of WAYS. It is the same object for as long as the terrain stays the same."""

    def explored(self, player: int) -> Grid:
        """For a bot's player: the squares of `passability` that it has explored, with no help from allies."""

    def territory(self, x: float, z: float) -> int:
        """The owner of a place on the map, or GAIA."""

    def advance(self, orders: Sequence[Order]) -> None:
        """Plays one turn, and brings the board and the players up to date. May raise GameError.

        It reports an order that fails with `board.refuse`.
        """

    def statistics(self) -> dict[int, Statistics]:
        """By player. After a GameError, the last that are known."""

    def water(self) -> list[list[bool]]:
        """Which squares of a grid over the map are wet, by x and then z. May raise GameError."""

    def save(self) -> Saved:
        """Between turns: all that its world needs to go on from here, in another process."""

    def checkpoint(self) -> Callable[[], "Game"]:
        """Between turns. Each call of the result gives a copy of the game as it is now.

        Copies may share the real game, which closing any of them ends. Just drop one that is not needed.
        """

    def looking(self) -> AbstractContextManager[None]:
        """Within it, `template` leaves no trace on the match."""

    def close(self) -> Path | None:
        """Ends the match and frees all that it holds; safe to call twice. Gives the game's own replay."""
