"""The tiles: a wooded bank, a river to its east, and paths around the rocks."""

from random import Random

Tile = tuple[int, int]


class Terrain:
    def __init__(self, size: int, width: int, random: Random) -> None:
        self.size, self.width = size, width
        self.road = size // 2
        self.depot = (size - 3, self.road)
        bank = [(x, y) for y in range(size) for x in range(size)]
        # Rocks stand only where both coordinates are odd, so they never wall anything in.
        self.rocks = {(x, y) for x, y in bank if x % 2 and y % 2 and y != self.road and random.random() < 0.4}
        self.clearings = [(x, y) for x, y in bank if (x, y) not in self.rocks and y != self.road]
        self.walkable = set(bank) - self.rocks

    def span(self, number: int) -> Tile:
        """Span 1 is the first over the water, and span 0 the bank."""
        return self.size - 1 + number, self.road

    def lay(self, number: int) -> None:
        self.walkable.add(self.span(number))

    def path(self, start: Tile, end: Tile) -> list[Tile]:
        """A shortest path, without its first tile."""
        onward = {end: end}
        frontier = [end]
        for x, y in frontier:
            if start in onward:
                break
            for tile in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if tile in self.walkable and tile not in onward:
                    onward[tile] = x, y
                    frontier.append(tile)
        path = [start]
        while path[-1] != end:
            path.append(onward[path[-1]])
        return path[1:]
