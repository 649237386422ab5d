"""The one writer of Prolog terms. It quotes every atom and string, so text is never read as syntax."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from botalk.compiler.tree import UNBOUND, Node, String

_SEQUENCES = (list, tuple)
_NEEDS_ESCAPE = re.compile(r"""[^ -~]|['"\\]""")


class Compound:
    def __init__(self, name: str, *args: object) -> None:
        self.name = name
        self.args = args


class Opaque(NamedTuple):
    """A term that is already written, by Prolog or by `term`. Python only stores it and passes it on."""

    text: str


def term(value: object) -> str:
    """Prolog text for a Compound, an Opaque, a Node or any argument of a Node. A tuple is a list."""
    written: list[str] = []
    write = written.append
    # A stack in place of recursion, since a tree can be deeper than Python allows.
    open_terms: list[tuple[Iterator[Any], str]] = [(iter((value,)), "")]
    separator = ""
    while open_terms:
        items, closer = open_terms[-1]
        for item in items:
            if type(item) is Node:
                write(f"{separator}{item.kind}(at({item.start},{item.end},{item.line})")
                open_terms.append((iter(item.args), ")"))
                separator = ","
                break
            if type(item) is str:
                write(separator + _atom(item))
            elif type(item) in _SEQUENCES:
                write(separator + "[")
                open_terms.append((iter(item), "]"))
                separator = ""
                break
            elif type(item) is Compound:
                write(f"{separator}{_atom(item.name)}(")
                open_terms.append((iter(item.args), ")"))
                separator = ""
                break
            else:
                write(separator + _constant(item))
            separator = ","
        else:
            write(closer)
            open_terms.pop()
            separator = ","
    return "".join(written)


def _constant(value: object) -> str:
    if value is UNBOUND:
        return "_"
    if value is None:
        return "none"
    if isinstance(value, Opaque):
        return value.text
    if isinstance(value, String):
        return f'"{_escaped(value)}"'
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    raise TypeError(f"a {type(value).__name__} has no form in Prolog")


@lru_cache(maxsize=4096)
def _atom(text: str) -> str:
    return f"'{_escaped(text)}'"


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    # Prolog cannot read half of a surrogate pair, which is how Python holds a file name's stray bytes.
    return f"\\x{0xFFFD if 0xD800 <= code <= 0xDFFF else code:X}\\"
