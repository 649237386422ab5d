"""What the compiler has to say about one file."""

from collections.abc import Iterable
from dataclasses import dataclass

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.source import Source


@dataclass(frozen=True)
class Report:
    """The diagnostics of one file, in the order of its text."""

    source: Source
    diagnostics: list[Diagnostic]

    @classmethod
    def of(cls, source: Source, diagnostics: Iterable[Diagnostic]) -> "Report":
        return cls(source, sorted(diagnostics, key=lambda each: (each.start, each.end, each.code)))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)
