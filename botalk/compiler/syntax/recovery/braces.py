"""Where a brace is really missing or surplus. The parser notices late; the indentation tells."""

from collections.abc import Iterator
from itertools import islice

from botalk.compiler.syntax.recovery.reading import BOUNDARIES, Edit, Reading

_MAX_TRIES = 4
_UNTRUSTED = -1


def relocated(reading: Reading, edit: Edit) -> Edit | None:
    """An earlier edit that does the work of this one, which adds or drops a `}`."""
    first = reading.open_bracket(edit.index, "{") or 0
    # With several missing, one more `}` need not get past the error.
    goal = edit.index + edit.drop
    suspects = (found for found in _misfits(reading, first, goal) if ("}" in found.insert) != bool(edit.drop))
    for suspect in islice(suspects, _MAX_TRIES):
        if reading.reach(suspect, goal) == goal:
            return suspect
    return None


def _opening_brace(reading: Reading, first: int, closer: int) -> Iterator[Edit]:
    """A `{` before the lines that are indented further than this `}`."""
    body = None
    for index in range(closer - 1, first, -1):
        if reading.starts_line(index):
            if reading.indent(index) <= reading.indent(closer):
                break
            body = index
    if body and reading.kind(body - 1) not in BOUNDARIES:
        yield Edit(body, 0, ("{",))


def _misfits(reading: Reading, first: int, last: int) -> Iterator[Edit]:
    indents: list[int] = []  # of the statements whose braces are open
    statement = first
    while statement and reading.kind(statement - 1) not in BOUNDARIES:
        statement -= 1
    for index in range(first, last):
        kind = reading.kind(index)
        if indents and indents[-1] != _UNTRUSTED and reading.starts_line(index):
            deeper = reading.indent(index) - indents[-1]
            if deeper < 0 or (deeper == 0 and kind != "}"):
                yield Edit(index, 0, ("}",))
            elif deeper > 0 and kind == "}":
                yield from _opening_brace(reading, first, index)
                yield Edit(index, 1)
        if kind == "{":
            indent = min(reading.indent(statement), reading.indent(index))
            unindented = reading.starts_line(index + 1) and reading.indent(index + 1) == indent == 0
            indents.append(_UNTRUSTED if unindented else indent)
        elif kind == "}" and indents:
            indents.pop()
        if kind in BOUNDARIES:
            statement = index + 1
