"""One bot in a match: its society, with an agent for each of its player's entities."""

import time
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, Self, TypeAlias

from botalk.helpers import Helpers
from botalk.match.bot import Bot
from botalk.project.helper_files import texts_of
from botalk.runtime import Agent, Command, FaultReport
from botalk.runtime.hooks import ObservableSociety, SuppliedWorld
from botalk.runtime.values.kinds import FrozenRecord
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import FIRST_SERVICE_ID, Order
from botalk.worlds.rts.names import Translator
from botalk.worlds.rts.player_world import PlayerWorld

if TYPE_CHECKING:
    from botalk.match.saved import SavedSide
    from botalk.runtime.saving import Snapshot

# By player and entity.
_Events: TypeAlias = dict[tuple[int, int], list[FrozenRecord]]


class Listener(Protocol):
    """Whoever hears what a bot's agents log, say and get wrong."""

    def line(self, player: int, agent: Agent, text: str, spoken: bool) -> None: ...

    def fault(self, player: int, report: FaultReport) -> None: ...


class _ReportingWorld(PlayerWorld, SuppliedWorld):
    supplier: Helpers

    def __init__(self, game: Game, player: int, listener: Listener | None, helpers: Helpers) -> None:
        super().__init__(game, player)
        self.supplier = helpers
        self.faults = 0
        self._listener = listener
        self._missed: _Events = {}
        self._translator = Translator(game.names(player), (), ())

    def show_names_for(self, bot: Bot) -> None:
        helpers = texts_of(bot.compiled.helpers).values()
        self._translator = Translator(self._game.names(self._player), bot.modules, helpers)

    def begin_turn(self, events: _Events) -> None:
        super().begin_turn(events)
        if self._missed:
            for key, told in events.items():
                self._missed.setdefault(key, []).extend(told)
            self._events, self._missed = self._missed, {}

    def go_on(self, events: _Events) -> None:
        """The game has played on while the society was paused. Agents get these events in their next turn."""
        unchanged = self._events
        super().begin_turn(events)
        self._events = unchanged
        self._translator.forget()
        for key, told in events.items():
            if key[0] == self._player:
                self._missed.setdefault(key, []).extend(told)

    def state(self, agent: Agent, name: str) -> object:
        return self._translator.show(super().state(agent, name))

    def call(self, command: Command) -> object:
        return self._translator.show(super().call(command))

    def end_turn(self, orders: list[Command]) -> None:
        super().end_turn(orders)
        self._translator.forget()

    def log(self, agent: Agent, text: str) -> None:
        if self._listener is not None:
            self._listener.line(self._player, agent, text, False)

    def speak(self, agent: Agent, text: str) -> None:
        if self._listener is not None:
            self._listener.line(self._player, agent, text, True)

    def fault(self, report: FaultReport) -> None:
        self.faults += 1
        if self._listener is not None:
            self._listener.fault(self._player, report)


def _society_seed(seed: int, player: int) -> int:
    """All players have the same service ids, so this must tell their random streams apart.

    A match's seed is below 2**31, so no two pairs of seed and player give the same.
    """
    return 2 * seed + player if player <= 2 else (player << 32) + seed


class Side:
    def __init__(
        self, bot: Bot, game: Game, player: int, seed: int, listener: Listener | None, helpers: Helpers
    ) -> None:
        world = _ReportingWorld(game, player, listener, helpers)
        society = ObservableSociety(world, seed=_society_seed(seed, player), first_id=FIRST_SERVICE_ID)
        self._adopt(bot, game, player, world, society)
        for service in bot.services:
            society.add(service)

    def _adopt(
        self, bot: Bot, game: Game, player: int, world: _ReportingWorld, society: ObservableSociety
    ) -> None:
        self.player = player
        self.world = world
        self.society = society
        # The CPU time of each turn, sight and order checks included, and the time that helpers waited.
        self.cycle_ms: list[float] = []
        # The game's turns in which it could not begin one of its own, and why it lost the latest.
        self.lost_turns = 0
        self.overspent: str | None = None
        self.use(bot)
        self._board = game.board
        self._with_agents: set[int] = set()
        society.spawn_as = lambda module: self.bot.as_service(module)

    @property
    def helpers(self) -> Helpers:
        return self.world.supplier

    def use(self, bot: Bot) -> None:
        """For the agents that are born from now on, and for the names that all are shown."""
        self.bot = bot
        self.world.show_names_for(bot)

    def save(self) -> "SavedSide":
        """Between turns: all but its bot and its society."""
        from botalk.match.saved import SavedSide

        times = Counter(float(f"{each:.3g}") for each in self.cycle_ms)
        world = self.world
        return SavedSide(
            self.player,
            world.faults,
            sorted(world.discovered),
            sorted(self._with_agents),
            sorted(times.items()),
            recent_events=world.recent_events.save(),
        )

    @classmethod
    def restore(
        cls,
        bot: Bot,
        game: Game,
        listener: Listener | None,
        saved: "SavedSide",
        snapshot: "Snapshot",
        helpers: Helpers,
    ) -> Self:
        side: Self = cls.__new__(cls)
        world = _ReportingWorld(game, saved.player, listener, helpers)
        side._adopt(bot, game, saved.player, world, ObservableSociety.from_snapshot(snapshot, world))
        if sum(turns for _, turns in saved.cycle_ms) > side.society.turn:
            raise ValueError("more times than turns")
        side.cycle_ms = [each for each, turns in saved.cycle_ms for _ in range(turns)]
        side._with_agents = set(saved.with_agents)
        world.faults = saved.faults
        world.discovered.update(saved.discovered)
        world.recent_events.restore(saved.recent_events)
        return side

    def think(self, changed_ids: list[int], events: _Events) -> list[Order]:
        """If its budget pauses a turn, the orders so far are given: they were checked against this board."""
        began = self._seconds()
        for entity_id in changed_ids:
            self._follow(entity_id)
        if self.society.paused:
            self.lost_turns += 1
            self.overspent = self.society.overspent
            self.society.lose_turn()
            self.world.go_on(events)
        else:
            self.world.begin_turn(events)
        self.society.step()
        self.cycle_ms.append((self._seconds() - began) * 1000)
        return self.world.orders

    def _seconds(self) -> float:
        return time.thread_time() + self.helpers.waited

    def _follow(self, entity_id: int) -> None:
        entity = self._board.entities.get(entity_id)
        if entity is not None and entity.owner == self.player:
            if entity_id not in self._with_agents:
                self._with_agents.add(entity_id)
                self.society.add(self.bot.module_for(entity.template.classes), id=entity_id)
        elif entity_id in self._with_agents:
            self._with_agents.remove(entity_id)
            # Its agent may have said `!Die` before.
            with suppress(KeyError):
                self.society.remove(entity_id)
