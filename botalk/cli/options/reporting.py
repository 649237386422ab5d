"""`--report`, for `play`, `run` and `test`. The recorder is imported only if it is asked for."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.streams import note
from botalk.cli.options.outputs import check_replaceable
from botalk.files import write_atomically

if TYPE_CHECKING:
    from botalk.report.recording import Recording

INTERRUPTED = "interrupted"


def _writable(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path is None:
        return None
    # So that `--report a.bt b.bt` cannot replace a source file.
    if path.suffix.lower() not in (".html", ".htm"):
        raise status.Refusal(f"cannot write the report to {path}: its name must end in .html")
    check_replaceable(path)
    return path


report_option = click.option(
    "--report",
    metavar="FILE.html",
    type=click.Path(path_type=Path),
    callback=_writable,
    help="Record what happens, as one page for a browser.",
)


def write_report(path: Path, recording: Recording, *, is_whole: bool, **more: object) -> None:
    """Call it from a `finally`. Of a run that is not whole, the page names the exception that ended it."""
    from botalk.report.writing import page

    ending = None if is_whole else _ending(sys.exception())
    with status.writing(path):
        write_atomically(path, page(recording.finish() | {"ending": ending} | more))
    note(f"Wrote {path}")


def _ending(cause: BaseException | None) -> str | None:
    if isinstance(cause, KeyboardInterrupt):
        return INTERRUPTED
    # Rich exits when its pipe is broken.
    if isinstance(cause, BrokenPipeError | SystemExit):
        return "its output was closed"
    return None if cause is None else str(cause) or "an error"
