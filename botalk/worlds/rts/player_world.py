"""One player's side of a match, as the `World` of its agents."""

from collections.abc import Iterator
from contextlib import contextmanager

from botalk.runtime import Agent, Command, Fault, World
from botalk.runtime.hooks import RememberingWorld
from botalk.runtime.observer import GivenOrder
from botalk.runtime.values.kinds import FrozenList, FrozenRecord
from botalk.worlds.rts import arguments
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import Order, Template
from botalk.worlds.rts.order_ledger import OrderLedger
from botalk.worlds.rts.orders import LARGEST_BATCH, OrderCheck, can_build
from botalk.worlds.rts.reasons import Refusal
from botalk.worlds.rts.recent_events import RecentEvents
from botalk.worlds.rts.records import (
    entity_record,
    participant_record,
    player_record,
    price_record,
    template_record,
)
from botalk.worlds.rts.sight import Sight
from botalk.worlds.rts.terrain_senses import TERRAIN_SENSES, TerrainSenses

_NOTHING = FrozenList()


class PlayerWorld(World, RememberingWorld):
    """Call `begin_turn`, step the society, hand `orders` to the game, then call `after_game_turn`."""

    def __init__(self, game: Game, player: int) -> None:
        self.orders: list[Order] = []
        self.recent_events = RecentEvents()
        self._game = game
        self._player = player
        self._sight = Sight(game, player)
        self._terrain = TerrainSenses(game, player)
        self._check = OrderCheck(game, player, self._sight)
        self._map = FrozenRecord({"Size": game.size, "Circular": game.circular})
        self._events: dict[tuple[int, int], list[FrozenRecord]] = {}
        # The game stands still while agents think, so an answer holds for the whole turn.
        self._answers: dict[object, object] = {}
        # Only an observed society has one.
        self._ledger: OrderLedger | None = None

    @property
    def discovered(self) -> set[int]:
        """See `Sight`. With `recent_events`, all that this world carries from one turn to the next."""
        return self._sight.discovered

    @contextmanager
    def looking(self) -> Iterator[None]:
        kept = self._sight.discovered, self._answers
        self._sight.discovered, self._answers = set(self.discovered), {}
        try:
            with self._game.looking():
                yield
        finally:
            self._sight.discovered, self._answers = kept

    def begin_turn(self, events: dict[tuple[int, int], list[FrozenRecord]]) -> None:
        """`events` is what the board gathered during the last turn."""
        self.orders = []
        self._events = events
        self.recent_events.begin_turn(self._player, events)
        self._answers = {}

    def after_game_turn(self, refusals: list[tuple[Order, str]]) -> None:
        if self._ledger is not None:
            self._ledger.settle(self.orders, refusals, self._game.board.entities)

    def end_turn(self, orders: list[Command]) -> None:
        # Between turns, the world is then the same as a copy of it.
        self._events, self._answers = {}, {}

    def state(self, agent: Agent, name: str) -> object:
        if name == "Me":
            me = self._sight.own(agent.id)
            return me and entity_record(me, self._player)
        if name == "Events":
            events = self._events.get((self._player, agent.id))
            return _NOTHING if events is None else FrozenList(events)
        if name in self._sight.layers:
            key = agent.id, name
            if key not in self._answers:
                self._answers[key] = self._sight.listed(self._sight.own(agent.id), name)
            return self._answers[key]
        if name == "Player":
            if name not in self._answers:
                self._answers[name] = player_record(self._game.players[self._player])
            return self._answers[name]
        if name == "Players":
            players = self._game.players
            return FrozenList([participant_record(each, players[self._player]) for each in players.values()])
        if name == "Time":
            return self._game.time
        return self._map if name == "Map" else None

    def call(self, command: Command) -> object:
        if not command.is_order:
            return self._sense(command)
        try:
            self.orders.append(self._check.order(command))
        except Refusal as reason:
            self._game.board.refuse(Order(self._player, command.agent.id, command.name, ()), str(reason))
            if type(command) is GivenOrder:
                command.refuse(str(reason))
        else:
            if type(command) is GivenOrder:
                self._ledger = self._ledger or OrderLedger()
                self._ledger.given[len(self.orders) - 1] = command
        return None

    def _price(self, command: Command, template: Template) -> FrozenRecord | None:
        building = self._sight.own(arguments.entity_id(command))
        count = arguments.count(command, LARGEST_BATCH)
        if building is None or building.progress is not None:
            return None
        makes = template.name in building.trains or template.name in building.template.researches
        return price_record(building.price(template, count)) if makes else None

    def _sense(self, command: Command) -> object:
        if command.name in TERRAIN_SENSES:
            return self._terrain.answer(command)
        me = self._sight.own(command.agent.id)
        if command.name == "EventsSince":
            agent = command.agent
            return self.recent_events.since(agent.id, arguments.number(command, "Turn"), agent.turn)
        if command.name == "Look":
            return (
                None
                if command.arguments["Id"] is None
                else self._sight.look(me, arguments.entity_id(command))
            )
        if command.name == "Nearby":
            return self._sight.nearby(
                me, arguments.string(command, "Class"), arguments.number(command, "Range")
            )
        template = arguments.template(command, self._game, self._player)
        if command.name == "Template":
            available = self._game.players[self._player].available
            return template and template_record(template, template.name in available)
        if template is None:
            raise Fault(f"there is no type {arguments.shown(command.arguments['Type'])}")
        if command.name == "Price":
            return self._price(command, template)
        site = template, arguments.number(command, "X"), arguments.number(command, "Z")
        if site not in self._answers:
            self._answers[site] = can_build(self._game, self._player, *site, 0)
        return self._answers[site]
