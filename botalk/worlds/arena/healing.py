"""Healing, by healers and inside buildings."""

from botalk.worlds.arena.entities import ArenaEntity, Task
from botalk.worlds.arena.movement import approach, set_activity
from botalk.worlds.arena.state import State
from botalk.worlds.rts.figures import Healing, matches
from botalk.worlds.rts.model import TURN_SECONDS


def _restore(patient: ArenaEntity, hitpoints: float) -> None:
    patient.hitpoints = min(patient.max_hitpoints or 0, (patient.hitpoints or 0) + hitpoints)
    patient.changed()


def heal(state: State, healer: ArenaEntity, task: Task) -> bool:
    patient, healing = task.target, healer.template.healing
    assert patient is not None and healing is not None
    if not (patient.alive and patient.placed and patient.hurt):
        return True
    set_activity(healer, "Healing", patient)
    if approach(state, healer, patient, healing.range):
        _restore(patient, healing.hitpoints / healing.interval * TURN_SECONDS)
    return False


def heal_nearest(state: State, healer: ArenaEntity, healing: Healing, turns: int) -> None:
    """So many turns' work of a healer that has no order."""
    for friend in state.near((healer.owner,), healer.x, healer.z, healing.range):
        if friend is not healer and friend.hurt and matches(friend.template.classes, healing.heals):
            _restore(friend, healing.hitpoints / healing.interval * turns * TURN_SECONDS)
            set_activity(healer, "Healing", friend)
            return
    set_activity(healer, "Idle")


def heal_garrison(state: State, building: ArenaEntity) -> None:
    """One turn's healing."""
    for inside in building.garrisoned or ():
        unit = state.entities[inside]
        if unit.hurt and "Organic" in unit.template.classes:
            _restore(unit, building.template.garrison_healing * TURN_SECONDS)
