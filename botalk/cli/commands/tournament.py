"""`botalk tournament`."""

import json
import sys
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import note
from botalk.cli.display.tournament import show_standings
from botalk.cli.options.matches import Playing, playing_options, results_option, seeds_option
from botalk.cli.signals import graceful_shutdown
from botalk.stdlib import STANDARD_BOT
from botalk.tournament.matches import Matches
from botalk.tournament.results import open_results
from botalk.tournament.schedule import ScheduledMatch
from botalk.tournament.standings import standings


@click.command(
    epilog="""\b
Examples:
  botalk tournament mybot --against baseline --seeds 1-20
  botalk tournament old new --against baseline --against idle --map oasis --map open
  botalk tournament ann bob cy --against baseline --budget standard
  botalk tournament mybot --world 0ad --against petra:1 --seeds 3,5,8 --results petra.jsonl
  botalk tournament mybot --world 0ad --ally mybot --against petra:3+petra:3 --civs random
  botalk tournament mybot --against baseline --seeds 1-1000 --cluster head:6379"""
)
@click.argument("bots", metavar="[BOT]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@playing_options
@seeds_option("1-10")
@results_option("tournament.jsonl")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as one JSON object.")
def command(bots: tuple[Path, ...], seeds: list[int], playing: Playing, path: Path, as_json: bool) -> int:
    """Play each BOT against each opponent or team, on each map, with each seed. With no BOT, ABot plays.

    Matches that are in the results file already are not played again. The exit status is 1 if a fault was
    not handled, and 2 if a match could not be played.
    """
    click.get_current_context().with_resource(graceful_shutdown())
    scheduled = playing.schedule(bots or [STANDARD_BOT], seeds)
    with open_results(path) as results, playing.matches(results) as matches:
        return _play_and_show(scheduled, matches, path, as_json)


def _play_and_show(scheduled: list[ScheduledMatch], matches: Matches, path: Path, as_json: bool) -> int:
    keys = {match.key for match in scheduled}
    resumed = len(keys & matches.results.by_key.keys())
    failed: list[dict[str, object]] = []
    try:
        matches.play(scheduled, lambda match, reason: failed.append(_report_failure(match, reason)))
    finally:
        # However the tournament ends, the standings so far are shown.
        rows, played = standings(scheduled, matches.results.by_key), matches.results.added
        if as_json:
            counts = {"matches": len(keys), "resumed": resumed, "played": played}
            print(json.dumps({**counts, "failed": failed, "standings": rows}))
        else:
            show_standings(rows)
            print(f"\n{_summary(len(keys), resumed, played, path)}")
        sys.stdout.flush()
    if failed:
        return status.REFUSED
    return status.FAILED if any(row["faults"] for row in rows) else status.FINE


def _report_failure(match: ScheduledMatch, why: str) -> dict[str, object]:
    note(f"Not counted: {match}: {why}")
    return {**match.labels, "seed": match.spec.setup.seed, "reason": why}


def _summary(total: int, resumed: int, played: int, path: Path) -> str:
    saved = resumed + played
    line = f"Matches in {escape(str(path))}: {saved:,} of {total:,} ({played:,} played now)."
    return line if saved == total else f"{line} The same command plays the rest."
