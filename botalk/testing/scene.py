"""A test's scene: an arena, and the commands of stdlib/testing.bt that change and inspect it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from botalk.project import did_you_mean
from botalk.runtime import Agent, Command, Fault
from botalk.runtime.hooks import stand_in
from botalk.runtime.values.kinds import LISTS, RECORDS, FrozenRecord, Value, kind_of
from botalk.worlds.arena.combat import kill
from botalk.worlds.arena.entities import ArenaEntity
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.production import apply_technology
from botalk.worlds.arena.specs import Spec, specs
from botalk.worlds.rts import arguments
from botalk.worlds.rts.model import GAIA, PHASES, RESOURCES, Order
from botalk.worlds.rts.orders import OrderCheck
from botalk.worlds.rts.player_world import PlayerWorld
from botalk.worlds.rts.reasons import Refusal
from botalk.worlds.rts.records import classes_of, entity_record
from botalk.worlds.rts.sight import Sight

_PLAYERS = (1, 2)


class _ChangingWorld(PlayerWorld):
    def forget_answers(self) -> None:
        """Drops the turn's cached answers, since a test can change the game in the middle of a turn."""
        self._answers.clear()


class Scene:
    # The player that the test's agents belong to.
    player = 1

    def __init__(self, map_name: str, seed: int) -> None:
        self.arena = Arena(map_name, seed)
        self.world = _ChangingWorld(self.arena, self.player)
        self.changed = False
        self._state = self.arena.state

    def begin_turn(self) -> list[int]:
        """Returns the ids of the entities that were added or removed."""
        board = self.arena.board
        changed_ids = sorted(board.changed_ids)
        self.world.begin_turn(board.events)
        board.changed_ids, board.events = set(), {}
        return changed_ids

    def end_turn(self) -> None:
        # An entity may have been killed since it was given its order.
        self.world.orders = [
            replace(order, ids=tuple(each for each in order.ids if each in self._state.entities))
            for order in self.world.orders
        ]
        self.arena.advance([order for order in self.world.orders if order.ids])
        self.world.after_game_turn(self.arena.board.take_refusals())

    def use(self, command: Command) -> object:
        """Carries out one of the scene's commands in stdlib/testing.bt."""
        if command.name == "Inspect":
            entity = command.arguments["Id"] and self._state.entities.get(arguments.entity_id(command))
            return entity_record(entity, entity.owner) if entity else None
        if command.name == "Entities":
            return self._entities(command)
        changes: dict[str, Callable[[Command], object]] = {
            "Put": self._put,
            "PutFoundation": self._put,
            "Kill": lambda command: kill(self._state, self._entity(arguments.entity_id(command))),
            "SetHitpoints": self._set_hitpoints,
            "SetAmount": self._set_amount,
            "SetResources": self._set_resources,
            "SetPhase": self._set_phase,
            "OrderFor": self._order_for,
        }
        result = changes[command.name](command)
        self.changed = True
        self.arena.refresh()
        self.world.forget_answers()
        return result

    def _entity(self, entity_id: int) -> ArenaEntity:
        if entity_id not in self._state.entities:
            raise Fault(f"there is no entity {entity_id} in the scene")
        return self._state.entities[entity_id]

    def _entities(self, command: Command) -> list[FrozenRecord]:
        owner = _owner(command, (GAIA, *_PLAYERS))
        wanted = None if command.arguments["Class"] is None else arguments.string(command, "Class")
        return [
            entity_record(entity, owner)
            for entity in self._state.entities.values()
            if entity.owner == owner and (wanted is None or wanted in classes_of(entity))
        ]

    def _put(self, command: Command) -> int:
        spec = _spec(self.arena.names(self.player).own(arguments.string(command, "Type")))
        name, foundation = spec.template.name, command.name == "PutFoundation"
        if foundation and "Structure" not in spec.template.classes:
            raise Fault(f"{name} is not a building, so it has no foundation")
        owner = _owner(command, (GAIA,) if name.startswith("gaia/") else _PLAYERS)
        x, z = (arguments.number(command, axis) for axis in "XZ")
        place, size = arguments.shown([x, z]), self.arena.size
        if not (0 <= x < size and 0 <= z < size):
            raise Fault(f"{place} is off the map, which is {size} metres wide")
        if self._state.terrain.nearest_land(x, z) != (x, z):
            raise Fault(f"{place} is in water, or at the map's very edge")
        return self._state.spawn(spec, owner, x, z, foundation=foundation).id

    def _set_hitpoints(self, command: Command) -> None:
        entity, health = self._entity(arguments.entity_id(command)), arguments.number(command, "Hitpoints")
        if entity.max_hitpoints is None:
            raise Fault(f"{entity.template.name} has no hitpoints")
        if not 0 < health <= entity.max_hitpoints:
            raise Fault(
                f"the hitpoints of {entity.template.name} are above 0 and at most {entity.max_hitpoints:g}"
            )
        entity.hitpoints = health
        entity.changed()

    def _set_amount(self, command: Command) -> None:
        entity, amount = self._entity(arguments.entity_id(command)), arguments.number(command, "Amount")
        if entity.kind is None:
            raise Fault(f"{entity.template.name} is not a supply or a treasure")
        if amount < 1 or amount % 1:
            raise Fault("an amount is a whole number from 1; `!Kill` takes a supply away")
        entity.amount = amount
        entity.changed()

    def _set_resources(self, command: Command) -> None:
        player, stock = self.arena.players[_owner(command, _PLAYERS)], _record(command, "Resources")
        for name in stock:
            if name not in RESOURCES:
                raise Fault(f"there is no resource {arguments.shown(name)}; there are {', '.join(RESOURCES)}")
            if arguments.number(replace(command, arguments=stock), name) < 0:
                raise Fault(f"a stock of {name} cannot be below 0")
        player.resources |= {name: +stock[name] for name in RESOURCES if name in stock}

    def _set_phase(self, command: Command) -> None:
        player = self._state.players[_owner(command, _PLAYERS)]
        now = PHASES.index(player.phase)
        goal = PHASES.index(arguments.choice(command, "Phase", PHASES[now:]))
        for phase in PHASES[now + 1 : goal + 1]:
            apply_technology(player, next(spec for spec in specs().values() if spec.reaches == phase))

    def _order_for(self, command: Command) -> None:
        ids = command.arguments["Ids"]
        listed = replace(command, arguments={"Ids": ids if type(ids) in LISTS else [ids]})
        name, given = arguments.string(command, "Order"), _record(command, "Arguments")
        entities = [self._entity(each) for each in arguments.entity_ids(listed)]
        self.world.orders += [self._order(command.agent, entity, name, given) for entity in entities]

    def _order(self, tester: Agent, entity: ArenaEntity, name: str, given: Mapping[str, Value]) -> Order:
        if entity.owner == GAIA:
            raise Fault(f"{entity.template.name} belongs to no player, and takes no orders")
        sight = Sight(self.arena, entity.owner)
        sight.discovered.update(each.id for each in self._state.entities.values() if each.kind is not None)
        giver = stand_in(tester, entity.id)
        try:
            return OrderCheck(self.arena, entity.owner, sight).order(Command(giver, name, (), given, True))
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


def _spec(name: str) -> Spec:
    # A technology's name has no folder.
    types = [each for each in specs() if "/" in each]
    found = [each for each in types if f"/{each}".endswith(f"/{name}")]
    if len(found) > 1:
        raise Fault(f"the type {arguments.shown(name)} could be {' or '.join(found)}")
    if not found:
        hint = did_you_mean(name, types if "/" in name else [each.rpartition("/")[2] for each in types])
        raise Fault(f"there is no type {arguments.shown(name)}" + (f"; {hint}" if hint else ""))
    return specs()[found[0]]
