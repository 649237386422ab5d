"""From an agent's command to an order that a game can trust.

What can never work is a fault. What cannot work now is refused. A target that the player cannot see is
refused first, and just as one that does not exist, so that a refusal gives nothing away.
"""

from collections.abc import Callable
from dataclasses import replace
from math import tau

from botalk.runtime import Command, Fault
from botalk.worlds.rts import arguments, reasons
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import (
    FIRST_SERVICE_ID,
    FORMATIONS,
    GAIA,
    STANCES,
    TREASURE,
    Entity,
    Order,
    Template,
)
from botalk.worlds.rts.sight import Sight, sees

_LARGEST_BATCH = 100
# Walking to the very edge of a map fails in the real game.
_MARGIN = 4


class Refusal(Exception):
    """An order cannot be carried out now. The message is one of `reasons`."""


def _moves(entity: Entity) -> bool:
    return entity.template.speed > 0


def _fights(entity: Entity) -> bool:
    return _moves(entity) and entity.template.range > 0


def _gathers(entity: Entity) -> bool:
    return bool(entity.template.gather_rates)


def _has_garrison(entity: Entity) -> bool:
    return entity.template.capacity > 0


def _is_static(entity: Entity) -> bool:
    return not _moves(entity)


# Who can ever carry out each order. Some depend on their arguments as well.
_ABLE: dict[str, Callable[[Entity], bool]] = {
    "WalkTo": _moves,
    "AttackWalk": _fights,
    "Attack": _fights,
    "Construct": lambda entity: bool(entity.builds),
    "Repair": lambda entity: bool(entity.builds),
    "Gather": _moves,
    "ReturnResource": _gathers,
    "Garrison": _moves,
    "Halt": _moves,
    "ChangeStance": _moves,
    "Formation": _moves,
    "Train": _is_static,
    "Research": _is_static,
    "Unload": _has_garrison,
    "UnloadAll": _has_garrison,
}


