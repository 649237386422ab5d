"""A sweep's CSV: its columns, its rows and its file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from botalk.files import write_atomically
from botalk.spreadsheet import csv_text
from botalk.sweeping.results import Result, Results
from botalk.sweeping.schedule import ScheduledRun
from botalk.worlds.rts.game import SetupError

_OWN_TITLES = "seed", "turns", "faults"


def check_ours(path: Path, results: Results) -> None:
    """Raises SetupError if replacing it would lose what the results cannot make again."""
    if path.exists() and path.stat().st_size and not results.has_made(path):
        raise SetupError(
            f"{path} has been changed, or was not made from this results file; "
            "move it, or choose another --output"
        )


def write_table(
    path: Path, runs: Sequence[ScheduledRun], done: Mapping[str, Result], results: Results
) -> None:
    """Raises SetupError or OSError."""
    # A sweep may take hours, in which someone may have put a file there.
    check_ours(path, results)
    content = csv_text(_rows(runs, done)).encode()
    # First, so that a kill cannot leave a CSV that seems to be someone else's.
    results.add_csv(content)
    write_atomically(path, content)


def _rows(runs: Sequence[ScheduledRun], done: Mapping[str, Result]) -> Iterator[Sequence[object]]:
    """A run that failed keeps its row, so that it is missed."""
    # Sorted, since a world may list them in an order that differs between processes.
    figures = sorted({name for result in done.values() for name in result.figures})
    measures = [str(each) for each in runs[0].spec.measures]
    varied = _distinct(runs[0].values, _OWN_TITLES, "option:")
    taken = [*varied, *_OWN_TITLES]
    measured = _distinct(measures, taken, "final:")
    yield [*taken, *_distinct(figures, taken + measured, "world:"), *measured]
    for run in runs:
        cells: list[object] = [None] * (2 + len(figures) + len(measures))
        if (result := done.get(run.key)) is not None:
            cells = [result.turns, result.faults, *map(result.figures.get, figures)]
            cells += map(result.measures.get, measures)
        yield [*run.values.values(), run.spec.seed, *cells]


def _distinct(names: Iterable[str], taken: Iterable[str], prefix: str) -> list[str]:
    titles, used = [], set(taken)
    for name in names:
        title = name
        while title in used:
            title = prefix + title
        used.add(title)
        titles.append(title)
    return titles
