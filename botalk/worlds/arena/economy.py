"""Gathering, building and repairing."""

from math import hypot

from botalk.worlds.arena.entities import ArenaEntity, Task
from botalk.worlds.arena.movement import approach, set_activity
from botalk.worlds.arena.state import State
from botalk.worlds.rts.board import SUPPLIES
from botalk.worlds.rts.model import ENDLESS, GAIA, TURN_SECONDS

_LOAD = 10
_REACH = 2.5
# How far a gatherer looks for another supply of the same kind.
_SEARCH_RANGE = 64
# Each farmer on a field adds this much of what the one before did.
_FARMER_FALLOFF = 0.9
# n builders work n ** this times as fast as one.
_BUILDERS_EXPONENT = 0.7
_REPAIR_PACE = 0.5
# A gatherer keeps its place at a supply while it carries a load home.
_RESERVATION_TURNS = 60


def _crew(state: State, site: ArenaEntity, turns: int) -> dict[int, int]:
    """The units that have worked on it within so many turns."""
    crew = site.workers
    if crew and min(crew.values()) < state.turn - turns:
        crew = site.workers = {each: turn for each, turn in crew.items() if turn >= state.turn - turns}
    return crew


def _has_room(state: State, supply: ArenaEntity, unit: ArenaEntity) -> bool:
    most: int = supply.spec.supply["gatherers"]
    return unit.id in supply.workers or len(_crew(state, supply, _RESERVATION_TURNS)) < most


def gather(state: State, unit: ArenaEntity, task: Task) -> bool:
    supply = task.target
    assert supply is not None and supply.kind is not None and supply.resource is not None
    load = unit.carrying
    if load is not None and load[1] >= _LOAD and load[0] == supply.resource:
        return return_load(state, unit, task) and unit.carrying is not None
    if not (supply.alive and _has_room(state, supply, unit)):
        others = state.near((SUPPLIES,), supply.x, supply.z, _SEARCH_RANGE)
        same = (each for each in others if each.kind == supply.kind and each.owner in (GAIA, unit.owner))
        task.target = next((each for each in same if _has_room(state, each, unit)), None)
        if task.target is None:
            task.kind = "return"
        return False
    set_activity(unit, "Gathering", supply)
    supply.workers[unit.id] = state.turn
    if approach(state, unit, supply, _REACH):
        rate = unit.template.gather_rates[supply.kind]
        if supply.amount == ENDLESS:
            farmers = len(_crew(state, supply, _RESERVATION_TURNS))
            rate *= (1 - _FARMER_FALLOFF**farmers) / (1 - _FARMER_FALLOFF) / farmers
        unit.partly_gathered += rate * TURN_SECONDS
        if unit.partly_gathered >= 1:
            unit.partly_gathered -= 1
            _take_one(state, unit, supply, supply.resource)
    return False


def _take_one(state: State, unit: ArenaEntity, supply: ArenaEntity, resource: str) -> None:
    if unit.carrying is not None and unit.carrying[0] != resource:
        state.drop_load(unit)
    unit.carrying = resource, 1 + (unit.carrying[1] if unit.carrying else 0)
    unit.changed()
    state.players[unit.owner].gathered[resource] += 1
    if supply.amount == ENDLESS:
        state.grown[resource] += 1
        return
    supply.amount -= 1
    supply.changed()
    if not supply.amount:
        state.remove(supply)


def return_load(state: State, unit: ArenaEntity, task: Task) -> bool:
    """True when the load is delivered, or there is nowhere to take it."""
    if unit.carrying is None:
        return True
    resource, amount = unit.carrying
    site = task.drop_site
    if site is None or not site.alive:
        buildings = state.players[unit.owner].buildings.values()
        sites = [each for each in buildings if resource in each.template.accepts and each.progress is None]
        site = task.drop_site = min(
            sites,
            key=lambda each: hypot(each.x - unit.x, each.z - unit.z) - each.spec.half_side,
            default=None,
        )
        if site is None:
            return True
    set_activity(unit, "Returning", site)
    if not approach(state, unit, site, _REACH):
        return False
    if resource in site.template.accepts:
        state.players[unit.owner].resources[resource] += amount
        unit.carrying = None
        unit.changed()
    task.drop_site = None
    return True


def collect(state: State, unit: ArenaEntity, task: Task) -> bool:
    treasure = task.target
    assert treasure is not None and treasure.resource is not None
    if not treasure.alive:
        return True
    set_activity(unit, "Gathering", treasure)
    if not approach(state, unit, treasure, _REACH):
        return False
    state.players[unit.owner].resources[treasure.resource] += treasure.amount
    state.remove(treasure)
    return True


def build(state: State, unit: ArenaEntity, task: Task) -> bool:
    site = task.target
    assert site is not None and site.hitpoints is not None and site.max_hitpoints is not None
    if not (site.alive and site.placed) or (site.progress is None and site.hitpoints >= site.max_hitpoints):
        return True
    set_activity(unit, "Building", site)
    if not approach(state, unit, site, _REACH):
        return False
    site.workers[unit.id] = state.turn
    builders = len(_crew(state, site, 1))
    share = builders**_BUILDERS_EXPONENT / builders * TURN_SECONDS / site.template.time
    if site.progress is None:
        share *= _REPAIR_PACE
    site.hitpoints = min(site.max_hitpoints, site.hitpoints + share * site.max_hitpoints)
    site.changed()
    if site.progress is not None:
        site.progress = 100 * site.hitpoints / site.max_hitpoints
        if site.hitpoints >= site.max_hitpoints:
            _finish(state, site)
    return False


def _finish(state: State, site: ArenaEntity) -> None:
    player = state.players[site.owner]
    state.complete(site)
    site.workers = {}
    state.board.reindex(site)
    player.counts["buildings_built"] += 1
    for each in (site, *(unit for unit in player.units.values() if unit.target == site.id)):
        state.board.tell(site.owner, each.id, "Built", Id=site.id)
