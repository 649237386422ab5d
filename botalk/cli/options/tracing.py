"""`--trace` and `--why`: the options that `run`, `play` and `test` share, and the lines that they print."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import note
from botalk.cli.options.declaring import option_group
from botalk.cli.options.outputs import is_named_like_a_program
from botalk.project import did_you_mean
from botalk.runtime import Module
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.values.code import Place, with_dependencies

if TYPE_CHECKING:
    from botalk.runtime.tracing.events import Event

FORMAT = 1
# A line from further inside its run has its depth as a number.
_DEEPEST_INDENT = 10


@dataclass(frozen=True)
class Tracing:
    """What the user asked to see. It is false if that is nothing."""

    events: bool
    why: tuple[str, ...]
    only: tuple[int | str, ...]
    file: Path | None
    as_json: bool

    def __bool__(self) -> bool:
        return self.events or bool(self.why)

    @contextmanager
    def opened(self, is_new: Callable[[], bool] = lambda: True) -> Iterator["Trace"]:
        """For a verb that runs several societies. `is_new` is asked before each line of their traces."""
        with nullcontext(note) if self.file is None else _file_writer(self.file) as write:
            if self.as_json:
                write(json.dumps({"event": "trace", "format": FORMAT}))
            yield Trace(self, lambda line: write(line) if is_new() else None)

    @contextmanager
    def following(self, society: ObservableSociety, modules: Iterable[Module]) -> Iterator[None]:
        """Stands around all of a society's turns."""
        with self.opened() as trace, trace.following(society, modules):
            yield

    def check(self, modules: Iterable[Module]) -> None:
        """Refuses bad options before a game starts, or an empty report replaces an earlier one."""
        self.check_names(modules)
        self.check_file()

    def check_names(self, modules: Iterable[Module]) -> None:
        known = {module.name for module in with_dependencies(modules)}
        for name in self.only:
            if isinstance(name, str) and name not in known:
                raise status.Refusal(f"--trace-only: there is no module named `{name}`{_hint(name, known)}")

    def check_file(self) -> None:
        if self.file is None:
            return
        with status.writing(self.file):
            if not self.file.exists():
                tempfile.TemporaryFile(dir=self.file.parent).close()


class Trace:
    """An open trace."""

    def __init__(self, wanted: Tracing, write: Callable[[str], None]) -> None:
        self._wanted = wanted
        self._write = write

    @contextmanager
    def following(
        self, society: ObservableSociety, modules: Iterable[Module], test: tuple[str, Place] | None = None
    ) -> Iterator[None]:
        """Stands around all of a society's turns. `test` has the full name and the line of its test."""
        wanted = self._wanted
        if not wanted:
            yield
            return
        from botalk.runtime.tracing.events import Event, Log
        from botalk.runtime.tracing.following import Following

        of_test = {"test": test[0]} if test else {}

        def output(event: Event) -> None:
            self._write(json.dumps(_as_record(event) | of_test) if wanted.as_json else _as_text(event))

        if test:
            output(Event(None, "test", *test, {}))
        following = Following(Log(output, wanted.only), list(modules), events=wanted.events, names=wanted.why)
        society.observe(following)
        yield
        following.finish(_hint)


def _tracing(
    trace: bool,
    why: tuple[str, ...],
    trace_only: tuple[str, ...],
    trace_file: Path | None,
    trace_format: str | None,
) -> Tracing:
    if trace_file is not None and is_named_like_a_program(trace_file):
        raise status.Refusal(f"--trace-file will not write {trace_file}, which is named like a program")
    events = trace or (not why and bool(trace_only or trace_file or trace_format))
    only = tuple(int(name) if re.fullmatch(r"[0-9]{1,16}", name) else name for name in trace_only)
    return Tracing(events, tuple(dict.fromkeys(why)), only, trace_file, trace_format == "json")


tracing_options = option_group(
    "tracing",
    _tracing,
    click.option(
        "--trace", is_flag=True, help="Show triggers, runs, calls, belief changes, mail and orders."
    ),
    click.option(
        "--why", metavar="PLAN", multiple=True, help="Say what keeps this plan or goal from running."
    ),
    click.option(
        "--trace-only", metavar="ID|MODULE", multiple=True, help="Follow only these agents; may be repeated."
    ),
    click.option(
        "--trace-file",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write the trace here, not to standard error.",
    ),
    click.option("--trace-format", type=click.Choice(["text", "json"]), help="text if not given."),
)


@contextmanager
def _file_writer(path: Path) -> Iterator[Callable[[str], None]]:
    """Each line is written as it happens, so a run that is killed leaves its trace."""
    with status.writing(path):
        file = path.open("w", buffering=1, encoding="utf-8", errors="backslashreplace", newline="\n")

    def write(line: str) -> None:
        with status.writing(path):
            file.write(escape(line) + "\n")

    try:
        yield write
    finally:
        # All that can be left in the buffer is a line whose failure has been reported.
        with suppress(OSError):
            file.close()


def _as_text(event: "Event") -> str:
    intention = "" if event.intention is None else f"/{event.intention}"
    who = "" if event.agent is None else f"[{event.agent.turn}] {event.agent}{intention} "
    indent = "  " * min(event.depth, _DEEPEST_INDENT) + f"({event.depth}) " * (event.depth > _DEEPEST_INDENT)
    return f"{who}{indent}{event.kind} {event.text}" + ("" if event.place is None else f"  ({event.place})")


def _as_record(event: "Event") -> dict[str, object]:
    me = event.agent
    file, line = event.place or (None, None)
    who = {"turn": me and me.turn, "agent": me and me.id, "module": me and me.name}
    if event.intention is not None or event.depth:
        who |= {"intention": event.intention, "depth": event.depth}
    return {"event": event.kind, **who, "file": file, "line": line, "text": event.text, **event.fields}


def _hint(name: str, known: Iterable[str]) -> str:
    hint = did_you_mean(name, sorted(known))
    return f"; {hint}" if hint else ""
