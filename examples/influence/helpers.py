"""An influence map, and ways across it. Each function keeps nothing: the agents hold the map as a belief."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Place = dict[str, float]
# An array comes back from Botalk as a list of its rows.
Rows = list[list[float]]
Grid = NDArray[Any]

# The side of a cell, in metres.
CELL = 16
# A threat is felt for this far beyond its range, since it may move, and a route only passes through cells.
MARGIN = 2 * CELL
# A rider would go this many metres out of its way to avoid one metre under one point of damage a second.
DETOUR = 20
STEPS = [(dx, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) if dx or dz]


def Influence(threats: list[dict[str, Any]], size: float) -> Grid:
    """The damage a second that awaits a unit in each cell. `threats` are beliefs."""
    centres = np.arange(CELL / 2, size, CELL)
    danger = np.zeros((len(centres), len(centres)))
    for threat in (belief["data"] for belief in threats):
        place = threat["Position"]
        distance = np.hypot(centres[:, None] - place["X"], centres - place["Z"])
        danger += threat["Damage"] * np.clip((threat["Range"] - distance) / MARGIN + 1, 0, 1)
    return danger


def Danger(danger: Rows, place: Place) -> float:
    x, z = _cell(danger, place)
    return danger[x][z]


def SafeRoute(danger: Rows, start: Place, end: Place) -> list[Place]:
    """The places at which the cheapest way turns, and then its end."""
    toll = 1 + DETOUR * np.array(danger)
    cell, goal = _cell(danger, start), _cell(danger, end)
    best_steps = _best_steps(toll, goal)
    route, heading = [], None
    while cell != goal:
        step = STEPS[best_steps[cell]]
        if heading not in (None, step):
            route.append({"X": (cell[0] + 0.5) * CELL, "Z": (cell[1] + 0.5) * CELL})
        cell, heading = (cell[0] + step[0], cell[1] + step[1]), step
    return [*route, end]


def _best_steps(toll: Grid, goal: tuple[int, ...]) -> Grid:
    """For each cell, the index of its first step toward the goal: Bellman-Ford, on the whole grid at once."""
    cost, side = np.full(toll.shape, np.inf), len(toll)
    cost[goal] = 0
    while True:
        padded = np.pad(cost, 1, constant_values=np.inf)
        by_step = np.array(
            [padded[1 + dx :, 1 + dz :][:side, :side] + toll * np.hypot(dx, dz) for dx, dz in STEPS]
        )
        cheaper = np.minimum(cost, by_step.min(axis=0))
        if np.array_equal(cheaper, cost):
            return np.asarray(by_step.argmin(axis=0))
        cost = cheaper


def _cell(grid: Rows, place: Place) -> tuple[int, ...]:
    return tuple(int(np.clip(place[axis] // CELL, 0, len(grid) - 1)) for axis in "XZ")
