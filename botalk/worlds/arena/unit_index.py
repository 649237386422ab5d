"""Finding the nearest of a player's units, in one NumPy pass, which stays quick in a dense battle."""

from collections.abc import Iterable

import numpy as np

from botalk.worlds.arena.entities import ArenaEntity


class UnitIndex:
    """A snapshot: it does not follow units that move afterwards."""

    def __init__(self, units: Iterable[ArenaEntity]) -> None:
        self._units = [unit for unit in units if unit.placed]
        self._x = np.array([unit.x for unit in self._units], dtype=float)
        self._z = np.array([unit.z for unit in self._units], dtype=float)

    def nearest(self, x: float, z: float, reach: float) -> ArenaEntity | None:
        if not self._units:
            return None
        dx, dz = self._x - x, self._z - z
        squares = dx * dx + dz * dz
        index = int(squares.argmin())
        return self._units[index] if squares[index] <= reach * reach else None
