"""The syntax tree that prolog/ast.pl describes, and its text as a Prolog term."""

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from typing import Any


class String(str):
    """Text that is a string in Prolog. A plain `str` is an atom."""

    __slots__ = ()


class Unbound(Enum):
    """An argument that name resolution will bind."""

    UNBOUND = "_"


UNBOUND = Unbound.UNBOUND


@dataclass(slots=True)
class Node:
    """`kind(at(start, end, line), *args)`.

    An argument is a Node, a list of them, a `str` (an atom), a `String`, a number, None (`none`) or UNBOUND.
    Trees can be deeper than Python's recursion limit: walk them with a stack.
    """

    kind: str
    start: int
    end: int
    line: int
    args: tuple[Any, ...]
    # How many operators or steps lead down the left side, so that an endless chain is refused early.
    chain: int = field(default=0, repr=False, compare=False)

    def children(self) -> list["Node"]:
        found: list[Node] = []
        for argument in self.args:
            if type(argument) is Node:
                found.append(argument)
            elif type(argument) is list:
                found += argument
        return found


_SEQUENCES = (list, tuple)
_NEEDS_ESCAPE = re.compile(r"""[^ -~]|['"\\]""")


def term(value: object) -> str:
    """A Node, or anything that can be an argument of one, as Prolog text in plain ASCII."""
    written: list[str] = []
    write = written.append
    open_terms = [(iter((value,)), "")]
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
            elif isinstance(item, _SEQUENCES):
                write(separator + "[")
                open_terms.append((iter(item), "]"))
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
