"""Where units and ships can go, as far as the terrain decides it.

A map is explored square by square. Each square is 4 by 4 cells, and its mask has a bit for each passable one:
bit `4 * column + row`, where columns go along x. Cells that share a side are joined.
"""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

WAYS = ("land", "ship")
# Along one side of a square.
CELLS = 4
MOST_PIECES = CELLS * CELLS // 2

Grid = NDArray[np.bool_]

_FIRST_COLUMN, _FIRST_ROW = 0x000F, 0x1111
_LAST_ROW = _FIRST_ROW << 3


@dataclass(frozen=True, eq=False)
class Passability:
    """For one of WAYS."""

    # A square's side, and where the first begins on both axes.
    side: float
    origin: float
    # By x, then z.
    masks: NDArray[np.uint16]

    @classmethod
    def of(cls, cells: Grid, side: float, origin: float) -> Self:
        masks = np.zeros((len(cells) // CELLS,) * 2, dtype=np.uint16)
        for bit in range(CELLS * CELLS):
            masks |= cells[bit // CELLS :: CELLS, bit % CELLS :: CELLS].astype(np.uint16) << bit
        return cls(side, origin, masks)

    def locate(self, x: float, z: float) -> tuple[tuple[int, int], int]:
        """The square of a place on the map, and the mask of its cell alone."""
        column, across = divmod(int((x - self.origin) * CELLS / self.side), CELLS)
        row, along = divmod(int((z - self.origin) * CELLS / self.side), CELLS)
        return (column, row), 1 << (CELLS * across + along)


@cache
def pieces(mask: int) -> tuple[int, ...]:
    """The masks of a square's connected parts."""
    if not mask:
        return ()
    piece, grown = 0, mask & -mask
    while grown != piece:
        piece = grown
        grown |= mask & (
            piece << CELLS | piece >> CELLS | (piece & ~_LAST_ROW) << 1 | (piece & ~_FIRST_ROW) >> 1
        )
    return piece, *pieces(mask & ~piece)


@cache
def edges(mask: int) -> tuple[tuple[int, int, int, int], ...]:
    """For each piece: its cells on the sides toward -x, +x, -z and +z, in bits that facing sides share."""
    return tuple(
        (piece & _FIRST_COLUMN, piece >> 3 * CELLS, piece & _FIRST_ROW, (piece & _LAST_ROW) >> 3)
        for piece in pieces(mask)
    )


def dilated(grid: Grid, reach: int = 1) -> Grid:
    """True wherever a true cell is within `reach` on both axes."""
    return spread(spread(grid, reach).T, reach).T


def spread(grid: Grid, reach: int) -> Grid:
    """True wherever a true cell is within `reach` along x."""
    grown = grid.copy(order="K")
    for step in range(1, reach + 1):
        grown[step:] |= grid[:-step]
        grown[:-step] |= grid[step:]
    return grown
