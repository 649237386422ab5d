"""A test's scene: a game, and the commands of stdlib/testing.bt that change and inspect it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from botalk.project import did_you_mean
from botalk.runtime import Agent, Command, Fault
from botalk.runtime.hooks import stand_in
from botalk.runtime.values.kinds import LISTS, RECORDS, FrozenRecord, Value, kind_of
from botalk.worlds.rts import arguments
from botalk.worlds.rts.model import GAIA, PHASES, RESOURCES, Entity, Order
from botalk.worlds.rts.orders import OrderCheck
from botalk.worlds.rts.player_world import PlayerWorld
from botalk.worlds.rts.reasons import Refusal
from botalk.worlds.rts.records import classes_of, entity_record
from botalk.worlds.rts.sight import Sight
from botalk.worlds.rts.stagehand import Stagehand

_PLAYERS = (1, 2)


class _ChangingWorld(PlayerWorld):
    def forget_answers(self) -> None:
        """Drops the turn's cached answers, since a test can change the game in the middle of a turn."""
        self._answers.clear()


class Scene:
    # The player that the test's agents belong to.
    player = 1

    def __init__(self, stagehand: Stagehand) -> None:
        self.game = stagehand.game
        self.world = _ChangingWorld(self.game, self.player)
        self.changed = False
        self._hand = stagehand
        self._entities = self.game.board.entities

    def begin_turn(self) -> list[int]:
        """Returns the ids of the entities that were added or removed."""
        board = self.game.board
        changed_ids = sorted(board.changed_ids)
        self.world.begin_turn(board.events)
        board.changed_ids, board.events = set(), {}
        return changed_ids

    def end_turn(self) -> None:
        # An entity may have been killed since it was given its order.
        given = self.world.orders
        self.world.orders = [
            replace(order, ids=tuple(each for each in order.ids if each in self._entities)) for order in given
        ]
        # An order that named no entity, as barter does, has lost none.
        self.game.advance(
            [now for now, then in zip(self.world.orders, given, strict=True) if now.ids or not then.ids]
        )
        self.world.after_game_turn(self.game.board.take_refusals())

    def use(self, command: Command) -> object:
        """Carries out one of the scene's commands in stdlib/testing.bt."""
        if command.name == "Inspect":
            entity = command.arguments["Id"] and self._entities.get(arguments.entity_id(command))
            return entity_record(entity, entity.owner) if entity else None
        if command.name == "Entities":
            return self._listed(command)
        changes: dict[str, Callable[[Command], object]] = {
            "Put": self._put,
            "PutFoundation": self._put,
            "Kill": self._kill,
            "SetHitpoints": self._set_hitpoints,
            "SetAmount": self._set_amount,
            "SetResources": self._set_resources,
            "SetPhase": self._set_phase,
            "OrderFor": self._order_for,
        }
        result = changes[command.name](command)
        self.changed = True
        self._hand.refresh()
        self.world.forget_answers()
        return result

    def _entity(self, entity_id: int) -> Entity:
        if entity_id not in self._entities:
            raise Fault(f"there is no entity {entity_id} in the scene")
        return self._entities[entity_id]

    def _listed(self, command: Command) -> list[FrozenRecord]:
        owner = _owner(command, (GAIA, *_PLAYERS))
        wanted = None if command.arguments["Class"] is None else arguments.string(command, "Class")
        return [
            entity_record(entity, owner)
            for _, entity in sorted(self._entities.items())
            if entity.owner == owner and (wanted is None or wanted in classes_of(entity))
        ]

    def _put(self, command: Command) -> int:
        # A wrong owner is reported below, once the type shows who may own it.
        player = 2 if command.arguments["Owner"] == 2 else self.player
        given = self.game.names(player).own(arguments.string(command, "Type"))
        name = _full_name(given, self._hand.types(), self.game.players[player].civ)
        foundation = command.name == "PutFoundation"
        if foundation and not name.startswith("structures/"):
            raise Fault(f"{name} is not a building, so it has no foundation")
        owner = _owner(command, (GAIA,) if name.startswith("gaia/") else _PLAYERS)
        x, z = (arguments.number(command, axis) for axis in "XZ")
        place, size = arguments.shown([x, z]), self.game.size
        if not (0 <= x < size and 0 <= z < size):
            raise Fault(f"{place} is off the map, which is {size} metres wide")
        if not self._hand.has_ground(name, x, z):
            raise Fault(f"{place} is in water, or at the map's very edge")
        return self._hand.spawn(name, owner, x, z, foundation=foundation)

    def _kill(self, command: Command) -> None:
        entity = self._entity(arguments.entity_id(command))
        # A slain animal would stay, as meat.
        if "Animal" in entity.template.classes:
            self._hand.remove([entity.id])
        else:
            self._hand.kill(entity.id)

    def _set_hitpoints(self, command: Command) -> None:
        entity, health = self._entity(arguments.entity_id(command)), arguments.number(command, "Hitpoints")
        if entity.max_hitpoints is None:
            raise Fault(f"{entity.template.name} has no hitpoints")
        if not 0 < health <= entity.max_hitpoints:
            raise Fault(
                f"the hitpoints of {entity.template.name} are above 0 and at most {entity.max_hitpoints:g}"
            )
        self._hand.set_hitpoints(entity.id, health)

    def _set_amount(self, command: Command) -> None:
        entity, amount = self._entity(arguments.entity_id(command)), arguments.number(command, "Amount")
        if entity.kind is None:
            raise Fault(f"{entity.template.name} is not a supply or a treasure")
        if amount < 1 or amount % 1:
            raise Fault("an amount is a whole number from 1; `!Kill` takes a supply away")
        self._hand.set_amount(entity.id, amount)

    def _set_resources(self, command: Command) -> None:
        player, stock = _owner(command, _PLAYERS), _record(command, "Resources")
        for name in stock:
            if name not in RESOURCES:
                raise Fault(f"there is no resource {arguments.shown(name)}; there are {', '.join(RESOURCES)}")
            if arguments.number(replace(command, arguments=stock), name) < 0:
                raise Fault(f"a stock of {name} cannot be below 0")
        for name in stock:
            self._hand.set_resources(player, +stock[name], [name])

    def _set_phase(self, command: Command) -> None:
        player = _owner(command, _PLAYERS)
        now = PHASES.index(self.game.players[player].phase)
        goal = PHASES.index(arguments.choice(command, "Phase", PHASES[now:]))
        for phase in PHASES[now + 1 : goal + 1]:
            self._hand.grant_phase(player, phase)

    def _order_for(self, command: Command) -> None:
        ids = command.arguments["Ids"]
        listed = replace(command, arguments={"Ids": ids if type(ids) in LISTS else [ids]})
        name, given = arguments.string(command, "Order"), _record(command, "Arguments")
        entities = [self._entity(each) for each in arguments.entity_ids(listed)]
        self.world.orders += [self._order(command.agent, entity, name, given) for entity in entities]

    def _order(self, tester: Agent, entity: Entity, name: str, given: Mapping[str, Value]) -> Order:
        if entity.owner == GAIA:
            raise Fault(f"{entity.template.name} belongs to no player, and takes no orders")
        sight = Sight(self.game, entity.owner)
        sight.discovered.update(each.id for each in self._entities.values() if each.kind is not None)
        giver = stand_in(tester, entity.id)
        try:
            return OrderCheck(self.game, entity.owner, sight).order(Command(giver, name, (), given, True))
        except Refusal as reason:
            raise Fault(f"`!{name}` is refused for the entity {entity.id}: {reason}") from None


