"""The part of a grid that never changes: its walls, starts and depots, and the ways between its cells.

A cell is one number, `z * STRIDE + x`. The stride is so much wider than any map that nothing in sight or
earshot wraps round to another row.
"""

from collections import deque
from functools import cache

from cachetools import LRUCache

from botalk.worlds.grid.settings import DEPOT, START, WALL, Settings, Team

STRIDE = 256
STEPS = {"North": -STRIDE, "East": 1, "South": STRIDE, "West": -1}
# A search that comes to a cell by one of these steps finds the way back in the opposite direction.
_BACK = [(-step, direction) for direction, step in STEPS.items()]
_MOST_CELLS_REMEMBERED = 200_000
_ANY_TEAM = Team(start=START, depot=DEPOT)


def place_of(cell: int) -> tuple[int, int]:
    return cell % STRIDE, cell // STRIDE


@cache
def offsets_within(reach: int) -> list[int]:
    """Of the square around a cell: fewest steps first, then from north to south, then from west to east."""
    span = range(-reach, reach + 1)
    return [offset for _, offset in sorted((abs(x) + abs(z), z * STRIDE + x) for x in span for z in span)]


class Terrain:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        rows = settings.rows
        self.width, self.height = len(rows[0]), len(rows)
        self._by_symbol: dict[str, list[int]] = {}
        for z, row in enumerate(rows):
            for x, symbol in enumerate(row):
                self._by_symbol.setdefault(symbol, []).append(z * STRIDE + x)
        self.open = {cell for symbol, cells in self._by_symbol.items() if symbol != WALL for cell in cells}
        self._depots = {team.depot: set(self.marked(team.depot)) for team in settings.teams.values()}
        self._depots[DEPOT] = set(self.marked(DEPOT))
        self._searches = LRUCache[int, _Search](_MOST_CELLS_REMEMBERED, getsizeof=_Search.size)

    def __deepcopy__(self, _memo: object) -> "Terrain":
        return self

    def marked(self, symbol: str | None) -> list[int]:
        return self._by_symbol.get(symbol or "", [])

    def cell_at(self, x: float, z: float) -> int | None:
        """None for a wall, and for what is off the map."""
        if not (0 <= x < self.width and 0 <= z < self.height):
            return None
        cell = int(z) * STRIDE + int(x)
        return cell if cell in self.open else None

    def start_of(self, team: str, agent_id: int) -> int | None:
        starts = self.marked(self.settings.teams.get(team, _ANY_TEAM).start)
        return starts[(agent_id - 1) % len(starts)] if starts else None

    def depots_of(self, team: str) -> set[int]:
        own, shared = self._depots[self.settings.teams.get(team, _ANY_TEAM).depot], self._depots[DEPOT]
        return own if own is shared else own | shared

    def way(self, start: int, goal: int) -> str | None:
        """The direction in which a shortest way begins; None at the goal, and if there is no way."""
        return self._plain_way(start, goal) or self._searched_way(start, goal)

    def _plain_way(self, start: int, goal: int) -> str | None:
        """Most ways turn one corner at most. This tries the one that a search would find first."""
        (z, x), (goal_z, goal_x) = divmod(start, STRIDE), divmod(goal, STRIDE)
        if goal_z < z or (goal_z > z and goal_x < x):
            corner, first = z * STRIDE + goal_x, "East" if goal_x > x else "West"
            second = "North" if goal_z < z else "South"
        else:
            corner, first = goal_z * STRIDE + x, "South"
            second = "East" if goal_x > x else "West"
        is_open = self.open.issuperset
        if is_open(range(start, corner, STEPS[first])) and is_open(range(corner, goal, STEPS[second])):
            return first if start != corner else second if corner != goal else None
        return None

    def _searched_way(self, start: int, goal: int) -> str | None:
        search = self._searches.get(goal) or _Search(goal, self.open)
        if search.extend_to(start):
            # Stored again at its new size, so that many short searches do not push out a long one.
            self._searches[goal] = search
        return search.directions.get(start)


class _Search:
    """Breadth first from a goal, and only as far as anyone has asked."""

    def __init__(self, goal: int, open_cells: set[int]) -> None:
        self._open = open_cells
        self.directions: dict[int, str | None] = {goal: None}
        self._frontier = deque([goal])

    def size(self) -> int:
        """In cells. Even an empty search takes the memory of about thirty."""
        return len(self.directions) + 30

    def extend_to(self, start: int) -> bool:
        """Gives whether it had to search further."""
        directions, frontier, open_cells = self.directions, self._frontier, self._open
        if not frontier or start in directions:
            return False
        while frontier and start not in directions:
            cell = frontier.popleft()
            for step, direction in _BACK:
                if (neighbour := cell + step) in open_cells and neighbour not in directions:
                    directions[neighbour] = direction
                    frontier.append(neighbour)
        return True
