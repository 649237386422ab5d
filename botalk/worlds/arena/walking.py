"""Moving units over the land."""

from math import hypot

from botalk.worlds.arena.state import State
from botalk.worlds.arena.terrain import CELL
from botalk.worlds.arena.things import Task, Thing
from botalk.worlds.rts.model import TURN_SECONDS, Activity


def show(unit: Thing, activity: Activity, target: Thing | None = None) -> None:
    target_id = None if target is None else target.id
    if unit.activity != activity or unit.target != target_id:
        unit.activity, unit.target = activity, target_id
        unit.changed()


def walk(state: State, unit: Thing, to_x: float, to_z: float, reach: float = 0) -> bool:
    """One turn's walk toward a place on land. True once it is within reach, or if there is no way."""
    x, z = unit.x, unit.z
    if hypot(to_x - x, to_z - z) <= reach:
        return True
    aim = unit.heading_for
    # A long way round need not be found again for every step of whoever is chased.
    if (
        not unit.path
        or aim is None
        or (aim != (to_x, to_z) and (len(unit.path) == 1 or hypot(aim[0] - to_x, aim[1] - to_z) > CELL))
    ):
        unit.path, unit.heading_for = state.terrain.path(x, z, to_x, to_z), (to_x, to_z)
        if not unit.path:
            return True
    path, stride = unit.path, unit.template.speed * TURN_SECONDS
    corner_x, corner_z = path[-1]
    gap = hypot(corner_x - x, corner_z - z)
    if gap <= stride:
        new_x, new_z = path.pop()
    else:
        new_x, new_z = x + (corner_x - x) * stride / gap, z + (corner_z - z) * stride / gap
    state.board.move(unit, new_x, new_z)
    if new_x // CELL != x // CELL or new_z // CELL != z // CELL:
        state.realms[unit.owner].explored.look(new_x, new_z, unit.vision)
    return False


def approach(state: State, unit: Thing, target: Thing, reach: float) -> bool:
    """True when the unit is within reach of the target's edge."""
    reach += target.spec.half_side
    return (
        walk(state, unit, target.x, target.z, reach) and hypot(target.x - unit.x, target.z - unit.z) <= reach
    )


def walk_to(state: State, unit: Thing, task: Task) -> bool:
    show(unit, "Fleeing" if task.own_idea else "Walking")
    return walk(state, unit, task.x, task.z)


def garrison(state: State, unit: Thing, task: Task) -> bool:
    holder = task.target
    assert holder is not None
    if not (holder.alive and holder.placed):
        return True
    show(unit, "Walking", holder)
    if not approach(state, unit, holder, 3):
        return False
    inside = holder.garrisoned or ()
    if len(inside) < holder.template.capacity and not unit.garrisoned:
        holder.garrisoned = (*inside, unit.id)
        holder.changed()
        unit.placed, unit.path = False, []
        show(unit, "Garrisoned")
        state.board.refile(unit)
    return True
