"""0 A.D.'s terrain, and where it lets units go and buildings stand.

The game gives scripts only the heights of the ground and the water, so its grids are worked out here, by the
passability classes of its pathfinder.xml. Heights belong to the corners of tiles. Passability belongs to
cells of one metre, which the game calls navcells. All grids go by x, then z.
"""

import numpy as np
from numpy.typing import NDArray

from botalk.worlds.rts.passability import Grid, Passability, dilated, spread

# In metres, and so in cells.
TILE = 4
_RIM = 3 * TILE
_UNITS_A_METRE = 92

# In metres of water.
DEEPEST_FORD = 2
LEAST_DRAUGHT = 1
_STEEPEST = 1
_STEEPEST_SHORE = 1.25
# In tiles: how far inland from those that touch the water a dock may reach.
_SHORE_WIDTH = 2
# How many cells the smallest units and ships keep from what they cannot cross.
_CLEARANCES = {"land": 1, "ship": 3}


class Terrain:
    """It never changes: when the water rises, the map gets a new one."""

    def __init__(self, heights: NDArray[np.uint16], water_level: float, circular: bool) -> None:
        """`heights` are in the game's own units, in which they are exact."""
        self.heights = heights
        self.size = (len(heights) - 1) * TILE
        self.water_level = water_level
        self._water = water_level * _UNITS_A_METRE
        corners = np.stack([heights[:-1, :-1], heights[1:, :-1], heights[:-1, 1:], heights[1:, 1:]])
        slopes = np.ptp(corners, axis=0) // TILE / _UNITS_A_METRE
        # By tile.
        self.wet: Grid = corners.mean(axis=0) < self._water
        shore = coast = dilated(self.wet)
        for _ in range(_SHORE_WIDTH):
            coast = spread(coast, 1) | spread(coast.T, 1).T
        depths = self._water - _between(_between(heights.T).T)
        inside = _inside(self.size, circular)
        level = inside & _cells(slopes < _STEEPEST)
        crossable = {
            "land": level & (depths <= DEEPEST_FORD * _UNITS_A_METRE),
            "ship": inside & (depths >= LEAST_DRAUGHT * _UNITS_A_METRE),
        }
        # By a template's PlacementType: the cells that such a building cannot stand on.
        self.unbuildable: dict[str, Grid] = {
            "land": ~level | _cells(shore) | (depths > 0),
            "shore": ~(inside & _cells(coast & (slopes < _STEEPEST_SHORE))),
            "land-shore": ~crossable["land"],
        }
        # The game explores the corners of tiles, so each square has one at its middle.
        self.passability = {
            way: Passability.of(np.pad(~dilated(~cells, _CLEARANCES[way]), TILE // 2), TILE, -TILE / 2)
            for way, cells in crossable.items()
        }

    def depth(self, x: float, z: float) -> float:
        """Of the water, in metres; below 0 on dry land. Off the map, that of the nearest place on it."""
        (column, across), (row, along) = (
            divmod(min(max(at, 0), self.size - 1e-6) / TILE, 1) for at in (x, z)
        )
        near, far = self.heights[int(column) : int(column) + 2, int(row) : int(row) + 2].tolist()
        low, high = (a + (b - a) * across for a, b in zip(near, far, strict=True))
        return float(self._water - low - (high - low) * along) / _UNITS_A_METRE


def _between(corners: NDArray[np.uint16] | NDArray[np.float32]) -> NDArray[np.float32]:
    """Along x: the values at the middle of each cell."""
    values = corners.astype(np.float32)
    parts = (np.arange(TILE, dtype=np.float32)[:, None] + 0.5) / TILE
    cells: NDArray[np.float32] = values[:-1, None] + np.diff(values, axis=0)[:, None] * parts
    return cells.reshape(-1, values.shape[1])


def _cells(tiles: Grid) -> Grid:
    return tiles.repeat(TILE, axis=1).repeat(TILE, axis=0)


def _inside(size: int, circular: bool) -> Grid:
    """The cells within the map's rim, which nothing enters."""
    cells = np.arange(size, dtype=np.int32)
    if circular:
        squares = (2 * cells + 1 - size) ** 2
        inside: Grid = squares[:, None] < (size - 2 * _RIM) ** 2 - squares
        return inside
    within = (cells >= _RIM) & (cells <= size - _RIM)
    return within[:, None] & within
