"""One bot in a match: its society, with an agent for each of its player's entities."""

import time
from contextlib import suppress
from typing import Protocol

from botalk.match.bot import Bot
from botalk.runtime import Agent, FaultReport
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.values.kinds import FrozenRecord
from botalk.worlds.rts.game import Game
from botalk.worlds.rts.model import FIRST_SERVICE_ID, Order
from botalk.worlds.rts.player_world import PlayerWorld


class Listener(Protocol):
    """Whoever hears what a bot's agents log, say and get wrong."""

    def line(self, player: int, agent: Agent, text: str, spoken: bool) -> None: ...

    def fault(self, player: int, report: FaultReport) -> None: ...


class _ReportingWorld(PlayerWorld):
    def __init__(self, game: Game, player: int, listener: Listener | None) -> None:
        super().__init__(game, player)
        self.faults = 0
        self._listener = listener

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


class Side:
    def __init__(self, bot: Bot, game: Game, player: int, seed: int, listener: Listener | None) -> None:
        self.player = player
        self.world = _ReportingWorld(game, player, listener)
        # Both players have the same service ids, so the seed must tell their streams apart.
        self.society = ObservableSociety(self.world, seed=2 * seed + player, first_id=FIRST_SERVICE_ID)
        # The CPU time of each turn, sight and order checks included.
        self.cycle_ms: list[float] = []
        self.bot = bot
        self._board = game.board
        self._with_agents: set[int] = set()
        self.society.spawn_as = lambda module: self.bot.as_service(module)
        for service in bot.services:
            self.society.add(service)

    def think(self, changed_ids: list[int], events: dict[tuple[int, int], list[FrozenRecord]]) -> list[Order]:
        began = time.thread_time()
        for entity_id in changed_ids:
            self._follow(entity_id)
        self.world.begin_turn(events)
        self.society.step()
        self.cycle_ms.append((time.thread_time() - began) * 1000)
        return self.world.orders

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
