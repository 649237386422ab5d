"""Diagnostics as a person reads them: the source line, with the range underlined."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from botalk.cli.display.escaping import escape

if TYPE_CHECKING:
    from botalk.compiler.diagnostic import Diagnostic
    from botalk.compiler.report import Report
    from botalk.compiler.source import Source

# How many characters of a long line are shown, and how many of them stand before the range.
WINDOW = 120
LEAD_IN = 40
TAB = "    "
CUT = "..."

Paint = Callable[[str, str], str]
_COLOURS = {"error": "red", "warning": "yellow", "frame": "blue", "hint": "green", "title": None}


@dataclass(frozen=True, slots=True, order=True)
class _Mark:
    """An underline: `first` and `last` index the line's characters, `last` excluded."""

    line: int
    first: int
    last: int
    role: str
    text: str


def render_plain(report: "Report") -> str:
    """Every diagnostic of a report, each followed by an empty line."""
    return _render(report, lambda text, _role: text)


def render_coloured(report: "Report") -> str:
    import click

    return _render(report, lambda text, role: click.style(text, fg=_COLOURS[role], bold=True))


def _render(report: "Report", paint: Paint) -> str:
    return "".join(
        "\n".join(_lines(report.source, diagnostic, paint)) + "\n\n" for diagnostic in report.diagnostics
    )


def _lines(source: "Source", diagnostic: "Diagnostic", paint: Paint) -> Iterator[str]:
    severity = diagnostic.severity
    marks = [_mark(source, diagnostic.start, diagnostic.end, severity, "")]
    marks += [_mark(source, label.start, label.end, "frame", label.text) for label in diagnostic.labels]
    margin = " " * len(str(max(mark.line for mark in marks)))
    rule = paint(f"{margin} |", "frame")
    line, column = source.position(diagnostic.start)

    title = escape(diagnostic.message)
    yield paint(f"{severity}[{diagnostic.code}]", severity) + paint(f": {title}", "title")
    yield f"{paint(f'{margin}-->', 'frame')} {escape(str(source.path))}:{line}:{column}"
    yield rule
    previous: tuple[int, str] | None = None
    for mark in sorted(marks):
        text, indent, width = _window(source.line_text(mark.line), mark)
        if previous and mark.line > previous[0] + 1:
            yield paint(CUT, "frame")
        if previous != (mark.line, text):
            yield f"{paint(f'{mark.line:>{len(margin)}} |', 'frame')} {text}".rstrip()
        underline = f"{('-' if mark.role == 'frame' else '^') * width} {escape(mark.text)}".rstrip()
        yield f"{rule} {' ' * indent}{paint(underline, mark.role)}"
        previous = (mark.line, text)
    if diagnostic.hint:
        hint = f"\n{margin}         ".join(map(escape, diagnostic.hint.split("\n")))
        yield f"{margin} {paint('= hint:', 'hint')} {hint}"


def _mark(source: "Source", start: int, end: int, role: str, text: str) -> _Mark:
    """A range over several lines is underlined on its first."""
    line, column = source.position(start)
    first = column - 1
    return _Mark(line, first, min(first + end - start, len(source.line_text(line))), role, text)


def _window(line: str, mark: _Mark) -> tuple[str, int, int]:
    """The part of a line to show, and the cell and width of the underline below it."""
    left = max(0, min(mark.first - LEAD_IN, len(line) - WINDOW)) if mark.last > WINDOW else 0
    right = left + WINDOW
    last = max(mark.first, min(mark.last, right))
    before = (CUT if left else "") + _visible(line[left : mark.first])
    inside = _visible(line[mark.first : last])
    after = _visible(line[last:right]) + (CUT if right < len(line) else "")
    return before + inside + after, _cells(before), max(1, _cells(inside))


def _visible(text: str) -> str:
    return escape(text.replace("\t", TAB))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
