"""The arena's own opponent: one script that sees the whole map and orders every unit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import cos, hypot, sin, tau
from typing import Any, Self

from botalk.worlds.arena.entities import ArenaEntity
from botalk.worlds.arena.saved import SavedBaseline
from botalk.worlds.arena.specs import CIV, Spec, specs
from botalk.worlds.arena.state import State
from botalk.worlds.rts.board import SUPPLIES
from botalk.worlds.rts.model import GAIA, Order

_THINK_EVERY = 10
_WOMEN = 44
_POPULATION = 140
_SHARES = {"Food": 0.46, "Wood": 0.34, "Stone": 0.15, "Metal": 0.05}
# When jobs are shared out, this much of a resource in stock counts as one gatherer of it.
_STOCK_PER_GATHERER = 100
_FIRST_WAVE, _WAVE_GROWTH, _LARGEST_WAVE = 24, 12, 70
_ALARM_RANGE = 90
_FAR_FROM_DROP_SITE = 30
_FARMERS_PER_FIELD = 5
# Buildings besides houses, fields and storehouses: the population at which each is wanted.
_WANTED = (
    ("barracks", 1, 24),
    ("barracks", 2, 55),
    ("forge", 1, 70),
    ("temple", 1, 85),
    ("market", 1, 95),
    ("arsenal", 1, 100),
)


def _spec(name: str) -> Spec:
    return specs().get(f"structures/{CIV}/{name}") or specs()[f"units/{CIV}/{name}"]


def _nearest(entities: Iterable[ArenaEntity], to: ArenaEntity) -> ArenaEntity | None:
    return min(entities, key=lambda entity: hypot(entity.x - to.x, entity.z - to.z), default=None)


def _is(entity: ArenaEntity, wanted: str) -> bool:
    return wanted in entity.template.classes


class Baseline:
    def __init__(self, state: State, player: int) -> None:
        self._state = state
        self._me, self._enemy = state.players[player], state.players[3 - player]
        self._jobs: dict[int, str] = {}
        self._army: set[int] = set()
        self._wave = _FIRST_WAVE
        self._orders: list[Order] = []
        self._budget: dict[str, float] = {}

    def save(self) -> SavedBaseline:
        return SavedBaseline(self._me.id, dict(self._jobs), sorted(self._army), self._wave)

    @classmethod
    def restore(cls, state: State, saved: SavedBaseline) -> Self:
        made = cls(state, saved.player)
        made._jobs, made._army, made._wave = dict(saved.jobs), set(saved.army), saved.wave
        return made

    def orders(self) -> list[Order]:
        player = self._me
        self._orders = []
        if self._state.turn % _THINK_EVERY or not player.buildings:
            return []
        self._budget = dict(player.resources)
        self._army.intersection_update(player.units)
        self._jobs = {
            unit: job for unit, job in self._jobs.items() if unit in player.units and unit not in self._army
        }
        home = next(iter(player.buildings.values()))
        under_attack = self._defend(home)
        self._attack(home)
        workers = [unit for unit in player.units.values() if unit.builds and unit.id not in self._army]
        if under_attack:
            workers = [unit for unit in workers if not _is(unit, "Soldier")]
        self._employ(workers, home)
        self._build(workers, home)
        self._produce()
        return self._orders

    def _order(self, name: str, actors: Sequence[ArenaEntity], **arguments: Any) -> None:
        if actors:
            self._orders.append(Order(self._me.id, 0, name, tuple(each.id for each in actors), **arguments))

    def _afford(self, spec: Spec, count: int = 1) -> bool:
        """Takes the price from the turn's budget even if it falls short, which saves up for the purchase."""
        if spec.template.name not in self._me.available:
            return False
        for name, price in spec.template.cost.items():
            self._budget[name] -= price * count
        return all(self._budget[name] >= 0 for name in spec.template.cost)

    def _defend(self, home: ArenaEntity) -> bool:
        raiders = [
            each
            for each in self._state.near((3 - self._me.id,), home.x, home.z, _ALARM_RANGE)
            if each.template.speed
        ]
        if raiders:
            soldiers = [
                unit for unit in self._me.units.values() if _is(unit, "Soldier") and unit.id not in self._army
            ]
            called = sorted(soldiers, key=lambda unit: hypot(unit.x - raiders[0].x, unit.z - raiders[0].z))[
                : 3 * len(raiders)
            ]
            self._order(
                "AttackWalk",
                [unit for unit in called if unit.activity != "Attacking"],
                x=raiders[0].x,
                z=raiders[0].z,
            )
        return bool(raiders)

    def _enemy_is_beaten(self) -> bool:
        return not any(_is(unit, "Soldier") for unit in self._enemy.units.values())

    def _attack(self, home: ArenaEntity) -> None:
        fighters = [unit for unit in self._me.units.values() if _is(unit, "Soldier") or _is(unit, "Siege")]
        reserve = [unit for unit in fighters if unit.id not in self._army]
        free = [unit for unit in fighters if unit.id in self._army and unit.activity == "Idle"]
        # A beaten enemy is given no time: whoever is ready joins the siege.
        if len(reserve) >= self._wave or (self._enemy_is_beaten() and len(self._army) >= _FIRST_WAVE // 2):
            if not self._enemy_is_beaten():
                self._wave = min(_LARGEST_WAVE, self._wave + _WAVE_GROWTH)
            self._army.update(unit.id for unit in reserve)
            free += reserve
        enemies = (*self._enemy.buildings.values(), *self._enemy.units.values())
        target = _nearest(
            (each for each in enemies if each.placed and _is(each, "ConquestCritical")),
            free[0] if free else home,
        )
        if target is not None:
            self._order("AttackWalk", free, x=target.x, z=target.z)

    def _employ(self, workers: list[ArenaEntity], home: ArenaEntity) -> None:
        idle = [unit for unit in workers if unit.activity == "Idle"]
        for unit in idle:
            self._jobs.pop(unit.id, None)
        for unit in idle or self._worker_to_reassign(workers):
            need = self._needs()
            # Women farm twice as fast as soldiers.
            need["Food"] += -3 if _is(unit, "Soldier") else 3
            for resource in sorted(need, key=lambda name: -need[name]):
                if (supply := self._supply(resource, home)) is not None:
                    self._jobs[unit.id] = resource
                    self._order("Gather", [unit], target=supply.id)
                    break

    def _needs(self) -> dict[str, float]:
        """How many more gatherers each resource should have."""
        staffed, stock = Counter(self._jobs.values()), self._me.resources
        return {
            name: share * (len(self._jobs) + 1) - staffed[name] - stock[name] / _STOCK_PER_GATHERER
            for name, share in _SHARES.items()
        }

    def _worker_to_reassign(self, workers: list[ArenaEntity]) -> list[ArenaEntity]:
        """At most one, from a resource that piles up while another runs short."""
        need = self._needs()
        spare = [
            unit
            for unit in workers
            if unit.id in self._jobs and unit.activity == "Gathering" and unit.carrying is None
            if need[self._jobs[unit.id]] < max(need.values()) - 8
        ]
        return sorted(spare, key=lambda unit: _is(unit, "Soldier"))[:1]

    def _supply(self, resource: str, home: ArenaEntity) -> ArenaEntity | None:
        busy = Counter(unit.tasks[-1].target for unit in self._me.units.values() if unit.tasks)
        busy.update(self._state.entities.get(order.target) for order in self._orders)
        for supply in self._state.near((SUPPLIES,), home.x, home.z, 70 if resource == "Food" else 260):
            room = 2 if supply.kind == "tree" else supply.spec.supply["gatherers"]
            if supply.resource == resource and supply.owner in (GAIA, self._me.id) and busy[supply] < room:
                return supply
        return None

    def _build(self, workers: list[ArenaEntity], home: ArenaEntity) -> None:
        buildings = list(self._me.buildings.values())
        sites = [each for each in buildings if each.progress is not None]
        builders = [unit for unit in workers if unit.activity != "Building"]
        for site in sites:
            if not any(unit.target == site.id for unit in workers):
                self._order("Repair", self._crew(builders, site, 2), target=site.id)
        wanted = self._next_building(workers, buildings, home)
        if wanted is None or len(sites) > 2 or not builders:
            return
        spec, near, least = wanted
        if self._afford(spec) and (place := self._site(spec, near, least)) is not None:
            crew = self._crew(builders, near, 2 if spec.template.time <= 50 else 4)
            self._order("Construct", crew, type=spec.template.name, x=place[0], z=place[1])

    def _crew(self, builders: list[ArenaEntity], site: ArenaEntity, count: int) -> list[ArenaEntity]:
        builders.sort(
            key=lambda unit: (
                hypot(unit.x - site.x, unit.z - site.z) + 50 * (self._jobs.get(unit.id) == "Food")
            )
        )
        crew, builders[:count] = builders[:count], []
        return crew

    def _next_building(
        self, workers: list[ArenaEntity], buildings: list[ArenaEntity], home: ArenaEntity
    ) -> tuple[Spec, ArenaEntity, float] | None:
        """What to build, near what, and how far from it at least."""
        player = self._me
        have = Counter(each.spec for each in buildings)
        planned_room = sum(each.template.population for each in buildings)
        if planned_room - player.population < 5 + player.population // 8 and planned_room < _POPULATION:
            return _spec("house"), home, 62
        berries = sum(
            each.amount for each in self._state.near((SUPPLIES,), home.x, home.z, 70) if each.kind == "fruit"
        )
        farmers = Counter(self._jobs.values())["Food"]
        if berries < 500 and have[_spec("field")] * _FARMERS_PER_FIELD <= farmers + 2:
            return _spec("field"), home, 27
        stores = [each for each in buildings if "Wood" in each.template.accepts]
        for unit in workers:
            tree = self._state.entities.get(unit.target or 0)
            if tree is not None and tree.kind == "tree" and (store := _nearest(stores, tree)) is not None:
                far = hypot(store.x - tree.x, store.z - tree.z) - store.spec.half_side > _FAR_FROM_DROP_SITE
                if far and self._state.territory(tree.x, tree.z) == self._me.id:
                    return _spec("storehouse"), tree, 9
        for name, count, population in _WANTED:
            spec = _spec(name)
            if (
                player.population >= population
                and have[spec] < count
                and spec.template.name in player.available
            ):
                return spec, home, 62
        return None

    def _site(self, spec: Spec, near: ArenaEntity, least: float) -> tuple[float, float] | None:
        # Bearings are measured from the map's centre, so that both sides of a map are built alike.
        start = 0 if near.x < self._state.terrain.size / 2 else tau / 2
        for ring in range(8):
            for step in range(16):
                angle, away = start + step * tau / 16, least + 9 * ring
                x, z = near.x + away * cos(angle), near.z + away * sin(angle)
                if self._state.fits(self._me.id, spec, x, z):
                    return x, z
        return None

    def _produce(self) -> None:
        player = self._me
        women = sum(_is(unit, "FemaleCitizen") for unit in player.units.values())
        room = min(player.population_limit, _POPULATION) - player.population
        for building in player.buildings.values():
            if building.progress is not None or building.batches:
                continue
            offers = [name for name in building.researches if name in player.available]
            if offers and player.population >= 45 and self._afford(specs()[offers[0]]):
                self._order("Research", [building], type=offers[0])
                continue
            spec = self._recruit(building, women)
            if spec is not None:
                most = [self._budget[name] // price for name, price in spec.template.cost.items()]
                count = int(min(5, room // spec.template.population, *most))
                if count > 0 and self._afford(spec, count):
                    room -= count * spec.template.population
                    self._order("Train", [building], type=spec.template.name, count=count)

    def _recruit(self, building: ArenaEntity, women: int) -> Spec | None:
        if _is(building, "Arsenal"):
            return _spec("siege_ram")
        if _is(building, "CivCentre") and women < _WOMEN:
            return _spec("support_female_citizen")
        if not (_is(building, "CivCentre") or _is(building, "Barracks")):
            return None
        kinds = Counter(_is(unit, "Ranged") for unit in self._me.units.values() if _is(unit, "Soldier"))
        # Of these soldiers, only slingers do much damage to buildings.
        slingers = (kinds[True] <= kinds[False] or self._enemy_is_beaten()) and self._budget["Stone"] >= 30
        return _spec("infantry_slinger_b" if slingers else "infantry_spearman_b")
