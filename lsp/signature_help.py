"""Signature help: the labels of the command whose arguments are being typed."""

from lsprotocol import types

from botalk.collector import collector_paused
from botalk.compiler.bridge.editing import Call
from botalk.lsp.capabilities import Capabilities, documentation
from botalk.lsp.catalogue import catalogue, signature
from botalk.lsp.completion.cursor import Cursor, cursor_at
from botalk.lsp.documents import Document
from botalk.lsp.server import BotalkServer


def register(server: BotalkServer) -> None:
    options = types.SignatureHelpOptions(trigger_characters=["[", ","], retrigger_characters=["]", ":"])

    @server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, options)
    @collector_paused()
    def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        document = server.document(params.text_document.uri)
        cursor = cursor_at(server, document.source, document.offset(params.position))
        if cursor is None or (call := cursor.place.call) is None or call.part == "option":
            return None
        if (labels := cursor.labels(call)) is None:
            return None
        active = labels.index(call.label) if call.label in labels else call.argument
        return types.SignatureHelp([_information(server.editor, cursor, call, labels, document)], 0, active)


def _information(
    editor: Capabilities, cursor: Cursor, call: Call, labels: list[str], document: Document
) -> types.SignatureInformation:
    head = f"{call.name}:{'|'.join(call.options)}" if call.options else call.name
    # Offsets are better than text, since a label's text may also be a part of the command's name.
    parameters = []
    start = document.width(f"!{head}[")
    for label in labels:
        end = start + document.width(label)
        parameters.append(types.ParameterInformation((start, end) if editor.label_offsets else label))
        start = end + len(", ")
    text = documentation(_help(cursor, call), editor.signature_formats)
    return types.SignatureInformation(signature(head, labels), text, parameters)


def _help(cursor: Cursor, call: Call) -> str:
    if defined := cursor.commands().get(call.name):
        return f"A command of `{defined[0]}`."
    command = catalogue().commands[call.name]
    if command.group == "message" and call.options and call.options[0] in catalogue().messages:
        return catalogue().messages[call.options[0]].help
    return command.help
