"""Chooses what to offer, from the tokens that the grammar expects and from what the placeholder names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from botalk.compiler.syntax.lexer import is_closed
from botalk.compiler.syntax.unfinished import STATEMENT
from botalk.lsp.completion import names, structure, values
from botalk.lsp.completion.cursor import Cursor
from botalk.lsp.completion.offer import Kind, Offer, quoted


def offers(cursor: Cursor, *, asked: bool) -> Iterable[Offer]:
    """When the user has not asked but only typed a sign, the list of all values stays away."""
    code = cursor.code
    if code.typed.kind != "NAME":
        return _in_string(cursor) if code.typed.text[0] in "'\"" else ()
    if STATEMENT in code.expected:
        return structure.statements(cursor)
    if "NAME" not in code.expected:
        return structure.forms(cursor)
    match cursor.place.role:
        case "value" if code.before.kind == ":" and "(" not in code.expected:
            return names.variables(cursor)
        case "value" | "label":
            return [*_in_argument(cursor), *(_values(cursor) if asked else ())]
        case "entry":
            return values.entries(cursor)
        case "key":
            return values.keys(cursor)
        case "field":
            return _in_argument(cursor)
        case role:
            return names.of_role(cursor, role)


def _values(cursor: Cursor) -> Iterator[Offer]:
    yield from structure.expected_words(cursor, "until")
    yield from names.variables(cursor)
    yield structure.belief_reference(cursor)
    yield from structure.expected_words(cursor, "true", "false", "null", "NOT")
    yield from names.commands(cursor, as_statement=False)


def _expected_label(cursor: Cursor) -> str | None:
    call = cursor.place.call
    labels = (call and cursor.labels(call)) or []
    return labels[call.argument] if call and call.argument < len(labels) else None


def _argument_names(cursor: Cursor) -> Iterable[Offer]:
    call = cursor.place.call
    if not call or call.part == "inside" or cursor.place.role != "value":
        return ()
    return names.named_by(
        cursor, call.label or (None if call.group == "goals" else _expected_label(cursor)), call
    )


def _labels(cursor: Cursor) -> list[str]:
    """The labels that can be written here, of an argument or of a belief's entry."""
    if cursor.place.role == "field":
        return [each.text for each in cursor.suggestions()]
    call = cursor.place.call
    return [label] if call and call.part == "argument" and (label := _expected_label(cursor)) else []


def _in_argument(cursor: Cursor) -> Iterator[Offer]:
    call = cursor.place.call
    # In a goal's argument, a bare name is always a variable.
    if call and call.group != "goals":
        yield from _argument_names(cursor)
    colon = "" if cursor.code.after.kind == ":" else ": "
    for label in _labels(cursor):
        yield Offer(quoted(label), Kind.Property, "label", text=quoted(label) + colon)


def _in_string(cursor: Cursor) -> Iterator[Offer]:
    """An offer's text goes between the quotes, and closes the string if that is open."""
    typed = cursor.code.typed
    quote, closed = typed.text[0], is_closed(typed)

    def inside(text: str) -> str:
        return quoted(text, quote)[1 : -1 if closed else None]

    texts = values.texts(cursor) if cursor.place.role == "value" else ()
    for offer in (*_argument_names(cursor), *texts):
        yield replace(offer, text=inside(offer.label))
    content = typed.text[1 : -1 if closed else None]
    for label in _labels(cursor):
        # Any other text here is the argument itself.
        if cursor.code.after.kind == ":" or label.casefold().startswith(content.casefold()):
            yield Offer(label, Kind.Property, "label", text=inside(label) + ("" if closed else ": "))
