"""Whether a building can be placed, by the rules of the game's BuildRestrictions, without asking the game."""

from math import cos, hypot, sin, tau

import numpy as np

from botalk.worlds.rts.figures import Placement
from botalk.worlds.rts.model import GAIA
from botalk.worlds.rts.passability import Grid
from botalk.worlds.zeroad.ground import Ground
from botalk.worlds.zeroad.mirror import Mirror
from botalk.worlds.zeroad.obstructions import Rectangle
from botalk.worlds.zeroad.terrain import DEEPEST_FORD, LEAST_DRAUGHT, TILE, Terrain

# In metres. A building covers each cell that lies wholly within this of it.
_MARGIN = 1
# A shore building looks for water in so many directions, on up to so many ever wider rings.
_DIRECTIONS = 16
_RINGS = 4


def can_place(
    ground: Ground, mirror: Mirror, player: int, rules: Placement, x: float, z: float, angle: float
) -> bool:
    """As `Game.can_build`."""
    corner = int(x / TILE + 0.5), int(z / TILE + 0.5)
    owner, is_cut_off = ground.territory(x, z)
    if not (ground.explored[player][corner] and _may_use(mirror, player, rules, owner, is_cut_off)):
        return False
    if rules.ground == "shore":
        angle = _toward_water(ground.terrain, x, z, rules.half_size, angle)
    site = Rectangle.of(x, z, angle, rules.width, rules.depth)
    return (
        (rules.ground != "shore" or _straddles_shore(ground.terrain, site))
        and not ground.obstructions.block(site)
        and not _covers(site, ground.terrain.unbuildable[rules.ground])
        and _keeps_distance(mirror, player, rules, x, z)
        and (owner == player or _is_seen(mirror, player, corner[0] * TILE, corner[1] * TILE))
    )


def _may_use(mirror: Mirror, player: int, rules: Placement, owner: int, is_cut_off: bool) -> bool:
    if owner == GAIA:
        return "neutral" in rules.territories
    if mirror.players[owner].team != mirror.players[player].team:
        return "enemy" in rules.territories
    is_allowed = ("own" if owner == player else "ally") in rules.territories
    return is_allowed and (not is_cut_off or "neutral" in rules.territories)


def _is_seen(mirror: Mirror, player: int, x: float, z: float) -> bool:
    return any(
        each.owner == player and each.placed and each.vision and hypot(each.x - x, each.z - z) <= each.vision
        for each in mirror.board.entities.values()
    )


def _keeps_distance(mirror: Mirror, player: int, rules: Placement, x: float, z: float) -> bool:
    if rules.distance is None:
        return True
    kind, least, most = rules.distance
    near = mirror.board.near((player,), x, z, max(least or 0, most or 0))
    nearest = next((each for each in near if kind in each.template.classes), None)
    if nearest is None:
        return most is None
    return least is None or hypot(nearest.x - x, nearest.z - z) > least


def _covers(site: Rectangle, cells: Grid) -> bool:
    """Whether it covers any of the true cells. All of the map's rim is true."""
    columns, rows = site.bounds(_MARGIN)
    left, bottom = max(columns.start, 0), max(rows.start, 0)
    near = cells[left : columns.stop, bottom : rows.stop]
    if not near.any():
        return False
    across, along = site.turned(
        np.arange(left, left + near.shape[0] + 1)[:, None] - site.x,
        np.arange(bottom, bottom + near.shape[1] + 1) - site.z,
    )
    beside, beyond = np.maximum(abs(across) - site.half_width, 0), np.maximum(abs(along) - site.half_depth, 0)
    corners = beside * beside + beyond * beyond <= _MARGIN * _MARGIN
    return bool((near & corners[:-1, :-1] & corners[1:, :-1] & corners[:-1, 1:] & corners[1:, 1:]).any())


def _straddles_shore(terrain: Terrain, site: Rectangle) -> bool:
    """Ships can reach its front, and builders its back."""
    dx, dz = site.sine * site.half_depth, site.cosine * site.half_depth
    front, back = terrain.depth(site.x + dx, site.z + dz), terrain.depth(site.x - dx, site.z - dz)
    return front > LEAST_DRAUGHT and back < DEEPEST_FORD


def _toward_water(terrain: Terrain, x: float, z: float, half_size: float, otherwise: float) -> float:
    """The angle that the game gives a shore building: to the middle of the widest arc of water around it."""
    step = -tau / _DIRECTIONS
    for ring in range(1, _RINGS + 1):
        radius = ring * half_size
        wet = [
            terrain.depth(x + radius * sin(each * step), z + radius * cos(each * step)) > 0
            for each in range(_DIRECTIONS)
        ]
        if any(wet) and not all(wet):
            arcs = [(wet[start:] + wet[:start]).index(False) for start in range(_DIRECTIONS)]
            return (arcs.index(max(arcs)) + (max(arcs) - 1) / 2) * step
    return otherwise
