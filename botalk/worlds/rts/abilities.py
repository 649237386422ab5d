"""What an entity can ever do, which follows from its type."""

from collections.abc import Callable

from botalk.runtime import Command, Fault
from botalk.worlds.rts.figures import CAPTURE, matches
from botalk.worlds.rts.model import TREASURE, Entity


def _moves(entity: Entity) -> bool:
    return entity.template.speed > 0


def _fights(entity: Entity) -> bool:
    return _moves(entity) and entity.template.range > 0


def _has_garrison(entity: Entity) -> bool:
    return entity.template.capacity > 0


def _produces(entity: Entity) -> bool:
    return not _moves(entity) or entity.queue is not None


# Who can ever carry out each order. Some depend on their arguments as well.
ABLE: dict[str, Callable[[Entity], bool]] = {
    "WalkTo": _moves,
    "AttackWalk": _fights,
    "Attack": _fights,
    "Capture": lambda entity: any(attack.kind == CAPTURE for attack in entity.template.attacks),
    "Heal": lambda entity: entity.template.healing is not None,
    "Construct": lambda entity: bool(entity.builds),
    "Repair": lambda entity: bool(entity.builds),
    "Gather": _moves,
    "ReturnResource": lambda entity: bool(entity.template.gather_rates),
    "Garrison": _moves,
    "Halt": _moves,
    "ChangeStance": _moves,
    "Formation": _moves,
    "Train": _produces,
    "Research": _produces,
    "Upgrade": lambda entity: bool(entity.template.upgrades),
    "SetRallyPoint": lambda entity: entity.template.rallies,
    "UnsetRallyPoint": lambda entity: entity.template.rallies,
    "Unload": _has_garrison,
    "UnloadAll": _has_garrison,
}


def _may_capture(actor: Entity, target: Entity) -> bool:
    return target.capture_points is not None and any(
        attack.kind == CAPTURE and not matches(target.template.classes, attack.cannot_hit)
        for attack in actor.template.attacks
    )


def _may_heal(actor: Entity, target: Entity) -> bool:
    healing = actor.template.healing
    return healing is not None and actor is not target and matches(target.template.classes, healing.heals)


def _may_gather(actor: Entity, target: Entity) -> bool:
    if target.kind == TREASURE:
        return "Siege" not in actor.template.classes
    return target.kind in actor.template.gather_rates


def _may_enter(actor: Entity, holder: Entity) -> bool:
    allowed = matches(actor.template.classes, holder.template.holds)
    return allowed and _has_garrison(holder) and actor is not holder


# Who can ever aim an order at what. One that is not listed can be aimed at anything.
ABLE_FOR: dict[str, Callable[[Entity, Entity], bool]] = {
    "Capture": _may_capture,
    "Heal": _may_heal,
    "Repair": lambda _, target: not _moves(target) or matches(target.template.classes, ("Siege", "Ship")),
    "Gather": _may_gather,
    "ReturnResource": lambda _, target: bool(target.template.accepts),
    "Garrison": _may_enter,
}

# All the types that an entity can ever be ordered to make.
MAKES: dict[str, Callable[[Entity], tuple[str, ...]]] = {
    "Construct": lambda entity: entity.builds,
    "Train": lambda entity: entity.trains,
    "Research": lambda entity: entity.template.researches,
    "Upgrade": lambda entity: tuple(upgrade.type for upgrade in entity.template.upgrades),
}


def able(
    command: Command, actors: list[Entity], can: Callable[[Entity], bool], what: str = ""
) -> list[Entity]:
    """Those that can. It is a fault if there are none."""
    found = [actor for actor in actors if can(actor)]
    if not found:
        raise Fault(
            f"{actors[0].template.name} can never carry out `!{command.name}`" + (what and f" for {what}")
        )
    return found
