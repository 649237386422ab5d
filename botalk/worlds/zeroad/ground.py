"""Keeps the terrain, territory, obstructions and explored ground equal to the game's, from ground.js."""

from copy import copy
from typing import Any, Self

import numpy as np

from botalk.worlds.rts.passability import Grid
from botalk.worlds.zeroad.obstructions import Obstructions, Rectangle
from botalk.worlds.zeroad.terrain import Terrain

# In metres.
_TERRITORY_TILE = 8
# Added to a tile's owner if it is cut off from every civil centre, when the game shows it blinking.
_CUT_OFF = 16


class Ground:
    def __init__(self, first: dict[str, Any]) -> None:
        """From the first report's changes, which hold everything."""
        heights = np.array(first["heights"], dtype=np.uint16)
        self._circular: bool = first["circular"]
        self.terrain = Terrain(heights, first["water"], self._circular)
        self.obstructions = Obstructions()
        # By player, for those of bots: the corners of tiles that its own entities have seen.
        self.explored: dict[int, Grid] = {
            player: np.zeros(heights.shape, dtype=bool) for player, _ in first["explored"]
        }
        # By x, then z.
        self._territory: list[bytes] = []

    def __copy__(self) -> Self:
        made = object.__new__(type(self))
        explored = {player: grid.copy() for player, grid in self.explored.items()}
        vars(made).update(vars(self), obstructions=copy(self.obstructions), explored=explored)
        return made

    def apply(self, changes: dict[str, Any]) -> None:
        if changes["water"] != self.terrain.water_level:
            self.terrain = Terrain(self.terrain.heights, changes["water"], self._circular)
        for entity_id, shape in changes["obstructions"]:
            self.obstructions.put(entity_id, shape and Rectangle.of(*shape))
        for player, corners in changes["explored"]:
            if corners:
                self.explored[player].put(corners, True)
        if "territory" in changes:
            self._territory = [bytes(column) for column in changes["territory"]]

    def territory(self, x: float, z: float) -> tuple[int, bool]:
        """The owner of a place on the map, and whether it is cut off."""
        is_cut_off, owner = divmod(
            self._territory[int(x / _TERRITORY_TILE)][int(z / _TERRITORY_TILE)], _CUT_OFF
        )
        return owner, bool(is_cut_off)
