"""Between the arena's state and its saved form. Nothing that can change is shared by the two."""

from collections import Counter, deque
from dataclasses import astuple
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from botalk.worlds.arena.entities import ArenaEntity, ArenaPlayer, Batch, Task
from botalk.worlds.arena.production import boost_gathering
from botalk.worlds.arena.saved import Grid, SavedBatch, SavedEntity, SavedPlayer, SavedState, SavedTask
from botalk.worlds.arena.specs import specs
from botalk.worlds.arena.state import State
from botalk.worlds.arena.terrain import Terrain
from botalk.worlds.rts.model import QueueItem
from botalk.worlds.rts.saved import redeliver, undelivered


def save_state(state: State) -> SavedState:
    """Call it between turns."""
    named = (
        other
        for entity in state.entities.values()
        for task in entity.tasks
        for other in (task.target, task.drop_site)
    )
    gone = dict.fromkeys(other for other in named if other is not None and not other.alive)
    return SavedState.of(
        state,
        water=_grid(state.terrain.water),
        players=tuple(map(_save_player, state.players.values())),
        entities=[_save_entity(entity) for entity in (*state.entities.values(), *gone)],
        undelivered=undelivered(state.board),
        spent=dict(state.spent),
        dropped=dict(state.dropped),
        grown=dict(state.grown),
        price_shifts=dict(state.price_shifts),
    )


def restore_state(saved: SavedState) -> State:
    state = State(_terrain(tuple(saved.water)))
    state.turn, state.time, state.next_id = saved.turn, saved.time, saved.next_id
    state.spent, state.dropped, state.grown = map(Counter, (saved.spent, saved.dropped, saved.grown))
    state.price_shifts = dict(saved.price_shifts)
    for player in saved.players:
        state.players[player.id] = _restore_player(player, state.players[player.id])
    entities = {each.id: _restore_entity(each, state) for each in saved.entities}
    for each in saved.entities:
        entity = entities[each.id]
        entity.tasks.extend(_restore_task(task, entities) for task in each.tasks)
        if entity.alive:
            state.add(entity)
    for player in saved.players:
        state.players[player.id].stale = player.stale
        state.quote_prices(state.players[player.id])
    redeliver(state.board, saved.undelivered)
    return state


def _save_player(player: ArenaPlayer) -> SavedPlayer:
    return SavedPlayer.of(
        player,
        resources=dict(player.resources),
        available=sorted(player.available),
        explored=_grid(player.explored.seen),
        counts=dict(player.counts),
        gathered=dict(player.gathered),
    )


def _restore_player(saved: SavedPlayer, new: ArenaPlayer) -> ArenaPlayer:
    player = ArenaPlayer(
        **saved.without("resources", "available", "explored", "counts", "gathered"),
        resources=dict(saved.resources),
        available=frozenset(saved.available),
        team=new.team,
        explored=new.explored,
        counts=Counter(saved.counts),
        gathered=dict(saved.gathered),
        templates=new.templates,
    )
    player.explored.seen |= _cells(saved.explored)
    # The names of phases are among them, and are no technologies.
    for technology in filter(None, map(specs().get, saved.researched)):
        boost_gathering(player, technology)
    return player


def _save_entity(entity: ArenaEntity) -> SavedEntity:
    queue = entity.queue
    return SavedEntity.of(
        entity,
        type=entity.template.name,
        queue=None if queue is None else list(map(astuple, queue)),
        upgrading=entity.upgrading and astuple(entity.upgrading),
        tasks=[
            SavedTask.of(each, target=_id(each.target), drop_site=_id(each.drop_site))
            for each in entity.tasks
        ],
        path=list(entity.path),
        workers=dict(entity.workers),
        batches=[SavedBatch.of(each, type=each.spec.template.name) for each in entity.batches],
    )


def _restore_entity(saved: SavedEntity, state: State) -> ArenaEntity:
    """Without its tasks, which may name entities that come later."""
    spec = specs()[saved.type]
    return ArenaEntity(
        **saved.without("type", "queue", "upgrading", "tasks", "path", "workers", "batches"),
        spec=spec,
        template=state.template(spec, saved.owner),
        queue=None if saved.queue is None else tuple(QueueItem(*each) for each in saved.queue),
        upgrading=None if saved.upgrading is None else QueueItem(*saved.upgrading),
        path=list(saved.path),
        workers=dict(saved.workers),
        batches=deque(Batch(specs()[each.type], **each.without("type")) for each in saved.batches),
    )


def _restore_task(saved: SavedTask, entities: dict[int, ArenaEntity]) -> Task:
    target, drop_site = (None if each is None else entities[each] for each in (saved.target, saved.drop_site))
    return Task(**saved.without("target", "drop_site"), target=target, drop_site=drop_site)


def _id(entity: ArenaEntity | None) -> int | None:
    return None if entity is None else entity.id


def _grid(cells: NDArray[np.bool_]) -> Grid:
    return ["".join(column) for column in np.where(cells, "#", ".").tolist()]


def _cells(grid: Grid) -> NDArray[np.bool_]:
    cells: NDArray[np.bool_] = np.array([list(column) for column in grid]) == "#"
    return cells.reshape(len(grid), len(grid))


@lru_cache(maxsize=1)
def _terrain(water: tuple[str, ...]) -> Terrain:
    """Land never changes, so the copies of a match share it, with the routes that it has found."""
    return Terrain(_cells(list(water)))
