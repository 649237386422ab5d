"""Moving units over the land."""

from math import hypot

from botalk.worlds.arena.entities import ArenaEntity, Task
from botalk.worlds.arena.state import State
from botalk.worlds.arena.terrain import CELL
from botalk.worlds.rts.model import TURN_SECONDS, Activity

_ARRIVAL_RANGE = 3


def set_activity(unit: ArenaEntity, activity: Activity, target: ArenaEntity | None = None) -> None:
    target_id = None if target is None else target.id
    if unit.activity != activity or unit.target != target_id:
        unit.activity, unit.target = activity, target_id
        unit.changed()


def walk(state: State, unit: ArenaEntity, to_x: float, to_z: float, reach: float = 0) -> bool:
    """One turn's walk toward a place on land. True once it is within reach, or if there is no way."""
    x, z = unit.x, unit.z
    if hypot(to_x - x, to_z - z) <= reach:
        return True
    aim = unit.heading_for
    # Searching is slow, so a detour is kept until a moving goal is a whole cell from where it led.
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
        state.players[unit.owner].explored.look(new_x, new_z, unit.vision)
    return False


def approach(state: State, unit: ArenaEntity, target: ArenaEntity, reach: float) -> bool:
    """True when the unit is within reach of the target's edge."""
    reach += target.spec.half_side
    return (
        walk(state, unit, target.x, target.z, reach) and hypot(target.x - unit.x, target.z - unit.z) <= reach
    )


def walk_to(state: State, unit: ArenaEntity, task: Task) -> bool:
    set_activity(unit, "Fleeing" if task.automatic else "Walking")
    return walk(state, unit, task.x, task.z)


def visit(state: State, unit: ArenaEntity, task: Task) -> bool:
    """Walks up to where the target was. This is what 0 A.D. does with an order that it cannot carry out."""
    target = task.target
    assert target is not None
    if not target.alive:
        return True
    set_activity(unit, "Walking", target)
    return walk(state, unit, task.x, task.z, target.spec.half_side + _ARRIVAL_RANGE)


def garrison(state: State, unit: ArenaEntity, task: Task) -> bool:
    holder = task.target
    assert holder is not None
    if not (holder.alive and holder.placed):
        return True
    set_activity(unit, "Walking", holder)
    if not approach(state, unit, holder, _ARRIVAL_RANGE):
        return False
    inside = holder.garrisoned or ()
    if len(inside) < holder.template.capacity and not unit.garrisoned:
        holder.garrisoned = (*inside, unit.id)
        holder.changed()
        state.deliver(unit, holder)
        unit.placed, unit.path = False, []
        set_activity(unit, "Garrisoned")
        state.board.reindex(unit)
    return True
