"""Why the game dropped an order. It does not say, so the reason is worked out from what the order needed."""

from collections.abc import Mapping

from botalk.worlds.rts import reasons
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import RESOURCES, Order

_LONGEST_QUEUE = 16


def why_refused(game: Game, order: Order, stock: Mapping[str, float]) -> str:
    """`stock` is what the player had when the order's turn came."""

    def is_too_dear(*costs: Mapping[str, float]) -> bool:
        return any(cost[name] > stock[name] for cost in costs for name in RESOURCES)

    entities = game.board.entities
    if order.name == "Barter":
        return reasons.RESOURCES
    if order.name in ("Unload", "UnloadAll"):
        return reasons.BLOCKED
    if order.name == "Upgrade":
        upgrade = entities[order.ids[0]].template.upgrade_to(order.type)
        return reasons.RESOURCES if is_too_dear(upgrade.cost) else reasons.REQUIREMENTS
    template = game.template(order.player, order.type)
    if template is None:
        return reasons.REQUIREMENTS
    if order.name == "Construct":
        return reasons.RESOURCES if is_too_dear(template.cost) else reasons.BLOCKED
    makers = [entities[each] for each in order.ids]
    if is_too_dear(*(each.price(template, order.count).cost for each in makers)):
        return reasons.RESOURCES
    is_full = any(len(each.queue or ()) >= _LONGEST_QUEUE for each in makers)
    return reasons.FULL if is_full else reasons.REQUIREMENTS
