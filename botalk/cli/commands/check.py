"""`botalk check`."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.inputs import (
    STDIN,
    distinct,
    read_stdin,
    sources_under,
    stdin_filename_option,
    stdin_path,
)
from botalk.compiler.analysis import Workspace
from botalk.compiler.report import Report
from botalk.compiler.source import decode_source


@click.command(
    epilog="""\b
Examples:
  botalk check guard.bt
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
@stdin_filename_option
def command(paths: tuple[str, ...], form: str, stdin_filename: str | None) -> int:
    """Report the errors and warnings in Botalk files, and in the .bt files of folders.

    The PATH - is standard input. The exit status is 1 if there is an error. Warnings leave it 0.
    """
    piped = stdin_path(paths, stdin_filename)
    files = sources_under(name for name in paths if name != STDIN)
    if piped:
        files = distinct([piped, *files])
        reports = _check_with_stdin(piped, files[1:])
    else:
        reports = Workspace().check(files)
    found = Counter(diagnostic.severity for report in reports for diagnostic in report.diagnostics)
    if form == "json":
        _print_json(reports)
    else:
        show_diagnostics(reports, sys.stdout)
        totals = [counted(found[kind], kind) for kind in ("error", "warning") if found[kind]]
        note(f"Checked {counted(len(files), 'file')}: {', '.join(totals) or 'no problems'}.")
    return status.FAILED if found["error"] else status.FINE


def _check_with_stdin(path: Path, others: list[Path]) -> list[Report]:
    source, errors = decode_source(path, read_stdin())
    if errors:
        return [Report(source, errors), *Workspace().check(others)]
    return Workspace(overlay={path: source.text}).check([path, *others])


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
