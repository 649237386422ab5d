"""`botalk check`."""

import sys
from collections import Counter

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note, show_diagnostics
from botalk.cli.options.inputs import sources_under
from botalk.compiler.analysis import Report, Workspace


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
def command(paths: tuple[str, ...], form: str) -> int:
    """Report the errors and warnings in Botalk files, and in the .bt files of folders.

    The exit status is 1 if there is an error. Warnings leave it 0.
    """
    files = sources_under(paths)
    reports = Workspace().check(files)
    found = Counter(diagnostic.severity for report in reports for diagnostic in report.diagnostics)
    if form == "json":
        _print_json(reports)
    else:
        show_diagnostics(reports, sys.stdout)
        totals = [counted(found[kind], kind) for kind in ("error", "warning") if found[kind]]
        note(f"Checked {counted(len(files), 'file')}: {', '.join(totals) or 'no problems'}.")
    return status.FAILED if found["error"] else status.FINE


def _print_json(reports: list[Report]) -> None:
    import json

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
