"""What the compiler raises. Importing this loads neither Lark nor Prolog."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from botalk.compiler.report import Report


class ToolMissing(Exception):
    """SWI-Prolog cannot be used. The message is one line that says how to get it."""


class CompileError(Exception):
    """The program has errors. `reports` holds them, and the warnings, file by file."""

    def __init__(self, reports: list[Report]) -> None:
        super().__init__(reports)
        self.reports = reports

    def __str__(self) -> str:
        lines = []
        for report in self.reports:
            for diagnostic in report.diagnostics:
                if diagnostic.severity == "error":
                    line, column = report.source.position(diagnostic.start)
                    lines.append(f"{report.source.path}:{line}:{column}: {diagnostic.message}")
        return "\n".join(lines)
