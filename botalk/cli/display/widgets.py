"""The progress bars and tables of the verbs that play matches."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rich.console import Console
from rich.progress import Progress, ProgressColumn
from rich.table import Table

from botalk.cli.display.streams import wants_colour

# The time left is estimated from this long a past, since one match alone may take minutes.
_PACE_SECONDS = 3600


@contextmanager
def bar(*columns: str | ProgressColumn, **task: Any) -> Iterator[Callable[..., None]]:
    """Shown only on a terminal. Takes the arguments of Rich's `add_task`, and gives its `update`."""
    console = Console(file=sys.stderr)
    if not sys.stderr.isatty() or console.is_dumb_terminal:
        yield lambda **_: None
        return
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=_PACE_SECONDS
    ) as progress:
        yield partial(progress.update, progress.add_task("", **task))


def show_table(table: Table, width: int | None = None) -> None:
    Console(file=sys.stdout, color_system="auto" if wants_colour(sys.stdout) else None, width=width).print(
        table
    )
