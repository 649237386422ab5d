"""The queues in which buildings train units and research technologies."""

from dataclasses import replace

from botalk.worlds.arena.entities import ArenaEntity, ArenaPlayer, Batch
from botalk.worlds.arena.specs import Spec
from botalk.worlds.arena.state import State
from botalk.worlds.rts.model import TURN_SECONDS, QueueItem

LONGEST_QUEUE = 16


def enqueue(state: State, building: ArenaEntity, spec: Spec, count: int) -> None:
    state.spend(building.owner, spec.template.cost, count)
    building.batches.append(Batch(spec, count, building.price(spec.template, count).time))
    _publish_queue(building)
    state.refresh(state.players[building.owner])


def produce(state: State, building: ArenaEntity) -> None:
    batch, player = building.batches[0], state.players[building.owner]
    template = batch.spec.template
    if not batch.started:
        room = batch.count * template.population
        if room and player.population + room > player.population_limit:
            return
        batch.started = True
        player.population += room
    batch.done += TURN_SECONDS
    if batch.done >= batch.seconds - TURN_SECONDS / 2:
        building.batches.popleft()
        if template.speed:
            for place in range(batch.count):
                unit = state.spawn(
                    batch.spec,
                    building.owner,
                    *state.exit_point(building, player.counts["units_trained"] + place),
                )
                state.rally(unit, building)
                state.board.tell(building.owner, building.id, "Trained", Id=unit.id)
            player.counts["units_trained"] += batch.count
        else:
            apply_technology(player, batch.spec)
            state.board.tell(building.owner, building.id, "Researched", Type=template.name)
    _publish_queue(building)


def _publish_queue(building: ArenaEntity) -> None:
    building.queue = tuple(
        QueueItem(batch.spec.template.name, batch.count, 100 * batch.done / batch.seconds)
        for batch in building.batches
    )
    building.changed()


def apply_technology(player: ArenaPlayer, technology: Spec) -> None:
    player.researched += (technology.template.name,)
    if technology.reaches is not None:
        player.phase = technology.reaches
        player.researched += (f"phase_{technology.reaches}",)
    boost_gathering(player, technology)
    for unit in player.units.values():
        unit.template = player.templates[unit.template.name]
    player.stale = True


def boost_gathering(player: ArenaPlayer, technology: Spec) -> None:
    for name, template in player.templates.items():
        if template.gather_rates:
            rates = {
                kind: rate * technology.boosts.get(kind, 1) for kind, rate in template.gather_rates.items()
            }
            player.templates[name] = replace(template, gather_rates=rates)
