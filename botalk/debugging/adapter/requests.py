"""What each request does, from `initialize` to `disconnect`."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from botalk.debugging.adapter import arguments, threads
from botalk.debugging.adapter.arguments import Arguments, Refusal
from botalk.debugging.adapter.breakpoints import FAULT_FILTERS, Breakpoints
from botalk.debugging.adapter.execution import Editor, Execution, Move, Step
from botalk.debugging.adapter.inspecting import Inspector
from botalk.debugging.adapter.launching import Launcher
from botalk.debugging.adapter.plain_run import PlainRun
from botalk.debugging.adapter.sources import Sources
from botalk.debugging.adapter.transport import Json, Sender
from botalk.debugging.session import Session

VERBS = ("run", "play", "test")
_SUPPORTED = (
    "ConfigurationDoneRequest",
    "ConditionalBreakpoints",
    "HitConditionalBreakpoints",
    "LogPoints",
    "FunctionBreakpoints",
    "DataBreakpoints",
    "ExceptionInfoRequest",
    "EvaluateForHovers",
    "ClipboardContext",
    "DelayedStackTraceLoading",
    "StepBack",
    "RestartRequest",
    "TerminateRequest",
)


class Adapter:
    """`schedule` is as in `Editor`."""

    def __init__(
        self, sender: Sender, launcher: Launcher, schedule: Callable[[Callable[[], None]], None]
    ) -> None:
        self._sender, self._launcher, self._schedule = sender, launcher, schedule
        self._first_folder = Path.cwd()
        self._initialized: Editor | None = None
        self._launched: arguments.Launch | None = None
        self._is_configured = self.has_left = False
        # A program starts once it is both launched and configured, in either order.
        self._start: Callable[[], None] | None = None
        self._running: Execution | PlainRun | None = None
        # What must not be sent, or begin, until the response has been.
        self._sequels: list[Callable[[], None]] = []

    def handle(self, command: str, given: object) -> Json | None:
        """Gives the body of the response. Raises Refusal, or whatever else makes it fail."""
        if command not in _REQUESTS:
            raise Refusal(f"Botalk's debugger has no request `{command}`")
        if self._initialized is None and command not in ("initialize", "disconnect"):
            raise Refusal("the first request must be `initialize`")
        kind, handler = _REQUESTS[command]
        try:
            # Some editors write an empty object as an empty list.
            asked = msgspec.convert(given or {}, kind)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(f"wrong arguments for `{command}`: {error}") from None
        return handler(self, asked)

    def follow_up(self) -> None:
        while self._sequels:
            self._sequels.pop(0)()

    def leave(self) -> None:
        self.has_left = True

    def close(self) -> None:
        if isinstance(self._running, Execution):
            self._running.terminate()
        self._discard()

    @property
    def editor(self) -> Editor:
        assert self._initialized is not None
        return self._initialized

    @property
    def execution(self) -> Execution:
        if isinstance(self._running, Execution):
            return self._running
        raise Refusal("no program is being debugged")

    # From start to end

    def initialize(self, asked: arguments.Initialize) -> Json:
        if self._initialized is not None:
            raise Refusal("`initialize` may come only once")
        sources = Sources(asked)
        self._initialized = Editor(
            asked, self._sender, sources, Breakpoints(sources), count(1), self._schedule
        )
        self._sequels.append(partial(self._sender.event, "initialized"))
        return {f"supports{each}": True for each in _SUPPORTED} | {
            "exceptionBreakpointFilters": FAULT_FILTERS
        }

    def launch(self, asked: arguments.Launch) -> None:
        if self._launched is not None:
            raise Refusal("a program has been launched already; `restart` runs it again")
        self._load(asked)

    def configuration_done(self, _: Arguments) -> None:
        self._is_configured = True
        self._sequels.append(self._start_if_ready)

    def restart(self, asked: arguments.Restart) -> None:
        """It reads the files again, and saves nothing."""
        if self._launched is None:
            raise Refusal("no program has been launched")
        self._discard()
        try:
            self._load(asked.arguments or self._launched)
        except Exception:
            self._sequels.append(partial(self._sender.event, "terminated"))
            raise
        # The editor may be showing a stop.
        continued = partial(
            self._sender.event, "continued", threadId=threads.NOBODY, allThreadsContinued=True
        )
        self._sequels.insert(0, continued)

    def terminate(self, _: Arguments) -> None:
        self._start = None
        self._sequels.append(
            self._running.terminate if self._running else partial(self._sender.event, "terminated")
        )

    def disconnect(self, _: Arguments) -> None:
        self.close()
        self.leave()

    def _load(self, asked: arguments.Launch) -> None:
        if asked.command not in (None, *VERBS):
            raise Refusal(f"`command` must be run, play or test, not `{asked.command}`")
        folder = Path(os.path.normpath(self._first_folder / (asked.cwd or "")))
        try:
            os.chdir(folder)
        except (OSError, ValueError):
            raise Refusal(f"`cwd` is no folder that can be entered: {asked.cwd}") from None
        self.editor.sources.folder = folder
        given = asked.all_args
        verb, given = (asked.command, given) if asked.command else self._launcher.verb_for(given)
        if asked.no_debug:
            self._start = partial(self._run_plainly, [verb, *given])
        else:
            self._running = execution = Execution(
                self._launcher.load(verb, given), self.editor, self._launcher
            )
            self.editor.place_breakpoints(execution.session)
            self._start = partial(execution.start, asked.stop_on_entry)
        self._launched = asked
        self._sequels.append(self._start_if_ready)

    def _start_if_ready(self) -> None:
        if self._start is not None and self._is_configured:
            start, self._start = self._start, None
            start()

    def _run_plainly(self, command_line: list[str]) -> None:
        def ended(run: PlainRun) -> None:
            if run is self._running:
                self._running = None
                self.editor.tell_of_exit(run.status)

        self._running = PlainRun(command_line, self._sender, lambda run: self._schedule(partial(ended, run)))

    def _discard(self) -> None:
        running, self._running, self._start = self._running, None, None
        if running is not None:
            running.close()

    # Moving

    def resume(self, _: Arguments) -> Json:
        self._go(lambda execution: execution.session.resume)
        return {"allThreadsContinued": True}

    def reverse(self, _: Arguments) -> None:
        self._go(lambda execution: execution.session.reverse)

    def step(self, asked: arguments.OfThread, step: Step) -> None:
        self._go(lambda execution: execution.step_of(step, asked.thread_id))

    def pause(self, _: Arguments) -> None:
        self.execution.session.pause()

    def _go(self, choose: Callable[[Execution], Move]) -> None:
        execution = self.execution
        execution.require_stop()
        self._sequels.append(partial(execution.move, choose(execution)))

    # Looking

    def list_threads(self, _: Arguments) -> Json:
        running = self._running
        is_live = isinstance(running, Execution) and not running.has_ended
        return {"threads": threads.listed(self.execution.session, self.execution.focus) if is_live else []}

    def source(self, asked: arguments.SourceText) -> Json:
        return {"content": self.editor.sources.text(asked.source.source_reference or asked.source_reference)}


_Handler = Callable[[Adapter, Any], Json | None]


def _setting(method: Callable[[Breakpoints, Any], Json]) -> _Handler:
    return lambda adapter, asked: method(adapter.editor.breakpoints, asked)


def _inspecting(method: Callable[[Inspector, Any], Json]) -> _Handler:
    def handler(adapter: Adapter, asked: Arguments) -> Json:
        execution = adapter.execution
        return execution.session.look(partial(method, execution.require_stop(), asked))

    return handler


_REQUESTS: dict[str, tuple[type[Arguments], _Handler]] = {
    "initialize": (arguments.Initialize, Adapter.initialize),
    "launch": (arguments.Launch, Adapter.launch),
    "configurationDone": (Arguments, Adapter.configuration_done),
    "restart": (arguments.Restart, Adapter.restart),
    "terminate": (Arguments, Adapter.terminate),
    "disconnect": (Arguments, Adapter.disconnect),
    "setBreakpoints": (arguments.SetBreakpoints, _setting(Breakpoints.on_lines)),
    "setFunctionBreakpoints": (arguments.SetFunctionBreakpoints, _setting(Breakpoints.on_names)),
    "setDataBreakpoints": (arguments.SetDataBreakpoints, _setting(Breakpoints.on_data)),
    "setExceptionBreakpoints": (arguments.SetExceptionBreakpoints, _setting(Breakpoints.on_faults)),
    "continue": (Arguments, Adapter.resume),
    "reverseContinue": (Arguments, Adapter.reverse),
    "next": (arguments.OfThread, partial(Adapter.step, step=Session.step_over)),
    "stepIn": (arguments.OfThread, partial(Adapter.step, step=Session.step_in)),
    "stepOut": (arguments.OfThread, partial(Adapter.step, step=Session.step_out)),
    "stepBack": (arguments.OfThread, partial(Adapter.step, step=Session.step_back)),
    "pause": (Arguments, Adapter.pause),
    "threads": (Arguments, Adapter.list_threads),
    "source": (arguments.SourceText, Adapter.source),
    "stackTrace": (arguments.StackTrace, _inspecting(Inspector.stack_trace)),
    "scopes": (arguments.Scopes, _inspecting(Inspector.scopes)),
    "variables": (arguments.Variables, _inspecting(Inspector.variables)),
    "evaluate": (arguments.Evaluate, _inspecting(Inspector.evaluate)),
    "dataBreakpointInfo": (arguments.DataBreakpointInfo, _inspecting(Inspector.data_breakpoint_info)),
    "exceptionInfo": (arguments.OfThread, _inspecting(Inspector.exception_info)),
}
