"""Sets a test's scene in the real game, by script. An import rule keeps matches from reaching this."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from botalk.runtime import Fault
from botalk.worlds.rts.model import RESOURCES
from botalk.worlds.zeroad.client import Client
from botalk.worlds.zeroad.game import ZeroAD
from botalk.worlds.zeroad.installation import find_installation
from botalk.worlds.zeroad.scripts import script

# A wall set is a list of pieces, and no entity.
_TEMPLATE_FILE = re.compile(r"simulation/templates/(?!.*wallset)((?:units|structures|gaia)/.+)\.xml")


def clear_map(client: Client) -> None:
    """Leaves no entity, and nothing explored. Call it before a `ZeroAD` begins to follow the match."""
    client.call(script("stagehand.js"), "clearMap")


class ZeroADStagehand:
    def __init__(self, game: ZeroAD) -> None:
        self.game = game

    @cached_property
    def _types(self) -> list[str]:
        return [found[1] for found in map(_TEMPLATE_FILE.fullmatch, find_installation().names()) if found]

    def types(self) -> Sequence[str]:
        return self._types

    def has_ground(self, template: str, x: float, z: float) -> bool:
        return bool(self._use("hasGround", template, x, z))

    def spawn(self, template: str, player: int, x: float, z: float, *, foundation: bool = False) -> int:
        entity_id = self._use("spawn", self.game.names(player or 1).own(template), player, x, z, foundation)
        if entity_id is None:
            raise Fault(f"0 A.D. cannot make {'a foundation of ' * foundation}{template}")
        return int(entity_id)

    def remove(self, ids: Sequence[int]) -> None:
        self._use("remove", [*map(self.game.mirror.game_id, ids)])

    def kill(self, entity_id: int) -> None:
        self._use_on(entity_id, "kill")

    def set_hitpoints(self, entity_id: int, hitpoints: float) -> None:
        self._use_on(entity_id, "setHitpoints", hitpoints)

    def set_amount(self, entity_id: int, amount: float) -> None:
        entity = self.game.board.entities[entity_id]
        if not self._use_on(entity_id, "setAmount", entity.resource and entity.resource.lower(), amount):
            raise Fault(f"{entity.template.name} never runs out in 0 A.D., so its amount cannot be set")

    def set_resources(self, player: int, amount: float, resources: Sequence[str] = RESOURCES) -> None:
        self._use("setResources", player, {name.lower(): amount for name in resources})

    def grant_phase(self, player: int, phase: str) -> None:
        self._use("grantPhase", player, self.game.players[player].civ, phase)

    def clear_queue(self, entity_id: int) -> None:
        self._use_on(entity_id, "clearQueue")

    def refresh(self) -> None:
        self.game.refresh()

    def _use_on(self, entity_id: int, tool: str, *arguments: object) -> Any:
        return self._use(tool, self.game.mirror.game_id(entity_id), *arguments)

    def _use(self, tool: str, *arguments: object) -> Any:
        return self.game.client.call(script("stagehand.js"), tool, *arguments)
