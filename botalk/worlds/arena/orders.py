"""Turning orders into units' tasks and buildings' batches."""

from math import ceil, sqrt

from botalk.worlds.arena.barter import barter
from botalk.worlds.arena.combat import can_hurt
from botalk.worlds.arena.entities import ArenaEntity, Task, TaskKind
from botalk.worlds.arena.movement import set_activity
from botalk.worlds.arena.production import LONGEST_QUEUE, enqueue
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.arena.upgrading import begin_upgrade
from botalk.worlds.rts import reasons
from botalk.worlds.rts.model import TREASURE, Order

_SPACING = 2
_MAX_TASKS = 256
_TARGETED: dict[str, TaskKind] = {
    "Attack": "attack",
    "Heal": "heal",
    "Repair": "build",
    "Gather": "gather",
    "Garrison": "garrison",
    "ReturnResource": "return_to",
}


def execute(state: State, order: Order) -> None:
    actors = [state.entities[each] for each in order.ids]
    target = state.entities.get(order.target)
    match order.name:
        case "WalkTo" | "AttackWalk":
            _march(state, order, actors, (order.x, order.z), ceil(sqrt(len(actors))))
        case "Formation" if order.type != "none":
            centre = (
                sum(each.x for each in actors) / len(actors),
                sum(each.z for each in actors) / len(actors),
            )
            files = {"box": ceil(sqrt(len(actors))), "column": 2}.get(
                order.type.partition("_")[0], ceil(len(actors) / 2)
            )
            _march(state, order, actors, centre, files)
        case "Construct":
            _construct(state, order, actors)
        case "Train" | "Research":
            for building in actors:
                _order_batch(state, order, building)
        case "Upgrade":
            for building in actors:
                begin_upgrade(state, order, building)
        case "SetRallyPoint" | "UnsetRallyPoint":
            for building in actors:
                _set_rally_points(order, building)
        case "Barter":
            barter(state, order)
        case "ChangeStance":
            for unit in actors:
                unit.stance = order.type
                unit.changed()
        case "Halt" if not order.queued:
            for unit in actors:
                unit.tasks.clear()
                set_activity(unit, "Idle" if unit.placed else "Garrisoned")
        case "Unload" | "UnloadAll":
            for holder in actors:
                for inside in holder.garrisoned or ():
                    if order.name == "UnloadAll" or inside == order.target:
                        state.ungarrison(holder, state.entities[inside])
        case name if name in _TARGETED and target is not None:
            for unit in actors:
                _assign(order, unit, Task(_kind(name, unit, target), target, target.x, target.z))


def _set_rally_points(order: Order, building: ArenaEntity) -> None:
    kept = building.rally_points if order.queued else ()
    building.rally_points = (*kept, (order.x, order.z))[:_MAX_TASKS] if order.name == "SetRallyPoint" else ()
    building.changed()


def _kind(name: str, unit: ArenaEntity, target: ArenaEntity) -> TaskKind:
    """Judged when the order is given, as in 0 A.D., even if it is queued."""
    if name == "Attack" and not can_hurt(unit, target):
        return "visit"
    if name == "ReturnResource" and not (unit.carrying and unit.carrying[0] in target.template.accepts):
        return "visit"
    return "collect" if target.kind == TREASURE else _TARGETED[name]


def _assign(order: Order, unit: ArenaEntity, task: Task) -> None:
    if not order.queued or order.name == "Formation" or (unit.tasks and _repeats(task, unit.tasks[0])):
        unit.tasks.clear()
    if len(unit.tasks) < _MAX_TASKS:
        task.waited = bool(unit.tasks)
        unit.tasks.append(task)


def _repeats(task: Task, current: Task) -> bool:
    """0 A.D. takes such a task for the current one, and drops the rest of the queue."""
    same = task.kind == current.kind and task.target is current.target
    return same and task.kind in ("gather", "build", "attack", "heal") and current.drop_site is None


def _march(
    state: State, order: Order, units: list[ArenaEntity], centre: tuple[float, float], files: int
) -> None:
    """Sends each unit to its own place in a block that is `files` units wide."""
    files = min(files, len(units))
    ranks = ceil(len(units) / files)
    for index, unit in enumerate(units):
        rank, file = divmod(index, files)
        x, z = state.terrain.nearest_land(
            centre[0] + (file - (files - 1) / 2) * _SPACING,
            centre[1] + (rank - (ranks - 1) / 2) * _SPACING,
        )
        _assign(order, unit, Task("attack_walk" if order.name == "AttackWalk" else "walk", x=x, z=z))


def _construct(state: State, order: Order, builders: list[ArenaEntity]) -> None:
    spec = specs()[order.type]
    if not state.fits(order.player, spec, order.x, order.z):
        state.board.refuse(order, reasons.BLOCKED)
    elif not state.can_spend(order.player, spec.template.cost):
        state.board.refuse(order, reasons.RESOURCES)
    else:
        state.spend(order.player, spec.template.cost)
        site = state.spawn(spec, order.player, order.x, order.z, foundation=True)
        for unit in builders:
            _assign(order, unit, Task("build", site))


def _order_batch(state: State, order: Order, building: ArenaEntity) -> None:
    spec, count = specs()[order.type], max(1, order.count)
    if order.type not in state.players[order.player].available or (spec.template.limit and count > 1):
        state.board.refuse(order, reasons.REQUIREMENTS)
    elif not state.can_spend(order.player, spec.template.cost, count):
        state.board.refuse(order, reasons.RESOURCES)
    elif building.upgrading:
        state.board.refuse(order, reasons.NOT_READY)
    elif len(building.batches) >= LONGEST_QUEUE:
        state.board.refuse(order, reasons.FULL)
    else:
        enqueue(state, building, spec, count)
