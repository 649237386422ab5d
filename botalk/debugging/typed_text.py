"""Reads text that is typed outside any file: statements and expressions, whose last `;` may be left out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from operator import itemgetter

from botalk.compiler.syntax.builders import builders
from botalk.compiler.syntax.driver import Stack, build, empty_stack, feed
from botalk.compiler.syntax.lexer import Lexer, Token
from botalk.compiler.syntax.nesting import LimitExceeded
from botalk.compiler.tree import Node

# The grammar lets any statement stand in a command, so one serves to try the tokens in.
_BEFORE, _AFTER = "Agent: A InitCommands: { +Command: C {", "} }"
_DEPTHS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
SECTIONS = {"Rule": "InitBeliefs", "Command": "InitCommands"}


@dataclass(frozen=True)
class Item:
    """A statement or an expression. One with a syntax error is the last that is read."""

    tokens: Sequence[Token]
    is_expression: bool
    # An expression stands in a `return`. There are none after a syntax error.
    statements: Sequence[Node]
    lacks_semicolon: bool

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def section(self) -> str | None:
        """The section that it has to stand in, if it cannot stand in a plan."""
        sign, word, *_ = *(token.kind for token in self.tokens[:2]), ""
        return SECTIONS.get(word) if sign == "+" else None

    def nodes(self) -> Iterator[Node]:
        pending = list(self.statements)
        while pending:
            yield (node := pending.pop())
            pending += node.children()

    def called(self) -> list[Node]:
        """Its commands, in the order of the text."""
        return sorted((node for node in self.nodes() if node.kind == "command"), key=lambda node: node.start)


def name_of(node: Node) -> str:
    """Of a command, a variable or a `declare`, or of what a statement declares."""
    name = next(each for each in node.args if isinstance(each, Node) or node.kind in ("declare", "var"))
    return str(name.args[0] if isinstance(name, Node) else name)


def items_of(text: str, *, expressions_first: bool = False) -> Iterator[Item]:
    """`X = 1` and `!Log[1]` can be read in two ways, and are statements unless `expressions_first`."""
    tokens = _up_to_stray_closer(_tokens(text))
    while tokens:
        if tokens[0].kind == ";":
            del tokens[0]
            continue
        readings = [_read(tokens, as_expression=each) for each in (expressions_first, not expressions_first)]
        # The first that fits; else the one that fails later.
        furthest, _ = max(readings, key=itemgetter(1))
        item = next((each for each, _ in readings if each.statements), furthest)
        yield item
        if not item.statements:
            return
        del tokens[: len(item.tokens)]


def is_unfinished(text: str) -> bool:
    """Whether a bracket or a comment is still open."""
    tokens = _up_to_stray_closer(_tokens(text))
    depth = sum(_DEPTHS.get(each.kind, 0) for each in tokens)
    return depth > 0 or any(each.text.startswith("/*") for each in tokens)


def _up_to_stray_closer(tokens: list[Token]) -> list[Token]:
    """What follows that could make sense of it, together with what is written around the text."""
    depths = accumulate(_DEPTHS.get(token.kind, 0) for token in tokens)
    return tokens[: next((count for count, depth in enumerate(depths, 1) if depth < 0), None)]


def _tokens(text: str) -> list[Token]:
    return [token for token in Lexer(text).scan(everything=True) if token.kind != "COMMENT"][:-1]


def _read(tokens: list[Token], *, as_expression: bool) -> tuple[Item, int]:
    """The first item, and how many tokens fitted."""
    opening, stack = _opening(as_expression)
    semicolon = Token(";", ";", tokens[-1].end, tokens[-1].end, tokens[-1].line)
    closed = [*tokens, semicolon, semicolon]
    depth = 0
    for count, token in enumerate(closed[:-1], 1):
        if not (after := feed(stack, token.kind)):
            break
        stack, depth = after, depth + _DEPTHS.get(token.kind, 0)
        may_end = token.kind in (";", "}") and closed[count].kind not in ("else", "elseif")
        if may_end and not depth and feed(stack, "}"):
            if statements := _statements([*opening, *closed[:count]]):
                return Item(tokens[:count], as_expression, statements, token is semicolon), count
            break
    return Item(tokens[:], as_expression, (), tokens[-1].kind not in (";", "}")), count


@cache
def _opening(as_expression: bool) -> tuple[list[Token], Stack]:
    tokens, stack = _tokens(_BEFORE + " return" * as_expression), empty_stack()
    for token in tokens:
        stack = feed(stack, token.kind) or stack
    return tokens, stack


def _statements(tokens: list[Token]) -> list[Node]:
    with suppress(LimitExceeded):
        if module := build([*tokens, *Lexer(_AFTER).scan()], builders(lambda _: None, [])):
            *_, section = module.children()
            *_, command = section.children()
            return command.children()[-1].children()
    return []
