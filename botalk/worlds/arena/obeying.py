"""Orders, as the tasks and batches that carry them out."""

from math import ceil, sqrt

from botalk.worlds.arena.fighting import attack, attack_walk
from botalk.worlds.arena.producing import LONGEST_QUEUE, enqueue
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.arena.things import Task, Thing
from botalk.worlds.arena.walking import garrison, show, walk_to
from botalk.worlds.arena.working import build, collect, gather, return_load
from botalk.worlds.rts import reasons
from botalk.worlds.rts.model import TREASURE, Order

_ELBOW_ROOM = 2
_MOST_TASKS = 256


def obey(state: State, order: Order) -> None:
    actors = [state.things[each] for each in order.ids]
    target = state.things.get(order.target)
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
        case "ChangeStance":
            for unit in actors:
                unit.stance = order.type
                unit.changed()
        case "Halt" if not order.queued:
            for unit in actors:
                unit.tasks.clear()
                show(unit, "Idle" if unit.placed else "Garrisoned")
        case "Unload" | "UnloadAll":
            for holder in actors:
                for inside in holder.garrisoned or ():
                    if order.name == "UnloadAll" or inside == order.target:
                        state.let_out(holder, state.things[inside])
        case "Attack" | "Repair" | "Gather" | "Garrison" | "ReturnResource" if target is not None:
            step = {
                "Attack": attack,
                "Repair": build,
                "Garrison": garrison,
                "ReturnResource": return_load,
            }.get(order.name, collect if target.kind == TREASURE else gather)
            drop_site = target if step is return_load else None
            for unit in actors:
                _assign(order, unit, Task(step, target, target.x, target.z, drop_site=drop_site))


def _assign(order: Order, unit: Thing, task: Task) -> None:
    if not order.queued:
        unit.tasks.clear()
    if len(unit.tasks) < _MOST_TASKS:
        unit.tasks.append(task)


def _march(state: State, order: Order, units: list[Thing], centre: tuple[float, float], files: int) -> None:
    """Each gets its own place in a block."""
    files = min(files, len(units))
    ranks = ceil(len(units) / files)
    for index, unit in enumerate(units):
        rank, file = divmod(index, files)
        x, z = state.terrain.nearest_land(
            centre[0] + (file - (files - 1) / 2) * _ELBOW_ROOM,
            centre[1] + (rank - (ranks - 1) / 2) * _ELBOW_ROOM,
        )
        _assign(order, unit, Task(attack_walk if order.name == "AttackWalk" else walk_to, x=x, z=z))


def _construct(state: State, order: Order, builders: list[Thing]) -> None:
    spec = specs()[order.type]
    if not state.fits(order.player, spec, order.x, order.z):
        state.board.refuse(order, reasons.BLOCKED)
    elif not state.can_pay(order.player, spec):
        state.board.refuse(order, reasons.RESOURCES)
    else:
        state.pay(order.player, spec)
        site = state.spawn(spec, order.player, order.x, order.z, foundation=True)
        for unit in builders:
            _assign(order, unit, Task(build, site))


def _order_batch(state: State, order: Order, building: Thing) -> None:
    spec, count = specs()[order.type], max(1, order.count)
    if order.type not in state.realms[order.player].player.available or (spec.unique and count > 1):
        state.board.refuse(order, reasons.REQUIREMENTS)
    elif not state.can_pay(order.player, spec, count):
        state.board.refuse(order, reasons.RESOURCES)
    elif len(building.batches) >= LONGEST_QUEUE:
        state.board.refuse(order, reasons.FULL)
    else:
        enqueue(state, building, spec, count)
