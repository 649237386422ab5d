"""Parses the half-typed code around an editor's cursor, in a small part of the time that its file would take.

Only the header and the cursor's section are read, and of that section's earlier items only their heads. A
placeholder stands for the word being typed. Where a token does not fit, the parser is given the tokens that
close what is open, until it does. Error recovery would drop the very statement that the cursor is in.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, pairwise

from botalk.compiler.source import Source
from botalk.compiler.syntax.builders import builders
from botalk.compiler.syntax.driver import Stack, accepted, build, empty_stack, feed
from botalk.compiler.syntax.lexer import Lexer, Token, is_closed
from botalk.compiler.syntax.nesting import LimitExceeded, check_nesting
from botalk.compiler.syntax.recovery.backtracking import SECTIONS
from botalk.compiler.syntax.tables import END
from botalk.compiler.tree import Node

STATEMENT = "BROKEN_STATEMENT"
# No name is spelled so. prolog/resolve.pl knows it too.
_PLACEHOLDERS = {"NAME": "?", "STRING": "'?'", "NUMBER": "0"}
# Those that end something come before those that go on with it.
_CLOSERS = (END, ")", "]", "}", ";", STATEMENT, "BROKEN_VALUE", "in", ">>", "<", "=", ":", "{", "NAME")
_MOST_CLOSERS = 400
_MOST_LATER_TOKENS = 1_500
_MOST_REPAIRS = 200


@dataclass(frozen=True, slots=True)
class Unfinished:
    # A module. The placeholder is one character wide, so the ranges after it are not those of the text.
    tree: Node
    # The word, string or number being typed, which may be empty.
    typed: Token
    before: Token
    after: Token
    # The kinds of token that may stand in its place.
    expected: set[str]
    # The range in the text of the section's item that holds the cursor, or else of what is typed.
    item: tuple[int, int]


def parse_unfinished(source: Source, offset: int) -> Unfinished | None:
    """None inside a comment, and in code that is nested past the limits or is mostly mistakes."""
    if not (split := _split(source, offset)):
        return None
    earlier, typed, later = split
    placeholder = Token(typed.kind, _PLACEHOLDERS[typed.kind], typed.start, typed.start + 1, typed.line)
    shift = placeholder.end - typed.end
    after = next(later)
    parser = _ClosingParser()
    try:
        for token, following in pairwise([*_without_other_items(earlier), placeholder]):
            parser.take(token, following)
        before = parser.last
        expected = parser.take_placeholder(placeholder, after)
        rest = (
            replace(each, start=each.start + shift, end=each.end + shift) for each in chain([after], later)
        )
        parser.finish_item(islice(rest, _MOST_LATER_TOKENS))
        if not (tree := build(parser.tokens, builders(lambda _: None, []))):
            return None
        check_nesting(tree)
    except (LimitExceeded, _TooManyRepairs):
        return None
    items = (item for section in tree.args[2] for item in section.args[1])
    item = next((each for each in items if each.start <= typed.start < each.end), placeholder)
    return Unfinished(tree, typed, before, after, expected, (item.start, item.end - shift))


def _split(source: Source, offset: int) -> tuple[list[Token], Token, Iterator[Token]] | None:
    """The tokens before what is being typed, that, and the tokens after it."""
    line = source.position(offset)[0]
    above, resume = _code_above(source.text[: source.offset(line, 1)])
    stream = Lexer(source.text).scan(everything=True, offset=resume)
    earlier = []
    while (token := next(stream)).start < offset and token.kind != END:
        earlier.append(token)
    typed, later = Token("NAME", "", offset, offset, line), chain([token], stream)
    if earlier and _reaches(last := earlier[-1], offset, line):
        if last.kind == "COMMENT" or last.text.startswith(("/*", "#")):
            return None
        if last.kind in ("STRING", "NUMBER") or _is_word(last):
            typed = earlier.pop()
    if not typed.text and token.start == offset and _is_word(token):
        typed = next(later)
    typed = replace(typed, kind="NAME") if _is_word(typed) else typed
    return [*above, *filter(_is_code, earlier)], typed, filter(_is_code, later)


@lru_cache(maxsize=1)
def _code_above(text: str) -> tuple[list[Token], int]:
    """The tokens of the lines above the cursor, which typing leaves alone, and the offset to read on from."""
    *found, _ = Lexer(text).scan(everything=True)
    in_comment = found and found[-1].kind == "ERROR" and found[-1].text.startswith("/*")
    return list(filter(_is_code, found)), found[-1].start if in_comment else len(text)


def _reaches(token: Token, offset: int, line: int) -> bool:
    if token.kind == "STRING" and not is_closed(token):
        return token.line == line
    if token.kind in ("STRING", "COMMENT") and is_closed(token):
        return offset < token.end
    return offset <= token.end


def _is_word(token: Token) -> bool:
    return token.kind == "NAME" or (token.kind == token.text and token.text.isalpha())


def _is_code(token: Token) -> bool:
    return token.kind not in ("COMMENT", "ERROR")


def _without_other_items(tokens: list[Token]) -> list[Token]:
    """The header and the last section, with nothing between the braces of the items that have ended."""
    kinds = [token.kind for token in tokens]
    starts = [
        at for at, kind in enumerate(kinds) if kind in SECTIONS and kinds[at + 1 : at + 3] == [":", "{"]
    ]
    if not starts:
        return tokens
    kept = tokens[: starts[0]]
    opened: list[int] = []
    for token in tokens[starts[-1] :]:
        if token.kind == "}" and opened:
            inside = opened.pop()
            if len(opened) == 1:
                del kept[inside:]
        kept.append(token)
        if token.kind == "{":
            opened.append(len(kept))
    return kept


class _TooManyRepairs(Exception):
    pass


class _ClosingParser:
    """Collects tokens that are sure to parse."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.last = Token("", "", 0, 0, 0)
        self._stack = empty_stack()
        self._braces = 0
        self._repairs = 0
        self._has_dropped = False

    def take(self, token: Token, following: Token) -> None:
        """Drops a token that fits nowhere."""
        if token.kind == "}" and self._braces == 1 and following.kind in ("+", "$", "!", "}"):
            return  # one too many, since the section goes on
        if token.kind == ":" and self._has_dropped:
            return  # it belongs to the label that was dropped
        if self._starts_statement(token, following):
            self._close_until(STATEMENT)
        if stack := feed(self._stack, token.kind) or self._close_until(token.kind):
            self._add(token, stack)
        self._has_dropped = not stack

    def take_placeholder(self, placeholder: Token, following: Token) -> set[str]:
        """Gives what could have stood there. The placeholder is left out where it does not fit."""
        if placeholder.line > self.last.line and following.kind not in (")", "]") and self._has_ended():
            self._close_until(STATEMENT)
        expected = accepted(self._stack)
        if stack := feed(self._stack, placeholder.kind):
            self._add(placeholder, stack)
        # Whatever is closed from here on holds the cursor.
        self.last, self._has_dropped = placeholder, False
        return expected

    def finish_item(self, tokens: Iterator[Token]) -> None:
        """Reads on, since an owner's clauses come in any order, and a query's value before its steps."""
        for token, following in pairwise(tokens):
            starts_item = self._braces == 1 and token.kind in ("+", "$") and feed(self._stack, STATEMENT)
            if not self._braces or starts_item or (token.kind in SECTIONS and following.kind == ":"):
                break
            self.take(token, following)
        self._close_until(END)
        self.tokens.append(Token(END, "", self.last.end, self.last.end, self.last.line))

    def _starts_statement(self, sign: Token, word: Token) -> bool:
        """A line such as `+Var: …` could also go on with a sum that was left unfinished."""
        is_keyword = word.text == _PLACEHOLDERS["NAME"] or word.kind in (
            "Var",
            "Belief",
            "Plan",
            "Perception",
        )
        return (
            sign.kind in ("+", "-") and sign.line > self.last.line and sign.end == word.start and is_keyword
        )

    def _has_ended(self) -> bool:
        """Whether only an operator or a closing sign could come next."""
        expected = accepted(self._stack)
        return bool(expected & {";", ")", "]"}) and not expected & {"NAME", "with", *SECTIONS}

    def _close_until(self, kind: str) -> Stack | None:
        """Adds the closers after which this kind fits, and gives the stack after it. Else it adds none."""
        stack: Stack | None = self._stack
        closers: list[tuple[str, Stack]] = []
        while stack and len(closers) < _MOST_CLOSERS:
            if fitted := feed(stack, kind):
                for closer, state in closers:
                    text = _PLACEHOLDERS["NUMBER"] if closer == "NUMBER" else ""
                    self._add(Token(closer, text, self.last.end, self.last.end, self.last.line), state)
                return fitted
            closer = _closer(stack)
            if stack := None if closer == END else feed(stack, closer):
                closers.append((closer, stack))
        self._repairs += 1
        if self._repairs > _MOST_REPAIRS:
            raise _TooManyRepairs
        return None

    def _add(self, token: Token, stack: Stack) -> None:
        self.tokens.append(token)
        self.last, self._stack = token, stack
        self._braces += (token.kind == "{") - (token.kind == "}")


def _closer(stack: Stack) -> str:
    return next((kind for kind in _CLOSERS if feed(stack, kind, as_name=False)), "") or min(accepted(stack))
