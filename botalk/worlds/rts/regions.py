"""The connected parts of the passable ground that one player has explored.

They are disjoint sets (union-find) of the squares' pieces, to which each square is added once. A region also
counts its borders with unexplored squares, whatever lies in those. With none left, it can grow no more.
"""

import numpy as np

from botalk.worlds.rts.passability import MOST_PIECES, Grid, Passability, edges, pieces


class Regions:
    def __init__(self, passability: Passability) -> None:
        self.passability = passability
        # With a rim of impassable squares that count as explored, so that every square has four neighbours.
        self._width = len(passability.masks) + 2
        self._masks: list[int] = np.pad(passability.masks, 1).ravel().tolist()
        self._explored = np.zeros(passability.masks.shape, dtype=bool)
        self._count = 0
        self._is_added: list[bool] = np.pad(self._explored, 1, constant_values=True).ravel().tolist()
        # A piece's number is its square's times MOST_PIECES, plus its place among that square's pieces.
        self._parents: dict[int, int] = {}
        # By root.
        self._borders: dict[int, int] = {}

    def extend(self, explored: Grid) -> None:
        """`explored` has all that it had before."""
        count = int(np.count_nonzero(explored))
        if count != self._count:
            for index in np.flatnonzero(explored & ~self._explored).tolist():
                self._add(self._number(*divmod(index, len(explored))))
            self._explored, self._count = explored.copy(), count

    def at(self, x: float, z: float) -> int:
        """The region of an explored, passable place. Its number holds until the next `extend`."""
        square, cell = self.passability.locate(x, z)
        number = self._number(*square)
        numbered = enumerate(pieces(self._masks[number]), number * MOST_PIECES)
        return self._root(next(piece for piece, mask in numbered if mask & cell))

    def is_whole(self, region: int) -> bool:
        return not self._borders[region]

    def _number(self, column: int, row: int) -> int:
        return (column + 1) * self._width + row + 1

    def _add(self, square: int) -> None:
        self._is_added[square] = True
        own = list(enumerate(edges(self._masks[square]), square * MOST_PIECES))
        for piece, _ in own:
            self._parents[piece], self._borders[piece] = piece, 0
        for side, beside in enumerate((square - self._width, square + self._width, square - 1, square + 1)):
            if not self._is_added[beside]:
                for piece, cells in own:
                    if cells[side]:
                        self._borders[self._root(piece)] += 1
            elif self._masks[beside]:
                for other, other_cells in enumerate(edges(self._masks[beside]), beside * MOST_PIECES):
                    if facing := other_cells[side ^ 1]:
                        root = self._root(other)
                        self._borders[root] -= 1
                        for piece, cells in own:
                            if cells[side] & facing and (joining := self._root(piece)) != root:
                                self._parents[joining] = root
                                self._borders[root] += self._borders.pop(joining)

    def _root(self, piece: int) -> int:
        parents = self._parents
        while (parent := parents[piece]) != piece:
            parents[piece] = parents[parent]
            piece = parents[piece]
        return piece
