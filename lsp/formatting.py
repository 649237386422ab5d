"""`botalk fmt` on a buffer."""

from os.path import commonprefix

from lsprotocol import types

from botalk.compiler.formatter import CannotFormat, format_source
from botalk.lsp.server import BotalkServer


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        document = server.document(params.text_document.uri)
        try:
            old, new = document.source.text, format_source(document.source)
        except CannotFormat as reason:
            # Some editors only log a failed request, most of all when they format on saving.
            server.show(f"Botalk left this file unformatted: {reason}.")
            return []
        if new is None or new == old:
            return []
        # The edit leaves out the unchanged start and end, so that a cursor or bookmark there stays put.
        head = len(commonprefix([old, new]))  # noqa: RUF071 - texts, not paths
        tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
        return [document.edit(head, len(old) - tail, new[head : len(new) - tail])]
