"""Land and water, and the ways around the water. Nothing else stands in a unit's way."""

import heapq
from functools import lru_cache
from itertools import pairwise, product
from math import hypot, inf

import numpy as np
from numpy.typing import NDArray

from botalk.worlds.rts.passability import CELLS, Passability, dilated

CELL = 8
Point = tuple[float, float]
Cell = tuple[int, int]

_NEIGHBOURS = [(dx, dz, hypot(dx, dz)) for dx, dz in product((-1, 0, 1), repeat=2) if dx or dz]
# A straight walk must miss the water by this much, so that rounding never puts a foot in it.
_MARGIN = 0.01


class Terrain:
    def __init__(self, water: NDArray[np.bool_]) -> None:
        """`water` is indexed by x, then z."""
        self.water = water
        self.cells = len(water)
        self.size = self.cells * CELL
        self._wet: list[list[bool]] = water.tolist()
        wet = water.repeat(CELLS, axis=0).repeat(CELLS, axis=1)
        self.passability = {"land": Passability.of(~wet, CELL, 0), "ship": Passability.of(wet, CELL, 0)}
        rings = np.zeros(water.shape, dtype=int)
        near = dilated(water)
        for _ in range(self.cells):
            rings += ~near
            near = dilated(near)
        # How far one can walk from anywhere in a cell, in any direction, and stay dry.
        self._clearance: list[list[int]] = (rings * CELL).tolist()
        self._route = lru_cache(maxsize=4096)(self._search)

    def is_land(self, x: float, z: float) -> bool:
        return 0 <= x < self.size and 0 <= z < self.size and not self._wet[int(x // CELL)][int(z // CELL)]

    def is_dry_square(self, x: float, z: float, half_side: float) -> bool:
        if not (half_side <= x < self.size - half_side and half_side <= z < self.size - half_side):
            return False
        columns, rows = (
            slice(int((at - half_side) // CELL), int((at + half_side) // CELL) + 1) for at in (x, z)
        )
        return not self.water[columns, rows].any()

    def nearest_land(self, x: float, z: float) -> Point:
        x, z = (min(max(at, 1), self.size - 1) for at in (x, z))
        if self.is_land(x, z):
            return x, z
        centres = (np.argwhere(~self.water) + 0.5) * CELL
        best = centres[np.argmin(((centres - (x, z)) ** 2).sum(axis=1))]
        return float(best[0]), float(best[1])

    def is_clear(self, x: float, z: float, to_x: float, to_z: float) -> bool:
        """Whether the straight line between two places on land stays on land."""
        if max(abs(to_x - x), abs(to_z - z)) < self._clearance[int(x // CELL)][int(z // CELL)]:
            return True
        if x > to_x:
            x, z, to_x, to_z = to_x, to_z, x, z
        slope = (to_z - z) / (to_x - x) if to_x - x > _MARGIN else None
        low_z, high_z = min(z, to_z), max(z, to_z)
        for column in range(int(x // CELL), int(to_x // CELL) + 1):
            low, high = low_z, high_z
            if slope is not None:
                enters, leaves = (
                    z + slope * (at - x) for at in (column * CELL - _MARGIN, (column + 1) * CELL + _MARGIN)
                )
                low, high = max(low, min(enters, leaves) - _MARGIN), min(high, max(enters, leaves) + _MARGIN)
            if True in self._wet[column][int(low // CELL) : int(high // CELL) + 1]:
                return False
        return True

    def path(self, x: float, z: float, to_x: float, to_z: float) -> list[Point]:
        """The corners of a walk between two places on land, last first. Empty if there is no way."""
        if self.is_clear(x, z, to_x, to_z):
            return [(to_x, to_z)]
        route = self._route((int(x // CELL), int(z // CELL)), (int(to_x // CELL), int(to_z // CELL)))
        return self._straightened([(x, z), *route, (to_x, to_z)])[:0:-1] if route else []

    def _straightened(self, points: list[Point]) -> list[Point]:
        kept = points[:1]
        for corner, after in pairwise(points[1:]):
            if not self.is_clear(*kept[-1], *after):
                kept.append(corner)
        return [*kept, points[-1]]

    def _search(self, start: Cell, goal: Cell) -> tuple[Point, ...]:
        """A*, from the centre of one cell to that of another, cutting no corner of the water."""
        wet, cells = self._wet, self.cells
        costs = {start: 0.0}
        came_from: dict[Cell, Cell] = {}
        frontier = [(0.0, start)]
        done = set()
        while frontier and goal not in done:
            _, cell = heapq.heappop(frontier)
            if cell in done:
                continue
            done.add(cell)
            x, z = cell
            for dx, dz, step in _NEIGHBOURS:
                to_x, to_z = x + dx, z + dz
                if (
                    0 <= to_x < cells
                    and 0 <= to_z < cells
                    and not (wet[to_x][to_z] or wet[x][to_z] or wet[to_x][z])
                ):
                    cost = costs[cell] + step
                    if cost < costs.get((to_x, to_z), inf):
                        costs[to_x, to_z], came_from[to_x, to_z] = cost, cell
                        heapq.heappush(frontier, (cost + hypot(goal[0] - to_x, goal[1] - to_z), (to_x, to_z)))
        if goal not in done:
            return ()
        route = [goal]
        while route[-1] != start:
            route.append(came_from[route[-1]])
        return tuple(self._straightened([((x + 0.5) * CELL, (z + 0.5) * CELL) for x, z in reversed(route)]))


class Explored:
    """The cells that one player's entities have ever seen."""

    def __init__(self, cells: int) -> None:
        self.seen = np.zeros((cells, cells), dtype=bool)
        self._looked_from: set[tuple[int, int, int]] = set()

    def look(self, x: float, z: float, vision: float) -> None:
        view = column, row, reach = int(x // CELL), int(z // CELL), round(vision / CELL)
        if view not in self._looked_from:
            self._looked_from.add(view)
            squares = np.arange(len(self.seen))
            self.seen |= (squares[:, None] - column) ** 2 + (squares[None, :] - row) ** 2 <= reach * reach

    def has(self, x: float, z: float) -> bool:
        return bool(self.seen[int(x // CELL), int(z // CELL)])
