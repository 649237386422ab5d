"""Ways, on seeded maps, against distances found by flooding."""

from random import Random

import pytest

from botalk.worlds.grid.settings import settings_from
from botalk.worlds.grid.terrain import STEPS, Terrain


def distances_to(goal, cells):
    found, ring, distance = {}, {goal}, 0
    while ring:
        found |= dict.fromkeys(ring, distance)
        ring = {cell + step for cell in ring for step in STEPS.values()} & cells - found.keys()
        distance += 1
    return found


@pytest.mark.parametrize("walls", [0, 0.05, 0.2, 0.4])
@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_a_way_leads_one_nearer(walls, seed):
    chance = Random(seed)
    rows = ["".join(chance.choices("#.", [walls, 1 - walls], k=9)) for _ in range(8)]
    terrain = Terrain(settings_from({"map": "\n".join([*rows, "S" * 9])}))
    for goal in terrain.open:
        distances = distances_to(goal, terrain.open)
        for start in terrain.open:
            way = terrain.way(start, goal)
            if distances.get(start):
                assert distances[start + STEPS[way]] == distances[start] - 1
            else:
                assert way is None
