"""Combat: attacks, stances and towers."""

from math import hypot

from botalk.worlds.arena.entities import ArenaEntity, Task
from botalk.worlds.arena.healing import heal_nearest
from botalk.worlds.arena.movement import approach, set_activity, walk, walk_to
from botalk.worlds.arena.specs import can_hit, damage
from botalk.worlds.arena.state import State
from botalk.worlds.arena.terrain import Point
from botalk.worlds.rts.model import TURN_SECONDS

# The turns between a unit's searches for enemies.
SCAN_INTERVAL = 5
_FLEE_DISTANCE = 24
# How far past its range a defensive unit will go.
_DEFENSIVE_LEASH = 16
_ATTACK_WALK_RANGE = 60


def can_hurt(unit: ArenaEntity, target: ArenaEntity) -> bool:
    return can_hit(unit.spec, target.spec)


def _engagement_range(unit: ArenaEntity) -> float:
    """The distance within which its stance lets it attack without an order."""
    match unit.stance:
        case "passive":
            return 0
        case "standground":
            return unit.template.range
        case "defensive":
            return unit.template.range + _DEFENSIVE_LEASH
    return unit.vision


def _nearest_enemy(state: State, unit: ArenaEntity, reach: float) -> ArenaEntity | None:
    """The nearest enemy unit, or failing that the nearest building."""
    nearest = state.unit_index(3 - unit.owner).nearest(unit.x, unit.z, reach)
    if nearest is not None and can_hurt(unit, nearest):
        return nearest
    enemies = [each for each in state.near((3 - unit.owner,), unit.x, unit.z, reach) if can_hurt(unit, each)]
    return next((each for each in enemies if each.template.speed), enemies[0] if enemies else None)


def act_when_idle(state: State, unit: ArenaEntity) -> None:
    """A healer heals; any other unit attacks an enemy that its stance allows."""
    if healing := unit.template.healing:
        heal_nearest(state, unit, healing, SCAN_INTERVAL)
    elif (reach := _engagement_range(unit)) and (enemy := _nearest_enemy(state, unit, reach)) is not None:
        unit.tasks.append(Task("attack", enemy, automatic=True, post=(unit.x, unit.z)))


def _beyond_leash(unit: ArenaEntity, target: ArenaEntity, post: Point | None) -> bool:
    """Whether the chase would take it farther from its post than its stance allows."""
    if post is None or unit.stance in ("aggressive", "violent"):
        return False
    return hypot(target.x - post[0], target.z - post[1]) - target.spec.half_side > _engagement_range(unit)


def attack(state: State, unit: ArenaEntity, task: Task) -> bool:
    target = task.target
    assert target is not None
    if not (target.alive and target.placed and can_hurt(unit, target)) or _beyond_leash(
        unit, target, task.post
    ):
        if task.post is not None and unit.stance == "defensive" and len(unit.tasks) == 1:
            unit.tasks.append(Task("walk", x=task.post[0], z=task.post[1]))
        return True
    away = hypot(target.x - unit.x, target.z - unit.z) - target.spec.half_side
    if away > unit.vision:
        if len(unit.tasks) > 1 and not task.automatic and not state.is_seen(target, unit.owner):
            return True
        # It goes to where the target was last seen, and loses the trail there.
        set_activity(unit, "Walking")
        return task.automatic or walk(state, unit, task.x, task.z)
    task.x, task.z = target.x, target.z
    set_activity(unit, "Attacking", target)
    if approach(state, unit, target, unit.template.range) and unit.reloaded_at <= state.time:
        # Reloading may have ended within the last turn; the time since then is not lost.
        unit.reloaded_at = (
            max(unit.reloaded_at, state.time - TURN_SECONDS * 0.99) + unit.template.attacks[0].interval
        )
        state.hits.append((unit, target))
    return False


def attack_walk(state: State, unit: ArenaEntity, task: Task) -> bool:
    fresh = unit.activity != "Walking"
    if (fresh or (state.turn + unit.id) % SCAN_INTERVAL == 0) and (
        enemy := _nearest_enemy(state, unit, min(unit.vision, _ATTACK_WALK_RANGE))
    ):
        unit.tasks.appendleft(Task("attack", enemy, automatic=True))
        return False
    return walk_to(state, unit, task)


def shoot(state: State, tower: ArenaEntity) -> None:
    if tower.reloaded_at > state.time:
        return
    reach = tower.template.range + tower.spec.half_side
    enemies = [
        each for each in state.near((3 - tower.owner,), tower.x, tower.z, reach) if each.template.speed
    ]
    if enemies:
        tower.reloaded_at = state.time + tower.template.attacks[0].interval - TURN_SECONDS / 2
        guards = sum("Soldier" in state.entities[each].template.classes for each in tower.garrisoned or ())
        state.hits += [(tower, enemies[arrow % len(enemies)]) for arrow in range(tower.spec.arrows + guards)]


def apply_hits(state: State) -> None:
    hits, state.hits = state.hits, []
    for attacker, target in hits:
        if not (target.alive and target.placed) or target.hitpoints is None:
            continue
        target.hitpoints = max(0, target.hitpoints - damage(attacker.spec, target.spec))
        target.changed()
        state.board.tell(target.owner, target.id, "Attacked", By=attacker.id)
        if not target.hitpoints:
            kill(state, target, attacker.owner)
        elif target.template.speed and attacker.alive:
            _react_to_attack(state, target, attacker)


def kill(state: State, victim: ArenaEntity, by: int | None = None) -> None:
    state.remove(victim)
    if victim.owner in state.players and victim.progress is None:
        state.players[victim.owner].counts["units_lost" if victim.template.speed else "buildings_lost"] += 1
    if by is not None and victim.template.speed:
        state.players[by].counts["kills"] += 1


def _react_to_attack(state: State, unit: ArenaEntity, attacker: ArenaEntity) -> None:
    """A unit that is hit flees or fights back, and then goes on with its task.

    It does so if it is idle, working or attacking a building without an order; on a walk, only if violent.
    """
    doing = unit.tasks[0] if unit.tasks else None
    at_building = (
        doing is not None and doing.automatic and doing.target is not None and not doing.target.template.speed
    )
    if not (
        doing is None
        or at_building
        or doing.kind in ("gather", "build")
        or (unit.stance == "violent" and doing.kind == "walk")
    ):
        return
    dx, dz = unit.x - attacker.x, unit.z - attacker.z
    away = hypot(dx, dz) or 1
    if unit.stance == "passive":
        x, z = state.terrain.nearest_land(
            unit.x + dx / away * _FLEE_DISTANCE, unit.z + dz / away * _FLEE_DISTANCE
        )
        unit.tasks.appendleft(Task("walk", x=x, z=z, automatic=True))
    elif attacker.template.speed and can_hurt(unit, attacker) and away <= _engagement_range(unit):
        unit.tasks.appendleft(Task("attack", attacker, automatic=True, post=(unit.x, unit.z)))
