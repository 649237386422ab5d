"""The queues in which buildings train units and research technologies."""

from dataclasses import replace

from botalk.worlds.arena.specs import Spec
from botalk.worlds.arena.state import State
from botalk.worlds.arena.things import Batch, Realm, Thing
from botalk.worlds.rts.model import TURN_SECONDS, QueueItem

LONGEST_QUEUE = 16
# A batch takes as long as its size to this power.
_BATCH_ECONOMY = 0.8


def enqueue(state: State, building: Thing, spec: Spec, count: int) -> None:
    state.pay(building.owner, spec, count)
    building.batches.append(Batch(spec, count, spec.template.time * count**_BATCH_ECONOMY))
    _show_queue(building)
    state.settle(state.realms[building.owner])


def produce(state: State, building: Thing) -> None:
    batch, realm = building.batches[0], state.realms[building.owner]
    template, player = batch.spec.template, realm.player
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
                    batch.spec, building.owner, *state.door(building, realm.tally["units_trained"] + place)
                )
                state.board.tell(building.owner, building.id, "Trained", Id=unit.id)
            realm.tally["units_trained"] += batch.count
        else:
            learn(realm, batch.spec)
            state.board.tell(building.owner, building.id, "Researched", Type=template.name)
    _show_queue(building)


def _show_queue(building: Thing) -> None:
    building.queue = tuple(
        QueueItem(batch.spec.template.name, batch.count, 100 * batch.done / batch.seconds)
        for batch in building.batches
    )
    building.changed()


def learn(realm: Realm, technology: Spec) -> None:
    player = realm.player
    player.researched += (technology.template.name,)
    if technology.reaches is not None:
        player.phase = technology.reaches
        player.researched += (f"phase_{technology.reaches}",)
    for name, template in realm.templates.items():
        if template.gather_rates:
            rates = {
                kind: rate * technology.boosts.get(kind, 1) for kind, rate in template.gather_rates.items()
            }
            realm.templates[name] = replace(template, gather_rates=rates)
    for unit in realm.units.values():
        unit.template = realm.templates[unit.template.name]
    realm.unsettled = True
