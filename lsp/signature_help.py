"""Signature help: the labels of the command whose arguments are being typed."""

from lsprotocol import types

from botalk.compiler.syntax.parser import collector_paused
from botalk.lsp.capabilities import Capabilities, documentation
from botalk.lsp.catalogue import catalogue, signature
from botalk.lsp.completion.code import Call
from botalk.lsp.completion.place import Place, place_at
from botalk.lsp.documents import Document
from botalk.lsp.server import BotalkServer


def register(server: BotalkServer) -> None:
    options = types.SignatureHelpOptions(trigger_characters=["[", ","], retrigger_characters=["]", ":"])

    @server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, options)
    @collector_paused()
    def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        document = server.document(params.text_document.uri)
        workspace = server.compiler_workspace()
        place = place_at(document.source, document.offset(params.position), workspace)
        if place is None:
            return None
        frame = next((each for each in reversed(place.around.frames) if each.call), None)
        if frame is None or frame.call is None or (labels := place.known.labels(frame.call)) is None:
            return None
        written = place.written_label(frame)
        active = labels.index(written) if written in labels else frame.commas
        return types.SignatureHelp(
            [_information(server.editor, place, frame.call, labels, document)], 0, active
        )


def _information(
    editor: Capabilities, place: Place, call: Call, labels: list[str], document: Document
) -> types.SignatureInformation:
    head = f"{call.name}:{'|'.join(call.options)}" if call.options else call.name
    # Offsets are better than text, since a label's text may also be a part of the command's name.
    parameters = []
    start = document.width(f"!{head}[")
    for label in labels:
        end = start + document.width(label)
        parameters.append(types.ParameterInformation((start, end) if editor.label_offsets else label))
        start = end + len(", ")
    text = documentation(_help(place, call), editor.signature_formats)
    return types.SignatureInformation(signature(head, labels), text, parameters)


def _help(place: Place, call: Call) -> str:
    if defined := place.known.commands().get(call.name):
        return f"A command of `{defined[0]}`."
    command = catalogue().commands[call.name]
    if command.group == "message" and call.options and call.options[0] in catalogue().messages:
        return catalogue().messages[call.options[0]].help
    return command.help
