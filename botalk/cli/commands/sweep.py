"""`botalk sweep`."""

from functools import partial
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import counted, keep_output_for_results, note
from botalk.cli.display.tournament import progress_bar
from botalk.cli.options.extras import cluster_option
from botalk.cli.options.matches import jobs_option, results_option
from botalk.cli.options.outputs import check_distinct, check_replaceable, is_named_like_a_program
from botalk.cli.options.sweeping import SweepOptions, sweep_options
from botalk.cli.signals import graceful_shutdown
from botalk.sweeping.results import open_results
from botalk.sweeping.schedule import ScheduledRun
from botalk.sweeping.sweep import Sweep
from botalk.sweeping.table import check_ours, write_table

# A mistake in a world may fail thousands of runs alike.
_SHOWN_FAILURES = 5


@click.command(
    epilog="""\b
Examples:
  botalk sweep trader.bt:50 --vary 'Habit|Me|Thrift=0-1:0.25' --measure 'sd(Purse|Me|Coins)'
  botalk sweep miner.bt --world grid --vary Miner:count=1-4 --vary sight=2,4 -o miners.csv
  botalk sweep wolf.bt:5 sheep.bt:40 --measure 'count(Sheep)' --seeds 1-1000 --cluster head:6379"""
)
@sweep_options
@jobs_option("Runs")
@cluster_option
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    type=click.Path(dir_okay=False, path_type=Path),
    default="sweep.csv",
    show_default=True,
    help="The CSV file to write.",
)
@results_option("sweep.jsonl")
def command(wanted: SweepOptions, jobs: int | None, cluster: str | None, output: Path, path: Path) -> int:
    """Run a society with each seed and each combination of values, and write a CSV with a row for each run.

    FILE and COUNT are as for `run`. A row has the values, the seed, the turns, the faults, the world's
    figures and the measures. Runs that are in the results file already are not run again. The exit status is
    1 if a fault was not handled, and 2 if a run failed.
    """
    click.get_current_context().with_resource(graceful_shutdown())
    _check_files(output, path)
    keep_output_for_results()
    runs = wanted.schedule()
    with open_results(path) as results:
        check_ours(output, results)
        sweep, failures = Sweep(runs, results), _Failures()
        try:
            sweep.finish(cluster, jobs, partial(progress_bar, title="Runs"), failures.report)
        finally:
            print(_summary(sweep, path), flush=True)
        if sweep.done:
            with status.writing(output):
                write_table(output, runs, sweep.done, results)
            print(f"Wrote {escape(str(output))}", flush=True)
        else:
            note(f"No run has a result, so {output} is not written.")
    for measure in sweep.empty_measures():
        hint = " An entry is named as BELIEF|KEY|ENTRY." if measure.is_truth else ""
        note(f"No agent had {measure.entry} at the end of any run.{hint}")
    has_faults = _note_faults(sweep)
    if failures.count:
        note(f"{counted(failures.count, 'run')} failed.")
        return status.REFUSED
    return status.FAILED if has_faults else status.FINE


def _check_files(output: Path, results: Path) -> None:
    check_distinct({"--output": output, "--results": results})
    if str(output) == "-":
        raise status.Refusal("--output needs the name of a file; a sweep does not print its CSV")
    for option, path in ("--output", output), ("--results", results):
        if is_named_like_a_program(path):
            raise status.Refusal(f"{option} cannot be {path}, which is named like a source file")
    check_replaceable(output)


class _Failures:
    def __init__(self) -> None:
        self.count = 0

    def report(self, run: ScheduledRun, reason: str) -> None:
        self.count += 1
        if self.count <= _SHOWN_FAILURES:
            note(f"Failed: {run}: {reason}")
        elif self.count == _SHOWN_FAILURES + 1:
            note("More runs fail, which are not shown.")


def _summary(sweep: Sweep, path: Path) -> str:
    saved, total = len(sweep.finished()), len(sweep.runs)
    line = f"Runs in {escape(str(path))}: {saved:,} of {total:,} ({saved - sweep.resumed:,} run now)."
    return line if saved == total else f"{line} The same command runs the rest."


def _note_faults(sweep: Sweep) -> bool:
    """Gives whether there were any."""
    faulty = [(run, result.first_fault) for run, result in sweep.finished() if result.faults]
    if faulty:
        note(f"{counted(len(faulty), 'run')} had faults. The first, with {faulty[0][0]}:")
        note(f"  {faulty[0][1]}")
    return bool(faulty)
