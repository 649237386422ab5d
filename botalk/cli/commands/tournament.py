"""`botalk tournament`."""

import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import note, show_errors
from botalk.cli.display.tournament import progress_bar, show_standings
from botalk.cli.options.matches import (
    cluster_option,
    jobs_option,
    maps_option,
    minutes_option,
    opponents_option,
    seeds_option,
    world_option,
)
from botalk.cli.signals import graceful_shutdown
from botalk.compiler.errors import CompileError
from botalk.match.setup import IDLE
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.executor import PlayAll, executor
from botalk.tournament.fixture import Failure
from botalk.tournament.results import Results, ResultsError, open_results
from botalk.tournament.schedule import Entry, schedule
from botalk.tournament.standings import standings
from botalk.worlds.rts.game import SetupError


@click.command(
    epilog="""\b
Examples:
  botalk tournament mybot --against baseline --seeds 1-20
  botalk tournament old new --against baseline --against idle --map oasis --map open
  botalk tournament mybot --world 0ad --against petra:1 --seeds 3,5,8 --results petra.jsonl
  botalk tournament mybot --against baseline --seeds 1-1000 --cluster head:6379"""
)
@click.argument("bots", metavar="[BOT]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@world_option
@opponents_option
@maps_option
@seeds_option("1-10")
@minutes_option
@jobs_option
@cluster_option
@click.option(
    "--results",
    "path",
    metavar="PATH",
    type=click.Path(dir_okay=False, path_type=Path),
    default="tournament.jsonl",
    show_default=True,
    help="Where results are saved, and resumed from.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the standings as one JSON object.")
def command(
    bots: tuple[Path, ...],
    world: str,
    opponents: tuple[str, ...],
    maps: tuple[str, ...],
    seeds: list[int],
    minutes: float,
    jobs: int | None,
    cluster: str | None,
    path: Path,
    as_json: bool,
) -> int:
    """Play each BOT against each opponent, on each map, with each seed. With no BOT, ABot plays.

    Matches that are in the results file already are not played again. The exit status is 1 if a fault was
    not handled, and 2 if a match could not be played.
    """
    click.get_current_context().with_resource(graceful_shutdown())
    try:
        entries = schedule(bots or [STANDARD_BOT], opponents or [IDLE], maps or [None], seeds, world, minutes)
        with open_results(path) as results, executor(cluster, jobs) as play_all:
            return _hold(entries, results, play_all, path, as_json)
    except CompileError as error:
        show_errors(error)
        return status.FAILED
    except (SetupError, ResultsError) as error:
        raise status.Refusal(str(error)) from error


def _hold(entries: list[Entry], results: Results, play_all: PlayAll, path: Path, as_json: bool) -> int:
    # Copies of one bot share their matches.
    matches = {entry.key: entry for entry in entries}
    missing = {key: entry.fixture for key, entry in matches.items() if key not in results.by_key}
    resumed = len(matches) - len(missing)
    failed = []
    try:
        with progress_bar(resumed, len(matches)) as advance, closing(play_all(missing)) as outcomes:
            for key, outcome in outcomes:
                if isinstance(outcome, Failure):
                    failed.append(_reported(matches[key], outcome))
                else:
                    results.add(matches[key], outcome)
                advance()
    finally:
        # However the tournament ends, the standings so far are shown.
        rows = standings(entries, results.by_key)
        played = sum(key in results.by_key for key in missing)
        if as_json:
            counts = {"matches": len(matches), "resumed": resumed, "played": played}
            print(json.dumps({**counts, "failed": failed, "standings": [asdict(row) for row in rows]}))
        else:
            show_standings(rows)
            print(f"\n{_tally(len(matches), resumed, played, path)}")
        sys.stdout.flush()
    if failed:
        return status.REFUSED
    return status.FAILED if any(row.faults for row in rows) else status.FINE


def _reported(entry: Entry, failure: Failure) -> dict[str, object]:
    setup = entry.fixture.setup
    match = f"{entry.bot} against {setup.against} on {setup.map}, seed {setup.seed}"
    note(f"Not counted: {match}: {failure.reason}")
    return {
        "bot": entry.bot,
        "against": setup.against,
        "map": setup.map,
        "seed": setup.seed,
        "reason": failure.reason,
    }


def _tally(total: int, resumed: int, played: int, path: Path) -> str:
    saved = resumed + played
    line = f"Matches in {escape(str(path))}: {saved:,} of {total:,} ({played:,} played now)."
    return line if saved == total else f"{line} The same command plays the rest."
