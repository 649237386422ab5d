"""Diagnostics as a person reads them: the source line, with the range underlined."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import click

from botalk.cli.display.escaping import escape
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
class _Span:
    """A range to underline: `first` and `last` index the line's characters, `last` excluded."""

    line: int
    first: int
    last: int
    role: str
    text: str


def render_plain(report: Report) -> str:
    """Every diagnostic of a report, each followed by an empty line."""
    return _render(report, lambda text, _role: text)


def render_coloured(report: Report) -> str:
    return _render(report, lambda text, role: click.style(text, fg=_COLOURS[role], bold=True))


def _render(report: Report, paint: Paint) -> str:
    return "".join(
        "\n".join(_lines(report.source, diagnostic, paint)) + "\n\n" for diagnostic in report.diagnostics
    )


def _lines(source: Source, diagnostic: Diagnostic, paint: Paint) -> Iterator[str]:
    severity = diagnostic.severity
    files = {source: [_span(source, diagnostic.start, diagnostic.end, severity, "")]}
    for label in diagnostic.labels:
        file = label.source or source
        files.setdefault(file, []).append(_span(file, label.start, label.end, "frame", label.text))
    margin = " " * len(str(max(span.line for spans in files.values() for span in spans)))
    rule = paint(f"{margin} |", "frame")

    title = escape(diagnostic.message)
    yield paint(f"{severity}[{diagnostic.code}]", severity) + paint(f": {title}", "title")
    for file, spans in files.items():
        place = f"{escape(str(file.path))}:{spans[0].line}:{spans[0].first + 1}"
        if file is source:
            yield f"{paint(f'{margin}-->', 'frame')} {place}"
        else:
            yield rule
            yield f"{paint(f'{margin}:::', 'frame')} {place}"
        yield from _excerpt(file, spans, margin, paint)
    if diagnostic.hint:
        hint = f"\n{margin}         ".join(map(escape, diagnostic.hint.split("\n")))
        yield f"{margin} {paint('= hint:', 'hint')} {hint}"


def _excerpt(source: Source, spans: list[_Span], margin: str, paint: Paint) -> Iterator[str]:
    rule = paint(f"{margin} |", "frame")
    yield rule
    previous: tuple[int, str] | None = None
    for span in sorted(spans):
        text, indent, width = _window(source.line_text(span.line), span)
        if previous and span.line > previous[0] + 1:
            yield paint(CUT, "frame")
        if previous != (span.line, text):
            yield f"{paint(f'{span.line:>{len(margin)}} |', 'frame')} {text}".rstrip()
        underline = f"{('-' if span.role == 'frame' else '^') * width} {escape(span.text)}".rstrip()
        yield f"{rule} {' ' * indent}{paint(underline, span.role)}"
        previous = (span.line, text)


def _span(source: Source, start: int, end: int, role: str, text: str) -> _Span:
    """A range over several lines is underlined on its first."""
    line, column = source.position(start)
    first = column - 1
    return _Span(line, first, min(first + end - start, len(source.line_text(line))), role, text)


def _window(line: str, span: _Span) -> tuple[str, int, int]:
    """The part of a line to show, and its underline's column and width in terminal cells."""
    left = max(0, min(span.first - LEAD_IN, len(line) - WINDOW)) if span.last > WINDOW else 0
    right = left + WINDOW
    last = max(span.first, min(span.last, right))
    before = (CUT if left else "") + _visible(line[left : span.first])
    inside = _visible(line[span.first : last])
    after = _visible(line[last:right]) + (CUT if right < len(line) else "")
    return before + inside + after, _cells(before), max(1, _cells(inside))


def _visible(text: str) -> str:
    return escape(text.replace("\t", TAB))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
