"""Go to definition, find references, and highlight a name's other places in the file."""

from lsprotocol import types

from botalk.lsp import entries, names
from botalk.lsp.documents import file_uri
from botalk.lsp.server import BotalkServer
from botalk.project import Project
from botalk.project.helper_names import HelperNames

# Two mentions of these kinds can be spelled alike and still be unrelated.
_UNRELATED = frozenset({"label", "section"})


def _makers(found: entries.Namesakes) -> list[types.Location] | None:
    return [each.location for each in found.spellings if each.makes] or None


def _helper(definition: names.Found) -> list[types.Location]:
    """The Python function that supplies a command without a body, if one does."""
    file, mention = definition
    project = file.module.project
    if (
        (mention.kind, mention.home) != ("command", "world")
        or file.in_library
        or not isinstance(project, Project)
    ):
        return []
    if place := HelperNames(project.python).places.get(mention.name):
        start = types.Position(place[1] - 1, 0)
        return [types.Location(file_uri(place[0]), types.Range(start, start))]
    return []


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        file, used = names.program(server, params.text_document.uri)
        mention = file.at(params.position)
        if mention is None or mention.kind in _UNRELATED:
            return None
        if mention.kind in entries.KINDS:
            return _makers(entries.in_program(server, file.document, mention)) or _makers(
                entries.in_workspace(server, file.document, mention, None)
            )
        found = names.definitions(server, file, used, mention)
        return [place for each in found for place in (each.location, *_helper(each))] or None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location] | None:
        file, _ = names.program(server, params.text_document.uri)
        mention = file.at(params.position)
        if mention is None or mention.kind in _UNRELATED:
            return None
        if mention.kind in entries.KINDS:
            spellings = entries.in_workspace(server, file.document, mention, None).spellings
            return [
                each.location for each in spellings if params.context.include_declaration or not each.makes
            ]
        symbol = file.symbol(mention)
        return [
            found.location
            for found in names.mentions_of(symbol, names.files_for(server, file, symbol).values())
            if params.context.include_declaration or not found.mention.extent
        ]

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlights(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight] | None:
        file, _ = names.program(server, params.text_document.uri)
        mention = file.at(params.position)
        if mention is None or mention.kind in _UNRELATED:
            return None
        if mention.kind in entries.KINDS:
            spellings = entries.in_program(server, file.document, mention).spellings
            here = (each.location for each in spellings if each.document.uri == file.document.uri)
            return [types.DocumentHighlight(each.range) for each in here]
        return [
            types.DocumentHighlight(found.location.range)
            for found in names.mentions_of(file.symbol(mention), [file])
        ]
