"""Finding one small edit after which the parser can read on: a token added, dropped or swapped."""

from collections.abc import Iterator
from difflib import get_close_matches

from botalk.compiler.syntax.driver import accepted
from botalk.compiler.syntax.lexer import Token
from botalk.compiler.syntax.recovery.reading import SECTIONS, Edit, Reading
from botalk.compiler.syntax.tables import END, RESERVED_WORDS, tables

# How many tokens ahead an edit is tried, and how many back a forgotten `;` or a surplus `}` is looked for.
_WINDOW = 30
# An edit that gets this far is believed even if the statement has not ended.
_CONVINCING = 6

_INSERTIONS = (",", ":", ")", "]", "BROKEN_VALUE", ";", "|", "=", "(", "[")
_SWAPS = {
    ";": (",", ":", ")"),
    ",": (";", "|"),
    ":": (";", "=", "|"),
    "=": (":",),
    "==": ("=",),
    ".": ("|", ",", ";"),
    ")": ("]",),
    "]": (")",),
    ">": (">>",),
    "<": ("<<",),
    "$": ("+",),
    "+": ("$", "*"),
}
DECLARATION = ("+", "Var", ":")


def small_edit(reading: Reading) -> Edit | None:
    """The likeliest edit for the next token not fitting, if any is believable."""
    index = reading.index
    for edit in _plain_cases(reading):
        if reading.reach(edit, index + 2) == index + 2:
            return edit
    best, furthest = None, index
    for edit in _candidates(reading):
        reach = reading.reach(edit, index + _WINDOW)
        if reach > furthest and _believable(reading, edit, reach):
            best, furthest = edit, reach
    return best


def _plain_cases(reading: Reading) -> Iterator[Edit]:
    """Edits so likely that a second mistake close behind does not speak against them."""
    index = reading.index
    level, start = reading.unfinished()
    if level == "statement" and reading.starts_section(start) and (closing := closing_braces(reading, start)):
        yield closing
    # After conditions that were left open, `*Execute` reads as a product until its `:`.
    if (
        index > start + 2
        and reading.starts_clause(index - 2)
        and (closing := closing_braces(reading, index - 2))
    ):
        yield closing
    if reading.starts_line(index) and level == "statement":
        if reading.unclosed_braces < 0 and reading.indent(index) > reading.indent(start):
            yield Edit(index, 0, ("{",))
        yield Edit(index, 0, (";",))
        if reading.indent(index) <= reading.indent(start) and reading.kind(index) != ";":
            yield Edit(index, 0, ("BROKEN_VALUE", ";"))
    if reading.kind(index + 1) == ":" and (level != "section" or reading.kind(index + 2) == "{"):
        yield from (edit for edit in _respellings(reading, index) if edit.insert != ("Uses",))


def _candidates(reading: Reading) -> Iterator[Edit]:
    """Of those that get equally far, the first wins."""
    index, tokens = reading.index, reading.tokens
    level, start = reading.unfinished()
    token = tokens[index]
    if token.kind == "}":
        yield Edit(index, 0, (";",))
    for earlier in range(index, max(start, index - _WINDOW), -1):
        if reading.starts_line(earlier):
            yield Edit(earlier, 0, (";",))
    for earlier in range(index, max(-1, index - 3), -1):
        yield from _respellings(reading, earlier)
    if index - start <= _WINDOW:
        if level == "statement" and tokens[start].text.lower() in ("var", "let"):
            yield Edit(start, 1, DECLARATION)
        yield from (Edit(start, 0, (sign,)) for sign in "+*![")
    if (
        token.kind in RESERVED_WORDS
        and not reading.fits(index, "RESERVED")
        and not reading.starts_line(index)
    ):
        yield Edit(index, 1, (Token("NAME", token.text, token.start, token.end, token.line),))
    if reading.kind(index) in ("!", "+", "$", "if", "while", "for", "foreach", "wait", "return"):
        yield Edit(index, 0, (";",))
    yield from (Edit(index, 0, (kind,)) for kind in _INSERTIONS if not _misleading(reading, kind))
    yield from (Edit(index, 1, (kind,)) for kind in _SWAPS.get(token.kind, ()))
    if token.kind not in ("{", "}", END):
        yield Edit(index, 1)
    if reading.kind(index - 1) in (";", ","):
        yield Edit(index - 1, 1)
    yield from _brace_edits(reading, start)


def _misleading(reading: Reading, kind: str) -> bool:
    """Insertions that parse, but that nobody who wrote `Log('a')` or `A B` has forgotten."""
    index = reading.index
    if kind in (":", "=") and reading.kind(index) == "(":
        return reading.kind(index - 1) == "NAME" and reading.kind(index - 2) != ":"
    return kind in ("|", "=") and reading.fits(index, "%")


def _brace_edits(reading: Reading, start: int) -> Iterator[Edit]:
    """A wrong edit of a brace shows only far ahead, so the count of braces must be for it."""
    index = reading.index
    for place in (index, start):
        if closing := closing_braces(reading, place):
            yield closing
    if reading.unclosed_braces > 0:
        if reading.kind(index) == "{":
            yield from (Edit(index, 1, swap) for swap in ((), (")",), ("]",), (";",), ("(",), ("[",)))
        if reading.kind(index) != END:
            yield Edit(index, 1, ("}",))
    if reading.kind(index) == "}" and (reading.unclosed_braces < 0 or reading.unfinished()[0] == "section"):
        yield from (Edit(index, 1, swap) for swap in ((), (")",), ("]",), (":",), ("[",)))
    if reading.unclosed_braces < 0:
        yield Edit(index, 0, ("{",))
        if reading.kind(index) != END:
            yield Edit(index, 1, ("{",))
        behind = range(index - 1, max(0, index - _WINDOW), -1)
        if last := next((earlier for earlier in behind if reading.kind(earlier) == "}"), None):
            yield Edit(last, 1)


def closing_braces(reading: Reading, index: int) -> Edit | None:
    """As few `}` as make this token fit."""
    certain = reading.starts_section(index) or reading.kind(index) == END
    for count in range(1, (_WINDOW if certain else min(reading.unclosed_braces, _WINDOW)) + 1):
        edit = Edit(index, 0, ("}",) * count)
        reach = reading.reach(edit, index + 3)
        if reach < 0:
            break
        if reach > max(index, min(reading.index, index + 2)):
            return edit
    return None


def _believable(reading: Reading, edit: Edit, reach: int) -> bool:
    first = max(reading.index, edit.index + edit.drop)
    if reach >= min(reading.index + _WINDOW, len(reading.tokens)):
        return True
    passed = [token.kind for token in reading.tokens[first:reach]]
    # A `{` can also start a value, so it counts only once what follows it has fitted too.
    if ";" in passed or "}" in passed or "{" in passed[:-2]:
        return True
    changed = (*edit.insert, reading.kind(edit.index) if edit.drop else "")
    # Whether an opening bracket belongs shows only where it would close.
    return len(passed) >= _CONVINCING and "(" not in changed and "[" not in changed


def _respellings(reading: Reading, index: int) -> Iterator[Edit]:
    token = reading.tokens[index]
    if (token.kind != "NAME" and token.kind not in tables().keywords) or len(token.text) > _WINDOW:
        return
    keywords = sorted(accepted(reading.stacks[index]) & tables().keywords)
    if token.kind in keywords or (token.kind in SECTIONS and reading.kind(index + 1) == ":"):
        return
    by_lower_case = {keyword.lower(): keyword for keyword in keywords}
    for match in get_close_matches(token.text.lower(), by_lower_case, cutoff=0.6):
        yield Edit(index, 1, (by_lower_case[match],))
