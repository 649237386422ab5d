"""Choosing the breaks and writing the text. Running totals of widths make each choice in constant time."""

from itertools import accumulate

from botalk.compiler.formatter.gaps import CLOSERS, OPENERS, Gap, trimmed
from botalk.compiler.formatter.layout import Directive
from botalk.compiler.syntax import Token

WIDTH = 110
_INDENT = "    "
# When a comment forces a break inside a statement, the next line is indented, unless it starts with these.
_UNINDENTED = frozenset({"{", "else", "elseif"}) | CLOSERS


def printed(gaps: list[Gap]) -> str:
    flat = [_flat(gap) for gap in gaps]
    widths = (
        WIDTH + 1 if text is None else len(text + gap.token.text)
        for gap, text in zip(gaps, flat, strict=True)
    )
    totals = [0, *accumulate(widths)]
    # For each gap, the first one from there on that can break.
    stops = list(range(len(gaps)))
    for index in reversed(range(len(gaps))):
        if flat[index] is not None and not gaps[index].directive:
            stops[index] = stops[index + 1]

    written: list[str] = []
    column = last_break = 0
    for index, (gap, text) in enumerate(zip(gaps, flat, strict=True)):
        if gap.directive and text is not None:
            needed = totals[stops[gap.group.last + 1]] - totals[index]
            if last_break >= gap.group.first or column + needed > WIDTH:
                text = None
        if text is None:
            text = _broken(gap)
            column, last_break = len(text.rpartition("\n")[2]), index
        else:
            column += len(text)
        column += len(gap.token.text)
        written += (text, gap.token.text)
    return "".join(written)


def _flat(gap: Gap) -> str | None:
    """The gap without a break, or None if it must have one."""
    if gap.forced or gap.directive in (Directive.HARD, Directive.BLANK) or gap.previous is None:
        return None
    if not gap.comments:
        return " " * gap.spaced
    for comment in gap.comments:
        if comment.line != gap.previous.line or comment.text.startswith("//") or "\n" in comment.text:
            return None
    before = " " * (gap.previous.kind not in "([")
    after = " " * (gap.spaced or gap.token.kind not in ",;)]")
    return before + " ".join(comment.text for comment in gap.comments) + after


def _broken(gap: Gap) -> str:
    """The gap with a break. A trailing comment stays on its line; the others get lines of their own."""
    token = gap.token
    depth = gap.depth + (not gap.directive and token.kind not in _UNINDENTED)
    comment_depth = depth + (token.kind in CLOSERS)
    written: list[str] = []
    # The places in `written` where a line ends, and whether a blank line follows.
    breaks: list[tuple[int, bool]] = []
    previous = gap.previous
    for comment in gap.comments:
        if previous and comment.line == _last_line(previous):
            written.append(" ")
        elif previous:
            breaks.append((len(written), _keeps_blank(previous, comment)))
            written.append(_INDENT * comment_depth)
        written.append(trimmed(comment))
        previous = comment
    if previous:
        may_be_blank = gap.directive in (Directive.HARD, Directive.BLANK) and token.kind not in CLOSERS
        breaks.append((len(written), may_be_blank and _keeps_blank(previous, token)))
        written.append(_INDENT * depth)
    if gap.directive is Directive.BLANK and not any(blank for _, blank in breaks):
        breaks[0] = (breaks[0][0], True)
    for place, blank in breaks:
        written[place] = "\n" * (1 + blank) + written[place]
    return "".join(written)


def _last_line(token: Token) -> int:
    return token.line + token.text.count("\n")


def _keeps_blank(previous: Token, following: Token) -> bool:
    return previous.kind not in OPENERS and following.line > _last_line(previous) + 1
