"""The formatter: a pretty-printer in Oppen's style, with no settings. Only white space changes.

`layout` says where each rule of the grammar may break, `gaps` turns that into what stands between each two
tokens, and `printer` chooses the breaks that the width calls for.
"""

from botalk.compiler.formatter.gaps import gaps_of, keep_lines, trimmed
from botalk.compiler.formatter.printer import printed
from botalk.compiler.ignore_comments import ignore_comments
from botalk.compiler.source import Source, size_errors
from botalk.compiler.syntax import Token, tokens
from botalk.compiler.syntax.driver import build
from botalk.compiler.syntax.parser import parse_with_tokens

__all__ = ["CannotFormat", "format_source"]


class CannotFormat(Exception):
    """The formatted text would not be the same valid program. The message is one line that says why."""


def format_source(source: Source) -> str | None:
    """The text in the one style, with "\\n" for line ends; None if it has syntax errors.

    Raises CannotFormat.
    """
    parsed, code = parse_with_tokens(source)
    if parsed.errors:
        return None
    # With no builders, the tree keeps every token.
    tree = build(code, {})
    assert tree is not None
    everything = tokens(source)
    gaps = gaps_of(tree, [token for token in everything if token.kind == "COMMENT"])
    # A comment that silences a warning covers one line, so it must go on covering the same code.
    keep_lines(gaps, {comment.line for comment in ignore_comments(source)})
    text = printed(gaps)
    if text != source.text:
        _verify(everything, Source(source.path, text))
    return text


def _verify(original: list[Token], result: Source) -> None:
    """The parser sees nothing but tokens, so the same tokens give the same tree."""
    if errors := size_errors(result):
        raise CannotFormat(f"once formatted, {errors[0].message}")
    if list(map(trimmed, tokens(result))) != list(map(trimmed, original)):
        raise CannotFormat("formatting would change the program, which is a bug in Botalk")
