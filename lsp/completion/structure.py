"""Offers of the language's own forms: the header, sections, clauses and statements."""

from collections.abc import Iterator

from botalk.lsp.catalogue import catalogue, keyword_help
from botalk.lsp.completion import names
from botalk.lsp.completion.cursor import Cursor
from botalk.lsp.completion.offer import Kind, Offer

_BLOCK = "{\n\t$0\n}"
_CLAUSE_VALUES = {
    "block": _BLOCK,
    "condition": "{ $0 }",
    "record": "{$0}",
    "boolean": "${1|true,false|}",
    "truth": "${1|true,false|}",
    "number": "${1:1}",
    "signed_number": "${1:1}",
    "name": "$0",
    "events": "$0",
}
# What follows the words that start a statement.
_SNIPPETS = {
    "+Belief": ": ${1:Name}|${2:Me}|true|{$3};",
    "$Belief": ": ${1:Name}|${2:Me}|true|{$3};",
    "+Rule": ": ${1:Name}|(${2:Item}.key)|{$3} foreach (${2:Item} in $4);",
    "+Plan": ": ${1:Name} {\n\t*Execute: {\n\t\t$0\n\t}\n}",
    "$Plan": ": ${1:Name} {\n\t*Execute: {\n\t\t$0\n\t}\n}",
    "+Perception": ": ${1:Name} {\n\t*Perceive: {\n\t\t$0\n\t}\n}",
    "+Command": f": ${{1:Name}}[$2] {_BLOCK}",
    "+Var": ": ${1:Name} = $2;",
    "-Belief": ": $1;",
    "-Plan": ": $1;",
    "-Perception": ": $1;",
    "if": f" ($1) {_BLOCK}",
    "elseif": f" ($1) {_BLOCK}",
    "else": f" {_BLOCK}",
    "for": f" (${{1:0}} >> ${{2:I}} < $3) {_BLOCK}",
    "foreach": f" (${{1:Item}} in $2) {_BLOCK}",
    "while": f" ($1) {_BLOCK}",
    "break": ";",
    "continue": ";",
    "return": "$1;",
    "wait": " ${1:1};",
    "wait until": " ($1);",
}
# What follows the word of a step, and the rule of the grammar that has it.
_STEPS = {
    "foreach": (" (${1:Item} in $2)", "step_foreach"),
    "if": (" ($1)", "step_if"),
    "with": (" (${1:Name} = $2)", "step_with"),
    "by": (" ($1)", "query"),
}


def forms(cursor: Cursor) -> Iterator[Offer]:
    """Where no name can stand."""
    code = cursor.code
    if "Plan" in code.expected:
        yield from _statement_forms(cursor, code.before.kind)
    elif code.before.kind == "$":
        yield belief_reference(cursor)
    yield from _header(cursor)
    yield from _clauses(cursor)
    for word, (rest, rule) in _STEPS.items():
        if word in code.expected:
            yield _form(cursor, word, rest, keyword_help(word, rule))
    if "for" in code.expected and cursor.place.may_be_timed:
        yield from expected_words(cursor, "for")
    else:
        yield from expected_words(cursor, "true", "false", "in", "as", "AND", "OR")


def expected_words(cursor: Cursor, *words: str) -> Iterator[Offer]:
    return (Offer(word, Kind.Keyword) for word in words if word in cursor.code.expected)


def _header(cursor: Cursor) -> Iterator[Offer]:
    expected = cursor.code.expected
    if "Agent" in expected:
        yield _form(cursor, "Agent", ": ${1:Name}", None)
    if "Uses" in expected and cursor.code.after.kind != "Uses":
        yield _form(cursor, "Uses", ": $0", "The modules that this one builds on.")
    for name, text in catalogue().sections.items():
        if name in expected and name not in cursor.own.of("section"):
            yield _form(cursor, name, f": {_BLOCK}", text)


def _clauses(cursor: Cursor) -> Iterator[Offer]:
    expected = cursor.code.expected
    for name, value, text in cursor.place.clauses:
        # After a value, `*` would multiply.
        if name in expected or ("*" in expected and "/" not in expected):
            yield _form(cursor, name if name in expected else f"*{name}", f": {_CLAUSE_VALUES[value]}", text)


def _statement_forms(cursor: Cursor, sign: str) -> Iterator[Offer]:
    """With a sign already typed, only what it can start."""
    continuing = [word for word in ("else", "elseif") if word in cursor.code.expected]
    for start in (*continuing, *cursor.place.statements):
        if start in _SNIPPETS and start.startswith(sign):
            yield _form(cursor, start.removeprefix(sign), _SNIPPETS[start], None)


def statements(cursor: Cursor) -> Iterator[Offer]:
    starts = cursor.place.statements
    yield from _statement_forms(cursor, "")
    if "variable" in starts:
        yield from names.variables(cursor)
    if "entry" in starts:
        yield belief_reference(cursor)
    yield from names.commands(cursor, as_statement=True)


def belief_reference(cursor: Cursor) -> Offer:
    return Offer("Belief", Kind.Keyword, text="Belief" if cursor.code.after.kind == ":" else "Belief:")


def _form(cursor: Cursor, words: str, rest: str, text: str | None) -> Offer:
    if cursor.code.after.kind in (":", "(", "{", ";"):
        return Offer(words, Kind.Keyword, help=text)
    plain = f"{words}: " if rest.startswith(":") else words
    return Offer(words, Kind.Keyword, None, text, plain, words.replace("$", "\\$") + rest)
