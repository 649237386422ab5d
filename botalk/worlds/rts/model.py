"""The data of a match, the same in every world. Distances are in metres and times in seconds.

The terms are 0 A.D.'s. An entity is a unit, building, supply or treasure; its template is its type. A supply
is what is gathered from, and a foundation an unfinished building. Gaia is nature, which owns what no player
does.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from botalk.runtime.values.kinds import FrozenRecord
from botalk.worlds.rts.figures import Attack, Change, Healing, Limit, Patterns, Placement, Upgrade
from botalk.worlds.rts.prices import USUAL_PRICING, Price, Pricing

TURN_SECONDS = 0.2
GAIA = 0
MOST_PLAYERS = 8
DEFAULT_CIV = "athen"
# In place of a civilisation or a behaviour.
RANDOM = "random"
# Those of 0 A.D.'s own AI, the default first.
BEHAVIOURS = ("balanced", "aggressive", "defensive", RANDOM)
# Above the id of any entity, in any world.
FIRST_SERVICE_ID = 1_000_000_001
RESOURCES = ("Food", "Wood", "Stone", "Metal")
PHASES = ("village", "town", "city")
STANCES = ("violent", "aggressive", "defensive", "passive", "standground")
FORMATIONS = ("none", "box", "column_closed", "column_open", "line_closed", "line_open", "battle_line")
# The Amount of a supply that never runs out; Botalk has no infinity.
ENDLESS = 1_000_000_000
TREASURE = "treasure"

Activity = Literal[
    "Idle", "Walking", "Gathering", "Returning", "Building", "Attacking", "Healing", "Fleeing", "Garrisoned"
]


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    """A type of entity, or a technology, with one player's bonuses as they are now."""

    name: str
    classes: tuple[str, ...] = ()
    # By the names in RESOURCES; one that is left out is 0.
    cost: Mapping[str, float] = field(default_factory=dict)
    time: float = 0
    # Before the multipliers of the building that makes it. None if that is `cost` and `time`.
    base_price: Price | None = None
    phase: str = "village"
    hitpoints: float = 0
    speed: float = 0
    vision: float = 0
    # Of its main attack: the reach, and the damage a second before armour. Both 0 if it has none.
    range: float = 0
    damage: float = 0
    # Of a circle around its footprint.
    radius: float = 0
    # The population that a unit takes, or that a building gives.
    population: int = 0
    # What it gathers in a second, by a supply's kind.
    gather_rates: Mapping[str, float] = field(default_factory=dict)
    # How many can gather from it at once.
    gatherers: int = 0
    # The resources that can be dropped off at it.
    accepts: tuple[str, ...] = ()
    # How many units it can hold.
    capacity: int = 0
    # All that it can ever research. `Entity.researches` has what is on offer now.
    researches: tuple[str, ...] = ()
    # Who may garrison in it, and the health that each of them gains there in a second.
    holds: Patterns = ("Unit",)
    garrison_healing: float = 0
    # The main one first.
    attacks: tuple[Attack, ...] = ()
    # In levels, by the names in DAMAGE_TYPES; one that is left out is 0.
    armour: Mapping[str, float] = field(default_factory=dict)
    healing: Healing | None = None
    builds: tuple[str, ...] = ()
    trains: tuple[str, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    limit: Limit | None = None
    placement: Placement | None = None
    # It can have rally points.
    rallies: bool = False
    # Of a technology.
    changes: tuple[Change, ...] = ()

    def upgrade_to(self, name: str) -> Upgrade:
        return next(upgrade for upgrade in self.upgrades if upgrade.type == name)


@dataclass(frozen=True, slots=True)
class QueueItem:
    type: str
    count: int
    # In percent.
    progress: float


@dataclass(slots=True, eq=False)
class Entity:
    """Change it through its `Board`, or call `changed()` afterwards, or agents will see a stale record."""

    id: int
    # A foundation has the template of the building that it will be.
    template: Template
    owner: int
    x: float
    z: float
    # False while it is garrisoned.
    placed: bool = True
    hitpoints: float | None = None
    max_hitpoints: float | None = None
    vision: float = 0
    # For a supply or a treasure: one of RESOURCES; TREASURE or a kind such as 'tree'; and what is left.
    resource: str | None = None
    kind: str | None = None
    amount: float = 0
    # For a foundation, in percent.
    progress: float | None = None
    # By player, from Gaia on. None if it cannot be captured.
    capture_points: tuple[float, ...] | None = None
    # The rest is shown to its owner alone. None means that it does not apply.
    activity: Activity | None = None
    stance: str | None = None
    target: int | None = None
    carrying: tuple[str, float] | None = None
    queue: tuple[QueueItem, ...] | None = None
    garrisoned: tuple[int, ...] | None = None
    builds: tuple[str, ...] = ()
    trains: tuple[str, ...] = ()
    researches: tuple[str, ...] = ()
    upgrading: QueueItem | None = None
    rally_points: tuple[tuple[float, float], ...] = ()
    pricing: Pricing = USUAL_PRICING
    # What agents are shown, made when it is first read.
    public_record: FrozenRecord | None = None
    own_record: FrozenRecord | None = None

    @property
    def hurt(self) -> bool:
        return (self.hitpoints or 0) < (self.max_hitpoints or 0)

    def price(self, template: Template, count: int = 1) -> Price:
        """What it takes to train or to research that."""
        base = template.base_price or Price(template.cost, template.time)
        if "Technology" in template.classes:
            return base.times(self.pricing.research)
        return base.times(self.pricing.training, count, self.pricing.batch_exponent)

    def changed(self) -> None:
        self.public_record = self.own_record = None


@dataclass(frozen=True, slots=True)
class Prices:
    """By the names in RESOURCES. One of A that is sold buys `sell[A] / buy[B]` of B."""

    buy: Mapping[str, float]
    sell: Mapping[str, float]


@dataclass(slots=True)
class Player:
    id: int
    civ: str
    # Allies have the same, and player 1's is 1.
    team: int = 1
    defeated: bool = False
    phase: str = "village"
    population: int = 0
    population_limit: int = 0
    population_max: int = 0
    resources: dict[str, float] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
    researched: tuple[str, ...] = ()
    # The templates and technologies whose requirements it meets now, resources aside.
    available: frozenset[str] = frozenset()
    # None unless it has a market.
    prices: Prices | None = None


@dataclass(frozen=True, slots=True)
class Order:
    """An order that has passed the checks that all worlds share. Unused arguments keep their defaults."""

    player: int
    # Who gave it, and hears if it is refused.
    agent: int
    name: str
    # The player's own entities, each able to carry it out. For Unload, it may be an ally's building.
    ids: tuple[int, ...]
    queued: bool = False
    x: float = 0
    z: float = 0
    # In radians.
    angle: float = 0
    target: int = 0
    # A template's full name, a stance, a formation, or the resource to sell.
    type: str = ""
    count: int = 0
    buy: str = ""


@dataclass(frozen=True, slots=True)
class Statistics:
    units_trained: int = 0
    units_lost: int = 0
    kills: int = 0
    buildings_built: int = 0
    buildings_lost: int = 0
    explored_percent: float = 0
    # By the names in RESOURCES.
    gathered: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 0))
