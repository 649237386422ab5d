"""`--reload`, `--reload-values` and `--pace`, for the verbs that run agents."""

import os
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note, show_errors
from botalk.cli.options.declaring import NumberRange, option_group
from botalk.compiler.errors import CompileError
from botalk.files import is_source_name
from botalk.project import FILE_NAME
from botalk.runtime import LoadError
from botalk.runtime.reloading.starting_values import ValuePolicy
from botalk.runtime.reloading.value_notes import ValueNotes
from botalk.worlds.rts.game import SetupError

# The speed of a game that someone is watching.
RELOAD_PACE = 5
_LOOK_EVERY = 0.1


class Reloadable(Protocol):
    def sources(self) -> Mapping[str, str]:
        """The text of each file that the running code came from, by path."""

    def reload(self, policy: ValuePolicy) -> None:
        """Loads them again, and gives the agents the new code; or raises, and changes nothing."""


@dataclass(frozen=True)
class Live:
    reload: bool
    applies_values: bool
    # Turns a second, at most; 0 for no limit.
    pace: float

    def check(self, report: Path | None) -> None:
        if self.reload and report:
            raise status.Refusal("--reload cannot go with --report, which shows one version of each file")

    def between_turns(self, program: Reloadable, is_ending: Callable[[], bool]) -> Callable[[bool], None]:
        """Gives what to call after each turn, with whether the agents are idle."""
        watcher = _Watcher(program, self.applies_values) if self.reload else None
        if watcher:
            speed = f", at {self.pace:g} turns a second (--pace sets that)" if self.pace else ""
            note(f"Watching {counted(len(program.sources()), 'file')}{speed}. Ctrl-C ends.")
            # A resumed run may be in another folder, or on another machine.
            if missing := next((path for path in program.sources() if not os.path.lexists(path)), None):
                note(f"There is no {missing} here, so the saved code goes on.")
        began = time.monotonic()

        def pause(idle: bool) -> None:
            nonlocal began
            if not (watcher or self.pace):
                return
            sys.stdout.flush()
            length = 1 / self.pace if self.pace else _LOOK_EVERY if idle and watcher else 0
            while not is_ending():
                if watcher:
                    watcher.look()
                left = began + length - time.monotonic()
                if left <= 0:
                    break
                time.sleep(min(left, _LOOK_EVERY))
            began = time.monotonic()

        return pause


def _live(reload: bool, reload_values: bool, pace: float | None) -> Live:
    reload |= reload_values
    return Live(reload, reload_values, RELOAD_PACE * reload if pace is None else pace)


live_options = option_group(
    "live",
    _live,
    click.option("--reload", is_flag=True, help="Pick up saved .bt files between turns; beliefs are kept."),
    click.option("--reload-values", is_flag=True, help="As --reload, and apply changed starting values."),
    click.option(
        "--pace",
        metavar="N",
        type=NumberRange(min=0),
        help=f"At most N turns a second; 0 for no limit. {RELOAD_PACE} with --reload, else 0.",
    ),
)


class _Watcher:
    """It looks at whole folders, since what mends a program may be a file that is not yet part of it."""

    def __init__(self, program: Reloadable, applies_values: bool) -> None:
        self._program = program
        self._applies_values = applies_values
        self._folders = {Path(path).parent for path in program.sources()}
        # The stamps at the last reload. Empty at first, as a file may have been saved since it was loaded.
        self._tried: dict[str, object] = {}
        self._seen = self._stamps()
        self._next_look = 0.0
        self._complaint: str | None = None

    def look(self) -> None:
        if time.monotonic() < self._next_look:
            return
        stamps = self._stamps()
        # An editor may save in several writes, so the files must stand still from one look to the next.
        if stamps == self._seen and stamps != self._tried:
            self._tried = stamps
            self._reload()
        self._seen, self._next_look = stamps, time.monotonic() + _LOOK_EVERY

    def _stamps(self) -> dict[str, object]:
        stamps: dict[str, object] = {}
        paths = [
            str(path)
            for folder in self._folders
            for path in folder.glob("[!.]*")
            if is_source_name(path.name)
        ]
        paths += [str(folder / FILE_NAME) for folder in self._folders]
        for path in [*paths, *self._program.sources()]:
            try:
                found = os.stat(path)  # noqa: PTH116
            except OSError:
                continue
            stamps[path] = found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
        return stamps

    def _reload(self) -> None:
        old = self._program.sources()
        try:
            self._program.reload(ValueNotes(self._applies_values, note))
        except (CompileError, LoadError, SetupError, OSError) as error:
            # A save that began meanwhile may have been read half written. A later look reads it whole.
            if self._stamps() == self._tried:
                self._complain(error)
            return
        new = self._program.sources()
        self._folders |= {Path(path).parent for path in new}
        if changed := [path for path in new if new[path] != old.get(path)]:
            note(f"Reloaded {', '.join(changed)}.")
        elif self._complaint:
            note("The files are again what is running.")
        self._complaint = None

    def _complain(self, error: Exception) -> None:
        if str(error) == self._complaint:
            return
        self._complaint = str(error)
        if isinstance(error, CompileError):
            self._folders |= {report.source.path.parent for report in error.reports}
            show_errors(error)
        elif isinstance(error, OSError):
            note(f"cannot read {error.filename}: {error.strerror}")
        else:
            note(str(error))
        note("Not reloaded: the old code goes on.")
