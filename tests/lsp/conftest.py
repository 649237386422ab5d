"""An editor for the tests: pytest-lsp's client, talking to `botalk lsp` in a process of its own."""

import asyncio
import os
import re
import sys

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

CURSOR = "‸"
PATIENCE_SECONDS = 60
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """Files are named relative to `folder`, or by URI. `‸` in a text marks the cursor and is taken out."""

    def __init__(self, encoding="utf-16", env=None, capabilities=None):
        self.encoding = encoding
        self.folder = None
        self.texts, self.versions, self.cursors = {}, {}, {}
        self.registrations, self.edits = [], []
        self._runner = asyncio.Runner()
        command = [sys.executable, "-m", "botalk", "lsp", "--stdio"]
        self.client = self.wait(ClientServerConfig(command, server_env=os.environ | (env or {})).start())

        @self.client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.registrations += params.registrations

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply(params):
            self.edits.append(params.edit)
            return types.ApplyWorkspaceEditResult(applied=True)

        capabilities = capabilities or client_capabilities("visual-studio-code")
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.server = self.wait(self.client.initialize_session(types.InitializeParams(capabilities)))

    def wait(self, awaitable):
        return self._runner.run(asyncio.wait_for(awaitable, PATIENCE_SECONDS))

    def _notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, params)

        self.wait(send())

    def request(self, method, params):
        """Fails if a handler has raised, which the server only logs."""

        async def send():
            return await self.client.protocol.send_request_async(method, params)

        answer = self.wait(send())
        defects = [log.message for log in self.client.log_messages if log.type == types.MessageType.Error]
        self.client.log_messages.clear()
        assert not defects, defects[0]
        return answer

    def enter(self, folder):
        """Closes every buffer, and makes this folder the workspace."""
        for uri in list(self.texts):
            self.close(uri)
        added, removed = (
            [types.WorkspaceFolder(each.as_uri(), each.name)] if each else []
            for each in (folder, self.folder)
        )
        change = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, removed))
        self._notify(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, change)
        self.folder = folder

    def stop(self):
        self.wait(self.client.shutdown_session())
        self.wait(self.client.stop())
        self._runner.close()

    def uri(self, name):
        return name if re.match(r"\w+:", name) else (self.folder / name).as_uri()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def write(self, name, text):
        """Changes the disk, as another program would; None deletes the file."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink() if text is None else path.write_bytes(text.encode())
        kind = types.FileChangeType.Deleted if text is None else types.FileChangeType.Changed
        change = types.DidChangeWatchedFilesParams([types.FileEvent(path.as_uri(), kind)])
        self._notify(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, change)

    def open(self, name, text):
        """Opens a buffer with this text, or changes the text of one that is open. The disk is untouched."""
        uri = self.uri(name)
        self.cursors[uri] = text.find(CURSOR) if CURSOR in text else len(text)
        text = text.replace(CURSOR, "")
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        if uri in self.texts:
            whole = types.TextDocumentContentChangeWholeDocument(text)
            params = types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version, uri), [whole]
            )
            self._notify(types.TEXT_DOCUMENT_DID_CHANGE, params)
        else:
            item = types.TextDocumentItem(uri, "botalk", version, text)
            self._notify(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    def close(self, name):
        del self.texts[self.uri(name)]
        self._notify(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(self.document(name)))

    def cursor(self, name):
        """The marked place, or else the end of the text."""
        uri = self.uri(name)
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][: self.cursors[uri]])
        codec, size = UNITS[self.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // size)

    def ask(self, method, name, **more):
        """A request about the cursor's place."""
        params = types.METHOD_TO_TYPES[method][2]
        return self.request(
            method, params(text_document=self.document(name), position=self.cursor(name), **more)
        )

    def ask_about(self, method, name, **more):
        """A request about a whole file."""
        return self.request(
            method, types.METHOD_TO_TYPES[method][2](text_document=self.document(name), **more)
        )

    def quick_fixes(self, name, place):
        return self.ask_about(
            types.TEXT_DOCUMENT_CODE_ACTION, name, range=place, context=types.CodeActionContext([])
        )

    def diagnostics(self, name):
        """What is published once all changes are checked. Asking for quick fixes hastens that."""
        self.quick_fixes(name, types.Range(types.Position(0, 0), types.Position(0, 0)))
        return list(self.client.diagnostics.get(self.uri(name), []))

    def text(self, name):
        uri = self.uri(name)
        if uri in self.texts:
            return self.texts[uri]
        return (self.folder / to_fs_path(uri)).read_bytes().decode("utf-8-sig")

    def offset(self, name, position):
        text = self.text(name)
        start = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))][position.line]
        codec, size = UNITS[self.encoding]
        return start + len(text[start:].encode(codec)[: position.character * size].decode(codec))

    def text_at(self, name, place):
        return self.text(name)[self.offset(name, place.start) : self.offset(name, place.end)]

    def edited(self, name, edits):
        """The file's text with these edits made."""
        text = self.text(name)
        spans = [
            (self.offset(name, e.range.start), self.offset(name, e.range.end), e.new_text) for e in edits
        ]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        return text


@pytest.fixture(scope="session")
def running_editors():
    editors = {}
    yield editors
    for each in editors.values():
        each.stop()


@pytest.fixture
def editor(running_editors, tmp_path, request):
    """An editor on an empty folder. Parametrize it indirectly to choose the encoding of positions."""
    encoding = getattr(request, "param", "utf-16")
    if encoding not in running_editors:
        running_editors[encoding] = Editor(encoding)
    running_editors[encoding].enter(tmp_path)
    return running_editors[encoding]


@pytest.fixture
def new_editor(tmp_path):
    """Starts an editor with a server of its own."""
    started = []

    def start(**settings):
        started.append(Editor(**settings))
        started[-1].enter(tmp_path)
        return started[-1]

    yield start
    for each in started:
        each.stop()
