"""`botalk compile`."""

import os
import sys
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.inputs import distinct, source_file
from botalk.cli.options.outputs import Output, write_outputs
from botalk.compiler.analysis import Workspace
from botalk.compiler.errors import CompileError
from botalk.compiler.program import Program, compile_program


@click.command(
    epilog="""\b
Examples:
  botalk compile guard.bt
  botalk compile guard.bt -o - --indent 2
  botalk compile captain.bt soldier.bt -o build/"""
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="The file to write, a folder to write into, or - for standard output.",
)
@click.option(
    "--indent",
    metavar="N",
    type=click.IntRange(1, 16),
    default=4,
    show_default=True,
    help="Spaces to a level in the Python.",
)
def command(files: tuple[str, ...], output: str | None, indent: int) -> int:
    """Translate Botalk files to Python.

    agent.bt becomes agent.py beside it, and the modules that it uses or spawns go into agent_modules/. A file
    that botalk did not generate is never overwritten, and after an error nothing is written.
    """
    sources = distinct(map(source_file, files))
    if output == "-" and len(sources) > 1:
        raise status.Refusal("`-o -` prints one file; give a folder for several")
    folder = _folder(output, len(sources))
    targets = _targets(sources, output, folder)

    programs = _compile_each(sources, indent)
    if programs is None:
        return status.FAILED
    outputs = [_output(target, program) for target, program in zip(targets, programs, strict=True)]
    if output == "-":
        sys.stdout.write(outputs[0].python)
        return status.FINE
    write_outputs(outputs, folder)
    for written in outputs:
        used = f" and {counted(len(written.used), 'module')} in {written.folder}/" if written.used else ""
        note(f"Wrote {written.path}{used}")
    return status.FINE


def _folder(output: str | None, inputs: int) -> Path | None:
    if output is None or output == "-":
        return None
    if not output:
        raise status.Refusal("the name after -o is empty")
    is_folder = inputs > 1 or output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    return Path(output) if is_folder else None


def _targets(sources: list[Path], output: str | None, folder: Path | None) -> list[Path]:
    if output is not None and folder is None:
        return [Path(output)]
    written_from: dict[Path, Path] = {}
    for source in sources:
        target = (folder or source.parent) / f"{source.stem}.py"
        if target in written_from:
            raise status.Refusal(f"{written_from[target]} and {source} would both be written to {target}")
        written_from[target] = source
    return list(written_from)


def _compile_each(sources: list[Path], indent: int) -> list[Program] | None:
    """Each file is a program of its own, so its output does not depend on what else was named."""
    programs: list[Program] | None
    try:
        programs = [
            compile_program([source], indent=indent, warnings=len(sources) == 1) for source in sources
        ]
        reports = programs[0].reports
    except CompileError as error:
        programs, reports = None, error.reports
    if len(sources) > 1:
        # They are checked together, since one may create the beliefs and plans that another names.
        reports = Workspace().analyse(sources, whole_program=True).reports
    show_diagnostics(reports, sys.stderr)
    return programs


def _output(target: Path, program: Program) -> Output:
    used = {link: unit.python for link, unit in program.units.items()}
    return Output(target, used.pop(program.roots[0]), used)
