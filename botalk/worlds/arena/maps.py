"""Seeded maps. Each is the same after half a turn about its centre, so neither player has the better side."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import cos, dist, sin, tau

import numpy as np

from botalk.worlds.arena.specs import CIV, specs
from botalk.worlds.arena.terrain import CELL, Point, Terrain
from botalk.worlds.rts.game import SetupError
from botalk.worlds.rts.model import GAIA
from botalk.worlds.rts.stagehand import BARE_LAND

SIZE = 512
MAPS = ("oasis", "open")
_CENTRE = (SIZE / 2, SIZE / 2)
_BASE_FROM_CENTRE = 178
_CLEAR_AROUND_BASE = 56
_STARTING_UNITS = (
    ["support_female_citizen"] * 4
    + ["infantry_spearman_b", "infantry_slinger_b"] * 2
    + ["cavalry_javelineer_b"]
)
_TREE, _BERRIES = "gaia/tree/oak", "gaia/fruit/berry_01"
_MINES = ("gaia/rock/temperate_large", "gaia/ore/temperate_large")
_TREASURES = ("gaia/treasure/wood", "gaia/treasure/food_bin", "gaia/treasure/stone", "gaia/treasure/metal")


@dataclass
class Layout:
    terrain: Terrain
    # Type, owner, x and z.
    entities: list[tuple[str, int, float, float]] = field(default_factory=list)

    def place(self, name: str, owner: int, at: Point) -> bool:
        """Places an entity and its mirror image for the other player, if they fit."""
        half_side = specs()[name].half_side
        mirrored = (SIZE - at[0], SIZE - at[1])
        if half_side and (dist(at, mirrored) < 4 * half_side or not self._is_free(at, half_side)):
            return False
        self.entities += [(name, owner, *at), (name, 2 if owner else GAIA, *mirrored)]
        return True

    def _is_free(self, at: Point, half_side: float) -> bool:
        return self.terrain.is_dry_square(*at, half_side + 1) and all(
            max(abs(x - at[0]), abs(z - at[1])) > half_side + specs()[name].half_side + 1
            for name, _, x, z in self.entities
        )


def _from(origin: Point, angle: float, distance: float) -> Point:
    # Quarters of a metre are exact in a float, so each place has an exact mirror image.
    x, z = origin[0] + distance * cos(angle), origin[1] + distance * sin(angle)
    return round(4 * x) / 4, round(4 * z) / 4


def check_map(name: str) -> None:
    if name not in MAPS:
        raise SetupError(f"the arena has no map {name!r}. It has {' and '.join(MAPS)}.")


def layout(name: str, seed: int) -> Layout:
    if name != BARE_LAND:
        check_map(name)
    rng = random.Random(seed)
    bearing = rng.uniform(0, tau)
    made = Layout(_terrain(name, bearing, rng))
    if name != BARE_LAND:
        base = _from(_CENTRE, bearing, _BASE_FROM_CENTRE)
        _place_base(made, base, rng)
        _place_supplies(made, base, rng)
    return made


def _terrain(name: str, bearing: float, rng: random.Random) -> Terrain:
    if name == "oasis":
        pools = [(_from(_CENTRE, rng.uniform(0, tau), 18), rng.uniform(38, 52)) for _ in range(3)]
    else:
        pools = [(_from(_CENTRE, bearing + tau / 4 + rng.uniform(-0.3, 0.3), 150), 26)] * (name == "open")
    centres = (np.arange(SIZE // CELL) + 0.5) * CELL
    water = np.zeros((len(centres), len(centres)), dtype=bool)
    for (x, z), radius in pools:
        water |= np.hypot(centres[:, None] - x, centres[None, :] - z) < radius
    return Terrain(water | water[::-1, ::-1])


def _place_base(made: Layout, base: Point, rng: random.Random) -> None:
    made.place(f"structures/{CIV}/civil_centre", 1, base)
    facing = rng.uniform(0, tau)
    for index, unit in enumerate(_STARTING_UNITS):
        made.place(f"units/{CIV}/{unit}", 1, _from(base, facing + index * tau / len(_STARTING_UNITS), 25))
    _clump(made, _BERRIES, _from(base, facing, 46), 5, 6, rng)
    _clump(made, _TREE, _from(base, facing + tau / 4, 46), 12, 10, rng)
    for turn, mine in zip((0.5, 0.68), _MINES, strict=True):
        made.place(mine, GAIA, _from(base, facing + turn * tau, 48))


def _place_supplies(made: Layout, base: Point, rng: random.Random) -> None:
    def places(origin: Point, nearest: float, farthest: float, room: float) -> Iterator[Point]:
        while True:
            at = _from(origin, rng.uniform(0, tau), rng.uniform(nearest, farthest))
            from_bases = min(dist(at, base), dist(at, (SIZE - base[0], SIZE - base[1])))
            if from_bases > _CLEAR_AROUND_BASE + room and made.terrain.is_dry_square(*at, room):
                yield at

    for _ in range(3):
        _clump(made, _TREE, next(places(base, 78, 105, 18)), 40, 18, rng)
    for _ in range(5):
        _clump(made, _TREE, next(places(_CENTRE, 60, 280, 18)), 30, 18, rng)
    _clump(made, _BERRIES, next(places(base, 70, 110, 8)), 5, 6, rng)
    for name in _MINES * 2 + _TREASURES:
        next(at for at in places(_CENTRE, 40, 240, 10) if made.place(name, GAIA, at))


def _clump(made: Layout, name: str, centre: Point, count: int, radius: float, rng: random.Random) -> None:
    for _ in range(count * 4):
        count -= made.place(name, GAIA, _from(centre, rng.uniform(0, tau), radius * rng.random() ** 0.5))
        if not count:
            return
