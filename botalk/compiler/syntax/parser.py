"""Reading a whole source file."""

from dataclasses import dataclass

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.source import Source
from botalk.compiler.syntax.driver import build
from botalk.compiler.syntax.lexer import Lexer, Token
from botalk.compiler.syntax.shapes import shapes
from botalk.compiler.syntax.tree import Node


@dataclass(frozen=True, slots=True)
class Parsed:
    tree: Node | None
    errors: list[Diagnostic]
    expected: tuple[str, ...] = ()


def parse(source: Source) -> Parsed:
    lexer = Lexer(source.text)
    read: list[Token] = []
    stream = (read.append(token) or token for token in lexer.scan())
    tree = build(stream, shapes(lexer.errors.append, []))
    if tree is None:
        lexer.errors.append(Diagnostic("error", "syntax", "unexpected text", read[-1].start, read[-1].end))
    return Parsed(tree, lexer.errors)


def tokens(source: Source) -> list[Token]:
    return list(Lexer(source.text).scan(everything=True))[:-1]
