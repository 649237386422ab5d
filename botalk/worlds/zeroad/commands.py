"""Orders as the player commands of 0 A.D."""

from typing import Any

from botalk.worlds.rts.model import TREASURE, Order
from botalk.worlds.zeroad.mirror import Mirror


def player_commands(order: Order, serial: int, mirror: Mirror) -> list[dict[str, Any]]:
    """`serial` comes back in the report if the game refuses the command."""
    ids = [mirror.game_id(each) for each in order.ids]
    target = mirror.game_id(order.target)
    units: dict[str, Any] = {"entities": ids, "queued": order.queued}
    place = {"x": order.x, "z": order.z}
    match order.name:
        case "WalkTo":
            return [{"type": "walk", **units, **place}]
        case "AttackWalk":
            prey = {"attack": ["Unit", "Structure"]}
            return [{"type": "attack-walk", **units, **place, "targetClasses": prey, "allowCapture": False}]
        case "Attack" | "Capture":
            return [{"type": "attack", **units, "target": target, "allowCapture": order.name == "Capture"}]
        case "Heal":
            return [{"type": "heal", **units, "target": target}]
        case "Construct":
            site = {"template": order.type, **place, "angle": order.angle}
            return [
                {
                    "type": "construct",
                    **units,
                    **site,
                    "autorepair": True,
                    "autocontinue": False,
                    "botalk": serial,
                }
            ]
        case "Repair":
            return [{"type": "repair", **units, "target": target, "autocontinue": False}]
        case "Gather":
            treasure = mirror.board.entities[order.target].kind == TREASURE
            return [{"type": "collect-treasure" if treasure else "gather", **units, "target": target}]
        case "ReturnResource":
            return [{"type": "returnresource", **units, "target": target}]
        case "Garrison":
            return [{"type": "garrison", **units, "target": target}]
        case "Halt":
            return [{"type": "stop", **units}]
        case "ChangeStance":
            return [{"type": "stance", "entities": ids, "name": order.type}]
        case "Formation":
            name = "null" if order.type == "none" else order.type
            return [{"type": "formation", "entities": ids, "formation": f"special/formations/{name}"}]
        case "Train":
            batch = {"template": order.type, "count": order.count, "botalk": serial}
            return [{"type": "train", "entities": [each], **batch} for each in ids]
        case "Research":
            return [{"type": "research", "entity": ids[0], "template": order.type, "botalk": serial}]
        case "Upgrade":
            return [
                {"type": "upgrade", "entities": [each], "template": order.type, "botalk": serial}
                for each in ids
            ]
        case "SetRallyPoint":
            return [{"type": "set-rallypoint", **units, **place, "data": {"command": "walk"}}]
        case "UnsetRallyPoint":
            return [{"type": "unset-rallypoint", "entities": ids}]
        case "Barter":
            deal = {"sell": order.type.lower(), "buy": order.buy.lower(), "amount": order.count}
            return [{"type": "barter", **deal, "botalk": serial}]
        case "Unload":
            return [{"type": "unload", "entities": [target], "garrisonHolder": ids[0], "botalk": serial}]
        case "UnloadAll":
            return [{"type": "unload-all", "garrisonHolders": ids, "botalk": serial}]
    raise ValueError(f"no player command for {order.name}")
