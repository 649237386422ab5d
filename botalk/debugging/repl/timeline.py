"""Going back. A run repeats exactly, so any turn is an earlier moment and some turns played again."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from botalk.debugging.repl.statements import Piece
from botalk.debugging.wrapping import NAME
from botalk.runtime import SaveError, World
from botalk.runtime.interactive import InteractiveSociety, Variables
from botalk.runtime.saving import PackedSnapshot
from botalk.runtime.values.kinds import Key, Value

# A spare snapshot is due once stepping has taken so many times as long as one does, and so many seconds.
_COST_RATIO, _LEAST_SECONDS = 10, 0.25
_MOST_SPARE = 32


class _Checkpoint(NamedTuple):
    turn: int
    # How many typed pieces had run.
    typed: int
    snapshot: PackedSnapshot
    # An earlier one leads to it by turns alone.
    is_spare: bool


class _Typed(NamedTuple):
    """A piece that may have changed something, and the turn after which it ran."""

    turn: int
    agent: int
    piece: Piece


class Timeline(ABC):
    def __init__(self, society: InteractiveSociety) -> None:
        self.society = society
        self.variables: Variables = {}
        self.first_turn = society.turn
        self._typed: list[_Typed] = []

    @property
    def typed_count(self) -> int:
        return len(self._typed)

    def run_typed(self, agent_id: int, piece: Piece) -> dict[Key, Value] | None:
        """Gives the record of statements, as `!Intend` would, and None for definitions."""
        if piece.may_change_something:
            self._typed.append(_Typed(self.society.turn, agent_id, piece))
        return self._run(agent_id, piece)

    def _run(self, agent_id: int, piece: Piece) -> dict[Key, Value] | None:
        me = self.society.living[agent_id]
        if piece.parameters is None:
            self.society.extend(me, piece.module)
            return None
        kept = self.variables.setdefault(agent_id, {})
        return self.society.execute(me, piece.module.plans[NAME], kept, *map(kept.get, piece.parameters))

    def step(self) -> None:
        self.society.step()

    def go_back(self, turn: int, *, keep_typed: bool) -> list[str]:
        """To the end of a turn, with or without what was typed right after it. Gives the texts undone.

        Raises SaveError.
        """
        kept = sum(each.turn < turn + keep_typed for each in self._typed)
        undone = [each.piece.text for each in self._typed[kept:]]
        if undone or turn != self.society.turn:
            self.return_to(turn, kept)
        return undone

    @abstractmethod
    def return_to(self, turn: int, typed: int) -> None:
        """To the moment after that turn when so many typed pieces had run."""


class ReplayTimeline(Timeline):
    """For a world with a state, which need not be one that can be saved: all is done again from the start."""

    def __init__(
        self,
        society: InteractiveSociety,
        start: Callable[[], InteractiveSociety],
        silenced: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__(society)
        self._start, self._silenced = start, silenced

    def return_to(self, turn: int, typed: int) -> None:
        del self._typed[typed:]
        with self._silenced():
            self.society, self.variables = self._start(), {}
            for each in self._typed:
                self._step_to(each.turn)
                self._run(each.agent, each.piece)
            self._step_to(turn)

    def _step_to(self, turn: int) -> None:
        while self.society.turn < turn:
            self.society.step()


class SnapshotTimeline(Timeline):
    """It takes a snapshot before a step if typed code has run since the last, so that never runs twice."""

    def __init__(self, society: InteractiveSociety, world: World) -> None:
        super().__init__(society)
        self._world = world
        self._checkpoints: list[_Checkpoint] = []
        self._seconds_left = 0.0
        self._obstacle: SaveError | None = None

    def run_typed(self, agent_id: int, piece: Piece) -> dict[Key, Value] | None:
        if piece.may_change_something and not self._checkpoints:
            self._keep(is_spare=False)
        return super().run_typed(agent_id, piece)

    def step(self) -> None:
        is_needed = not self._checkpoints or self._checkpoints[-1].typed < len(self._typed)
        if is_needed or self._seconds_left < 0:
            self._keep(is_spare=not is_needed)
        began = time.perf_counter()
        self.society.step()
        self._seconds_left -= time.perf_counter() - began

    def go_back(self, turn: int, *, keep_typed: bool) -> list[str]:
        if self._obstacle is not None:
            raise self._obstacle
        return super().go_back(turn, keep_typed=keep_typed)

    def return_to(self, turn: int, typed: int) -> None:
        del self._typed[typed:]
        self._checkpoints = [each for each in self._checkpoints if each.turn <= turn and each.typed <= typed]
        snapshot = self._checkpoints[-1].snapshot.unpack()
        self.society, self.variables = InteractiveSociety.with_variables(snapshot, self._world)
        self.society.replay(turn)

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
