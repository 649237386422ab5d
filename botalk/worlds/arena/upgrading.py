"""Turning a building into another type."""

from botalk.worlds.arena.entities import ArenaEntity
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.rts import reasons
from botalk.worlds.rts.model import TURN_SECONDS, Order, QueueItem


def begin_upgrade(state: State, order: Order, building: ArenaEntity) -> None:
    cost = building.template.upgrade_to(order.type).cost
    if building.upgrading or building.batches:
        state.board.refuse(order, reasons.NOT_READY)
    elif not state.can_spend(order.player, cost):
        state.board.refuse(order, reasons.RESOURCES)
    else:
        state.spend(order.player, cost)
        building.upgrading = QueueItem(order.type, 1, 0)
        building.changed()


def upgrade(state: State, building: ArenaEntity, work: QueueItem) -> None:
    """One turn's work."""
    step = 100 * TURN_SECONDS / building.template.upgrade_to(work.type).time
    building.changed()
    if work.progress + step < 100 - step / 2:
        building.upgrading = QueueItem(work.type, 1, work.progress + step)
        return
    health = (building.hitpoints or 0) / building.template.hitpoints
    building.upgrading, building.spec = None, specs()[work.type]
    template = building.template = state.template(building.spec, building.owner)
    building.hitpoints, building.max_hitpoints = health * template.hitpoints, template.hitpoints
    inside = building.garrisoned
    state.complete(building)
    building.garrisoned = inside
