"""The result of a match, in a terminal."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from botalk.cli.display.escaping import escape
from botalk.cli.display.match import clock
from botalk.cli.display.streams import counted
from botalk.cli.display.widgets import show_table
from botalk.match.result import Result
from botalk.worlds.rts.model import DEFAULT_CIV

_Player = dict[str, Any]

_FORCES = {
    "Units trained": "units_trained",
    "Units lost": "units_lost",
    "Enemy units killed": "kills",
    "Buildings built": "buildings_built",
    "Buildings lost": "buildings_lost",
}


def show_summary(result: Result) -> None:
    players = result["players"]
    played = clock(result["minutes"] * 60)
    print(f"{_outcome(result)} after {played} on {escape(result['map'])}, seed {result['seed']}.")
    defeated = [str(number) for number, player in enumerate(players, 1) if player["defeated"]]
    if defeated and len(players) > 2:
        print(f"Defeated: player{'s' * (len(defeated) > 1)} {', '.join(defeated)}.")
    for table in [_side_by_side(players)] if len(players) == 2 else _by_team(players):
        print()
        show_table(table)
    times = result["cycle_ms"]
    print(f"\nThe bot's time a turn: {times['mean']:.2f} ms on average, {times['max']:.1f} ms at most.")
    for number, player in enumerate(players, 1):
        if lost := player.get("lost_turns"):
            whose = f"Player {number}, {player['name']},"
            print(escape(f"{whose} lost {counted(lost, 'turn')}. {player['overspent']}"))
    if result["faults"]:
        print(f"{counted(result['faults'], 'fault')}.")
    if result["replay"]:
        print(f"Replay: {escape(result['replay'])}")


def _outcome(result: Result) -> str:
    players, winner = result["players"], result["winner"]
    if winner is None:
        return "No winner"
    if len(players) == 2:
        return f"Player {winner}, {escape(players[winner - 1]['name'])}, won"
    # A game that we joined may have more teams than two.
    return f"Team {next(player['team'] for player in players if not player['defeated'])} won"


def _figures(player: _Player) -> dict[str, str]:
    figures = {title: player[key] for title, key in _FORCES.items()}
    figures["Map explored (%)"] = player["explored_percent"]
    figures |= {f"{resource.title()} gathered": amount for resource, amount in player["gathered"].items()}
    return {title: f"{figure:,}" for title, figure in figures.items()}


def _side_by_side(players: list[_Player]) -> Table:
    """A column for each player."""
    table = _table([f"{number} {escape(player['name'])}" for number, player in enumerate(players, 1)])
    if any(player["civ"] != DEFAULT_CIV for player in players):
        table.add_row("Civilisation", *(Text(escape(player["civ"])) for player in players))
    figures = [*map(_figures, players)]
    for title in figures[0]:
        table.add_row(title, *(each[title] for each in figures))
    return table


def _by_team(players: list[_Player]) -> list[Table]:
    """A row for each player, in two tables, so that they fit in 80 columns."""
    titles, split = list(_figures(players[0])), len(_FORCES)
    return [_rows(players, titles[:split], "{name} ({civ})"), _rows(players, titles[split:], "{name}")]


def _rows(players: list[_Player], titles: list[str], label: str) -> Table:
    table = _table(["\n".join(title.rsplit(" ", 1)) for title in titles], collapse_padding=True)
    for team in sorted({player["team"] for player in players}):
        table.add_row(f"Team {team}", style="bold")
        for number, player in enumerate(players, 1):
            if player["team"] == team:
                name = Text(f" {number} {escape(label.format_map(player))}")
                table.add_row(name, *map(_figures(player).get, titles))
    return table


def _table(titles: Sequence[str], collapse_padding: bool = False) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=collapse_padding)
    for title in titles:
        table.add_column(Text(title), justify="right")
    return table
