"""What a tournament looks like in a terminal: a progress bar, and the table."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import wants_colour
from botalk.tournament.standings import Standing

# Rich would cut figures short to fit a narrow terminal. It is better that the terminal wraps the lines.
_WIDTH = 10_000
# The time left is estimated from this long a past, since one match alone may take minutes.
_PACE_SECONDS = 3600


@contextmanager
def progress_bar(done: int, total: int) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each match."""
    console = Console(file=sys.stderr)
    if not sys.stderr.isatty() or console.is_dumb_terminal:
        yield lambda: None
        return
    columns = "Matches", MofNCompleteColumn(), BarColumn(None), TimeElapsedColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=_PACE_SECONDS
    ) as progress:
        task = progress.add_task("", completed=done, total=total)
        yield lambda: progress.advance(task)


def show_standings(standings: Sequence[Standing]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in ("Bot", "Against", "Map"):
        table.add_column(title)
    for title in ("Won", "Lost", "Undecided", "Win rate (95%)", "Faults", "ms/turn"):
        table.add_column(title, justify="right")
    for row in standings:
        low, high = row.interval
        table.add_row(
            *(Text(escape(name)) for name in (row.bot, row.against, row.map or "all")),
            *(f"{count:,}" for count in (row.wins, row.losses, row.undecided)),
            "-" if row.win_rate is None else f"{row.win_rate:.0%} ({low * 100:.0f}-{high:.0%})",
            f"{row.faults:,}",
            "-" if row.mean_cycle_ms is None else f"{row.mean_cycle_ms:.2f}",
        )
    colours = wants_colour(sys.stdout)
    Console(file=sys.stdout, color_system="auto" if colours else None, width=_WIDTH).print(table)
