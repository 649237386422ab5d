"""The syntax tree, drawn for a person."""

from collections.abc import Iterator
from typing import Any

import click

from botalk.cli.display.escaping import escape
from botalk.compiler.source import Source
from botalk.compiler.syntax import UNBOUND, Node, String


def outline(source: Source, root: Node, *, coloured: bool) -> Iterator[str]:
    """The drawing's lines. Rich's own Tree would cut off nodes that are indented past the screen's edge."""

    def paint(text: str, **style: Any) -> str:
        return click.style(text, **style) if coloured else text

    pending = [(root, "", "")]
    while pending:
        node, branch, trunk = pending.pop()
        values = [paint(text, fg="green") for text in _values(node)]
        start, end = source.position(node.start), source.position(node.end)
        where = paint(f"{start[0]}:{start[1]}-{end[0]}:{end[1]}", dim=True)
        yield f"{branch}{' '.join([paint(node.kind, bold=True), *values, where])}\n"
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
