"""What a match looks like in a terminal: the agents' lines, and a progress bar."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn

from botalk.cli.display.repeats import Repeats
from botalk.cli.display.streams import note
from botalk.cli.display.widgets import bar
from botalk.cli.display.world import show_fault
from botalk.runtime import Agent, FaultReport
from botalk.worlds.rts.game import Game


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
