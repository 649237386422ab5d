"""Errors and warnings as data, for the terminal and for editors alike."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from botalk.compiler.source import Source


@dataclass(frozen=True, slots=True)
class Label:
    """A second place that helps to explain a diagnostic. With no `source`, it is in the same file."""

    start: int
    end: int
    text: str
    source: "Source | None" = None


@dataclass(frozen=True, slots=True)
class Fix:
    """Text to put in place of a range, which an editor can offer as a quick fix."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One finding. Ranges are character offsets into `Source.text`, the end excluded."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    start: int
    end: int
    hint: str | None = None
    labels: tuple[Label, ...] = ()
    fixes: tuple[Fix, ...] = ()
