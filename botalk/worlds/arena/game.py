"""A match in the arena."""

from collections.abc import Sequence

from botalk.worlds.arena.baseline import Baseline
from botalk.worlds.arena.fighting import LOOK_EVERY, land_blows, look_around, shoot
from botalk.worlds.arena.maps import MAPS, layout
from botalk.worlds.arena.obeying import obey
from botalk.worlds.arena.producing import produce
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.arena.things import Realm, Thing
from botalk.worlds.arena.walking import show
from botalk.worlds.rts.model import TURN_SECONDS, Order, Statistics, Template
from botalk.worlds.rts.sight import sees


class Arena:
    """`baseline` lists the players that the arena's own script plays."""

    def __init__(self, map_name: str = MAPS[0], seed: int = 0, baseline: Sequence[int] = ()) -> None:
        made = layout(map_name, seed)
        self.state = state = State(made.terrain)
        for name, owner, x, z in made.entities:
            state.spawn(specs()[name], owner, x, z)
        self.board = state.board
        self.players = {number: realm.player for number, realm in state.realms.items()}
        self.map_name = map_name
        self.size: float = made.terrain.size
        self.circular = False
        self.time: float = 0
        self.over = False
        self.winner: int | None = None
        self.scripts = [Baseline(state, player) for player in baseline]
        self._contested = bool(made.entities)
        self.settle()

    def template(self, player: int, name: str) -> Template | None:
        return self.state.realms[player].templates.get(name)

    def can_build(self, player: int, template: Template, x: float, z: float, angle: float) -> bool:
        state, realm = self.state, self.state.realms[player]
        if not (realm.explored.has(x, z) and state.fits(player, specs()[template.name], x, z)):
            return False
        site = Thing(0, template, player, x, z, spec=specs()[template.name])
        lookouts = (*realm.units.values(), *realm.buildings.values())
        return state.territory(x, z) == player or any(sees(each, site) for each in lookouts)

    def advance(self, orders: Sequence[Order]) -> None:
        state = self.state
        for order in (*orders, *(order for script in self.scripts for order in script.orders())):
            obey(state, order)
        state.turn += 1
        self.time = state.time = round(state.turn * TURN_SECONDS, 1)
        # The players take turns at being first to a contested tree or treasure.
        for number in (1, 2) if state.turn % 2 else (2, 1):
            self._move(state.realms[number])
        land_blows(state)
        self.settle()

    def _move(self, realm: Realm) -> None:
        state = self.state
        for unit in realm.units.values():
            if not unit.placed:
                continue
            tasks = unit.tasks
            if tasks:
                task = tasks[0]
                if task.step(state, unit, task):
                    tasks.remove(task)
                    if not unit.placed:
                        tasks.clear()
                    elif not tasks:
                        show(unit, "Idle")
                        look_around(state, unit)
            elif (state.turn + unit.id) % LOOK_EVERY == 0:
                look_around(state, unit)
        for building in realm.buildings.values():
            if building.batches:
                produce(state, building)
            if building.spec.arrows and building.progress is None and state.turn % 2 == 0:
                shoot(state, building)

    def settle(self) -> None:
        """Brings the players' figures and the victory up to date, after a turn or a change from outside."""
        realms = self.state.realms
        unsettled = [realm for realm in realms.values() if realm.unsettled]
        for realm in unsettled:
            self.state.settle(realm)
        if unsettled and self._contested:
            standing = [number for number, realm in realms.items() if _stands(realm)]
            self.over = len(standing) < len(realms)
            self.winner = standing[0] if len(standing) == 1 else None

    def statistics(self) -> dict[int, Statistics]:
        return {
            number: Statistics(
                **realm.tally,
                explored_percent=100 * float(realm.explored.seen.mean()),
                gathered=dict(realm.gathered),
            )
            for number, realm in self.state.realms.items()
        }

    def close(self) -> None:
        return None


def _stands(realm: Realm) -> bool:
    things = (*realm.units.values(), *realm.buildings.values())
    return any("ConquestCritical" in thing.template.classes and thing.progress is None for thing in things)
