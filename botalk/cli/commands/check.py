"""`botalk check`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.inputs import (
    STDIN,
    distinct,
    read_stdin,
    source_file,
    stdin_filename_option,
    stdin_path,
    walk,
)
from botalk.compiler.analysis import Workspace
from botalk.compiler.report import Report
from botalk.compiler.source import decode_source
from botalk.project import FILE_NAME


@click.command(
    epilog="""\b
Examples:
  botalk check guard.bt
  botalk check bots/ --strict
  botalk check bots/ --format json"""
)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="Text for people, or a JSON list for tools.",
)
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@stdin_filename_option
def command(paths: tuple[str, ...], form: str, strict: bool, stdin_filename: str | None) -> int:
    """Report the errors and warnings in Botalk files, in bots, and in all that folders hold.

    The PATH - is standard input. The exit status is 1 if there is an error. Warnings leave it 0, except
    with --strict.
    """
    piped = stdin_path(paths, stdin_filename)
    files, project_files = files_to_check(name for name in paths if name != STDIN)
    if piped:
        files = distinct([piped, *files])
        reports = _check_with_stdin(piped, files[1:], project_files)
    else:
        reports = Workspace().check(files, project_files)
    found = Counter(diagnostic.severity for report in reports for diagnostic in report.diagnostics)
    if form == "json":
        _print_json(reports)
    else:
        show_diagnostics(reports, sys.stdout)
        totals = [counted(found[kind], kind) for kind in ("error", "warning") if found[kind]]
        note(f"Checked {counted(len(files), 'file')}: {', '.join(totals) or 'no problems'}.")
    return status.FAILED if found["error"] or (strict and found["warning"]) else status.FINE


def files_to_check(names: Iterable[str]) -> tuple[list[Path], list[Path]]:
    """The paths for `Workspace.check`, and its project files. A folder with no source stands for its bots."""
    files, project_files = [], []
    for name in names:
        if name and Path(name).is_dir():
            sources, projects = list(walk(name)), list(walk(name, lambda file: file == FILE_NAME))
            if not sources and not projects:
                raise status.Refusal(f"there is no .bt file in {name}, and no {FILE_NAME}")
            files += sources or projects
            project_files += projects
        else:
            files.append(source_file(name))
    return distinct(files), project_files


def _check_with_stdin(path: Path, others: list[Path], project_files: list[Path]) -> list[Report]:
    source, errors = decode_source(path, read_stdin())
    if errors:
        return [Report(source, errors), *Workspace().check(others, project_files)]
    return Workspace(overlay={path: source.text}).check([path, *others], project_files)


def _print_json(reports: list[Report]) -> None:
    rows = []
    for report in reports:
        for diagnostic in report.diagnostics:
            line, column = report.source.position(diagnostic.start)
            end_line, end_column = report.source.position(diagnostic.end)
            rows.append(
                {
                    "file": str(report.source.path),
                    "line": line,
                    "column": column,
                    "end_line": end_line,
                    "end_column": end_column,
                    "severity": diagnostic.severity,
                    "code": diagnostic.code,
                    "message": diagnostic.message,
                }
            )
    print(json.dumps(rows, indent=2))
