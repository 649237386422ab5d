"""Offers of what inference finds: entries, keys, and the strings that a value can be."""

from collections.abc import Iterator

from botalk.compiler.syntax.lexer import is_name
from botalk.lsp.catalogue import field_help
from botalk.lsp.completion.cursor import Cursor
from botalk.lsp.completion.offer import Kind, Offer, quoted

_KINDS = {"entry": Kind.Field, "field": Kind.Field, "key": Kind.EnumMember}


def texts(cursor: Cursor) -> Iterator[Offer]:
    """As they stand between quotes."""
    for text, sort, owner in cursor.suggestions():
        if sort in _KINDS:
            explained = field_help(text, owner) if sort == "field" else None
            yield Offer(text, _KINDS[sort], f"{sort} of {owner}", explained)
        else:
            yield Offer(text, Kind.Value, owner or None)


def entries(cursor: Cursor) -> Iterator[Offer]:
    # An entry such as 'two words' can only be read with brackets.
    return (offer for offer in texts(cursor) if is_name(offer.label))


def keys(cursor: Cursor) -> Iterator[Offer]:
    for offer in texts(cursor):
        yield offer if is_name(offer.label) else Offer(quoted(offer.label), offer.kind, offer.detail)
    # To inference all numbers are one.
    for module in cursor.society:
        for each in module.definitions:
            if each.kind == "number" and each.labels == [cursor.place.belief]:
                yield Offer(each.name, Kind.EnumMember, f"key of {cursor.place.belief}")
