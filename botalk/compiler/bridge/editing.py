"""The questions that an editor asks of prolog/editor/ about the cursor. queries.py says how a query works."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from botalk.compiler.bridge import engine
from botalk.compiler.bridge.inferring import Part, WholeProgram
from botalk.compiler.bridge.queries import Tree
from botalk.compiler.bridge.terms import Compound, term
from botalk.compiler.tree import Node

_INFERRED = "editor/inferred"


class Definition(NamedTuple):
    """prolog/editor/definitions.pl lists the kinds."""

    kind: str
    name: str
    labels: list[str]
    start: int


class Imported(NamedTuple):
    name: str
    labels: list[str]
    link: str


class Call(NamedTuple):
    """A command whose options or arguments hold the cursor."""

    name: str
    # Its group if it is built in, and else empty.
    group: str
    # Those before the cursor. One in brackets is "(…)".
    options: list[str]
    # None for an unknown command, and for a goal, whose plans have the labels.
    labels: list[str] | None
    # The number of the cursor's argument, from 0, and the label written before it.
    argument: int
    label: str
    # The cursor is an "option", starts an "argument", starts the "value" after a label, or is "inside" one.
    part: str


class Place(NamedTuple):
    # What the placeholder names: "value", "command", "entry" and so on; see role/2.
    role: str
    # Whether it is the name or an option of a call that is a whole statement.
    is_statement: bool
    # The belief whose key it is, if it is one.
    belief: str
    # The name and kind of each visible variable, the latest first.
    variables: list[tuple[str, str]]
    # How a statement may start in the cursor's block or section.
    statements: list[str]
    # The name, form and help of each clause that may be added.
    clauses: list[tuple[str, str, str]]
    # The built-in commands that may be called.
    commands: list[str]
    # Whether what ends just before the cursor may take a `for`.
    may_be_timed: bool
    call: Call | None
    definitions: list[Definition]


class Suggestion(NamedTuple):
    """prolog/editor/suggestions.pl lists the kinds."""

    text: str
    kind: str
    owner: str


class Shape(NamedTuple):
    # A line for each sort of value.
    lines: list[str]
    # The world's records of which the name is a field.
    field_of: list[str]


class SameName(NamedTuple):
    """prolog/editor/entries.pl describes the rows."""

    spellings: list[tuple[str, int, int, bool]]
    obstacles: list[tuple[Any, ...]]
    clashes: list[tuple[str, int, int]]


def definitions(tree: Tree) -> list[Definition]:
    return [*map(Definition._make, tree._ask("editor/definitions", "definitions"))]


def place(module: Node, imported: Sequence[Imported], offset: int, before: int) -> Place:
    """What stands at an offset of an unfinished module. The token before it ends at `before`."""
    query = Compound("place", module, _terms(imported), offset, before)
    *found, calls, rows = engine.ask("editor/cursor", term(query))
    call = None
    for name, group, options, labels, *rest in calls:
        call = Call(name, group, options, next(iter(labels), None), *rest)
    return Place._make((*found, call, [*map(Definition._make, rows)]))


def suggestions(
    program: WholeProgram, link: str, module: Node, imported: Sequence[Imported], offset: int
) -> list[Suggestion]:
    """The texts that could replace the placeholder of an unfinished version of the module with this link."""
    return [
        *map(Suggestion._make, program.ask(_INFERRED, "suggestions", link, module, _terms(imported), offset))
    ]


def shape(program: WholeProgram, part: Part, offset: int) -> Shape:
    """What the variable, parameter, entry or key at an offset can hold."""
    tree = part.tree.stored()
    query = Compound("shape", program.key, part.link, tree.key, part.context, offset)
    with program.solved():
        return Shape._make(engine.ask(_INFERRED, term(query), tree))


def same_name(
    program: WholeProgram, starts: Sequence[tuple[str, int]], name: str, new: str | None
) -> SameName:
    """All that must keep one spelling with the entry or key that starts at these links and offsets."""
    return SameName._make(
        program.ask(_INFERRED, "same_name", program.flow_keys, starts, name, [new] if new else [])
    )


def _terms(imported: Sequence[Imported]) -> list[Compound]:
    return [Compound("imported", *each) for each in imported]
