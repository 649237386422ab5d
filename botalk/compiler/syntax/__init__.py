"""Text to syntax tree."""

from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.parser import Parsed, parse, tokens
from botalk.compiler.syntax.tree import UNBOUND, Node, String, term

__all__ = ["UNBOUND", "Node", "Parsed", "String", "Token", "parse", "term", "tokens"]