def _owner(command: Command, allowed: tuple[int, ...]) -> int:
    owner = arguments.number(command, "Owner")
    if owner not in allowed:
        wanted = " or ".join(map(str, allowed))
        raise Fault(f"`!{command.name}` needs {wanted} for 'Owner' here, not {arguments.shown(owner)}")
    return int(owner)


def _record(command: Command, label: str) -> Mapping[str, Value]:
    value: Mapping[str, Value] = command.arguments[label]
    if type(value) not in RECORDS:
        raise Fault(f"`!{command.name}` needs a record for '{label}', not {kind_of(value)}")
    return value


def _full_name(name: str, types: Sequence[str], civ: str) -> str:
    """The owner's civilisation comes first, so that 'house' is enough."""
    own = [each for each in types if each.startswith("gaia/") or f"/{civ}/" in each]
    for among in (own, types):
        found = [each for each in among if f"/{each}".endswith(f"/{name}")]
        if len(found) > 1:
            raise Fault(f"the type {arguments.shown(name)} could be {' or '.join(found)}")
        if found:
            return found[0]
    hint = did_you_mean(name, types if "/" in name else [each.rpartition("/")[2] for each in own])
    raise Fault(f"there is no type {arguments.shown(name)}" + (f"; {hint}" if hint else ""))
