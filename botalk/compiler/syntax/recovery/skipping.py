"""Giving up on a statement, clause or section, while keeping what it declares for the rest of the file."""

from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.recovery.reading import CLOSERS, Edit, Reading, entries
from botalk.compiler.syntax.tables import END, tables

_STARTERS = frozenset(
    {"+", "-", "$", "!", "NAME", "Var", "Belief"}
    | {"if", "for", "foreach", "while", "wait", "return", "break", "continue"}
)
_NEVER_FIRST = frozenset("{[(|:=,.")
_HEADS = ("if", "elseif", "while", "for", "foreach")
_VALUE = "BROKEN_VALUE"

Replacement = tuple[str | Token, ...]


def skip(reading: Reading) -> Edit:
    """An edit that replaces the unfinished part with something that parses."""
    level, start = reading.unfinished()
    if level == "statement":
        return _skip_head(reading, start) or _skip_statement(reading, start)
    if level == "clause":
        return Edit(start, _clause_end(reading, start) - start)
    end = max(reading.index, start + 1) if level == "section" else reading.index
    while not (reading.kind(end) == END or reading.starts_section(end)):
        if level == "header" and reading.kind(end) == "Uses" and reading.kind(end + 1) == ":":
            break
        end += 1
    if level == "section":
        return Edit(start, end - start)
    place = reading.tokens[0]
    name = Token("NAME", reading.source.path.stem, place.start, place.start, place.line)
    return Edit(0, end, ("Agent", ":", name))


def _skip_head(reading: Reading, start: int) -> Edit | None:
    """A mistake between `if` or a loop's keyword and its body leaves the body to be read."""
    if reading.kind(start) not in _HEADS:
        return None
    firsts = (first for _, first, _ in entries(reading.stacks[-1]))
    head = next((first for first in firsts if first <= start or reading.kind(first) == "elseif"), start)
    head = max(head, start)
    body = _body_start(reading, head)
    if body is None:
        return None
    keyword = reading.tokens[head]
    inside: Replacement = (_VALUE,)
    if keyword.kind in ("for", "foreach"):
        counter = _loop_variable(reading, head + 1, body)
        inside = (counter, "in", _VALUE) if counter else inside
        keyword = Token(
            "foreach" if counter else "while", keyword.text, keyword.start, keyword.end, keyword.line
        )
    return Edit(head, body - head, (keyword, "(", *inside, ")"))


def _body_start(reading: Reading, head: int) -> int | None:
    depth = 0
    for index in range(head + 1, len(reading.tokens)):
        kind = reading.kind(index)
        if index >= reading.index:
            if kind == "{" and (
                depth <= 0 or reading.kind(index - 1) == ")" or reading.starts_line(index + 1)
            ):
                return index
            if kind in _STARTERS and depth == 0 and reading.kind(index - 1) == ")":
                return index
            if kind == END or _next_statement(reading, head, index) or (kind in (";", "}") and depth <= 0):
                return None
        depth += (kind in CLOSERS) - (kind in CLOSERS.values())
    return None


def _loop_variable(reading: Reading, first: int, end: int) -> Token | None:
    names = [index for index in range(first, end) if _is_variable(reading.tokens[index])]
    marked = (
        index for index in names if reading.kind(index - 1) in (">>", "<<") or reading.kind(index + 1) == "in"
    )
    chosen = next(marked, names[0] if names else None)
    return None if chosen is None else reading.tokens[chosen]


def _skip_statement(reading: Reading, start: int) -> Edit:
    end = _statement_end(reading, start)
    return Edit(start, end - start, _declaration(reading.tokens[start:end]) or ("BROKEN_STATEMENT",))


def _statement_end(reading: Reading, start: int) -> int:
    braces = 0
    for index in range(start, len(reading.tokens) - 1):
        kind = reading.kind(index)
        if index >= reading.index:
            if (kind == "}" and not braces) or (index > start and _next_statement(reading, start, index)):
                return index
            if kind == ";" and not braces and _is_last_of_statement(reading, index):
                return index + 1
        braces += (kind == "{") - (kind == "}")
    return len(reading.tokens) - 1


def _is_last_of_statement(reading: Reading, index: int) -> bool:
    """Whether this `;` is not a slip for something else, as those in `[A; B; C]` are."""
    if not reading.starts_line(index + 1) and reading.kind(index + 1) in _NEVER_FIRST:
        return False
    depth = 0
    for token in reading.tokens[index + 1 : index + 50]:
        if token.line != reading.tokens[index].line:
            break
        depth += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
        if depth < 0:
            return False
    return True


def _next_statement(reading: Reading, start: int, index: int) -> bool:
    """Whether the layout shows that the statement has ended before this token."""
    if reading.starts_section(index):
        return True
    starts = reading.kind(index) in _STARTERS or reading.starts_clause(index)
    if not (starts and reading.starts_line(index)):
        return False
    deeper = reading.indent(index) - reading.indent(start)
    return deeper < 0 or (deeper == 0 and reading.kind(index - 1) != "{")


def _declaration(tokens: list[Token]) -> Replacement | None:
    """A statement that makes the same name as these tokens were to make."""
    if len(tokens) < 3 or tokens[0].kind not in ("+", "$"):
        return None
    sign, what = tokens[0], tokens[1].kind
    place = 3 if tokens[2].kind == ":" else 2
    if place >= len(tokens) or not _is_name(tokens[place]):
        return None
    name = tokens[place]
    if what == "Var" and _is_variable(name):
        return ("+", "Var", ":", name, "=", _VALUE, ";")
    if what == "Belief":
        return (sign, "Belief", ":", name, "|", "(", _VALUE, ")", ";")
    if what in ("Plan", "Perception"):
        return (sign if what == "Plan" else "+", what, ":", name, "{", "}", ";")
    if what == "Command":
        return ("+", "Command", ":", name, "[", *_parameters(tokens[place + 1 :]), "]", ";")
    return None


def _parameters(tokens: list[Token]) -> Replacement:
    labels: list[str | Token] = []
    for token in tokens:
        if token.kind in ("{", "]", ")"):
            break
        if token.kind == "STRING" or _is_name(token):
            labels += (",", token)
    return tuple(labels[1:])


def _clause_end(reading: Reading, start: int) -> int:
    braces = 0
    for index in range(start, len(reading.tokens) - 1):
        kind = reading.kind(index)
        if index >= reading.index:
            if not braces and (kind == "}" or (index > start and reading.starts_clause(index))):
                return index
            if index > start and reading.starts_section(index):
                return index
        braces += (kind == "{") - (kind == "}")
    return len(reading.tokens) - 1


def _is_name(token: Token) -> bool:
    return token.kind == "NAME" or token.kind in tables().fallbacks


def _is_variable(token: Token) -> bool:
    return token.kind == "NAME" or (tables().fallbacks.get(token.kind) == "NAME" and token.kind != "in")
