"""The syntax tree that prolog/ast.pl describes."""

from dataclasses import dataclass, field
from enum import Enum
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
    # The depth of its left spine, as in `a + b + c`. Too long a chain is refused while it is parsed.
    chain: int = field(default=0, repr=False, compare=False)

    def children(self) -> list["Node"]:
        found: list[Node] = []
        for argument in self.args:
            if type(argument) is Node:
                found.append(argument)
            elif type(argument) is list:
                found += argument
        return found
