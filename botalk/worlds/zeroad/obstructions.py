"""The rectangles that buildings, trees, mines and the like stand on, and whether another overlaps one."""

from collections.abc import Iterator
from itertools import product
from math import cos, sin
from typing import Any, NamedTuple, Self

# In metres: the side of a square of the index.
_SQUARE = 16


class Rectangle(NamedTuple):
    x: float
    z: float
    half_width: float
    half_depth: float
    # Of its angle. Its front faces (sine, cosine).
    sine: float
    cosine: float

    @classmethod
    def of(cls, x: float, z: float, angle: float, width: float, depth: float) -> Self:
        return cls(x, z, width / 2, depth / 2, sin(angle), cos(angle))

    def turned(self, dx: Any, dz: Any) -> tuple[Any, Any]:
        """An offset, or arrays of them, along its width and its depth."""
        return dx * self.cosine - dz * self.sine, dx * self.sine + dz * self.cosine

    def reach(self, dx: float, dz: float) -> float:
        """How far it extends from its middle, along a unit vector."""
        across, along = self.turned(dx, dz)
        return float(abs(across) * self.half_width + abs(along) * self.half_depth)

    def overlaps(self, other: "Rectangle") -> bool:
        """Two rectangles are apart only if a side of one separates them."""
        dx, dz = other.x - self.x, other.z - self.z
        for one, two in ((self, other), (other, self)):
            across, along = one.turned(dx, dz)
            if abs(across) > one.half_width + two.reach(one.cosine, -one.sine):
                return False
            if abs(along) > one.half_depth + two.reach(one.sine, one.cosine):
                return False
        return True

    def bounds(self, margin: float = 0, side: float = 1) -> tuple[range, range]:
        """The columns and rows of a grid that it, with a margin around it, may touch."""
        columns, rows = (
            range(int((at - reach - margin) // side), int((at + reach + margin) // side) + 1)
            for at, reach in ((self.x, self.reach(1, 0)), (self.z, self.reach(0, 1)))
        )
        return columns, rows


def _squares(shape: Rectangle) -> Iterator[tuple[int, int]]:
    return product(*shape.bounds(side=_SQUARE))


class Obstructions:
    def __init__(self) -> None:
        # By the game's id.
        self._shapes: dict[int, Rectangle] = {}
        # Tuples, which copies can share.
        self._by_square: dict[tuple[int, int], tuple[int, ...]] = {}

    def __copy__(self) -> Self:
        made: Self = type(self)()
        made._shapes, made._by_square = dict(self._shapes), dict(self._by_square)
        return made

    def put(self, entity_id: int, shape: Rectangle | None) -> None:
        """None if it obstructs no longer."""
        if (old := self._shapes.pop(entity_id, None)) is not None:
            for square in _squares(old):
                self._by_square[square] = tuple(each for each in self._by_square[square] if each != entity_id)
        if shape is not None:
            self._shapes[entity_id] = shape
            for square in _squares(shape):
                self._by_square[square] = (*self._by_square.get(square, ()), entity_id)

    def block(self, site: Rectangle) -> bool:
        near = {each for square in _squares(site) for each in self._by_square.get(square, ())}
        return any(site.overlaps(self._shapes[each]) for each in near)
