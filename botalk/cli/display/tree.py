"""The syntax tree, drawn for a person."""

from collections.abc import Iterator

from botalk.cli.display.escaping import escape
from botalk.compiler.source import Source
from botalk.compiler.syntax import UNBOUND, Node, String


def outline(source: Source, root: Node, *, coloured: bool) -> Iterator[str]:
    """The drawing's lines. Rich's own Tree would cut off nodes that are indented past the screen's edge."""
    styles = ["{}"] * 3
    if coloured:
        from rich.style import Style

        styles = [Style.parse(style).render("{}") for style in ("bold", "green", "dim")]
    kind, value, place = (style.format for style in styles)

    pending = [(root, "", "")]
    while pending:
        node, branch, trunk = pending.pop()
        values = [value(text) for text in _values(node)]
        start, end = source.position(node.start), source.position(node.end)
        where = place(f"{start[0]}:{start[1]}-{end[0]}:{end[1]}")
        yield f"{branch}{' '.join([kind(node.kind), *values, where])}\n"
        for position, child in enumerate(reversed(node.children())):
            fork, stem = ("├── ", "│   ") if position else ("└── ", "    ")
            pending.append((child, trunk + fork, trunk + stem))


def _values(node: Node) -> Iterator[str]:
    for argument in node.args:
        if isinstance(argument, String):
            yield repr(str(argument))
        elif isinstance(argument, bool):
            yield "true" if argument else "false"
        elif not (argument is None or argument is UNBOUND or isinstance(argument, Node | list)):
            yield escape(str(argument))
