"""The state of a match in the arena, and how entities come and go."""

from collections import Counter
from math import hypot

from botalk.worlds.arena.crowd import Crowd
from botalk.worlds.arena.specs import CIV, Spec, specs, structures
from botalk.worlds.arena.terrain import Explored, Terrain
from botalk.worlds.arena.things import Realm, Thing
from botalk.worlds.rts.board import SUPPLIES, TREASURES, Board, Layer
from botalk.worlds.rts.model import ENDLESS, GAIA, PHASES, RESOURCES, Player

POPULATION_MAX = 300
_FIRST_STOCK = 300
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
        self.things: dict[int, Thing] = {}
        self.realms = {number: self._realm(number) for number in (1, 2)}
        # By resource: where it has gone, and what fields have added. They account for all of it.
        self.spent: Counter[str] = Counter()
        self.dropped: Counter[str] = Counter()
        self.grown: Counter[str] = Counter()
        # Blows land together at the end of a turn, so that it is no advantage to move first.
        self.blows: list[tuple[Thing, Thing]] = []
        self._next_id = _FIRST_ID
        self._crowds: dict[int, tuple[int, Crowd]] = {}

    def _realm(self, number: int) -> Realm:
        stock: dict[str, float] = dict.fromkeys(RESOURCES, _FIRST_STOCK)
        player = Player(
            number, CIV, population_max=POPULATION_MAX, resources=stock, researched=("phase_village",)
        )
        return Realm(
            player, Explored(self.terrain.cells), templates={name: s.template for name, s in specs().items()}
        )

    def near(self, layers: tuple[Layer, ...], x: float, z: float, reach: float) -> list[Thing]:
        return self.board.near(layers, x, z, reach)  # type: ignore[return-value]

    def crowd(self, owner: int) -> Crowd:
        """For the other player's move, during which these units stand still."""
        if owner not in self._crowds or self._crowds[owner][0] != self.turn:
            self._crowds[owner] = self.turn, Crowd(self.realms[owner].units.values())
        return self._crowds[owner][1]

    def spawn(self, spec: Spec, owner: int, x: float, z: float, *, foundation: bool = False) -> Thing:
        template = spec.template if owner == GAIA else self.realms[owner].templates[spec.template.name]
        thing = self.things[self._next_id] = Thing(self._next_id, template, owner, x, z, spec=spec)
        self._next_id += 1
        thing.hitpoints = thing.max_hitpoints = template.hitpoints or None
        if template.speed:
            thing.activity, thing.stance = (
                "Idle",
                "passive" if "Support" in template.classes else "aggressive",
            )
            thing.builds = structures() if "Builder" in template.classes else ()
        if foundation:
            thing.progress, thing.hitpoints = 0, 1
        else:
            self.open(thing)
        if owner != GAIA:
            realm = self.realms[owner]
            (realm.units if template.speed else realm.buildings)[thing.id] = thing
            realm.unsettled = True
        self.board.add(thing)
        return thing

    def open(self, thing: Thing) -> None:
        """Gives it all that a foundation lacks."""
        spec, template = thing.spec, thing.template
        thing.progress, thing.vision = None, template.vision
        thing.trains = spec.trains
        thing.queue = () if spec.trains or template.researches else None
        thing.garrisoned = () if template.capacity else None
        if spec.supply:
            thing.resource, thing.kind = spec.supply["resource"], spec.supply["kind"]
            thing.amount = spec.supply.get("amount", ENDLESS)
        if thing.owner != GAIA:
            self.realms[thing.owner].explored.look(thing.x, thing.z, thing.vision)
            self.realms[thing.owner].unsettled = True

    def remove(self, thing: Thing) -> None:
        for inside in thing.garrisoned or ():
            self.let_out(thing, self.things[inside])
        if not thing.placed:
            holder = next(each for each in self.things.values() if thing.id in (each.garrisoned or ()))
            self.let_out(holder, thing)
        for batch in thing.batches:
            self.pay(thing.owner, batch.spec, -batch.count)
        self.drop_load(thing)
        thing.alive = False
        del self.things[thing.id]
        self.board.remove(thing)
        if thing.owner != GAIA:
            realm = self.realms[thing.owner]
            del (realm.units if thing.template.speed else realm.buildings)[thing.id]
            realm.unsettled = True

    def drop_load(self, unit: Thing) -> None:
        if unit.carrying is not None:
            self.dropped[unit.carrying[0]] += int(unit.carrying[1])
            unit.carrying = None

    def let_out(self, holder: Thing, unit: Thing) -> None:
        holder.garrisoned = tuple(each for each in holder.garrisoned or () if each != unit.id)
        holder.changed()
        unit.x, unit.z = self.door(holder, unit.id)
        unit.placed, unit.activity = True, "Idle"
        self.board.refile(unit)

    def door(self, building: Thing, turn: int) -> tuple[float, float]:
        """A place beside it, on the side of the map's centre. Units with different `turn`s stand apart."""
        dx, dz = self.terrain.size / 2 - building.x, self.terrain.size / 2 - building.z
        length = hypot(dx, dz)
        dx, dz = (dx / length, dz / length) if length else (1, 0)
        out, along = building.template.radius + 1, 1.5 * (turn % 7 - 3)
        return self.terrain.nearest_land(
            building.x + dx * out - dz * along, building.z + dz * out + dx * along
        )

    def can_pay(self, owner: int, spec: Spec, count: int = 1) -> bool:
        stock = self.realms[owner].player.resources
        return all(stock[name] >= count * price for name, price in spec.template.cost.items())

    def pay(self, owner: int, spec: Spec, count: int = 1) -> None:
        for name, price in spec.template.cost.items():
            self.realms[owner].player.resources[name] -= count * price
            self.spent[name] += int(count * price)

    def territory(self, x: float, z: float) -> int:
        """Whose civic centre is nearest, among those that reach so far."""
        claims = [
            (away, number)
            for number, realm in self.realms.items()
            for centre in realm.buildings.values()
            if centre.progress is None and "CivCentre" in centre.template.classes
            if (away := hypot(centre.x - x, centre.z - z)) <= _TERRITORY[realm.player.phase]
        ]
        return min(claims)[1] if claims else GAIA

    def fits(self, owner: int, spec: Spec, x: float, z: float) -> bool:
        if not self.terrain.is_dry_square(x, z, spec.half_side):
            return False
        if "CivCentre" in spec.template.classes:
            centres = [each for each in self.realms[owner].buildings.values() if each.spec is spec]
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

    def settle(self, realm: Realm) -> None:
        """Works out a player's population, and what it may make."""
        realm.unsettled = False
        player = realm.player
        finished = [each for each in realm.buildings.values() if each.progress is None]
        batches = [batch for building in finished for batch in building.batches]
        player.population = sum(unit.template.population for unit in realm.units.values())
        player.population += sum(
            each.count * each.spec.template.population for each in batches if each.started
        )
        player.population_limit = min(POPULATION_MAX, sum(each.template.population for each in finished))
        classes = Counter(name for building in finished for name in building.template.classes)
        taken = {
            *player.researched,
            *(each.spec.template.name for each in batches if not each.spec.template.speed),
        }
        company = [*(unit.spec for unit in realm.units.values()), *(each.spec for each in batches)]
        taken.update(spec.template.name for spec in company if spec.unique)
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
