"""A match in the arena, the built-in game.

Each turn, orders become tasks in units' queues and batches in buildings' queues. Every unit and building then
works on the first entry of its queue, and last all the turn's hits land.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Self

import msgspec

from botalk.worlds.arena.barter import RECOVERY_INTERVAL, recover_prices
from botalk.worlds.arena.baseline import Baseline
from botalk.worlds.arena.combat import SCAN_INTERVAL, act_when_idle, apply_hits, attack, attack_walk, shoot
from botalk.worlds.arena.economy import build, collect, gather, return_load, return_to
from botalk.worlds.arena.entities import ArenaEntity, ArenaPlayer, Task, TaskKind
from botalk.worlds.arena.healing import heal, heal_garrison
from botalk.worlds.arena.maps import MAPS, layout
from botalk.worlds.arena.movement import garrison, set_activity, visit, walk_to
from botalk.worlds.arena.orders import execute
from botalk.worlds.arena.production import produce
from botalk.worlds.arena.saved import SavedArena
from botalk.worlds.arena.saving import restore_state, save_state
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.arena.upgrading import upgrade
from botalk.worlds.rts.model import TURN_SECONDS, Order, Player, Statistics, Template
from botalk.worlds.rts.names import Names
from botalk.worlds.rts.passability import Grid, Passability
from botalk.worlds.rts.stagehand import BARE_LAND
from botalk.worlds.zeroad.releases import OLDEST, names_in

# Each does one turn of a unit's task, and returns True when the task is over.
_STEPS: dict[TaskKind, Callable[[State, ArenaEntity, Task], bool]] = {
    "walk": walk_to,
    "visit": visit,
    "attack_walk": attack_walk,
    "attack": attack,
    "garrison": garrison,
    "gather": gather,
    "collect": collect,
    "return": return_load,
    "return_to": return_to,
    "build": build,
    "heal": heal,
}


class Arena:
    """`baseline` lists the players that the built-in opponent, `Baseline`, plays."""

    missing_orders: tuple[str, ...] = ("Capture",)

    def __init__(self, map_name: str = MAPS[0], seed: int = 0, baseline: Sequence[int] = ()) -> None:
        made = layout(map_name, seed)
        state = State(made.terrain)
        for name, owner, x, z in made.entities:
            state.spawn(specs()[name], owner, x, z)
        self._adopt(map_name, state, [Baseline(state, player) for player in baseline])
        self.refresh()

    def _adopt(self, map_name: str, state: State, scripts: list[Baseline]) -> None:
        self.state = state
        self.board = state.board
        self.players: dict[int, Player] = dict(state.players)
        self.map_name = map_name
        self.size: float = state.terrain.size
        self.circular = False
        self.time = state.time
        self.over = False
        self.winner: int | None = None
        self.scripts = scripts

    def save(self) -> SavedArena:
        return SavedArena.of(
            self, state=save_state(self.state), baselines=[each.save() for each in self.scripts]
        )

    @classmethod
    def restore(cls, saved: SavedArena) -> Self:
        game: Self = cls.__new__(cls)
        state = restore_state(saved.state)
        game._adopt(saved.map_name, state, [Baseline.restore(state, each) for each in saved.baselines])
        game.over, game.winner = saved.over, saved.winner
        return game

    def checkpoint(self) -> Callable[[], "Arena"]:
        packed = zlib.compress(msgspec.msgpack.encode(self.save()), 1)
        return lambda: Arena.restore(msgspec.msgpack.decode(zlib.decompress(packed), type=SavedArena))

    def looking(self) -> AbstractContextManager[None]:
        return nullcontext()

    def names(self, player: int) -> Names:
        return names_in(OLDEST, self.players[player].civ)

    def template(self, player: int, name: str) -> Template | None:
        return self.state.players[player].templates.get(name)

    def can_build(self, player: int, template: Template, x: float, z: float, angle: float) -> bool:
        state, owner = self.state, self.state.players[player]
        if not (owner.explored.has(x, z) and state.fits(player, specs()[template.name], x, z)):
            return False
        site = ArenaEntity(0, template, player, x, z, spec=specs()[template.name])
        return state.territory(x, z) == player or state.is_seen(site, player)

    def passability(self, way: str) -> Passability:
        return self.state.terrain.passability[way]

    def explored(self, player: int) -> Grid:
        return self.state.players[player].explored.seen

    def territory(self, x: float, z: float) -> int:
        return self.state.territory(x, z)

    def advance(self, orders: Sequence[Order]) -> None:
        state = self.state
        for order in (*orders, *(order for script in self.scripts for order in script.orders())):
            execute(state, order)
        state.turn += 1
        self.time = state.time = round(state.turn * TURN_SECONDS, 1)
        # The players take turns at being first to a contested tree or treasure.
        for number in (1, 2) if state.turn % 2 else (2, 1):
            self._move(state.players[number])
        apply_hits(state)
        if state.price_shifts and state.turn % RECOVERY_INTERVAL == 0:
            recover_prices(state)
        self.refresh()

    def _move(self, player: ArenaPlayer) -> None:
        state = self.state
        for unit in player.units.values():
            if not unit.placed:
                continue
            tasks = unit.tasks
            if tasks:
                task = tasks[0]
                if _STEPS[task.kind](state, unit, task):
                    tasks.remove(task)
                    if not unit.placed:
                        tasks.clear()
                    elif not tasks:
                        set_activity(unit, "Idle")
                        act_when_idle(state, unit)
                task.begun = True
            elif (state.turn + unit.id) % SCAN_INTERVAL == 0:
                act_when_idle(state, unit)
        for building in player.buildings.values():
            if building.batches:
                produce(state, building)
            elif building.upgrading:
                upgrade(state, building, building.upgrading)
            if building.garrisoned and building.template.garrison_healing:
                heal_garrison(state, building)
            if building.spec.arrows and building.progress is None and state.turn % 2 == 0:
                shoot(state, building)

    def refresh(self) -> None:
        """Brings the players' figures and the victory up to date, after a turn or a change from outside."""
        players = self.state.players
        stale = [player for player in players.values() if player.stale]
        for player in stale:
            self.state.refresh(player)
        if stale and self.map_name != BARE_LAND:
            for player in players.values():
                player.defeated = not _survives(player)
            standing = [number for number, player in players.items() if not player.defeated]
            self.over = len(standing) < len(players)
            self.winner = standing[0] if len(standing) == 1 else None

    def water(self) -> list[list[bool]]:
        return list(self.state.terrain.water.tolist())

    def statistics(self) -> dict[int, Statistics]:
        return {
            number: Statistics(
                **player.counts,
                explored_percent=100 * float(player.explored.seen.mean()),
                gathered=dict(player.gathered),
            )
            for number, player in self.state.players.items()
        }

    def close(self) -> None:
        return None


def _survives(player: ArenaPlayer) -> bool:
    entities = (*player.units.values(), *player.buildings.values())
    return any(
        "ConquestCritical" in entity.template.classes and entity.progress is None for entity in entities
    )
