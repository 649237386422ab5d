"""The one style of Botalk source. Only white space changes.

layout says where each rule of the grammar may break, gaps turns that into what stands between each two
tokens, and printer chooses the breaks that the width calls for.
"""

from botalk.compiler.formatter.gaps import comment_text, gaps_of
from botalk.compiler.formatter.printer import printed
from botalk.compiler.source import Source, size_errors
from botalk.compiler.syntax import parse, tokens
from botalk.compiler.syntax.driver import build
from botalk.compiler.syntax.lexer import Lexer

__all__ = ["CannotFormat", "format_source"]


class CannotFormat(Exception):
    """The formatted text would not be the same valid program. The message is one line that says why."""


def format_source(source: Source) -> str | None:
    """The text in the one style, with "\\n" for line ends; None if it has syntax errors.

    Raises CannotFormat.
    """
    # With no shapes, the tree keeps every token.
    tree = None if parse(source).errors else build(Lexer(source.text).scan(), {})
    if tree is None:
        return None
    text = printed(gaps_of(tree, [token for token in tokens(source) if token.kind == "COMMENT"]))
    if text != source.text:
        _verify(source, text)
    return text


def _verify(source: Source, text: str) -> None:
    """The parser sees nothing but tokens, so the same tokens give the same tree."""
    result = Source(source.path, text)
    if errors := size_errors(result):
        raise CannotFormat(f"once formatted, {errors[0].message}")
    if _content(result) != _content(source):
        raise CannotFormat("formatting would change the program, which is a bug in Botalk")


def _content(source: Source) -> list[tuple[str, str]]:
    return [(token.kind, comment_text(token)) for token in tokens(source)]
