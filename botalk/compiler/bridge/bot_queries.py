"""The questions that Python asks of Prolog about a bot as a whole. queries.py says how a query works."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from botalk.compiler.bridge.queries import Interface, ask, problems
from botalk.compiler.bridge.terms import Compound
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.tree import Node

_RULES = "bridge/bots"


class Name(NamedTuple):
    """A name that is in no syntax tree, since it stands in a botalk.toml or a comment."""

    text: str
    start: int
    end: int


class EntitySort(NamedTuple):
    """The entities that have just these of the classes that were asked about, with an example."""

    classes: list[str]
    template: str


def entity_sorts(classes: Iterable[str]) -> list[EntitySort]:
    """Each combination of these classes that an entity of a player can have. Those of Athens come first."""
    return [EntitySort(*row) for row in ask(_RULES, "entity_sorts", sorted(set(classes)))]


def class_warnings(classes: Sequence[Name]) -> list[Diagnostic]:
    """For the classes that roles name."""
    return problems(_RULES, "class_warnings", [*map(_node, classes)]) if classes else []


def code_warnings(codes: Sequence[Name]) -> list[Diagnostic]:
    """For the codes that are to be ignored. An empty one stands for a comment that has none."""
    return problems(_RULES, "code_warnings", [*map(_node, codes)]) if codes else []


def borrowed_modules(standard: Mapping[Name, Interface]) -> list[Diagnostic]:
    """For the names that find modules of ABot, in the botalk.toml of a bot that is not built on it."""
    pairs = [Compound("-", _node(name), interface) for name, interface in standard.items()]
    return problems(_RULES, "borrowed_modules", pairs)


def borrowed_uses(user: Interface, standard: Mapping[str, list[Interface]]) -> list[Diagnostic]:
    """The same for the names on a Uses line, each with its interface and those of all that it uses."""
    return problems(_RULES, "borrowed_uses", user, [Compound("-", *pair) for pair in standard.items()])


def _node(name: Name) -> Node:
    return Node("name", name.start, name.end, 0, (name.text,))
