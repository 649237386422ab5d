"""From a tree to a flat list: each token, with the space, break and comments that stand before it."""

from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from botalk.compiler.formatter.layout import Directive, layout
from botalk.compiler.syntax import Node, Token

OPENERS = frozenset("([{")
CLOSERS = frozenset(")]}")

_TIGHT_BEFORE = frozenset(";,:)]|.")
_TIGHT_AFTER = frozenset("([!$.")
_TIGHT_COLON = frozenset({"reference", "variable", "gamestate", "command"})
_TIGHT_BRACES = frozenset({"record", "group"})


@dataclass(slots=True)
class Group:
    """What lies between OPEN and CLOSE, as the indexes of its first and last gap."""

    first: int
    last: int = 0


@dataclass(slots=True)
class Gap:
    # The last gap is before an empty token that stands for the end of the file.
    token: Token
    previous: Token | None
    # Whether there is a space when there is no break.
    spaced: bool
    directive: Directive | None
    group: Group
    depth: int
    comments: list[Token] = field(default_factory=list)
    # Whether it must break, though its directive does not say so.
    forced: bool = False


def trimmed(token: Token) -> str:
    return token.text.rstrip(" \t")


def gaps_of(tree: Node, comments: list[Token]) -> list[Gap]:
    gaps: list[Gap] = []
    waiting = deque(comments)
    groups = [Group(0)]
    group = groups[0]
    directive: Directive | None = Directive.HARD
    previous = None
    depth = 0
    tight = False
    for item, owner in _flattened(tree):
        if isinstance(item, Token):
            spaced = not (tight or _tight_before(item, owner))
            if directive:
                spaced = directive is Directive.LINE
            elif previous and previous.kind == item.kind and item.kind in ("|", "-"):
                spaced = True
            gaps.append(Gap(item, previous, spaced, directive, group, depth))
            while waiting and waiting[0].start < item.start:
                gaps[-1].comments.append(waiting.popleft())
            previous, directive, tight = item, None, _tight_after(item, owner)
        elif item is Directive.OPEN:
            groups.append(Group(len(gaps) + 1))
        elif item is Directive.CLOSE:
            groups.pop().last = len(gaps) - 1
        elif item in (Directive.INDENT, Directive.DEDENT):
            depth += 1 if item is Directive.INDENT else -1
        else:
            directive, group = item, groups[-1]
            group.first = min(group.first, len(gaps))
    return [*gaps, Gap(Token("", "", 0, 0, 0), previous, False, Directive.HARD, groups[0], 0, list(waiting))]


def keep_lines(gaps: list[Gap], lines: Container[int]) -> None:
    """Each of these lines keeps its tokens: it is neither broken, nor joined to another."""
    for gap in gaps:
        if gap.previous is None or (gap.previous.line not in lines and gap.token.line not in lines):
            continue
        if gap.previous.line != gap.token.line:
            gap.forced = True
        else:
            gap.spaced = gap.spaced or gap.directive in (Directive.HARD, Directive.BLANK)
            gap.directive = None


def _flattened(tree: Node) -> Iterator[tuple[Token | Directive, Node]]:
    """Tokens and directives, each with the node that owns it. A tree may be too deep for recursion."""
    pending = [(iter(layout(tree)), tree)]
    while pending:
        items, owner = pending[-1]
        for item in items:
            if isinstance(item, Node):
                pending.append((iter(layout(item)), item))
                break
            yield item, owner
        else:
            pending.pop()


def _tight_before(token: Token, owner: Node) -> bool:
    if token.kind == "[":
        return owner.kind not in ("list", "query")
    return token.kind in _TIGHT_BEFORE or (token.kind == "}" and owner.kind in _TIGHT_BRACES)


def _tight_after(token: Token, owner: Node) -> bool:
    match token.kind:
        case ":":
            return owner.kind in _TIGHT_COLON
        case "{":
            return owner.kind in _TIGHT_BRACES
        case "|":
            return token is not owner.args[-1]
        case "+" | "-" | "*":
            return token is owner.args[0]
    return token.kind in _TIGHT_AFTER
