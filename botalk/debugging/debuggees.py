"""The programs that can be debugged: what `botalk run`, `play` and `test` would run, a turn at a time.

Their modules must be translated for tracing. Each gives its output once, however often a turn is replayed.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from botalk.helpers import Helpers
from botalk.match.checkpoint import Checkpoint
from botalk.match.playing import Match
from botalk.match.side import Listener
from botalk.runtime import Agent, FaultReport, Module, World
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.saving import PackedSnapshot, SaveError, Snapshot
from botalk.testing.library import Library
from botalk.testing.running import Case, CaseRun, Outcome
from botalk.testing.stage import Stage
from botalk.testing.world import TestWorld

# Takes an agent's id, and a line of its output or a fault.
Relay: TypeAlias = Callable[[tuple[int, str | FaultReport]], None]
Watched = TypeVar("Watched")
# Stands around all the turns of a society or a match, and gives the way to take one. It is for a trace or a
# report, whose observers cannot be copied: so going back plays from the start, within a new one.
Watch: TypeAlias = Callable[[Watched], AbstractContextManager[Callable[[], object]]]


class Watcher(Protocol):
    """As `Watch`, for each test."""

    def watch(self, case: Case, world: TestWorld) -> AbstractContextManager[Callable[[], None]]: ...

    def ended(self, outcome: Outcome) -> None: ...


class Copy(NamedTuple):
    """Of a debuggee between two turns."""

    # Makes the debuggee as it was then, any number of times.
    restore: Callable[[], None]
    # About how many bytes it holds.
    size: int


class WorldCopy(NamedTuple):
    """Of a world between two turns."""

    # Gives the society of a snapshot, in a world that is as this one was then.
    restore: Callable[[Snapshot], ObservableSociety]
    size: int


class Debuggee(ABC):
    # In a match, player 1's. Restoring a copy replaces it, and so may `begin_turn`.
    society: ObservableSociety

    def __init__(
        self, watch: Callable[[], AbstractContextManager[Callable[[], object]]] | None = None
    ) -> None:
        """`watch` is called each time that play begins from the start."""
        self._watch = watch
        # The turn under way and the pieces of output in it so far; and the same for the last piece given.
        self._output = self._given = 0, 0
        # Holds the latest watch, until its last turn.
        self._watching = ExitStack()

    def begin_turn(self, number: int) -> None:
        """`number` counts the turns before it."""
        self._output = number, 0
        if self._watch and not number:
            self._step = self._enter(self._watch())

    def _enter(self, watch: AbstractContextManager[Watched]) -> Watched:
        """In place of the last, which is not told of an end that it has not come to."""
        self._watching = ExitStack()
        return self._watching.enter_context(watch)

    def is_new_output(self) -> bool:
        """Counts a piece of output, and says whether it has yet to be given."""
        self._output = self._output[0], self._output[1] + 1
        is_new, self._given = self._output > self._given, max(self._output, self._given)
        return is_new

    @property
    def societies(self) -> list[ObservableSociety]:
        """By side. A match has a side for each bot, and agents of different sides may have the same id."""
        return [self.society]

    def side_of(self, agent: Agent) -> int:
        return 0

    def player_of(self, side: int) -> int:
        return 1

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def modules(self) -> Iterable[Module]:
        """Those that are loaded so far. What they use or spawn need not be listed."""

    @abstractmethod
    def step(self) -> None: ...

    @abstractmethod
    def copy(self) -> Copy | None:
        """None if it cannot be copied now. Before its first turn, it can."""

    def close(self) -> None:  # noqa: B027 - only a match holds anything
        pass


class SocietyDebuggee(Debuggee):
    """`start` gives the same society each time, in the world that `world` makes.

    `ends` is asked once about each turn, when that is over, so it may give output too. A world that has a
    state needs `copy_world`. If that gives None, going back plays from the start.
    """

    def __init__(
        self,
        modules: Sequence[Module],
        start: Callable[[World], ObservableSociety],
        world: Callable[[Relay], World],
        show: Callable[[str | FaultReport], None],
        ends: Callable[[ObservableSociety], bool],
        watch: Watch[ObservableSociety] | None = None,
        copy_world: Callable[[], WorldCopy | None] | None = None,
    ) -> None:
        super().__init__(watch and (lambda: watch(self.society)))
        self._modules, self._start, self._ends = modules, start, ends
        self._copy_world = copy_world or self._copy_of_empty_world
        # A world may print as it is set up. That is part of no turn, so it is given only the first time.
        self._is_given: Callable[[], bool] = lambda: True
        self._world = world(lambda relayed: show(relayed[1]) if self._is_given() else None)
        self._can_be_copied = watch is None
        self.society = start(self._world)
        self._is_given = self.is_new_output
        self._first_turn = self.society.turn
        # One that was saved may have ended already.
        self._last_turn = self._first_turn if self._first_turn and ends(self.society) else None

    def _replace_society(self, make: Callable[[], ObservableSociety]) -> None:
        self._is_given = lambda: False
        try:
            self.society = make()
        finally:
            self._is_given = self.is_new_output

    def _copy_of_empty_world(self) -> WorldCopy:
        return WorldCopy(lambda snapshot: ObservableSociety.from_snapshot(snapshot, self._world), 0)

    @property
    def over(self) -> bool:
        return self.society.turn == self._last_turn

    def modules(self) -> Iterable[Module]:
        return self._modules

    def step(self) -> None:
        (self._step if self._watch else self.society.step)()
        if self.is_new_output() and self._ends(self.society):
            self._last_turn = self.society.turn
        if self.over:
            self._watching.close()

    def copy(self) -> Copy | None:
        if self.society.turn == self._first_turn:
            return Copy(lambda: self._replace_society(lambda: self._start(self._world)), 0)
        if not self._can_be_copied or (world := self._copy_world()) is None:
            return None
        try:
            packed = PackedSnapshot(self.society.snapshot())
        except SaveError:
            # It has a module that an old release compiled. Going back then replays from the start.
            self._can_be_copied = False
            return None
        return Copy(
            lambda: self._replace_society(lambda: world.restore(packed.unpack())), packed.size + world.size
        )


class MatchDebuggee(Debuggee):
    """The match ends after so many seconds of game time."""

    def __init__(
        self,
        start: Callable[[Listener], Match],
        listener: Listener,
        seconds: float,
        watch: Watch[Match] | None = None,
    ) -> None:
        super().__init__(watch and (lambda: watch(self.match)))
        self._listener, self._seconds = listener, seconds
        self._take(start(self))
        for side in self.match.sides:
            side.helpers.record()
        self._first_turn = self.society.turn

    def _take(self, match: Match) -> None:
        self.match, self.society = match, match.sides[0].society
        self._sides_by_world = {id(side.world): index for index, side in enumerate(match.sides)}

    @property
    def societies(self) -> list[ObservableSociety]:
        return [side.society for side in self.match.sides]

    def side_of(self, agent: Agent) -> int:
        return self._sides_by_world[id(agent.society.world)]

    def player_of(self, side: int) -> int:
        return self.match.sides[side].player

    def line(self, player: int, agent: Agent, text: str, spoken: bool) -> None:
        if self.is_new_output():
            self._listener.line(player, agent, text, spoken)

    def fault(self, player: int, report: FaultReport) -> None:
        if self.is_new_output():
            self._listener.fault(player, report)

    @property
    def over(self) -> bool:
        return self.match.over or self.match.game.time >= self._seconds

    def modules(self) -> Iterable[Module]:
        return [module for side in self.match.sides for module in side.bot.modules]

    def step(self) -> None:
        (self._step if self._watch else self.match.step)()
        if self.over:
            self._watching.close()

    def copy(self) -> Copy | None:
        if self._watch and self.society.turn != self._first_turn:
            return None
        checkpoint = Checkpoint(self.match)
        return Copy(lambda: self._take(checkpoint.restore(self)), checkpoint.size)

    def close(self) -> None:
        self.match.game.close()


class TestsDebuggee(Debuggee):
    """Each case in turn. `show` gets each line that a test logs, and each outcome."""

    def __init__(
        self,
        cases: Sequence[Case],
        library: Library,
        stage: Stage,
        seed: int,
        turns: int,
        show: Callable[[str | Outcome], None],
        watcher: Watcher,
    ) -> None:
        super().__init__()
        self._cases, self._library, self._seed, self._turns, self._show = cases, library, seed, turns, show
        self._stage, self._watcher = stage, watcher
        # Those of each case, which remember their answers when it is run again.
        self._helpers: defaultdict[int, Helpers] = defaultdict(stage.new_helpers)
        self._go_before(0)

    def _go_before(self, index: int) -> None:
        self._index = index
        self._run: CaseRun | None = None
        self.society = ObservableSociety()

    def _give(self, output: str | Outcome) -> None:
        if self.is_new_output():
            self._show(output)

    @property
    def over(self) -> bool:
        return self._index == len(self._cases)

    def modules(self) -> Iterable[Module]:
        return self._library.modules

    def begin_turn(self, number: int) -> None:
        super().begin_turn(number)
        if self._run is None:
            case, helpers = self._cases[self._index], self._helpers[self._index]
            helpers.record()
            self._run = CaseRun(case, self._library, self._stage, self._seed, self._turns, helpers)
            self._run.world.echo = self._give
            self.society = self._run.world.society
            self._step_case = self._enter(self._watcher.watch(case, self._run.world))

    def step(self) -> None:
        assert self._run is not None
        if (outcome := self._run.step(self._step_case)) is not None:
            self._watching.close()
            self._watcher.ended(outcome)
            self._give(outcome)
            self._index, self._run = self._index + 1, None

    def copy(self) -> Copy | None:
        index = self._index
        return Copy(lambda: self._go_before(index), 0) if self._run is None else None
