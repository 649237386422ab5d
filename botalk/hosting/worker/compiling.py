"""Compiling an upload, which sees its own files and the standard modules, and nothing else."""

import hashlib
import os
import re
from pathlib import Path

import msgspec

from botalk import stdlib
from botalk.compiler.errors import CompileError
from botalk.compiler.program import Program, compile_program
from botalk.compiler.report import Report
from botalk.hosting.limits import MOST_LINE
from botalk.hosting.upload import Finding, Upload
from botalk.runtime import Module
from botalk.runtime.linking import Unit, link

# The files are said to lie where no file can, so no neighbour or botalk.toml of the host's is ever read.
_NOWHERE = Path(os.devnull)
_MOST_FINDINGS = 100


def findings_of(upload: Upload) -> list[Finding]:
    """Errors first, if there are too many to give."""
    try:
        reports = _compile(upload).reports
    except CompileError as error:
        reports = error.reports
    findings = [finding for report in reports for finding in _findings(report)]
    if len(findings) > _MOST_FINDINGS:
        findings.sort(key=lambda each: each.severity != "error")
    return findings[:_MOST_FINDINGS]


def modules_of(upload: Upload) -> dict[str, Module]:
    """By file, those that it asks for agents of. It must have passed its check."""
    program = _compile(upload)
    units = {name: Unit(each.python, _shown(each.path), each.text) for name, each in program.units.items()}
    modules = link(units)
    return {file: modules[root] for file, root in zip(upload.agents, program.roots, strict=True)}


def _compile(upload: Upload) -> Program:
    """A load finds Prolog's answers in the cache, which goes by paths; so each upload has its own."""
    folder = _NOWHERE / hashlib.sha256(msgspec.json.encode(upload.files)).hexdigest()
    overlay = {folder / name: text for name, text in upload.files.items()}
    return compile_program([folder / name for name in upload.agents], overlay=overlay, warnings=True)


def _shown(path: Path) -> str:
    return path.name if path.is_relative_to(_NOWHERE) else f"stdlib/{path.relative_to(stdlib.ROOT)}"


def _without_folders(text: str) -> str:
    """It is also cut short, since it may quote a name of any length."""
    return re.sub(f"{_NOWHERE}/[0-9a-f]{{64}}/", "", text).replace(str(stdlib.ROOT), "stdlib")[:MOST_LINE]


def _findings(report: Report) -> list[Finding]:
    return [
        Finding(
            _shown(report.source.path),
            each.severity,
            each.code,
            _without_folders(each.message),
            each.start,
            each.end,
            each.hint and _without_folders(each.hint),
            [
                (
                    _shown((label.source or report.source).path),
                    label.start,
                    label.end,
                    _without_folders(label.text),
                )
                for label in each.labels
            ],
        )
        for each in report.diagnostics
    ]
