"""Completion.

The compiler parses and resolves the code around the `cursor`. `choice` then picks the items to offer, from
the language's own forms (`structure`), the names in scope (`names`) and what inference finds (`values`).
"""

from lsprotocol import types

from botalk.collector import collector_paused
from botalk.compiler.syntax.lexer import Token, is_closed
from botalk.lsp.capabilities import Capabilities, documentation, known_kind
from botalk.lsp.completion.choice import offers
from botalk.lsp.completion.cursor import Cursor, cursor_at
from botalk.lsp.completion.offer import Offer
from botalk.lsp.server import BotalkServer

_TRIGGERS = list("!:|.*+-$['\"")


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_TRIGGERS))
    @collector_paused()
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        document = server.document(params.text_document.uri)
        offset = document.offset(params.position)
        cursor = cursor_at(server, document.source, offset)
        if cursor is None:
            return []
        found = distinct_offers(cursor, asked=not (params.context and params.context.trigger_character))
        replaced = document.range(*replaced_range(cursor.code.typed, offset))
        return [_item(server.editor, offer, rank, replaced) for rank, offer in enumerate(found)]


def distinct_offers(cursor: Cursor, *, asked: bool) -> list[Offer]:
    unique: dict[str, Offer] = {}
    for offer in offers(cursor, asked=asked):
        unique.setdefault(offer.label, offer)
    return list(unique.values())


def replaced_range(typed: Token, offset: int) -> tuple[int, int]:
    if typed.kind != "STRING":
        return typed.start, typed.end
    return typed.start + 1, typed.end - 1 if is_closed(typed) else offset


def _item(editor: Capabilities, offer: Offer, rank: int, replaced: types.Range) -> types.CompletionItem:
    snippet = offer.snippet if editor.snippets else None
    return types.CompletionItem(
        offer.label,
        kind=known_kind(offer.kind, editor.completion_kinds),
        detail=offer.detail,
        documentation=offer.help and documentation(offer.help, editor.completion_formats),
        sort_text=f"{rank:05}",
        filter_text=None if offer.word == offer.label else offer.word,
        insert_text_format=types.InsertTextFormat.Snippet if snippet else None,
        text_edit=types.TextEdit(replaced, snippet or offer.text or offer.label),
    )
