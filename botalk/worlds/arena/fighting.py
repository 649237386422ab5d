"""Attacks, what each stance does about an enemy, towers and healers."""

from math import hypot

from botalk.worlds.arena.specs import damage
from botalk.worlds.arena.state import State
from botalk.worlds.arena.terrain import Point
from botalk.worlds.arena.things import Task, Thing
from botalk.worlds.arena.walking import approach, show, walk, walk_to
from botalk.worlds.arena.working import build, gather
from botalk.worlds.rts.model import TURN_SECONDS

# A unit looks around once in so many turns.
LOOK_EVERY = 5
_FLIGHT = 24
# How far past its range a defensive unit will go.
_DEFENSIVE_LEASH = 16
_MARCHING_REACH = 60


def _can_hurt(unit: Thing, target: Thing) -> bool:
    return bool(unit.spec.blow) and not (
        "Ram" in unit.template.classes and "Organic" in target.template.classes
    )


def _zeal(unit: Thing) -> float:
    """How far off it takes on an enemy without an order."""
    match unit.stance:
        case "passive":
            return 0
        case "standground":
            return unit.template.range
        case "defensive":
            return unit.template.range + _DEFENSIVE_LEASH
    return unit.vision


def _prey(state: State, unit: Thing, reach: float) -> Thing | None:
    """The nearest enemy unit, or failing that the nearest building."""
    nearest = state.crowd(3 - unit.owner).nearest(unit.x, unit.z, reach)
    if nearest is not None and _can_hurt(unit, nearest):
        return nearest
    enemies = [each for each in state.near((3 - unit.owner,), unit.x, unit.z, reach) if _can_hurt(unit, each)]
    return next((each for each in enemies if each.template.speed), enemies[0] if enemies else None)


def look_around(state: State, unit: Thing) -> None:
    """For a unit with nothing to do."""
    if unit.spec.heal:
        _heal(state, unit)
    elif (zeal := _zeal(unit)) and (prey := _prey(state, unit, zeal)) is not None:
        unit.tasks.append(Task(attack, prey, own_idea=True, post=(unit.x, unit.z)))


def _heal(state: State, healer: Thing) -> None:
    for friend in state.near((healer.owner,), healer.x, healer.z, healer.spec.heal["range"]):
        health, full = friend.hitpoints or 0, friend.max_hitpoints or 0
        if friend is not healer and "Organic" in friend.template.classes and health < full:
            friend.hitpoints = min(full, health + healer.spec.heal["hitpoints"] * LOOK_EVERY * TURN_SECONDS)
            friend.changed()
            show(healer, "Healing", friend)
            return
    show(healer, "Idle")


def _strays(unit: Thing, target: Thing, post: Point | None) -> bool:
    """Whether the chase would take it farther from its post than its stance allows."""
    if post is None or unit.stance in ("aggressive", "violent"):
        return False
    return hypot(target.x - post[0], target.z - post[1]) - target.spec.half_side > _zeal(unit)


def attack(state: State, unit: Thing, task: Task) -> bool:
    target = task.target
    assert target is not None
    if not (target.alive and target.placed and _can_hurt(unit, target)) or _strays(unit, target, task.post):
        if task.post is not None and unit.stance == "defensive" and len(unit.tasks) == 1:
            unit.tasks.append(Task(walk_to, x=task.post[0], z=task.post[1]))
        return True
    away = hypot(target.x - unit.x, target.z - unit.z) - target.spec.half_side
    if away > unit.vision:
        # It goes to where the target was last seen, and loses the trail there.
        show(unit, "Walking")
        return task.own_idea or walk(state, unit, task.x, task.z)
    task.x, task.z = target.x, target.z
    show(unit, "Attacking", target)
    if approach(state, unit, target, unit.template.range) and unit.ready <= state.time:
        # What is left of a turn counts toward the next blow.
        unit.ready = max(unit.ready, state.time - TURN_SECONDS * 0.99) + unit.spec.reload
        state.blows.append((unit, target))
    return False


def attack_walk(state: State, unit: Thing, task: Task) -> bool:
    fresh = unit.activity != "Walking"
    if (fresh or (state.turn + unit.id) % LOOK_EVERY == 0) and (
        prey := _prey(state, unit, min(unit.vision, _MARCHING_REACH))
    ):
        unit.tasks.appendleft(Task(attack, prey, own_idea=True))
        return False
    return walk_to(state, unit, task)


def shoot(state: State, tower: Thing) -> None:
    if tower.ready > state.time:
        return
    reach = tower.template.range + tower.spec.half_side
    enemies = [
        each for each in state.near((3 - tower.owner,), tower.x, tower.z, reach) if each.template.speed
    ]
    if enemies:
        tower.ready = state.time + tower.spec.reload - TURN_SECONDS / 2
        guards = sum("Soldier" in state.things[each].template.classes for each in tower.garrisoned or ())
        state.blows += [(tower, enemies[arrow % len(enemies)]) for arrow in range(tower.spec.arrows + guards)]


def land_blows(state: State) -> None:
    blows, state.blows = state.blows, []
    for attacker, target in blows:
        if not (target.alive and target.placed) or target.hitpoints is None:
            continue
        target.hitpoints = max(0, target.hitpoints - damage(attacker.spec, target.spec))
        target.changed()
        state.board.tell(target.owner, target.id, "Attacked", By=attacker.id)
        if not target.hitpoints:
            kill(state, target, attacker.owner)
        elif target.template.speed and attacker.alive:
            _answer(state, target, attacker)


def kill(state: State, victim: Thing, by: int | None = None) -> None:
    state.remove(victim)
    if victim.owner in state.realms and victim.progress is None:
        state.realms[victim.owner].tally["units_lost" if victim.template.speed else "buildings_lost"] += 1
    if by is not None and victim.template.speed:
        state.realms[by].tally["kills"] += 1


def _answer(state: State, unit: Thing, attacker: Thing) -> None:
    """Work gives way to self-defence, and so does battering a building unasked; a march does not."""
    doing = unit.tasks[0] if unit.tasks else None
    battering = (
        doing is not None and doing.own_idea and doing.target is not None and not doing.target.template.speed
    )
    if not (
        doing is None
        or battering
        or doing.step in (gather, build)
        or (unit.stance == "violent" and doing.step is walk_to)
    ):
        return
    dx, dz = unit.x - attacker.x, unit.z - attacker.z
    away = hypot(dx, dz) or 1
    if unit.stance == "passive":
        x, z = state.terrain.nearest_land(unit.x + dx / away * _FLIGHT, unit.z + dz / away * _FLIGHT)
        unit.tasks.appendleft(Task(walk_to, x=x, z=z, own_idea=True))
    elif attacker.template.speed and _can_hurt(unit, attacker) and away <= _zeal(unit):
        unit.tasks.appendleft(Task(attack, attacker, own_idea=True, post=(unit.x, unit.z)))
