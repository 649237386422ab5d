"""Where a run of tests is played: in scenes of the arena or the real game, or in a world of the user's."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.helpers import Helpers
from botalk.match.setup import ARENA, Setup
from botalk.world_choice import WorldChoice

if TYPE_CHECKING:
    from botalk.testing.scene import Scene
    from botalk.worlds.zeroad.stage import ZeroADStage


class Stage:
    """Until a test asks for a scene it starts no game, and does not wait for NumPy's import."""

    def __init__(self, world: str = ARENA, choices: Mapping[Path, WorldChoice] = {}) -> None:
        # By the file of a test, the world that it has in place of a scene.
        self.choices = choices
        self._world = world
        self._real: ZeroADStage | None = None

    def new_helpers(self) -> Helpers:
        return Helpers(has_world=bool(self.choices))

    def scene(self, map_name: str, seed: int, civs: tuple[str, str]) -> "Scene":
        """It may end the scene before. Raises SetupError for what the world lacks, or GameError."""
        from botalk.testing.scene import Scene

        if self._world == ARENA:
            from botalk.worlds.arena.game import Arena
            from botalk.worlds.arena.stagehand import ArenaStagehand

            Setup(ARENA, civs=civs).check()
            return Scene(ArenaStagehand(Arena(map_name, seed)))
        from botalk.worlds.zeroad.stage import ZeroADStage

        self._real = self._real or ZeroADStage()
        return Scene(self._real.open(map_name, seed, civs))

    def close(self) -> None:
        if self._real is not None:
            self._real.close()
