"""The world. It shows the agents logs and spans, and turns their orders into walks over tiles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import dist, isqrt
from pathlib import Path
from random import Random
from typing import Any

from terrain import Terrain, Tile

import botalk

TRADES = {"Fell": "Harvester", "Haul": "Collector", "Lay": "Engineer"}
READY = {"Fell": "Standing", "Haul": "Felled", "Lay": "Stored"}
TURNS_TO = {"Fell": 6, "Lay": 4}
SMALLEST_BANK = 6
COLOURS = {"Standing": "forestgreen", "Felled": "peru", "Stored": "peru"}
COLOURS |= {"Harvester": "crimson", "Collector": "darkorchid", "Engineer": "royalblue"}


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


class Valley(botalk.World):
    """`width` is the river's, in spans, and each tree gives one. `size` is that of the square bank."""

    def __init__(
        self,
        seed: int,
        width: int = 6,
        size: int | None = None,
        trees: int | None = None,
        storm: bool = True,
        together: bool = True,
    ) -> None:
        trees = width + 2 if trees is None else trees
        size = size or max(11, 2 * isqrt(trees))
        if width < 1 or size < SMALLEST_BANK:
            raise ValueError(f"width must be at least 1, and size at least {SMALLEST_BANK}")
        random = Random(seed)
        self.terrain = terrain = Terrain(size, width, random)
        if trees > len(terrain.clearings):
            raise ValueError(f"a bank of size {size} has no room for {trees} trees")
        sites = sorted(random.sample(terrain.clearings, trees), key=lambda tile: dist(tile, terrain.depot))
        self.logs = {f"Log{number}": Log(tile) for number, tile in enumerate(sites, 1)}
        self.gaps = list(range(1, width + 1))
        self.workers: dict[int, Worker] = {}
        self.turn = 0
        self._together = together
        # The storm waits until half of the trees that are needed are down.
        self._storm_after = width // 2 if storm else None
        self._gamestate: dict[str, object] = {}
        self._update_gamestate()

    def join(self, society: botalk.Society) -> None:
        worker, foreman = (
            botalk.load(Path(__file__).with_name(f"{name}.bt")) for name in ("worker", "foreman")
        )
        for place, trade in enumerate(TRADES.values(), 4):
            self.workers[society.add(worker)] = Worker(trade, (self.terrain.size - place, self.terrain.road))
        boss = society.add(foreman)
        society.tell(boss, "Crew", "Together", believe_true=self._together)
        for id, each in self.workers.items():
            society.tell(boss, "Worker", id, {"Trade": each.trade})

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
            if worker.log not in self.logs or next(worker.task, "done"):
                worker.log = None
        self._storm()
        self._update_gamestate()

    def figures(self) -> dict[str, float]:
        working = sum(bool(worker.log) for worker in self.workers.values())
        return {"Spans": self.terrain.width - len(self.gaps), "Working": working}

    def picture(self) -> dict[str, Any]:
        def box(tile: Tile, colour: str, width: int = 1, height: int = 1) -> dict[str, Any]:
            x, z = tile
            return {"shape": "box", "x": x, "z": z, "width": width, "height": height, "colour": colour}

        def disc(tile: Tile, radius: float, kind: str, **more: object) -> dict[str, Any]:
            x, z = tile[0] + 0.5, tile[1] + 0.5
            return {"shape": "circle", "x": x, "z": z, "radius": radius, "colour": COLOURS[kind], **more}

        terrain, size = self.terrain, self.terrain.size
        logs = {name: log for name, log in self.logs.items() if log.state != "Laid"}
        shapes = [
            box((size, 0), "lightskyblue", terrain.width, size),
            box(terrain.depot, "wheat") | {"label": "depot"},
            *(box(rock, "darkgray") for rock in sorted(terrain.rocks)),
            *(box(terrain.span(number + 1), "peru") for number in range(terrain.width - len(self.gaps))),
            *(
                disc(each.tile, 0.45, each.trade, label=each.trade, agent=id)
                for id, each in self.workers.items()
            ),
            *(disc(log.tile, 0.3, log.state, label=f"{name}: {log.state}") for name, log in logs.items()),
        ]
        return {"width": size + terrain.width + 2, "height": size, "shapes": shapes}

    def _storm(self) -> None:
        """Once, a storm takes the tree that the harvester is walking to."""
        target = next(iter(self.workers.values())).log
        if target and sum(log.state != "Standing" for log in self.logs.values()) == self._storm_after:
            self._storm_after = None
            del self.logs[target]
            print(f"[{self.turn}] A storm takes {target}")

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