class OrderCheck:
    def __init__(self, game: Game, player: int, sight: Sight) -> None:
        self._game = game
        self._player = player
        self._sight = sight

    def order(self, command: Command) -> Order:
        """Raises Fault or Refusal."""
        if command.name not in _ABLE:
            raise Fault(f"this world has no command `!{command.name}`")
        try:
            order = self._with_arguments(command)
        except KeyError as label:
            # A module may declare a command of an order's name, with other labels.
            raise Fault(f"this world's `!{command.name}` needs {label}") from None
        actors = _able(command, self._named(command), _ABLE[command.name])
        actors = [actor for actor in actors if actor.placed and actor.progress is None]
        if not actors:
            raise Refusal(reasons.NOT_READY)
        if order.name in ("Construct", "Train", "Research"):
            actors = self._producers(command, order, actors)
        elif "Id" in command.arguments:
            actors = self._fit_for_target(command, order, actors)
        return replace(order, ids=tuple(actor.id for actor in actors))

    def _with_arguments(self, command: Command) -> Order:
        order = Order(self._player, command.agent.id, command.name, (), "Queued" in command.options)
        match command.name:
            case "WalkTo" | "AttackWalk":
                x, z = (
                    min(max(arguments.number(command, axis), _MARGIN), self._game.size - _MARGIN)
                    for axis in "XZ"
                )
                return replace(order, x=x, z=z)
            case "Construct":
                x, z, angle = (arguments.number(command, label) for label in ("X", "Z", "Angle"))
                return replace(order, type=self._template(command).name, x=x, z=z, angle=angle % tau)
            case "Train":
                return replace(
                    order, type=self._template(command).name, count=arguments.count(command, _LARGEST_BATCH)
                )
            case "Research":
                return replace(order, type=self._template(command).name)
            case "ChangeStance":
                return replace(order, type=arguments.choice(command, "Stance", STANCES))
            case "Formation":
                return replace(order, type=arguments.choice(command, "Name", FORMATIONS))
            case "Halt" | "UnloadAll":
                return order
        return replace(order, target=arguments.entity_id(command))

    def _template(self, command: Command) -> Template:
        template = arguments.template(command, self._game, self._player)
        if template is None:
            raise Fault(f"there is no type {arguments.shown(command.arguments['Type'])}")
        return template

    def _named(self, command: Command) -> list[Entity]:
        if "Ids" in command.arguments:
            named = [entity for each in arguments.entity_ids(command) if (entity := self._sight.own(each))]
            if not named:
                raise Refusal(reasons.GONE)
            return named
        if (me := self._sight.own(command.agent.id)) is not None:
            return [me]
        if command.agent.id >= FIRST_SERVICE_ID:
            raise Fault(f"a service agent has no entity to order; use `!{command.name}:Group`")
        raise Refusal(reasons.GONE)

    def _producers(self, command: Command, order: Order, actors: list[Entity]) -> list[Entity]:
        def may_ever(actor: Entity) -> bool:
            return order.type in {"Construct": actor.builds, "Train": actor.trains}.get(
                order.name, actor.template.researches
            )

        actors = _able(command, actors, may_ever, order.type)
        if order.name == "Research":
            actors = [actor for actor in actors if order.type in actor.researches][:1]
        if not actors or order.type not in self._game.players[self._player].available:
            raise Refusal(reasons.REQUIREMENTS)
        if order.name == "Construct" and not can_build(
            self._game, self._player, self._template(command), order.x, order.z, order.angle
        ):
            raise Refusal(reasons.BLOCKED)
        return actors

    def _fit_for_target(self, command: Command, order: Order, actors: list[Entity]) -> list[Entity]:
        target = self._game.board.entities.get(order.target)
        if target is None or not self._may_target(command, target, actors):
            raise Refusal(reasons.GONE)
        name = target.template.name
        if order.name == "Unload":
            actors = [actor for actor in actors if target.id in (actor.garrisoned or ())]
        elif not target.placed or target.owner not in self._owners(order.name):
            actors = []
        elif order.name == "Attack":
            actors = actors if target.hitpoints else []
        elif order.name == "Repair":
            actors = _able(
                command, actors, lambda _: _is_static(target) or "Siege" in target.template.classes, name
            )
        elif target.progress is not None:
            raise Refusal(reasons.NOT_READY)
        elif order.name == "Gather":
            actors = _able(command, actors, lambda actor: _may_gather(actor, target), name)
        elif order.name == "ReturnResource":
            actors = _able(command, actors, lambda _: bool(target.template.accepts), name)
        else:
            actors = _able(command, actors, lambda actor: _may_enter(actor, target), name)
            if len(target.garrisoned or ()) >= target.template.capacity:
                raise Refusal(reasons.FULL)
        if not actors:
            raise Refusal(reasons.GONE)
        return actors

    def _owners(self, order: str) -> list[int]:
        """Whose entities an order may be aimed at."""
        if order == "Attack":
            return [GAIA, *self._sight.enemies]
        return [GAIA, self._player] if order == "Gather" else [self._player]

    def _may_target(self, command: Command, target: Entity, actors: list[Entity]) -> bool:
        if target.owner == self._player:
            return True
        if target.owner == GAIA and command.name == "Gather" and target.id in self._sight.discovered:
            return True
        return any(sees(viewer, target) for viewer in (self._sight.own(command.agent.id), *actors))


def _may_gather(actor: Entity, target: Entity) -> bool:
    if target.kind == TREASURE:
        return "Siege" not in actor.template.classes
    return target.kind in actor.template.gather_rates


def _may_enter(actor: Entity, holder: Entity) -> bool:
    def fits(term: str) -> bool:
        return (term.removeprefix("!") in actor.template.classes) != term.startswith("!")

    allowed = any(all(map(fits, pattern.split("+"))) for pattern in holder.template.holds)
    return allowed and _has_garrison(holder) and actor is not holder


def _able(
    command: Command, actors: list[Entity], can: Callable[[Entity], bool], what: str = ""
) -> list[Entity]:
    able = [actor for actor in actors if can(actor)]
    if not able:
        raise Fault(
            f"{actors[0].template.name} can never carry out `!{command.name}`" + (what and f" for {what}")
        )
    return able


def can_build(game: Game, player: int, template: Template, x: float, z: float, angle: float) -> bool:
    on_map = 0 < x < game.size and 0 < z < game.size
    return on_map and "Structure" in template.classes and game.can_build(player, template, x, z, angle)
