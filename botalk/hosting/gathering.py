"""From a member's files to an upload, and from the host's findings back to those files."""

from collections.abc import Mapping
from pathlib import Path

from botalk import stdlib
from botalk.compiler.diagnostic import Diagnostic, Label
from botalk.compiler.errors import CompileError
from botalk.compiler.modules import Finder
from botalk.compiler.report import Report
from botalk.compiler.source import Source, read_source
from botalk.hosting.client import Refused
from botalk.hosting.upload import Finding


def gather(paths: list[Path]) -> dict[str, Source]:
    """By name, these files and all that they use or spawn, less the standard modules.

    Raises Refused, CompileError for a file that is not text, or OSError.
    """
    graph = Finder().graph(paths)
    sources: dict[str, Source] = {}
    for module in graph.modules:
        path = module.source.path
        if stdlib.contains(path) and module not in graph.roots:
            continue
        source, errors = read_source(path)
        if errors:
            raise CompileError([Report(source, errors)])
        if (other := sources.setdefault(path.name, source)) is not source:
            raise Refused(f"an upload has no folders, so it cannot hold both {other.path} and {path}")
    return sources


def reports_of(findings: list[Finding], sources: Mapping[str, Source]) -> list[Report]:
    """A finding in a module that only the host has is shown without its line."""
    by_file: dict[str, list[Diagnostic]] = {}
    for each in findings:
        labels = tuple(
            Label(start, end, text, None if file == each.file else sources[file])
            for file, start, end, text in each.labels
            if file in sources
        )
        diagnostic = Diagnostic(
            each.severity, each.code, each.message, each.start, each.end, each.hint, labels
        )
        by_file.setdefault(each.file, []).append(diagnostic)
    return [Report.of(sources.get(file) or Source(Path(file), ""), found) for file, found in by_file.items()]
