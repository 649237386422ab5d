"""What a match looks like in a terminal: the agents' lines, a progress bar, and the summary."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich import box
from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from botalk.cli.display.escaping import escape
from botalk.cli.display.repeats import Repeats
from botalk.cli.display.streams import counted, note
from botalk.cli.display.widgets import bar, show_table
from botalk.cli.display.world import show_fault
from botalk.match.result import Result
from botalk.runtime import Agent, FaultReport
from botalk.worlds.rts.game import Game

_ROWS = {
    "Units trained": "units_trained",
    "Units lost": "units_lost",
    "Enemy units killed": "kills",
    "Buildings built": "buildings_built",
    "Buildings lost": "buildings_lost",
    "Map explored (%)": "explored_percent",
}


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


class Notes:
    """Agents' lines and faults go to standard error, which leaves standard output to the result."""

    def __init__(self, quiet: bool, earlier_faults: Mapping[str, int] = {}) -> None:
        self._quiet = quiet
        self.faults = Repeats(earlier_faults)

    def line(self, player: int, agent: Agent, text: str, spoken: bool) -> None:
        if not self._quiet:
            whose = "" if player == 1 else f"player {player}'s "
            note(f"[{agent.turn}] {whose}{agent}{' says' if spoken else ''}: {text}")

    def fault(self, player: int, report: FaultReport) -> None:
        # A hundred agents run each module, so a fault is the same whoever has it.
        if self.faults.is_shown(report, player):
            show_fault(report, "" if player == 1 else f" (player {player})")


@contextmanager
def progress_bar(game: Game, seconds: float) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each turn."""
    columns = "{task.description}", BarColumn(None), "{task.fields[figures]}"
    with bar(*columns, total=seconds, figures="") as update:

        def after_turn() -> None:
            player = game.players[1]
            stock = "  ".join(f"{name.lower()} {amount:.0f}" for name, amount in player.resources.items())
            figures = f"people {player.population}/{player.population_limit}  {stock}"
            update(completed=game.time, description=clock(game.time), figures=figures)

        yield after_turn


@contextmanager
def replay_bar(seconds: float) -> Iterator[Callable[[float], None]]:
    """For 0 A.D.'s way to a saved match. Gives the function to call with the part that is done."""
    note(f"Starting 0 A.D., which must play the first {clock(seconds)} of this match again.")
    columns = "Replaying", BarColumn(None), TaskProgressColumn(), TimeRemainingColumn()
    with bar(*columns, total=1) as update:
        yield lambda done: update(completed=done)


def show_summary(result: Result) -> None:
    players = result["players"]
    names = [escape(player["name"]) for player in players]
    outcome = (
        "No winner"
        if result["winner"] is None
        else f"Player {result['winner']}, {names[result['winner'] - 1]}, won"
    )
    played = clock(result["minutes"] * 60)
    print(f"{outcome} after {played} on {escape(result['map'])}, seed {result['seed']}.")
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("")
    for number, name in enumerate(names, 1):
        table.add_column(Text(f"{number} {name}"), justify="right")
    for title, key in _ROWS.items():
        table.add_row(title, *(f"{player[key]:,}" for player in players))
    for resource in players[0]["gathered"]:
        table.add_row(
            f"{resource.title()} gathered", *(f"{player['gathered'][resource]:,}" for player in players)
        )
    print()
    show_table(table)
    times = result["cycle_ms"]
    print(f"\nThe bot's time a turn: {times['mean']:.2f} ms on average, {times['max']:.1f} ms at most.")
    if result["faults"]:
        print(f"{counted(result['faults'], 'fault')}.")
    if result["replay"]:
        print(f"Replay: {escape(result['replay'])}")
