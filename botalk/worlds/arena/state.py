"""The state of a match in the arena, and how entities come and go."""

from collections import Counter
from collections.abc import Mapping
from math import hypot

from botalk.worlds.arena.entities import ArenaEntity, ArenaPlayer, Task
from botalk.worlds.arena.specs import CIV, Spec, specs
from botalk.worlds.arena.terrain import Explored, Terrain
from botalk.worlds.arena.unit_index import UnitIndex
from botalk.worlds.rts.board import SUPPLIES, TREASURES, Board, Layer
from botalk.worlds.rts.model import ENDLESS, GAIA, PHASES, RESOURCES, Prices, Template
from botalk.worlds.rts.sight import sees

POPULATION_MAX = 300
_STARTING_STOCK = 300
_BUYING_PRICE = 110
_SELLING_PRICE = 90
_FIRST_ID = 101
_TERRITORY = {"village": 140, "town": 182, "city": 273}
_BETWEEN_CENTRES = 200
_LARGEST_RADIUS = 22


class State:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.board = Board()
        self.turn = 0
        self.time: float = 0
        self.entities: dict[int, ArenaEntity] = {}
        self.players = {number: self._new_player(number) for number in (1, 2)}
        # By resource: what was paid, lost with a load, and grown on fields. Tests balance the books by them.
        self.spent: Counter[str] = Counter()
        self.dropped: Counter[str] = Counter()
        self.grown: Counter[str] = Counter()
        # Attacker and target. Hits land together at the end of a turn, so moving first is no advantage.
        self.hits: list[tuple[ArenaEntity, ArenaEntity]] = []
        self.next_id = _FIRST_ID
        # By resource: how far barter has moved its price. Empty while all prices are at rest.
        self.price_shifts: dict[str, float] = {}
        self._unit_indexes: dict[int, tuple[int, UnitIndex]] = {}

    def _new_player(self, number: int) -> ArenaPlayer:
        return ArenaPlayer(
            number,
            CIV,
            team=number,
            population_max=POPULATION_MAX,
            resources=dict.fromkeys(RESOURCES, _STARTING_STOCK),
            researched=("phase_village",),
            explored=Explored(self.terrain.cells),
            templates={name: spec.template for name, spec in specs().items()},
        )

    def near(self, layers: tuple[Layer, ...], x: float, z: float, reach: float) -> list[ArenaEntity]:
        return self.board.near(layers, x, z, reach)  # type: ignore[return-value]

    def unit_index(self, owner: int) -> UnitIndex:
        """Made once a turn. It holds while the other player's units move, since these then stand still."""
        if owner not in self._unit_indexes or self._unit_indexes[owner][0] != self.turn:
            self._unit_indexes[owner] = self.turn, UnitIndex(self.players[owner].units.values())
        return self._unit_indexes[owner][1]

    def template(self, spec: Spec, owner: int) -> Template:
        return spec.template if owner == GAIA else self.players[owner].templates[spec.template.name]

    def spawn(self, spec: Spec, owner: int, x: float, z: float, *, foundation: bool = False) -> ArenaEntity:
        template = self.template(spec, owner)
        entity = ArenaEntity(self.next_id, template, owner, x, z, spec=spec)
        self.next_id += 1
        entity.hitpoints = entity.max_hitpoints = template.hitpoints or None
        if template.speed:
            entity.activity, entity.stance = (
                "Idle",
                "passive" if "Support" in template.classes else "aggressive",
            )
            entity.builds = template.builds
        if foundation:
            entity.progress, entity.hitpoints = 0, 1
        else:
            self.complete(entity)
        self.add(entity)
        return entity

    def add(self, entity: ArenaEntity) -> None:
        self.entities[entity.id] = entity
        if entity.owner != GAIA:
            player = self.players[entity.owner]
            (player.units if entity.template.speed else player.buildings)[entity.id] = entity
            player.stale = True
        self.board.add(entity)

    def complete(self, entity: ArenaEntity) -> None:
        """Makes an entity usable: it gets the vision, queue, garrison and supply that a foundation lacks."""
        spec, template = entity.spec, entity.template
        entity.progress, entity.vision = None, template.vision
        entity.trains = template.trains
        entity.queue = () if template.trains or template.researches else None
        entity.garrisoned = () if template.capacity else None
        if spec.supply:
            entity.resource, entity.kind = spec.supply["resource"], spec.supply["kind"]
            entity.amount = spec.supply.get("amount", ENDLESS)
        if entity.owner != GAIA:
            self.players[entity.owner].explored.look(entity.x, entity.z, entity.vision)
            self.players[entity.owner].stale = True

    def remove(self, entity: ArenaEntity) -> None:
        for inside in entity.garrisoned or ():
            self.ungarrison(entity, self.entities[inside])
        if not entity.placed:
            holder = next(each for each in self.entities.values() if entity.id in (each.garrisoned or ()))
            self.ungarrison(holder, entity)
        for batch in entity.batches:
            self.spend(entity.owner, batch.spec.template.cost, -batch.count)
        if entity.upgrading:
            self.spend(entity.owner, entity.template.upgrade_to(entity.upgrading.type).cost, -1)
        self.drop_load(entity)
        entity.alive = False
        # Others' tasks may still name it, and must not keep a whole chain of the dead.
        entity.tasks.clear()
        del self.entities[entity.id]
        self.board.remove(entity)
        if entity.owner != GAIA:
            player = self.players[entity.owner]
            del (player.units if entity.template.speed else player.buildings)[entity.id]
            player.stale = True

    def deliver(self, unit: ArenaEntity, site: ArenaEntity) -> None:
        """Adds the unit's load to its player's stock, if the site accepts that resource."""
        if unit.carrying is not None and unit.carrying[0] in site.template.accepts:
            self.players[unit.owner].resources[unit.carrying[0]] += unit.carrying[1]
            unit.carrying = None
            unit.changed()

    def drop_load(self, unit: ArenaEntity) -> None:
        if unit.carrying is not None:
            self.dropped[unit.carrying[0]] += int(unit.carrying[1])
            unit.carrying = None

    def ungarrison(self, holder: ArenaEntity, unit: ArenaEntity) -> None:
        holder.garrisoned = tuple(each for each in holder.garrisoned or () if each != unit.id)
        holder.changed()
        unit.x, unit.z = self.exit_point(holder, unit.id)
        unit.placed, unit.activity = True, "Idle"
        self.board.reindex(unit)
        self.rally(unit, holder)

    def rally(self, unit: ArenaEntity, building: ArenaEntity) -> None:
        """Sends a unit that has just left the building along its rally points."""
        if building.rally_points:
            unit.tasks.extend(
                Task("walk", None, *self.terrain.nearest_land(*each)) for each in building.rally_points
            )
            unit.activity = "Walking"

    def exit_point(self, building: ArenaEntity, slot: int) -> tuple[float, float]:
        """Where a unit leaves a building: on the side towards the map's centre, spread out by `slot`."""
        dx, dz = self.terrain.size / 2 - building.x, self.terrain.size / 2 - building.z
        length = hypot(dx, dz)
        dx, dz = (dx / length, dz / length) if length else (1, 0)
        out, along = building.template.radius + 1, 1.5 * (slot % 7 - 3)
        return self.terrain.nearest_land(
            building.x + dx * out - dz * along, building.z + dz * out + dx * along
        )

    def can_spend(self, owner: int, cost: Mapping[str, float], count: int = 1) -> bool:
        stock = self.players[owner].resources
        return all(stock[name] >= count * price for name, price in cost.items())

    def spend(self, owner: int, cost: Mapping[str, float], count: int = 1) -> None:
        for name, price in cost.items():
            self.players[owner].resources[name] -= count * price
            self.spent[name] += int(count * price)

    def quote_prices(self, player: ArenaPlayer) -> None:
        """Shows it the prices of barter, if it has a market."""
        buildings = player.buildings.values()
        has_market = any("Barter" in each.template.classes and each.progress is None for each in buildings)
        buy, sell = (
            {name: price + self.price_shifts.get(name, 0) for name in RESOURCES}
            for price in (_BUYING_PRICE, _SELLING_PRICE)
        )
        player.prices = Prices(buy, sell) if has_market else None

    def is_seen(self, entity: ArenaEntity, by: int) -> bool:
        player = self.players[by]
        return any(sees(each, entity) for each in (*player.units.values(), *player.buildings.values()))

    def territory(self, x: float, z: float) -> int:
        """The owner of a place: the player with the nearest civil centre whose territory reaches it."""
        claims = [
            (away, number)
            for number, player in self.players.items()
            for centre in player.buildings.values()
            if centre.progress is None and "CivCentre" in centre.template.classes
            if (away := hypot(centre.x - x, centre.z - z)) <= _TERRITORY[player.phase]
        ]
        return min(claims)[1] if claims else GAIA

    def fits(self, owner: int, spec: Spec, x: float, z: float) -> bool:
        if not self.terrain.is_dry_square(x, z, spec.half_side):
            return False
        if "CivCentre" in spec.template.classes:
            centres = [each for each in self.players[owner].buildings.values() if each.spec is spec]
            if self.territory(x, z) not in (owner, GAIA) or any(
                hypot(c.x - x, c.z - z) < _BETWEEN_CENTRES for c in centres
            ):
                return False
        elif self.territory(x, z) != owner:
            return False
        return not any(
            not other.template.speed
            and max(abs(other.x - x), abs(other.z - z)) < spec.half_side + other.spec.half_side
            for other in self.near((1, 2, SUPPLIES, TREASURES), x, z, spec.template.radius + _LARGEST_RADIUS)
        )

    def refresh(self, player: ArenaPlayer) -> None:
        """Works out a player's population, and what it may build, train and research."""
        player.stale = False
        finished = [each for each in player.buildings.values() if each.progress is None]
        batches = [batch for building in finished for batch in building.batches]
        player.population = sum(unit.template.population for unit in player.units.values())
        player.population += sum(
            each.count * each.spec.template.population for each in batches if each.started
        )
        player.population_limit = min(POPULATION_MAX, sum(each.template.population for each in finished))
        classes = Counter(name for building in finished for name in building.template.classes)
        self.quote_prices(player)
        taken = {
            *player.researched,
            *(each.spec.template.name for each in batches if not each.spec.template.speed),
        }
        existing = [*(unit.spec for unit in player.units.values()), *(each.spec for each in batches)]
        taken.update(spec.template.name for spec in existing if spec.template.limit)
        player.available = frozenset(
            name
            for name, spec in specs().items()
            if name not in taken
            and PHASES.index(spec.template.phase) <= PHASES.index(player.phase)
            and all(classes[wanted] >= count for wanted, count in spec.needs.items())
        )
        for building in finished:
            left = [name for name in building.template.researches if name not in taken]
            offered = tuple(
                name
                for name in left
                if not specs()[name].reaches or specs()[name].template.phase == player.phase
            )
            if offered != building.researches:
                building.researches = offered
                building.changed()
