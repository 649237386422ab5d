"""The world. It shows the agents logs and spans, and turns their orders into walks over tiles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist
from random import Random

from terrain import Terrain, Tile

import botalk

TRADES = {"Fell": "Harvester", "Haul": "Collector", "Lay": "Engineer"}
READY = {"Fell": "Standing", "Haul": "Felled", "Lay": "Stored"}
TURNS_TO = {"Fell": 6, "Lay": 4}


@dataclass
class Log:
    tile: Tile
    state: str = "Standing"


@dataclass
class Worker:
    trade: str
    tile: Tile
    # The log that it is working on, and what is left to do: one item a turn.
    log: str | None = None
    task: Iterator[None] = field(default_factory=lambda: iter(()))
    # For each turn, the log that it worked on.
    history: list[str | None] = field(default_factory=list)


class Valley(botalk.World):
    def __init__(self, *, width: int, size: int, trees: int, seed: int, storm: bool) -> None:
        random = Random(seed)
        self.terrain = terrain = Terrain(size, width, random)
        if trees > len(terrain.clearings):
            raise ValueError(f"a bank of size {size} has no room for {trees} trees")
        sites = sorted(random.sample(terrain.clearings, trees), key=lambda tile: dist(tile, terrain.depot))
        self.logs = {f"Log{number}": Log(tile) for number, tile in enumerate(sites, 1)}
        self.gaps = list(range(1, width + 1))
        self.workers = {
            id: Worker(trade, (size - 3 - id, terrain.road)) for id, trade in enumerate(TRADES.values(), 1)
        }
        self.turn = 0
        self.news: list[tuple[int, str]] = []
        # The storm waits until half of the trees that are needed are down.
        self._storm_after = width // 2 if storm else None
        self._gamestate: dict[str, object] = {}
        self._update_gamestate()

    def state(self, agent: botalk.Agent, name: str) -> object:
        return self._gamestate.get(name)

    def call(self, command: botalk.Command) -> None:
        worker, name = self.workers.get(command.agent.id), command.arguments.get("Log")
        if not worker or worker.trade != TRADES.get(command.name) or worker.log:
            raise botalk.Fault(f"{command.name} needs an idle worker of the right trade")
        if name not in self.logs or self.logs[name].state != READY[command.name]:
            raise botalk.Fault(f"{name} is not {READY[command.name].lower()}")
        if command.name == "Lay" and [command.arguments["Span"]] != self.gaps[:1]:
            raise botalk.Fault("spans are laid in order, from the bank")

    def end_turn(self, orders: list[botalk.Command]) -> None:
        self.turn += 1
        for order in orders:
            worker = self.workers[order.agent.id]
            name = worker.log = order.arguments["Log"]
            tasks = {"Fell": self._fell, "Haul": self._haul, "Lay": self._lay}
            worker.task = tasks[order.name](worker, self.logs[name])
        for worker in self.workers.values():
            worker.history.append(worker.log)
            if worker.log not in self.logs or next(worker.task, "done"):
                worker.log = None
        self._storm()
        self._update_gamestate()

    def speak(self, agent: botalk.Agent, text: str) -> None:
        self.news.append((agent.turn, f"{agent.name}: {text}"))

    def _storm(self) -> None:
        """Once, a storm takes the tree that the harvester is walking to."""
        target = self.workers[1].log
        if target and sum(log.state != "Standing" for log in self.logs.values()) == self._storm_after:
            self._storm_after = None
            del self.logs[target]
            self.news.append((self.turn, f"A storm takes {target}"))

    def _update_gamestate(self) -> None:
        self._gamestate = {
            "Logs": botalk.freeze({name: log.state for name, log in self.logs.items()}),
            "Gaps": botalk.freeze(self.gaps),
            "Busy": botalk.freeze([id for id, worker in self.workers.items() if worker.log]),
        }

    def _walk(self, worker: Worker, end: Tile, load: Log | None = None) -> Iterator[None]:
        for tile in self.terrain.path(worker.tile, end):
            worker.tile = tile
            if load:
                load.tile = tile
            yield

    def _fell(self, worker: Worker, log: Log) -> Iterator[None]:
        yield from self._walk(worker, log.tile)
        yield from [None] * TURNS_TO["Fell"]
        log.state = "Felled"

    def _haul(self, worker: Worker, log: Log) -> Iterator[None]:
        yield from self._walk(worker, log.tile)
        yield from self._walk(worker, self.terrain.depot, log)
        log.state = "Stored"

    def _lay(self, worker: Worker, log: Log) -> Iterator[None]:
        yield from self._walk(worker, log.tile)
        yield from self._walk(worker, self.terrain.span(self.gaps[0] - 1), log)
        yield from [None] * TURNS_TO["Lay"]
        self.terrain.lay(self.gaps.pop(0))
        log.state = "Laid"
