"""The frozen records that agents read. prolog/tables/fields.pl describes their entries."""

from functools import lru_cache

from botalk.runtime.values.kinds import FrozenList, FrozenRecord, Key, Value
from botalk.worlds.rts.figure_records import amounts, figure_entries
from botalk.worlds.rts.model import Entity, Player, QueueItem, Template
from botalk.worlds.rts.prices import Price

FOUNDATION = "Foundation"


@lru_cache(maxsize=4096)
def _names(names: tuple[str, ...]) -> FrozenList:
    return FrozenList(names)


def classes_of(entity: Entity) -> tuple[str, ...]:
    classes = entity.template.classes
    return classes if entity.progress is None else (*classes, FOUNDATION)


def entity_record(entity: Entity, player: int) -> FrozenRecord:
    """Built when it is first read, and shared by all agents until the entity changes."""
    if entity.owner == player:
        if entity.own_record is None:
            entity.own_record = FrozenRecord(_own_entries(entity))
        return entity.own_record
    if entity.public_record is None:
        entity.public_record = FrozenRecord(_public_entries(entity))
    return entity.public_record


def _public_entries(entity: Entity) -> dict[Key, Value]:
    entries: dict[Key, Value] = {
        "Id": entity.id,
        "Type": entity.template.name,
        "Classes": _names(classes_of(entity)),
        "Owner": entity.owner,
        "Position": FrozenRecord({"X": entity.x, "Z": entity.z}) if entity.placed else None,
        "Hitpoints": entity.hitpoints,
        "MaxHitpoints": entity.max_hitpoints,
    }
    if entity.kind is not None:
        entries["Resource"] = entity.resource
        entries["Kind"] = entity.kind
        entries["Amount"] = entity.amount
    if entity.progress is not None:
        entries["Progress"] = entity.progress
    if entity.capture_points is not None:
        entries["CapturePoints"] = FrozenList(entity.capture_points)
    return entries


def _own_entries(entity: Entity) -> dict[Key, Value]:
    entries = _public_entries(entity)
    if entity.activity is not None:
        load = entity.carrying
        entries["Idle"] = entity.activity == "Idle"
        entries["Activity"] = entity.activity
        entries["Stance"] = entity.stance
        entries["Target"] = entity.target
        entries["Carrying"] = load and FrozenRecord({"Resource": load[0], "Amount": load[1]})
    if entity.queue is not None:
        entries.setdefault("Idle", not (entity.queue or entity.upgrading))
        entries["Queue"] = FrozenList(map(_batch, entity.queue))
    if entity.template.upgrades:
        entries["Upgrading"] = entity.upgrading and _batch(entity.upgrading)
    if entity.template.rallies:
        entries["RallyPoints"] = FrozenList(FrozenRecord({"X": x, "Z": z}) for x, z in entity.rally_points)
    if entity.garrisoned is not None:
        entries["Garrisoned"] = FrozenList(entity.garrisoned)
    if entity.builds:
        entries["Builds"] = _names(entity.builds)
    if entity.trains:
        entries["Trains"] = _names(entity.trains)
    if entity.researches:
        entries["Researches"] = _names(entity.researches)
    return entries


def _batch(item: QueueItem) -> FrozenRecord:
    return FrozenRecord({"Type": item.type, "Count": item.count, "Progress": item.progress})


def price_record(price: Price) -> FrozenRecord:
    return FrozenRecord({"Cost": amounts(price.cost), "Time": price.time})


def player_record(player: Player) -> FrozenRecord:
    return FrozenRecord(
        {
            "Id": player.id,
            "Civ": player.civ,
            "Phase": player.phase,
            "Population": player.population,
            "PopulationLimit": player.population_limit,
            "PopulationMax": player.population_max,
            "Resources": amounts(player.resources),
            "Researched": _names(player.researched),
            "Prices": player.prices
            and FrozenRecord({"Buy": amounts(player.prices.buy), "Sell": amounts(player.prices.sell)}),
        }
    )


def participant_record(player: Player, reader: Player) -> FrozenRecord:
    """Only what the game tells everyone of each player."""
    relation = "self" if player.id == reader.id else "ally" if player.team == reader.team else "enemy"
    return FrozenRecord(
        {"Id": player.id, "Civ": player.civ, "Relation": relation, "Defeated": player.defeated}
    )


@lru_cache(maxsize=1024)
def template_record(template: Template, available: bool) -> FrozenRecord:
    return FrozenRecord(
        {
            "Type": template.name,
            "Classes": _names(template.classes),
            "Cost": amounts(template.cost),
            "Time": template.time,
            "Phase": template.phase,
            "Available": available,
            "Hitpoints": template.hitpoints,
            "Speed": template.speed,
            "Vision": template.vision,
            "Range": template.range,
            "Damage": template.damage,
            "Radius": template.radius,
            "Population": template.population,
            "GatherRates": FrozenRecord(template.gather_rates.items()),
            "Accepts": _names(template.accepts),
            "Capacity": template.capacity,
            **figure_entries(template),
        }
    )
