"""What a world must do so that a test can set a scene in it. No match ever has a stagehand."""

from collections.abc import Sequence
from typing import Protocol

from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import RESOURCES

# The map of a scene that names none: bare land, 512 metres square, where nobody wins.
BARE_LAND = "empty"


class Stagehand(Protocol):
    """It changes a game by fiat, between turns. A change need not show before `refresh`, or the next turn.

    Each method may raise GameError, or Fault for what its game cannot do.
    """

    @property
    def game(self) -> Game: ...

    def types(self) -> Sequence[str]:
        """The full names of the entities that can be spawned."""

    def has_ground(self, template: str, x: float, z: float) -> bool:
        """Whether such an entity can be at this place on the map: not at its edge, nor sunk in water."""

    def spawn(self, template: str, player: int, x: float, z: float, *, foundation: bool = False) -> int:
        """Gives the new entity's id."""

    def remove(self, ids: Sequence[int]) -> None:
        """They vanish, which also clears the ground."""

    def kill(self, entity_id: int) -> None: ...

    def set_hitpoints(self, entity_id: int, hitpoints: float) -> None: ...

    def set_amount(self, entity_id: int, amount: float) -> None:
        """Of a supply that can run out, or of a treasure."""

    def set_resources(self, player: int, amount: float, resources: Sequence[str] = RESOURCES) -> None:
        """The stock of each."""

    def grant_phase(self, player: int, phase: str) -> None:
        """The one after the player's own."""

    def clear_queue(self, entity_id: int) -> None: ...

    def refresh(self) -> None:
        """Brings the board and the players up to date, without playing a turn."""
