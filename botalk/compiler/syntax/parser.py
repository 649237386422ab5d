"""Parsing a whole source file: the lexer, the parser, error recovery and the limits, put together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import tee

from botalk.collector import collector_paused
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.limits import MAX_ERRORS
from botalk.compiler.source import Source, size_errors
from botalk.compiler.syntax.builders import builders
from botalk.compiler.syntax.driver import build
from botalk.compiler.syntax.lexer import Lexer, Token, TooManyErrors, is_fence
from botalk.compiler.syntax.nesting import LimitExceeded, check_nesting
from botalk.compiler.syntax.tables import END
from botalk.compiler.tree import Node

_HEADER_HINT = "a Botalk file starts with `Agent:` and its name"
_BOTALK = re.compile(
    r"^[^\S\n]*+(?:Agent\s*+:|Init(?:Beliefs|Perceptions|Plans|Commands)\s*+:)", re.MULTILINE
)
_PYTHON = re.compile(
    r"^(?:(?:from [\w.]+ )?import \w|(?:def|class) \w+[(:]|print\(|#!.*python)", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class Parsed:
    # None for what is not Botalk at all, is nested past a limit, or has too many errors.
    tree: Node | None
    # In the order of the text.
    errors: list[Diagnostic]
    # What would have fitted at the first token that did not, in the user's words: "a value", "`;`".
    expected: tuple[str, ...] = ()


def parse(source: Source) -> Parsed:
    """The tree of a file and its errors. After a mistake, `broken` stands for what could not be read."""
    return parse_with_tokens(source)[0]


def tokens(source: Source) -> list[Token]:
    """Everything in a file but its white space: comments too, and ERROR tokens for unreadable text."""
    return list(Lexer(source.text).scan(everything=True))[:-1]


def parse_with_tokens(source: Source) -> tuple[Parsed, Iterator[Token]]:
    """As `parse`, but also gives the tokens that the tree was built from, with any repairs."""
    if refusal := size_errors(source) or _not_botalk(source):
        return Parsed(None, refusal, ("`Agent`",) if refusal[0].code == "syntax" else ()), iter(())
    lexer = Lexer(source.text)
    errors = lexer.errors
    numbers: list[Diagnostic] = []
    expected: tuple[str, ...] = ()
    # The tree is built while scanning, so that an exceeded limit stops the lexer early too.
    stream, kept = tee(lexer.scan())
    try:
        with collector_paused():
            tree = build(stream, builders(numbers.append, []))
            if tree is None or lexer.guesses:
                from botalk.compiler.syntax.recovery.backtracking import BacktrackingParser
                from botalk.compiler.syntax.recovery.repair import Recovery

                parser = BacktrackingParser(source, list(kept))
                recovery = Recovery(parser, errors, lexer.guesses)
                try:
                    recovery.run()
                finally:
                    expected = recovery.expected
                numbers.clear()
                tree = build(parser.tokens, builders(numbers.append, lexer.guesses))
                kept = iter(parser.tokens)
            if tree:
                check_nesting(tree)
    except LimitExceeded as exceeded:
        tree, errors = None, [*errors[: MAX_ERRORS - 1], exceeded.diagnostic]
    except TooManyErrors:
        tree = None
    return Parsed(tree, _capped(errors + numbers), expected), kept


def _capped(errors: list[Diagnostic]) -> list[Diagnostic]:
    errors.sort(key=lambda error: error.start)
    if len(errors) <= MAX_ERRORS:
        return errors
    last = replace(
        errors[MAX_ERRORS - 1], hint=f"there are more errors; only the first {MAX_ERRORS} are shown"
    )
    return [*errors[: MAX_ERRORS - 1], last]


def _not_botalk(source: Source) -> list[Diagnostic]:
    """One error for a file that is empty or in another language, in place of one for every line."""
    opening = (token for token in Lexer(source.text).scan(everything=True) if token.kind != "COMMENT")
    first = next(opening)
    if is_fence(first) and next(opening).kind == "Agent":
        return []
    if first.text.lower() == "agent" and (first.kind == "Agent" or source.path.suffix != ".py"):
        return []
    if first.kind == END:
        message = "this file has only comments" if source.text.strip() else "this file is empty"
        return [Diagnostic("error", "syntax", message, 0, 0, _HEADER_HINT)]
    if source.path.suffix != ".py" and (first.text.startswith("/*") or _BOTALK.search(source.text)):
        return []
    if source.path.suffix == ".py" or _PYTHON.search(source.text):
        message, hint = "this is Python, not Botalk source", "give the `.bt` file instead"
    else:
        message, hint = "this is not Botalk source", _HEADER_HINT
    return [Diagnostic("error", "syntax", message, first.start, first.start + 1, hint)]
