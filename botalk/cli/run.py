"""`botalk run`."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.inputs import distinct, existing_file, is_python
from botalk.cli.printing_world import SHOWN_REPEATS, PrintingWorld
from botalk.cli.reporting import Audiences, RecordedWorld, report_option, write_report
from botalk.cli.streams import counted, note, show_errors
from botalk.cli.tracing import Tracing, tracing_options
from botalk.compiler.errors import CompileError
from botalk.runtime import LoadError, Module, Society, load_compiled
from botalk.runtime.linking import link

DEFAULT_TURNS = 1000
MAX_AGENTS = 1_000_000


@click.command(
    epilog="""\b
Examples:
  botalk run guard.bt
  botalk run captain.bt soldier.bt:5 --turns 200 --seed 7
  botalk run guard.bt --trace --why Defend
  botalk run guard.py"""
)
@click.argument("members", metavar="FILE[:COUNT]...", nargs=-1, required=True)
@click.option(
    "--turns",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"End after this many turns; {DEFAULT_TURNS} if not given.",
)
@click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="Seeds the random numbers.")
@report_option
@tracing_options
def command(
    members: tuple[str, ...], turns: int | None, seed: int, report: Path | None, tracing: Tracing
) -> int:
    """Run a society of agents with no game, and print what they log, say and order.

    Each FILE is Botalk source or compiled Python, and gives COUNT agents (one if left out; 1,000,000 in all
    at most). Ids count from 1 in the order given. The run ends at the turn limit, at !Stop, or when nothing
    more can happen. The exit status is 1 if a fault was not handled.
    """
    cast = [_file_and_count(member) for member in members]
    if sum(count for _, count in cast) > MAX_AGENTS:
        raise _too_many()
    try:
        modules, texts = _load(distinct(path for path, _ in cast), bool(tracing))
    except CompileError as error:
        show_errors(error)
        return status.FAILED
    except LoadError as error:
        raise status.Refusal(str(error)) from error

    audiences = Audiences()
    tracing.check(modules.values(), report)
    world = RecordedWorld(audiences) if report else PrintingWorld()
    society = Society(world, seed=seed)
    for path, count in cast:
        module = modules[path.resolve()]
        for _ in range(count):
            society.add(module)
    name = ", ".join(module.name for module in modules.values())
    with (
        _recorded(report, name, society, texts, audiences) as step,
        tracing.following(society, modules.values()),
    ):
        for _ in range(turns or DEFAULT_TURNS):
            step()
            if society.stopped or society.idle:
                break
        else:
            if turns is None:
                note(f"Stopped after {DEFAULT_TURNS} turns; --turns sets another limit.")
    if world.faults_not_shown:
        note(
            f"{counted(world.faults, 'fault')} in all; {world.faults_not_shown:,} not shown, "
            f"as the same fault is shown {SHOWN_REPEATS} times."
        )
    return status.FAILED if world.faults else status.FINE


@contextmanager
def _recorded(
    report: Path | None, name: str, society: Society, texts: dict[str, str], audiences: Audiences
) -> Iterator[Callable[[], None]]:
    """Gives the way to take a turn."""
    if report is None:
        yield society.step
        return
    from botalk.match.report.recording import Recording

    audiences.append(recording := Recording(name, society, texts))

    def step() -> None:
        began = time.thread_time()
        society.step()
        recording.after_turn((time.thread_time() - began) * 1000)

    try:
        yield step
    finally:
        write_report(report, recording)


def _file_and_count(member: str) -> tuple[Path, int]:
    """A colon may be part of a file's name, so a file that exists as written comes first."""
    name, _, count = member.rpartition(":")
    is_number = re.fullmatch(r"[0-9]+", count)
    if not name or os.path.lexists(member) or not (is_number or os.path.lexists(name)):
        return existing_file(member), 1
    digits = count.lstrip("0")
    if not is_number or not digits:
        raise status.Refusal(f"the count in {member} must be a whole number, 1 or more")
    if len(digits) > len(str(MAX_AGENTS)):
        raise _too_many()
    return existing_file(name), int(digits)


def _too_many() -> status.Refusal:
    return status.Refusal(f"too many agents: the limit is {MAX_AGENTS:,}")


def _load(paths: list[Path], traced: bool) -> tuple[dict[Path, Module], dict[str, str]]:
    """The modules, and the text of each source file."""
    texts = {}
    modules = {path.resolve(): load_compiled(path) for path in paths if is_python(path)}
    sources = [path for path in paths if not is_python(path)]
    if sources:
        # Imported here, so that compiled agents run where SWI-Prolog is not installed.
        from botalk.compiler.program import compile_program

        program = compile_program(sources, traced=traced)
        linked = link({name: (unit.python, str(unit.path)) for name, unit in program.units.items()})
        modules |= {path.resolve(): linked[root] for path, root in zip(sources, program.roots, strict=True)}
        texts = {str(unit.path): unit.text for unit in program.units.values()}
    return modules, texts
