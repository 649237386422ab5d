"""Two more uses of the grammar: the parse tree for `botalk tree`, and what may be typed at a place."""

from contextlib import suppress

from botalk.compiler.source import Source
from botalk.compiler.syntax.driver import accepted, build
from botalk.compiler.syntax.lexer import Lexer, Token, TooManyErrors, is_closed
from botalk.compiler.syntax.parser import parse_with_tokens
from botalk.compiler.syntax.tables import END, tables
from botalk.compiler.tree import Node

_CLASSES = {
    "RESERVED": "<name>",
    "NUMBER": "<number>",
    "STRING": "<string>",
    "BROKEN_VALUE": "<value>",
    "BROKEN_STATEMENT": "<statement>",
    END: "<end>",
}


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


def accepted_at(source: Source, offset: int) -> frozenset[str]:
    """What the grammar accepts at an offset, or in place of the word that is being typed there.

    Keywords and punctuation are given as spelled. The rest are `<name>` (of anything but a variable),
    `<variable>`, `<number>`, `<string>` and `<end>`; `<value>` and `<statement>` say that any can start here.
    Inside a string or comment nothing is accepted. Mistakes before the offset are passed over.
    """
    from botalk.compiler.syntax.recovery.backtracking import BacktrackingParser
    from botalk.compiler.syntax.recovery.repair import Recovery

    *tokens, end = Lexer(source.text[:offset]).scan(everything=True)
    if tokens and tokens[-1].kind == "ERROR" and tokens[-1].text.startswith("/*"):
        return frozenset()
    if not all(is_closed(token) for token in tokens if token.line == end.line):
        return frozenset()
    if tokens and tokens[-1].end == end.start and tokens[-1].kind in {"NAME", *tables().keywords}:
        tokens.pop()
    code = [token for token in tokens if token.kind not in ("COMMENT", "ERROR")]
    parser = BacktrackingParser(source, [*code, end], finished=False)
    with suppress(TooManyErrors):
        Recovery(parser, [], []).run()
        kinds = accepted(parser.stacks[-1])
        # Where a reserved word fits, NAME is a variable only if a value may start here too.
        if "RESERVED" in kinds and "BROKEN_VALUE" not in kinds:
            kinds.discard("NAME")
        return frozenset("<variable>" if kind == "NAME" else _CLASSES.get(kind, kind) for kind in kinds)
    return frozenset()
