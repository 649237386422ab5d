"""What tools ask of the grammar besides the syntax tree."""

from contextlib import suppress
from typing import TYPE_CHECKING

from botalk.compiler.source import Source
from botalk.compiler.syntax.driver import accepted, build
from botalk.compiler.syntax.lexer import Lexer, Token, TooManyErrors, is_closed
from botalk.compiler.syntax.parser import read
from botalk.compiler.syntax.tables import END, tables
from botalk.compiler.syntax.tree import Node

if TYPE_CHECKING:
    import lark

_CLASSES = {
    "RESERVED": "<name>",
    "NUMBER": "<number>",
    "STRING": "<string>",
    "BROKEN_VALUE": "<value>",
    "BROKEN_STATEMENT": "<statement>",
    END: "<end>",
}


def lark_tree(source: Source) -> "lark.Tree[lark.Token] | None":
    """The parse tree as Lark gives it with all tokens kept, or None where `parse` gives no tree.

    After a mistake it shows the tokens as they were mended. It can be too deep for `Tree.pretty`.
    """
    import lark

    root = _parse_tree(source)
    if root is None:
        return None
    tree: lark.Tree[lark.Token] = lark.Tree(root.kind, [])
    pending = [(root, tree)]
    while pending:
        node, branch = pending.pop()
        for part in node.args:
            if isinstance(part, Token):
                line, column = source.position(part.start)
                branch.children.append(lark.Token(part.kind, _shown(part), part.start, line, column))
            else:
                child: lark.Tree[lark.Token] = lark.Tree(part.kind, [])
                branch.children.append(child)
                pending.append((part, child))
    return tree


def lark_text(source: Source) -> str:
    """What `lark_tree(source).pretty()` prints, at any depth; empty when there is no tree."""
    root = _parse_tree(source)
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


def _parse_tree(source: Source) -> Node | None:
    parsed, tokens = read(source)
    return build(tokens, {}) if parsed.tree else None


def _shown(token: Token) -> str:
    return "…" if token.kind.startswith("BROKEN") else token.text


def accepted_at(source: Source, offset: int) -> frozenset[str]:
    """What the grammar accepts at an offset, or in place of the word that is being typed there.

    Keywords and signs are given as they are spelled. The rest are `<name>` (of anything but a variable),
    `<variable>`, `<number>`, `<string>` and `<end>`; `<value>` and `<statement>` say that any can start here.
    Inside a string or comment nothing is accepted. Mistakes before the offset are passed over.
    """
    from botalk.compiler.syntax.recovery.mending import Recovery
    from botalk.compiler.syntax.recovery.reading import Reading

    *tokens, end = Lexer(source.text[:offset]).scan(everything=True)
    if tokens and tokens[-1].kind == "ERROR" and tokens[-1].text.startswith("/*"):
        return frozenset()
    if not all(is_closed(token) for token in tokens if token.line == end.line):
        return frozenset()
    if tokens and tokens[-1].end == end.start and tokens[-1].kind in {"NAME", *tables().keywords}:
        tokens.pop()
    code = [token for token in tokens if token.kind not in ("COMMENT", "ERROR")]
    reading = Reading(source, [*code, end], finished=False)
    with suppress(TooManyErrors):
        Recovery(reading, [], []).run()
        kinds = accepted(reading.stacks[-1])
        # Where any name fits, a variable does only as the start of a value.
        if "RESERVED" in kinds and "BROKEN_VALUE" not in kinds:
            kinds.discard("NAME")
        return frozenset("<variable>" if kind == "NAME" else _CLASSES.get(kind, kind) for kind in kinds)
    return frozenset()
