"""Text to syntax tree.

Lark makes LALR tables from the grammar (tables), and the driver runs them on the lexer's tokens, giving each
node its final form (shapes). If a token does not fit, recovery mends the tokens, by a small edit or by
skipping, until they all do; the tree is then built from the mended ones.
"""

from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.parser import Parsed, parse, tokens
from botalk.compiler.syntax.tree import UNBOUND, Node, String
from botalk.compiler.syntax.views import accepted_at, lark_text, lark_tree

__all__ = [
    "UNBOUND",
    "Node",
    "Parsed",
    "String",
    "Token",
    "accepted_at",
    "lark_text",
    "lark_tree",
    "parse",
    "tokens",
]
