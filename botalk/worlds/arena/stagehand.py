"""Sets a test's scene in the arena."""

from collections.abc import Sequence

from botalk.worlds.arena.combat import kill
from botalk.worlds.arena.game import Arena
from botalk.worlds.arena.production import apply_technology
from botalk.worlds.arena.specs import specs
from botalk.worlds.rts.model import RESOURCES


class ArenaStagehand:
    def __init__(self, game: Arena) -> None:
        self.game = game
        self.state = game.state

    def types(self) -> Sequence[str]:
        # A technology's name has no folder.
        return [name for name in specs() if "/" in name]

    def has_ground(self, template: str, x: float, z: float) -> bool:
        return self.state.terrain.nearest_land(x, z) == (x, z)

    def spawn(self, template: str, player: int, x: float, z: float, *, foundation: bool = False) -> int:
        return self.state.spawn(specs()[template], player, x, z, foundation=foundation).id

    def remove(self, ids: Sequence[int]) -> None:
        for each in ids:
            self.state.remove(self.state.entities[each])

    def kill(self, entity_id: int) -> None:
        kill(self.state, self.state.entities[entity_id])

    def set_hitpoints(self, entity_id: int, hitpoints: float) -> None:
        entity = self.state.entities[entity_id]
        entity.hitpoints = hitpoints
        entity.changed()

    def set_amount(self, entity_id: int, amount: float) -> None:
        entity = self.state.entities[entity_id]
        entity.amount = amount
        entity.changed()

    def set_resources(self, player: int, amount: float, resources: Sequence[str] = RESOURCES) -> None:
        self.game.players[player].resources.update(dict.fromkeys(resources, amount))

    def grant_phase(self, player: int, phase: str) -> None:
        technology = next(spec for spec in specs().values() if spec.reaches == phase)
        apply_technology(self.state.players[player], technology)

    def clear_queue(self, entity_id: int) -> None:
        building = self.state.entities[entity_id]
        building.batches.clear()
        building.queue = ()
        building.changed()
        self.state.players[building.owner].stale = True

    def refresh(self) -> None:
        self.game.refresh()
