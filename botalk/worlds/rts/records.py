"""The frozen records that agents read. prolog/tables/fields.pl describes their entries."""

from functools import lru_cache

from botalk.runtime.values.kinds import FrozenList, FrozenRecord, Key, Value
from botalk.worlds.rts.model import RESOURCES, Entity, Player, Template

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
        entries.setdefault("Idle", not entity.queue)
        entries["Queue"] = FrozenList(
            FrozenRecord({"Type": item.type, "Count": item.count, "Progress": item.progress})
            for item in entity.queue
        )
    if entity.garrisoned is not None:
        entries["Garrisoned"] = FrozenList(entity.garrisoned)
    if entity.builds:
        entries["Builds"] = _names(entity.builds)
    if entity.trains:
        entries["Trains"] = _names(entity.trains)
    if entity.researches:
        entries["Researches"] = _names(entity.researches)
    return entries


def player_record(player: Player) -> FrozenRecord:
    return FrozenRecord(
        {
            "Id": player.id,
            "Civ": player.civ,
            "Phase": player.phase,
            "Population": player.population,
            "PopulationLimit": player.population_limit,
            "PopulationMax": player.population_max,
            "Resources": FrozenRecord({name: player.resources[name] for name in RESOURCES}),
            "Researched": _names(player.researched),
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
            "Cost": FrozenRecord({name: template.cost.get(name, 0) for name in RESOURCES}),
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
        }
    )
