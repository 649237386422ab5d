"""`botalk test`."""

from contextlib import closing
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import counted, note, show_errors
from botalk.cli.options.grid_notes import note_grid_slips
from botalk.cli.options.inputs import distinct, source_file, walk
from botalk.cli.options.outputs import check_distinct
from botalk.cli.options.profiling import Profiling, profiling_option
from botalk.cli.options.reporting import report_option
from botalk.cli.options.tracing import Tracing, tracing_options
from botalk.cli.options.watching_tests import watching_tests
from botalk.cli.options.worlds import WorldOptions, world_or_game_options
from botalk.compiler.analysis import TEST_PLAN_START
from botalk.compiler.errors import CompileError
from botalk.files import is_test_name, write_atomically
from botalk.match.setup import WORLDS
from botalk.testing.finding import cases_in
from botalk.testing.junit import junit_xml
from botalk.testing.library import Library
from botalk.testing.running import Case, Outcome, run
from botalk.testing.stage import Stage


@click.command(
    epilog="""\b
Examples:
  botalk test
  botalk test mybot -k wood
  botalk test mybot --world 0ad
  botalk test miners --world grid
  botalk test market_test.bt --seed 7 --junit results.xml
  botalk test mybot -k wood --trace --report wood.html"""
)
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "-k", "wanted", metavar="TEXT", default="", help="Run the tests with TEXT in FILE::NAME, in any case."
)
@world_or_game_options
@click.option(
    "--turns",
    metavar="N",
    type=click.IntRange(min=1),
    default=10_000,
    show_default=True,
    help="Fail a test that has not ended after this many turns.",
)
@click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds agents and maps.")
@click.option(
    "--junit",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results as JUnit XML.",
)
@report_option
@tracing_options
@profiling_option
def command(
    paths: tuple[str, ...],
    wanted: str,
    world: WorldOptions,
    turns: int,
    seed: int,
    junit: Path | None,
    report: Path | None,
    tracing: Tracing,
    profiling: Profiling,
) -> int:
    """Run tests that are written in Botalk: each plan whose name starts with Test, in a fresh society.

    Each PATH is a file, or a folder that is searched for *_test.bt; the default is the current folder. The
    exit status is 1 if a test fails. A report shows the first test that fails, or else the last.
    """
    check_distinct({"--trace-file": tracing.file, "--report": report, "--junit": junit})
    tracing.check_file()
    library = Library(traced=bool(tracing or profiling or report))
    suite = Suite(paths, wanted, junit, library)
    stage = stage_for(world, suite)
    with closing(stage), watching_tests(library, tracing, profiling, report) as watcher:
        for case in suite.cases:
            outcome = (
                run(case, library, stage, seed, turns, watcher.watch) if isinstance(case, Case) else case
            )
            watcher.ended(outcome)
            suite.add(outcome)
    result = suite.conclude()
    # Only now are the modules known that tests start.
    tracing.check_names(library.modules)
    if result != status.FINE:
        note_grid_slips(library.modules, next(iter(stage.choices.values()), None))
    return result


class Suite:
    """The tests that the command line names, and their outcomes so far."""

    def __init__(self, paths: tuple[str, ...], wanted: str, junit: Path | None, library: Library) -> None:
        if junit is not None and not (junit.name and junit.parent.is_dir()):
            raise status.Refusal(f"cannot write {junit}: --junit needs a file in a folder that exists")
        found, self.outcomes = _collect(_files(paths or (".",)), library)
        self.cases = [case for case in found if wanted.casefold() in f"{case.path}::{case.name}".casefold()]
        if not self.cases and not self.outcomes:
            raise status.Refusal(
                f"no test matches -k {wanted}, among {counted(len(found), 'test')}"
                if found
                else f"no test found: a test is a plan in InitPlans whose name starts with {TEST_PLAN_START}"
            )
        self._left_out, self._junit = len(found) - len(self.cases), junit

    def add(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        _show(outcome)

    def conclude(self) -> int:
        """Gives the exit status."""
        print(_summary(self.outcomes, self._left_out))
        if self._junit is not None:
            with status.writing(self._junit):
                write_atomically(self._junit, junit_xml(self.outcomes))
        return status.FAILED if any(outcome.failure for outcome in self.outcomes) else status.FINE


def stage_for(world: WorldOptions, suite: Suite) -> Stage:
    """A grid.toml is looked for beside each file of tests. Raises SetupError, OSError or Refusal."""
    if world.name in WORLDS:
        if world.options:
            raise status.Refusal(f"--world-option is for a grid or a class, and the world is {world.name}")
        return Stage(world.name)
    files = dict.fromkeys(case.path for case in suite.cases)
    return Stage(choices={path: choice for path in files if (choice := world.choose([str(path)]))})


def _files(names: tuple[str, ...]) -> list[Path]:
    files: list[Path] = []
    for name in names:
        if name and Path(name).is_dir():
            files += (path for path in walk(name) if is_test_name(path.name))
        else:
            files.append(source_file(name))
    if not files:
        places = ", ".join("this folder" if name == "." else name for name in names)
        raise status.Refusal(f"no test found: there is no file named *_test.bt in {places}")
    return distinct(files)


def _collect(files: list[Path], library: Library) -> tuple[list[Case | Outcome], list[Outcome]]:
    """The tests, and an outcome for each file that does not compile."""
    cases: list[Case | Outcome] = []
    broken = []
    for path in files:
        try:
            inside = cases_in(path, library)
        except CompileError as error:
            show_errors(error)
            broken.append(Outcome(path, path.name, failure=tuple(str(error).split("\n")), broken=True))
            continue
        if not inside and len(files) > 1:
            note(f"{path} has no plan whose name starts with {TEST_PLAN_START}.")
        cases += inside
    return cases, broken


def _show(outcome: Outcome) -> None:
    verdict = "FAIL" if outcome.failure else "ok"
    lines = [f"{verdict:<4} {outcome.path}::{outcome.name} ({counted(outcome.turns, 'turn')})"]
    lines += (f"     {line}" for line in outcome.failure)
    if outcome.failure and outcome.log:
        lines += ["     log:", *(f"       {line}" for line in outcome.log)]
    print(*map(escape, lines), sep="\n", flush=True)


def _summary(outcomes: list[Outcome], filtered: int) -> str:
    broken = sum(outcome.broken for outcome in outcomes)
    passed = sum(not outcome.failure for outcome in outcomes)
    failed = len(outcomes) - broken - passed
    parts = {
        f"{passed:,} passed": True,
        f"{failed:,} failed": failed,
        f"{filtered:,} left out by -k": filtered,
        f"{counted(broken, 'file')} did not compile": broken,
    }
    return ", ".join(part for part, applies in parts.items() if applies)
