"""What typed Botalk does, and how the society is taken on. `meta.py` has the commands that start with `:`."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from botalk.compiler.errors import CompileError
from botalk.compiler.source import Source
from botalk.debugging.repl.statements import Piece, compile_pieces
from botalk.debugging.repl.timeline import ReplayTimeline, SnapshotTimeline, Timeline
from botalk.debugging.wrapping import PATH
from botalk.runtime import Agent, Fault, World
from botalk.runtime.interactive import InteractiveSociety
from botalk.runtime.observer import DROPPED
from botalk.runtime.values.kinds import Key, Value
from botalk.runtime.values.text import brief, quoted
from botalk.worlds.guarded import GuardedWorld
from botalk.worlds.rts.game import SetupError

# For a run that may be endless: `:run`, and a statement that waits.
MOST_TURNS = 1000


class Screen(Protocol):
    # It shows what agents do, and their faults.
    world: World

    @property
    def chosen(self) -> GuardedWorld | None:
        """The world that the user chose, if any. `start` replaces it."""

    def start(self) -> InteractiveSociety:
        """The society as the session begins with it."""

    def silenced(self) -> AbstractContextManager[None]:
        """Within it, the world shows nothing."""

    def show(self, line: str) -> None:
        """A result."""

    def note(self, line: str) -> None: ...

    def fail(self, error: "CompileError | Refused") -> None: ...

    def save(self, society: InteractiveSociety, path: Path) -> None:
        """Raises Refused, SaveError or OSError."""

    def end_input(self) -> None: ...


class Refused(Exception):
    """An input cannot be carried out, or not to its end."""


class Session:
    def __init__(self, screen: Screen) -> None:
        society = screen.start()
        self.timeline: Timeline = (
            ReplayTimeline(society, screen.start, screen.silenced)
            if screen.chosen
            else SnapshotTimeline(society, screen.world)
        )
        self.screen = screen
        self.chosen = min(society.living, default=0)
        # Set by Ctrl-C, which takes effect between two turns.
        self.interrupted = False
        self.is_over = False

    @property
    def society(self) -> InteractiveSociety:
        return self.timeline.society

    def agent(self, agent_id: int | None = None) -> Agent:
        """The chosen one, if no other is named."""
        wanted = self.chosen if agent_id is None else agent_id
        if found := self.society.living.get(wanted):
            return found
        if wanted in self.society.agents:
            raise Refused(f"agent {wanted} is born in the next turn")
        advice = "`:agents` lists them" + ", and `:agent ID` chooses one" * (agent_id is None)
        raise Refused(f"no living agent has the id {wanted}; {advice}")

    def variables(self, me: Agent) -> dict[Key, Value]:
        return self.timeline.variables.setdefault(me.id, {})

    def run(self, text: str, line: int) -> None:
        """Runs text that starts on that line of the input; none of it, if any has an error."""
        source, me = Source.of(PATH, "\n" * (line - 1) + text), self.agent()
        running = (each.module for each in self.society.living.values())
        for piece in list(compile_pieces(source, me.module, map(str, self.variables(me)), running)):
            if not self._run_piece(piece):
                return

    def _run_piece(self, piece: Piece) -> bool:
        """False after a fault, which the world has shown."""
        me = self.agent()
        with self._surviving_the_world():
            outcome = self.timeline.run_typed(me.id, piece)
        if outcome is None:
            return True
        if obstacle := self.step_until(lambda: outcome["Done"]):
            raise Refused(
                f"{obstacle}, and this still waits; it goes on as intention {outcome['Id']} of {me}"
            )
        if outcome["Error"] is not None:
            if outcome["Error"] == DROPPED and "Id" in outcome:
                raise Refused(f"this was dropped in turn {self.society.turn}, before its end")
            return False
        if outcome["Result"] is not None or piece.is_question:
            self.screen.show(written(outcome["Result"]))
        return True

    def step_until(self, is_done: Callable[[], bool], *, is_bounded: bool = False) -> str | None:
        """Gives what has kept it from going on so far, if anything has."""
        last = self.society.turn + MOST_TURNS
        while not is_done():
            turn = self.society.turn
            if self.interrupted:
                return f"interrupted after turn {turn}"
            if self.society.stopped:
                return f"an agent said `!Stop` in turn {turn}"
            if (world := self.screen.chosen) and world.over:
                return f"the world is over after turn {turn}"
            if not is_bounded and self.society.idle and not world:
                return f"nothing more can happen after turn {turn}"
            if not is_bounded and turn == last:
                return f"{MOST_TURNS} turns have passed"
            with self._surviving_the_world():
                self.timeline.step()
        return None

    @contextmanager
    def _surviving_the_world(self) -> Iterator[None]:
        """An exception in a world ends its society, so the session goes on with a new one."""
        turn, typed = self.society.turn, self.timeline.typed_count
        try:
            yield
        except SetupError as error:
            self.timeline.return_to(turn, typed)
            raise Refused(f"{error}; that is undone, and this is after turn {turn}") from None


def written(value: Value) -> str:
    """As a program would write it. One that contains itself, or is huge, is cut short."""
    try:
        return quoted(value)
    except Fault:
        return brief(value)
