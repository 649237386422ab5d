"""From an agent's command to an order that a game can trust.

What can never work is a fault. What cannot work now is refused.
"""

from dataclasses import replace
from math import tau

from botalk.runtime import Command, Fault
from botalk.worlds.rts import arguments, reasons
from botalk.worlds.rts.abilities import ABLE, MAKES, able
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import (
    FIRST_SERVICE_ID,
    FORMATIONS,
    PHASES,
    RESOURCES,
    STANCES,
    Entity,
    Order,
    Template,
)
from botalk.worlds.rts.reasons import Refusal
from botalk.worlds.rts.sight import Sight
from botalk.worlds.rts.targets import TargetCheck

LARGEST_BATCH = 100
# The game takes no others.
_BARTER_AMOUNTS = (100, 500)
# Walking to the very edge of a map fails in the real game.
_MARGIN = 4


class OrderCheck:
    def __init__(self, game: Game, player: int, sight: Sight) -> None:
        self._game = game
        self._player = player
        self._sight = sight
        self._targets = TargetCheck(game, player, sight)

    def order(self, command: Command) -> Order:
        """Raises Fault or Refusal."""
        if command.name not in ABLE and command.name != "Barter":
            raise Fault(f"this world has no command `!{command.name}`")
        try:
            order = self._with_arguments(command)
        except KeyError as label:
            # A module may declare a command of an order's name, with other labels.
            raise Fault(f"this world's `!{command.name}` needs {label}") from None
        if order.name in self._game.missing_orders:
            raise Refusal(reasons.UNSUPPORTED)
        if order.name == "Barter":
            # It is the player's own deed, and needs no actor.
            if self._game.players[self._player].prices is None:
                raise Refusal(reasons.REQUIREMENTS)
            return order
        named = self._named(command)
        if order.name == "Unload" and any(each.id == order.target and each.template.speed for each in named):
            # A unit may let itself out, which is its only way to leave an ally's building.
            return replace(order, ids=(self._targets.holder_of(order.target).id,))
        actors = able(command, named, ABLE[command.name])
        actors = [actor for actor in actors if actor.placed and actor.progress is None]
        if not actors:
            raise Refusal(reasons.NOT_READY)
        if order.name in MAKES:
            actors = self._producers(command, order, actors)
        elif "Id" in command.arguments:
            actors = self._targets.fit(command, order, actors)
        return replace(order, ids=tuple(actor.id for actor in actors))

    def _with_arguments(self, command: Command) -> Order:
        order = Order(self._player, command.agent.id, command.name, (), "Queued" in command.options)
        match command.name:
            case "WalkTo" | "AttackWalk" | "SetRallyPoint":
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
                    order, type=self._template(command).name, count=arguments.count(command, LARGEST_BATCH)
                )
            case "Research" | "Upgrade":
                return replace(order, type=self._template(command).name)
            case "ChangeStance":
                return replace(order, type=arguments.choice(command, "Stance", STANCES))
            case "Formation":
                return replace(order, type=arguments.choice(command, "Name", FORMATIONS))
            case "Barter":
                return _with_deal(command, order)
            case "Halt" | "UnloadAll" | "UnsetRallyPoint":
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
        actors = able(command, actors, lambda actor: order.type in MAKES[order.name](actor), order.type)
        if order.name == "Upgrade":
            return self._upgraders(order, actors)
        if order.name == "Research":
            actors = [actor for actor in actors if order.type in actor.researches][:1]
        if not actors or order.type not in self._game.players[self._player].available:
            raise Refusal(reasons.REQUIREMENTS)
        if order.name == "Construct" and self._is_at_limit(self._template(command)):
            raise Refusal(reasons.REQUIREMENTS)
        if order.name == "Construct" and not can_build(
            self._game, self._player, self._template(command), order.x, order.z, order.angle
        ):
            raise Refusal(reasons.BLOCKED)
        return actors

    def _is_at_limit(self, template: Template) -> bool:
        limit = template.limit
        return limit is not None and limit.at_once <= sum(
            each.template.limit is not None and each.template.limit.category == limit.category
            for each in self._game.board.entities.values()
            if each.owner == self._player
        )

    def _upgraders(self, order: Order, actors: list[Entity]) -> list[Entity]:
        reached = PHASES[: PHASES.index(self._game.players[self._player].phase) + 1]
        actors = [actor for actor in actors if actor.template.upgrade_to(order.type).phase in reached]
        if not actors:
            raise Refusal(reasons.REQUIREMENTS)
        return actors


def _with_deal(command: Command, order: Order) -> Order:
    sell = arguments.choice(command, "Sell", RESOURCES)
    buy = arguments.choice(command, "Buy", [name for name in RESOURCES if name != sell])
    return replace(order, type=sell, buy=buy, count=arguments.amount(command, _BARTER_AMOUNTS))


def can_build(game: Game, player: int, template: Template, x: float, z: float, angle: float) -> bool:
    on_map = 0 < x < game.size and 0 < z < game.size
    return on_map and "Structure" in template.classes and game.can_build(player, template, x, z, angle)
