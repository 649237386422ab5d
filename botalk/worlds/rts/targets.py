"""Checking the entity that an order is aimed at.

A target that the player cannot see is refused first, and just as one that does not exist, so that a refusal
gives nothing away.
"""

from botalk.runtime import Command
from botalk.worlds.rts import reasons
from botalk.worlds.rts.abilities import ABLE_FOR, able
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import GAIA, Entity, Order
from botalk.worlds.rts.reasons import Refusal
from botalk.worlds.rts.sight import Sight, sees

_NOT_FOR_FOUNDATIONS = ("Gather", "ReturnResource", "Garrison", "Capture")
# The technology that opens the allies' drop sites.
_SHARED_DROP_SITES = "unlock_shared_dropsites"


class TargetCheck:
    def __init__(self, game: Game, player: int, sight: Sight) -> None:
        self._game = game
        self._player = player
        self._sight = sight

    def fit(self, command: Command, order: Order, actors: list[Entity]) -> list[Entity]:
        """Those of the actors that can be aimed at the order's target. Raises Fault or Refusal."""
        target = self._game.board.entities.get(order.target)
        if target is None or not self._may_target(command, target, actors):
            raise Refusal(reasons.GONE)
        if order.name == "Unload":
            holders = [actor for actor in actors if target.id in (actor.garrisoned or ())]
            if not holders:
                raise Refusal(reasons.GONE)
            return holders
        if not (target.placed and self._has_right_owner(order.name, target)):
            raise Refusal(reasons.GONE)
        if order.name == "Attack" and not target.hitpoints:
            raise Refusal(reasons.GONE)
        if order.name in _NOT_FOR_FOUNDATIONS and target.progress is not None:
            raise Refusal(reasons.NOT_READY)
        if (can := ABLE_FOR.get(order.name)) is not None:
            actors = able(command, actors, lambda actor: can(actor, target), target.template.name)
        if order.name == "Garrison" and self._is_known_to_be_full(target):
            raise Refusal(reasons.FULL)
        if order.name == "Heal" and not target.hurt:
            raise Refusal(reasons.UNHURT)
        return actors

    def holder_of(self, unit: int) -> Entity:
        """What the unit is garrisoned in. Raises Refusal."""
        for entity in self._game.board.entities.values():
            if unit in (entity.garrisoned or ()):
                return entity
        raise Refusal(reasons.GONE)

    def _is_known_to_be_full(self, holder: Entity) -> bool:
        return holder.owner == self._player and len(holder.garrisoned or ()) >= holder.template.capacity

    def _has_right_owner(self, order: str, target: Entity) -> bool:
        foes = GAIA, *self._sight.enemies
        match order:
            case "Capture" if (points := target.capture_points) is not None:
                # So a building that an enemy has begun to capture can be won back.
                return any(points[foe] for foe in foes)
            case "Attack" | "Capture":
                return target.owner in foes
            case "Gather":
                return target.owner in (GAIA, self._player)
            case "Heal" | "Repair" | "Garrison":
                return target.owner in (self._player, *self._sight.allies)
            case "ReturnResource" if target.owner in self._sight.allies:
                return _SHARED_DROP_SITES in self._game.players[self._player].researched
        return target.owner == self._player

    def _may_target(self, command: Command, target: Entity, actors: list[Entity]) -> bool:
        if target.owner == self._player or any(target.id in (actor.garrisoned or ()) for actor in actors):
            return True
        if target.owner == GAIA and command.name == "Gather" and target.id in self._sight.discovered:
            return True
        return any(sees(viewer, target) for viewer in (self._sight.own(command.agent.id), *actors))
