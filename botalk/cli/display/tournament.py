"""What a tournament looks like in a terminal: a progress bar, and the table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import counted
from botalk.cli.display.widgets import bar, show_table
from botalk.tournament.standings import Standing, Tally

TALLY_TITLES = "Won", "Lost", "Undecided", "Win rate (95%)", "Faults"
# Rich would cut figures short to fit a narrow terminal. It is better that the terminal wraps the lines.
_WIDTH = 10_000


@contextmanager
def progress_bar(done: int, total: int, title: str = "Matches") -> Iterator[Callable[[], None]]:
    """Gives the function to call after each one."""
    columns = title, MofNCompleteColumn(), BarColumn(None), TimeElapsedColumn(), TimeRemainingColumn()
    with bar(*columns, completed=done, total=total) as update:
        yield lambda: update(advance=1)


def tally_cells(tally: Tally) -> list[str]:
    """To go under TALLY_TITLES."""
    rate, (low, high) = tally["win_rate"], tally["interval"]
    return [
        *(f"{count:,}" for count in (tally["wins"], tally["losses"], tally["undecided"])),
        "-" if rate is None else f"{rate:.0%} ({low * 100:.0f}-{high:.0%})",
        f"{tally['faults']:,}",
    ]


def show_standings(standings: Sequence[Standing]) -> None:
    columns: dict[str, list[str | None]] = {
        "Bot": [row["bot"] for row in standings],
        "Allies": [row["allies"] for row in standings],
        "Against": [row["against"] for row in standings],
        "Map": [row["map"] for row in standings],
        "Behaviour": [row["behaviour"] for row in standings],
        "Civs": [row["civs"] for row in standings],
    }
    # What is the same in every match needs no column.
    for title in ("Behaviour", "Civs"):
        if len(set(columns[title]) - {None}) < 2:
            del columns[title]
    if "Behaviour" in columns:
        with_petra = {(row["allies"], row["against"]) for row in standings if row["behaviour"]}
        columns["Behaviour"] = [
            row["behaviour"] if (row["allies"], row["against"]) in with_petra else "-" for row in standings
        ]
    if not any(columns["Allies"]):
        del columns["Allies"]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    is_budgeted = any("overspent" in row for row in standings)
    for title in (*TALLY_TITLES, "ms/turn", *["Lost turns"] * is_budgeted):
        table.add_column(title, justify="right")
    for row, *names in zip(standings, *columns.values(), strict=True):
        milliseconds = "-" if row["mean_cycle_ms"] is None else f"{row['mean_cycle_ms']:.2f}"
        lost = f"{row['overspent']['lost_turns']:,}" if "overspent" in row else "-"
        labels = (Text(escape(name or "all")) for name in names)
        table.add_row(*labels, *tally_cells(row), milliseconds, *[lost] * is_budgeted)
    show_table(table, _WIDTH)
    if lines := list(_overspending(standings)):
        print("", *lines, sep="\n")


def _overspending(standings: Sequence[Standing]) -> Iterator[str]:
    # The last row of each line-up adds up the others.
    for (bot, allies, against), row in {(r["bot"], r["allies"], r["against"]): r for r in standings}.items():
        others = f"{against} and {allies}" if allies else against
        for whose, side in (
            (f"{bot} against {against}", row.get("overspent")),
            (f"{others}, in the matches of {bot},", row.get("others_overspent")),
        ):
            if side and side["lost_turns"]:
                yield escape(f"{whose} lost {counted(side['lost_turns'], 'turn')}. {side['why']}")
