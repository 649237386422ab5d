"""The parse tree by the grammar's own rules, for `botalk tree --format lark`."""

from botalk.compiler.source import Source
from botalk.compiler.syntax.driver import build
from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.parser import parse_with_tokens
from botalk.compiler.tree import Node


def lark_text(source: Source) -> str:
    """The parse tree as Lark's `pretty` prints it, but at any depth; empty when there is no tree."""
    parsed, tokens = parse_with_tokens(source)
    root = build(tokens, {}) if parsed.tree else None
    lines = []
    pending: list[tuple[Node | Token, int]] = [(root, 0)] if root else []
    while pending:
        part, depth = pending.pop()
        if isinstance(part, Token):
            text = _shown(part)
        elif len(part.args) == 1 and isinstance(part.args[0], Token):
            text = f"{part.kind}\t{_shown(part.args[0])}"
        else:
            text = part.kind
            pending += ((child, depth + 1) for child in reversed(part.args))
        lines.append(f"{'  ' * depth}{text}\n")
    return "".join(lines)


def _shown(token: Token) -> str:
    return "…" if token.kind.startswith("BROKEN") else token.text
