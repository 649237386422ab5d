"""Finding the nearest of a player's units, at much the same cost however thick the battle is."""

from collections.abc import Iterable

import numpy as np

from botalk.worlds.arena.things import Thing


class Crowd:
    """Units where they stood when it was made."""

    def __init__(self, units: Iterable[Thing]) -> None:
        self._units = [unit for unit in units if unit.placed]
        self._x = np.array([unit.x for unit in self._units], dtype=float)
        self._z = np.array([unit.z for unit in self._units], dtype=float)

    def nearest(self, x: float, z: float, reach: float) -> Thing | None:
        if not self._units:
            return None
        dx, dz = self._x - x, self._z - z
        squares = dx * dx + dz * dz
        index = int(squares.argmin())
        return self._units[index] if squares[index] <= reach * reach else None
