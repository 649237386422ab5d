"""Going back. A run repeats exactly, so any turn is an earlier snapshot and some turns played again.

A snapshot is taken before a step whenever typed code has run since the last, so that is never run twice.
"""

import time
from typing import NamedTuple

from botalk.runtime import SaveError, World
from botalk.runtime.interactive import InteractiveSociety, Variables
from botalk.runtime.saving import PackedSnapshot

# One is also taken once stepping has taken so many times as long as a snapshot does, and so many seconds.
_COST_RATIO, _LEAST_SECONDS = 10, 0.25
_MOST_SPARE = 32


class _Checkpoint(NamedTuple):
    turn: int
    # How many typed pieces had run.
    typed: int
    snapshot: PackedSnapshot
    # An earlier one leads to it by turns alone.
    is_spare: bool


class Timeline:
    def __init__(self, society: InteractiveSociety, world: World) -> None:
        self.society = society
        self.variables: Variables = {}
        self.first_turn = society.turn
        self._world = world
        # The turn and the text of each typed piece that may have changed something.
        self._typed: list[tuple[int, str]] = []
        self._checkpoints: list[_Checkpoint] = []
        self._seconds_left = 0.0
        self._obstacle: SaveError | None = None

    def before_typed(self, text: str) -> None:
        if not self._checkpoints:
            self._keep(is_spare=False)
        self._typed.append((self.society.turn, text))

    def step(self) -> None:
        is_needed = not self._checkpoints or self._checkpoints[-1].typed < len(self._typed)
        if is_needed or self._seconds_left < 0:
            self._keep(is_spare=not is_needed)
        began = time.perf_counter()
        self.society.step()
        self._seconds_left -= time.perf_counter() - began

    def go_back(self, turn: int, *, keep_typed: bool) -> list[str]:
        """To the end of a turn, with or without what was typed right after it. Gives the texts undone.

        Raises SaveError.
        """
        if self._obstacle is not None:
            raise self._obstacle
        kept = sum(typed_in < turn + keep_typed for typed_in, _ in self._typed)
        if (turn, kept) == (self.society.turn, len(self._typed)):
            return []
        undone, self._typed = [text for _, text in self._typed[kept:]], self._typed[:kept]
        self._checkpoints = [each for each in self._checkpoints if each.turn <= turn and each.typed <= kept]
        snapshot = self._checkpoints[-1].snapshot.unpack()
        self.society, self.variables = InteractiveSociety.with_variables(snapshot, self._world)
        self.society.replay(turn)
        return undone

    def _keep(self, *, is_spare: bool) -> None:
        if self._obstacle is not None:
            return
        began = time.perf_counter()
        try:
            snapshot = PackedSnapshot(self.society.snapshot_with(self.variables))
        except SaveError as error:
            self._obstacle = error
            return
        self._seconds_left = max(_LEAST_SECONDS, _COST_RATIO * (time.perf_counter() - began))
        spare = [id(each) for each in self._checkpoints if each.is_spare]
        if len(spare) >= _MOST_SPARE:
            self._checkpoints = [each for each in self._checkpoints if id(each) not in spare[::2]]
        self._checkpoints.append(_Checkpoint(self.society.turn, len(self._typed), snapshot, is_spare))
