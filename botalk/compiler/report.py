"""What the compiler has to say about one file."""

from dataclasses import dataclass

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.source import Source


@dataclass(frozen=True)
class Report:
    """The diagnostics of one file, in the order of its text."""

    source: Source
    diagnostics: list[Diagnostic]

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)
