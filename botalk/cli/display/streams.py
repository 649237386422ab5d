"""Standard output carries results; standard error carries faults and notes."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO, cast

from botalk.cli.display.escaping import escape

if TYPE_CHECKING:
    from botalk.compiler.errors import CompileError
    from botalk.compiler.report import Report


def prepare() -> None:
    """Makes both streams UTF-8 whatever the locale, and points a closed one at the null device."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            stream = open(os.devnull, "w")  # noqa: SIM115, PTH123 - for the life of the process
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def take_for_protocol() -> tuple[BinaryIO, BinaryIO]:
    """Gives copies of standard input and output that nothing else, Prolog included, can touch."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return incoming, outgoing


def keep_output_for_results() -> None:
    """From now on, what a library in C or a child process prints goes to standard error."""
    sys.stdout.flush()
    if sys.stdout is sys.__stdout__:
        sys.stdout = os.fdopen(os.dup(1), "w", buffering=1)
        os.dup2(sys.stderr.fileno(), 1)
        prepare()


def drop_unwritable() -> None:
    """Discards output that cannot be written. Otherwise Python tries again at exit, and prints an error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def losing_output(when: Callable[[], bool]) -> Iterator[None]:
    """Within it, while `when()` holds, output that cannot be written is lost and is no error."""
    out, err = (cast(TextIO, _Lossy(stream, when)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield


class _Lossy:
    def __init__(self, stream: TextIO, when: Callable[[], bool]) -> None:
        self._stream, self._when = stream, when

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError:
            if not self._when():
                raise


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def note(line: str) -> None:
    """Prints a line on standard error, after flushing the results so that the two stay in order."""
    sys.stdout.flush()
    print(escape(line), file=sys.stderr)


def show_diagnostics(reports: Iterable["Report"], stream: TextIO) -> None:
    from botalk.cli.display.diagnostics import render_coloured, render_plain

    render = render_coloured if wants_colour(stream) else render_plain
    for report in reports:
        stream.write(render(report))


def errors_of(error: "CompileError") -> list["Report"]:
    """Its reports, without their warnings."""
    from botalk.compiler.report import Report

    return [
        Report(report.source, [found for found in report.diagnostics if found.severity == "error"])
        for report in error.reports
    ]


def show_errors(error: "CompileError") -> None:
    show_diagnostics(errors_of(error), sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
