"""Starts the language server. A feature is a module with a `register(server)`, named in FEATURES."""

import gc
import logging
from typing import BinaryIO

from lsprotocol import types

from botalk.lsp import (
    completion,
    diagnostics,
    formatting,
    hover,
    navigation,
    outline,
    rename,
    semantic_tokens,
    signature_help,
)
from botalk.lsp.capabilities import Capabilities
from botalk.lsp.server import BotalkServer, Refusal

FEATURES = (
    completion,
    diagnostics,
    formatting,
    hover,
    navigation,
    outline,
    rename,
    semantic_tokens,
    signature_help,
)


def _is_unexpected(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for every error that it answers with, but a refusal is a normal answer."""
    return not (record.exc_info and isinstance(record.exc_info[1], Refusal))


def serve(incoming: BinaryIO, outgoing: BinaryIO) -> bool:
    """Returns when the editor leaves, and says whether it asked for a shutdown first."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
    server = BotalkServer()

    # What a feature offers depends on the editor, so they are registered once its capabilities are known.
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.editor = Capabilities(params.capabilities)
        for feature in FEATURES:
            feature.register(server)

    # lsprotocol's many types live as long as the process, so the garbage collector can skip them.
    gc.freeze()
    server.start_io(incoming, outgoing)
    return server.protocol.is_shut_down
