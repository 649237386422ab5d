"""A Pygments lexer on the compiler's own tokens. Pygments finds it through an entry point."""

from collections.abc import Iterator
from typing import Any

from pygments import token as styles
from pygments.lexer import Lexer

from botalk.compiler.syntax import lexer
from botalk.compiler.syntax.clauses import clauses_of_form
from botalk.compiler.syntax.tables import NEVER_NAMES, RESERVED_WORDS, tables

_BY_KIND = {
    "COMMENT": styles.Comment,
    "ERROR": styles.Error,
    "NUMBER": styles.Number,
    "STRING": styles.String,
    **dict.fromkeys(NEVER_NAMES, styles.Operator.Word),
    **dict.fromkeys("()[]{},;:.|", styles.Punctuation),
}
_CONSTANTS = frozenset({"true", "false", "null"})
_NAMED_AFTER = {
    "Agent",
    "Uses",
    "Belief",
    "Plan",
    "Perception",
    "Command",
    *clauses_of_form("name", "events"),
}


class BotalkLexer(Lexer):
    name = "Botalk"
    aliases = ["botalk"]  # noqa: RUF012 - Pygments declares these as instance variables
    filenames = ["*.bt"]  # noqa: RUF012
    mimetypes = ["text/x-botalk"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        *tokens, _ = lexer.Lexer(text).scan(everything=True)
        # Padded, so that every token has two before it and one after.
        kinds = ["", "", *(token.kind for token in tokens if token.kind != "COMMENT"), ""]
        index = 2
        end = 0
        for token in tokens:
            if token.start > end:
                yield end, styles.Whitespace, text[end : token.start]
            style = _BY_KIND.get(token.kind)
            yield token.start, _style(*kinds[index - 2 : index + 2]) if style is None else style, token.text
            index += token.kind != "COMMENT"
            end = token.end
        if end < len(text):
            yield end, styles.Whitespace, text[end:]


def _style(earlier: str, before: str, kind: str, after: str) -> Any:
    """A word is a keyword only in some positions, so its style depends on the tokens around it."""
    if kind == "!" or before == "!":
        return styles.Name.Function
    if not kind.isalpha():
        return styles.Operator
    if before == ":" and earlier in _NAMED_AFTER:
        return styles.Name.Class
    if kind in _CONSTANTS:
        return styles.Keyword.Constant
    if before in ("|", "."):
        return styles.Name.Attribute
    if kind in tables().keywords and after == ":":
        return styles.Keyword.Declaration
    if kind in RESERVED_WORDS or (kind in ("in", "as") and before == "NAME"):
        return styles.Keyword
    return styles.Name
