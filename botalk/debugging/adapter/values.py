"""Values as rows of the editor's tree. A row's children are made only when they are asked for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from botalk.compiler.syntax.lexer import is_name
from botalk.runtime import Fault
from botalk.runtime.observer import Agent, beliefs_of
from botalk.runtime.values.code import Plan
from botalk.runtime.values.kinds import LISTS, RECORDS, Belief, Key, Value, kind_of
from botalk.runtime.values.text import LONGEST_VALUE, brief, quoted

# A name of beliefs, and then perhaps a key, an entry and the steps to a part of that.
BeliefPath = tuple[Key, ...]
# Down a cyclic value, paths grow without end.
_LONGEST_EXPRESSION = 2000


@dataclass(frozen=True)
class Children:
    """Rows that an editor may fetch a page at a time, and then a few that describe their parent."""

    items: Collection[Any]
    make_row: Callable[[Any], "Row"]
    properties: Sequence["Row"] = ()

    def rows(self, start: int, stop: int) -> Iterator["Row"]:
        items = self.items
        return map(
            self.make_row, items[start:stop] if isinstance(items, Sequence) else islice(items, start, stop)
        )

    def in_ranges(self, most: int) -> "Children":
        """If there are more than so many items, a row for each so many of them."""
        size = len(self.items)
        if size <= most:
            return self

        def group(start: int) -> Row:
            stop = min(start + most, size)
            return Row(f"[{start}..{stop - 1}]", "", children=lambda: listed(self.rows(start, stop)))

        return Children(range(0, size, most), group, self.properties)


class Row(NamedTuple):
    name: str
    text: str
    kind: str = ""
    # Botalk that gives its value.
    expression: str | None = None
    children: Callable[[], Children] | None = None
    # How many of the children are items, if that is known without making them.
    size: int = 0
    # Where it is among the stored beliefs, if it is.
    belief_path: BeliefPath | None = None


def listed(rows: Iterable[Row]) -> Children:
    return Children(list(rows), lambda row: row)


def value_row(
    agent: Agent, name: str, value: Value, expression: str | None = None, path: BeliefPath | None = None
) -> Row:
    if expression is not None and len(expression) > _LONGEST_EXPRESSION:
        expression = None
    path = stored_path(agent, value) or path
    parts = _parts(agent, value, expression, path)
    size = 0 if parts is None else len(parts.items)
    kind = kind_of(value).removeprefix("a ")
    return Row(name, brief(value), kind, expression, (lambda: parts) if parts else None, size, path)


def stored_path(agent: Agent, value: Value) -> BeliefPath | None:
    """None unless the value is a belief that the agent has stored."""
    is_stored = type(value) is Belief and beliefs_of(agent).get(value.name, {}).get(value.key) is value
    return (value.name, value.key) if is_stored else None


def _parts(agent: Agent, value: Value, expression: str | None, path: BeliefPath | None) -> Children | None:
    def part(name: str, step: str, inner: Value, *key: Key) -> Row:
        return value_row(agent, name, inner, expression and expression + step, path and (*path, *key))

    def entry(item: tuple[Key, Value]) -> Row:
        key, inner = item
        return part(key_text(key), entry_step(key), inner, key)

    kind = type(value)
    if kind is Belief:
        properties = {".believeTrue": value.believe_true, ".source": value.source}
        properties |= {".removed": True} if value.removed else {}
        return Children(
            value.data.items(), entry, [part(name, name, each) for name, each in properties.items()]
        )
    if kind in RECORDS and value:
        return Children(value.items(), entry)
    if kind in LISTS and value:
        return Children(range(len(value)), lambda at: part(f"[{at}]", f"[{at}]", value[at], at))
    if kind is Plan and value.captured:
        return listed(value_row(agent, *each) for each in zip(value.captures, value.captured, strict=True))
    return None


def whole_text(value: Value) -> str:
    """Unless it contains itself, or is too large to be written."""
    try:
        return quoted(value)
    except (Fault, RecursionError):
        return brief(value)


def key_text(key: Key) -> str:
    """A key or an entry's name, with quotes only if it needs them."""
    return key[:LONGEST_VALUE] if isinstance(key, str) and is_name(key) else brief(key)


def entry_step(key: Key) -> str:
    return f"|{key}" if isinstance(key, str) and is_name(key) else f"[{quoted(key)}]"


def path_expression(path: BeliefPath) -> str:
    """`Belief:Name|Key|Entry`, or as much of that as the path has."""
    name, *rest = path
    text = f"Belief:{name}"
    for key in rest[:1]:
        is_bare = is_name(key) if isinstance(key, str) else type(key) is int and key >= 0
        text += f"|{key}" if is_bare else f"|({quoted(key)})"
    return text + "".join(map(entry_step, rest[1:]))
