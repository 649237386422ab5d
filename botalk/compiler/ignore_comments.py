"""The comments that silence a warning, in source files and in botalk.toml.

A comment such as `// botalk: ignore unknown-entry, literal-key` covers the warnings that start on one line:
its own if it follows code, and else the next that has code. Whatever follows the codes is for people.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.source import Source
from botalk.project import FILE_NAME, places
from botalk.project.places import Span

_START = re.compile(r"(?://|/\*|#)[ \t]*botalk:[ \t]*ignore(?![\w-])")
_FIRST_CODE = re.compile(r"[ \t]*(\w+(?:-\w+)*)")
# Every code has a hyphen, which tells a further one from the start of a reason.
_NEXT_CODE = re.compile(r"[ \t,]+(\w+(?:-\w+)+)")
_LINE_END = re.compile("\n")


class IgnoreComment(NamedTuple):
    # The line that it covers.
    line: int
    # A comment with no code has an empty one, where its words are.
    codes: list[tuple[str, Span]]


def ignore_fix(source: Source, diagnostic: Diagnostic) -> Fix | None:
    """Puts the comment on a line of its own, above a warning. None for an error, or where it cannot stand."""
    line, column = source.position(diagnostic.start)
    start = diagnostic.start - column + 1
    if diagnostic.severity == "error" or start in _starts_within_tokens(source):
        return None
    text = source.line_text(line)
    indent = text.removesuffix(text.lstrip())
    return Fix(
        start, start, f"{indent}{'#' if _is_toml(source) else '//'} botalk: ignore {diagnostic.code}\n"
    )


def ignore_comments(source: Source) -> list[IgnoreComment]:
    return _ignore_comments(source) if _START.search(source.text) else []


# An editor checks every open file again after each change.
@lru_cache(maxsize=64)
def _ignore_comments(source: Source) -> list[IgnoreComment]:
    pieces = list(_pieces(source))
    starts = [start for start, _, is_comment in pieces if not is_comment]
    found = []
    for start, end, is_comment in pieces:
        if is_comment and (words := _START.match(source.text, start, end)):
            line = source.position(start)[0]
            after = bisect_left(starts, start)
            follows_code = after > 0 and source.position(starts[after - 1])[0] == line
            if not follows_code and after < len(starts):
                line = source.position(starts[after])[0]
            found.append(IgnoreComment(line, _codes(source.text, words.end(), end) or [("", words.span())]))
    return found


@lru_cache(maxsize=1)
def _starts_within_tokens(source: Source) -> set[int]:
    """The offsets of the lines that start inside a comment or a string."""
    text = source.text
    return {
        found.end() for start, end, _ in _pieces(source) for found in _LINE_END.finditer(text, start, end)
    }


def _codes(text: str, start: int, end: int) -> list[tuple[str, Span]]:
    codes = []
    code = _FIRST_CODE.match(text, start, end)
    while code:
        codes.append((code[1], code.span(1)))
        code = _NEXT_CODE.match(text, code.end(), end)
    return codes


def _pieces(source: Source) -> Iterable[tuple[int, int, bool]]:
    """The start and end of each token, and whether it is a comment."""
    if _is_toml(source):
        return places.tokens(source.text)
    # Imported here, since a run whose answers are all cached needs no parser.
    from botalk.compiler.syntax import tokens

    return ((token.start, token.end, token.kind == "COMMENT") for token in tokens(source))


def _is_toml(source: Source) -> bool:
    return source.path.name == FILE_NAME
