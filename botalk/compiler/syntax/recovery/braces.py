"""Where a brace is missing or surplus. The parser notices only later; indentation shows the place."""

from collections.abc import Iterator
from itertools import islice

from botalk.compiler.syntax.recovery.backtracking import BOUNDARIES, BacktrackingParser, Edit

_MAX_TRIES = 4
# In place of the indentation of a block whose body is not indented, and so gives no clue.
_UNINDENTED = -1


def relocated(parser: BacktrackingParser, edit: Edit) -> Edit | None:
    """Given an edit that adds or drops a `}`, an earlier one that suits the indentation and also parses."""
    first = parser.open_bracket(edit.index, "{") or 0
    # If several braces are missing, one `}` does not get past the error, so reaching it is enough.
    goal = edit.index + edit.drop
    suspects = (
        found for found in _indentation_edits(parser, first, goal) if ("}" in found.insert) != bool(edit.drop)
    )
    for suspect in islice(suspects, _MAX_TRIES):
        if parser.reach(suspect, goal) == goal:
            return suspect
    return None


def _opening_brace(parser: BacktrackingParser, first: int, closer: int) -> Iterator[Edit]:
    """An edit that adds the `{` before the lines that are indented further than this `}`."""
    body = None
    for index in range(closer - 1, first, -1):
        if parser.starts_line(index):
            if parser.indent(index) <= parser.indent(closer):
                break
            body = index
    if body and parser.kind(body - 1) not in BOUNDARIES:
        yield Edit(body, 0, ("{",))


def _indentation_edits(parser: BacktrackingParser, first: int, last: int) -> Iterator[Edit]:
    """An edit for each place where the braces and the indentation disagree."""
    indents: list[int] = []  # of the statements whose braces are open
    statement = first
    while statement and parser.kind(statement - 1) not in BOUNDARIES:
        statement -= 1
    for index in range(first, last):
        kind = parser.kind(index)
        if indents and indents[-1] != _UNINDENTED and parser.starts_line(index):
            deeper = parser.indent(index) - indents[-1]
            if deeper < 0 or (deeper == 0 and kind != "}"):
                yield Edit(index, 0, ("}",))
            elif deeper > 0 and kind == "}":
                yield from _opening_brace(parser, first, index)
                yield Edit(index, 1)
        if kind == "{":
            indent = min(parser.indent(statement), parser.indent(index))
            unindented = parser.starts_line(index + 1) and parser.indent(index + 1) == indent == 0
            indents.append(_UNINDENTED if unindented else indent)
        elif kind == "}" and indents:
            indents.pop()
        if kind in BOUNDARIES:
            statement = index + 1
