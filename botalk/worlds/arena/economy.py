"""Gathering, building and repairing."""

from math import hypot

from botalk.worlds.arena.entities import ArenaEntity, Task
from botalk.worlds.arena.movement import approach, set_activity
from botalk.worlds.arena.state import State
from botalk.worlds.rts.board import SUPPLIES, TREASURES
from botalk.worlds.rts.model import ENDLESS, GAIA, TURN_SECONDS

_LOAD = 10
_REACH = 2.5
# How far a gatherer looks for another supply of the same kind, or another treasure.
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
        return _leave_supply(state, unit, task, supply)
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


def _leave_supply(state: State, unit: ArenaEntity, task: Task, supply: ArenaEntity) -> bool:
    """The supply is spent or full. The unit goes on to its next order, or else to another supply."""
    # 0 A.D. starts an order as it arrives, so it replaces a full supply before the next order is queued.
    if len(unit.tasks) > 1 and (task.waited or task.begun):
        following = unit.tasks[1].target if unit.tasks[1].kind == "gather" else None
        has_load = unit.carrying is not None and unit.carrying[0] == supply.resource
        if not has_load or (following is not None and following.resource == supply.resource):
            return True
    else:
        others = state.near((SUPPLIES,), supply.x, supply.z, _SEARCH_RANGE)
        same = (each for each in others if each.kind == supply.kind and each.owner in (GAIA, unit.owner))
        task.target = next((each for each in same if _has_room(state, each, unit)), None)
        if task.target is not None:
            task.target.workers[unit.id] = state.turn
            return False
    task.kind, task.target = "return", None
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
    """Takes the load to the nearest drop site. True when it is delivered, or there is no such site."""
    if unit.carrying is None:
        return True
    resource = unit.carrying[0]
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
    state.deliver(unit, site)
    task.drop_site = None
    return True


def return_to(state: State, unit: ArenaEntity, task: Task) -> bool:
    """Takes the load to the ordered site; if that falls on the way or will not have it, to the nearest."""
    site = task.target
    assert site is not None
    if site.alive:
        set_activity(unit, "Returning", site)
        if not approach(state, unit, site, _REACH):
            return False
        state.deliver(unit, site)
    elif not task.begun:
        return True
    task.kind = "return"
    return unit.carrying is None


def collect(state: State, unit: ArenaEntity, task: Task) -> bool:
    treasure, player = task.target, state.players[unit.owner]
    assert treasure is not None and treasure.resource is not None
    if treasure.alive:
        set_activity(unit, "Gathering", treasure)
        if not approach(state, unit, treasure, _REACH):
            return False
        player.resources[treasure.resource] += treasure.amount
        state.remove(treasure)
    if len(unit.tasks) > 1:
        return True
    others = state.near((TREASURES,), treasure.x, treasure.z, _SEARCH_RANGE)
    task.target = next((each for each in others if player.explored.has(each.x, each.z)), None)
    return task.target is None


def build(state: State, unit: ArenaEntity, task: Task) -> bool:
    site = task.target
    assert site is not None and site.hitpoints is not None and site.max_hitpoints is not None
    if not (site.alive and site.placed):
        return True
    set_activity(unit, "Building", site)
    if not approach(state, unit, site, _REACH):
        return False
    if site.progress is None and site.hitpoints >= site.max_hitpoints:
        state.deliver(unit, site)
        return True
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
