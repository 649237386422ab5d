"""A launched program under the debugger: moves it, and tells the editor where it stops and how it ends."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from botalk.debugging.adapter import arguments
from botalk.debugging.adapter.arguments import Refusal
from botalk.debugging.adapter.breakpoints import Breakpoints
from botalk.debugging.adapter.inspecting import Inspector
from botalk.debugging.adapter.launching import Launcher, Program
from botalk.debugging.adapter.sources import Sources
from botalk.debugging.adapter.threads import NOBODY, first_waiting, focus_after, thread_with
from botalk.debugging.adapter.transport import Json, Sender
from botalk.debugging.session import Session
from botalk.debugging.stops import Reason, Stop
from botalk.runtime.observer import Agent, Place, RunStatus

Move: TypeAlias = Callable[[], Future[Stop]]
Step: TypeAlias = Callable[[Session, Agent | None, RunStatus | None], Future[Stop]]

# As after Ctrl-C.
_INTERRUPTED = 130
# For each reason of the session's: the protocol's, and the words for it.
_REASONS: dict[Reason, tuple[str, str]] = {
    "start": ("entry", "at the start"),
    "step": ("step", "after a step"),
    "line": ("breakpoint", "at a breakpoint"),
    "call": ("function breakpoint", "at a breakpoint"),
    "belief": ("data breakpoint", "at a change"),
    "turn": ("function breakpoint", "at its start"),
    "fault": ("exception", "at a fault"),
    "pause": ("pause", "paused"),
    "end": ("function breakpoint", "at the end"),
}


@dataclass(frozen=True)
class Editor:
    """What lasts from `initialize` on, through restarts."""

    abilities: arguments.Initialize
    sender: Sender
    sources: Sources
    breakpoints: Breakpoints
    # For the ids of frames, and the references of variables.
    numbers: Iterator[int]
    # Any thread may call this, to have something done between two requests.
    schedule: Callable[[Callable[[], None]], None]

    def place_breakpoints(self, session: Session | None) -> None:
        for changed in self.breakpoints.give_to(session):
            self.sender.event("breakpoint", reason="changed", breakpoint=changed)

    def tell_of_exit(self, status: int) -> None:
        self.sender.event("exited", exitCode=status)
        self.sender.event("terminated")


class Execution:
    def __init__(self, program: Program, editor: Editor, launcher: Launcher) -> None:
        self._program, self._editor, self._launcher = program, editor, launcher
        try:
            self.session = Session(program.debuggee, self._log)
        except BaseException:
            program.debuggee.close()
            program.close()
            raise
        # The thread that the last stop was announced in.
        self.focus = NOBODY
        self.has_ended = self._is_at_end = False
        # The latest move; and the view of its stop, once the editor has been told of that.
        self._move: Future[Stop] | None = None
        self._inspector: Inspector | None = None

    def require_stop(self) -> Inspector:
        if self.has_ended:
            raise Refusal("the program has ended")
        if self._inspector is None:
            raise Refusal("the program is running" if self._move else "the program has yet to start")
        return self._inspector

    def start(self, stop_on_entry: bool) -> None:
        self.move(self.session.step_in if stop_on_entry else self.session.resume, is_entry=stop_on_entry)

    def step_of(self, step: Step, thread_id: int) -> Move:
        """The step of a thread that is not the one stopped follows the run at the top of its stack."""
        thread, stop = thread_with(self.session, thread_id), self.session.stop
        if thread is None:
            return partial(step, self.session, None, None)
        run = None if thread.agent is stop.agent else first_waiting(thread.agent)
        return partial(step, self.session, thread.agent, run)

    def move(self, move: Move, *, is_entry: bool = False) -> None:
        self._inspector = None
        self._move = move()
        self._move.add_done_callback(
            lambda done: self._editor.schedule(partial(self._arrive, done, is_entry))
        )

    def terminate(self) -> None:
        """As Ctrl-C would. So with `--save` or `--report`, the turn under way is played to its end."""
        if not self.has_ended:
            self._end(self._conclude_early)

    def close(self) -> None:
        """Ends the program, and says nothing."""
        if not self.has_ended:
            self.has_ended, self._inspector = True, None
            self._editor.breakpoints.give_to(None)
            self.session.close()
            self._program.close()

    def _conclude_early(self) -> int:
        if self._program.writes_at_end and self._move is not None:
            self.session.pause()
            self._move.result()
            self.session.finish_turn().result()
            self._program.conclude()
        return _INTERRUPTED

    def _end(self, status_of: Callable[[], int]) -> None:
        try:
            status = status_of()
        except Exception as error:
            status = self._failure(error)
        self._exit(status)

    def _failure(self, error: Exception) -> int:
        status, message = self._launcher.explain(error)
        self._editor.sender.event("output", category="stderr", output=f"botalk: {message}\n")
        return status

    def _exit(self, status: int) -> None:
        self.close()
        self._editor.tell_of_exit(status)

    def _arrive(self, done: Future[Stop], is_entry: bool) -> None:
        if self.has_ended:
            return
        try:
            stop = done.result()
        except Exception as error:
            self._exit(self._failure(error))
            return
        if stop.reason == "end" and (self._is_at_end or self._editor.breakpoints.at_end is None):
            self._end(self._program.conclude)
        else:
            self._is_at_end = stop.reason == "end"
            self._announce(stop, is_entry)

    def _announce(self, stop: Stop, is_entry: bool) -> None:
        editor, self.focus = self._editor, focus_after(self.session, self.focus)
        self._inspector = Inspector(
            self.session, self.focus, editor.abilities, editor.sources, editor.numbers
        )
        editor.place_breakpoints(self.session)
        reason, words = _REASONS["start" if is_entry and stop.reason == "step" else stop.reason]
        details: Json = {"text": stop.description} if stop.description else {}
        if hit := editor.breakpoints.ids_at(stop):
            details["hitBreakpointIds"] = hit
        # Editors give a stop's text little room, or none; but they have a display for faults.
        if stop.description and stop.reason not in ("fault", "turn"):
            editor.sender.event("output", category="console", output=f"[{stop.turn}] {stop.description}\n")
        description = f"Turn {stop.turn}, {words}"
        editor.sender.event(
            "stopped",
            reason=reason,
            description=description,
            threadId=self.focus,
            allThreadsStopped=True,
            **details,
        )

    def _log(self, message: str, place: Place | None) -> None:
        sources = self._editor.sources
        where = (
            {"source": sources.file_out(place.file), "line": sources.line_out(place.line)} if place else {}
        )
        self._editor.sender.event("output", category="console", output=f"{message}\n", **where)
