"""What every feature shares: the open buffers, and the handling of failures."""

import functools
import traceback
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from botalk.compiler.analysis import Workspace
from botalk.compiler.errors import ToolMissing
from botalk.compiler.inference import Inference
from botalk.compiler.modules import Finder, identity, project_folders
from botalk.compiler.source import Source, read_source
from botalk.lsp.capabilities import Capabilities
from botalk.lsp.documents import Document, file_path, file_uri, virtual_path
from botalk.lsp.lifecycle import Lifecycle

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Refusal(JsonRpcException):
    """A request that was understood and is turned down. The editor shows the message."""

    CODE = types.LSPErrorCodes.RequestFailed.value


class BotalkServer(LanguageServer):
    """Handlers run one at a time on the event loop, so each sees one state of the buffers."""

    protocol: Lifecycle
    editor: Capabilities

    def __init__(self) -> None:
        # Whole texts, since pygls would apply an edit after U+2028 to the wrong line.
        super().__init__("botalk", version("botalk"), types.TextDocumentSyncKind.Full, protocol_cls=Lifecycle)
        # pygls would keep copies of the buffers, and fail on a change that spells a URI another way.
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.protocol.fm.builtin_features[method]
        # By path, or by URI for a buffer that has no file.
        self.buffers: dict[Path | str, Document] = {}
        # The editor's own spelling of each URI that it has sent, by ours.
        self._spellings: dict[str, str] = {}
        self._tool_missing = False
        # By a buffer's path, its program as it was last inferred.
        self.inferences: dict[Path, Inference] = {}

    def feature(self, feature_name: str, options: Any | None = None) -> Callable[[Handler], Handler]:
        register = super().feature(feature_name, options)
        return lambda handler: register(self.guarded(handler))

    def guarded(self, handler: Handler) -> Handler:
        """Logs an internal error and gives an empty answer, so that no pop-up interrupts typing."""

        @functools.wraps(handler)
        def guard(*arguments: Any) -> Any:
            try:
                return handler(*arguments)
            except Refusal:
                raise
            except ToolMissing as missing:
                if not self._tool_missing:
                    self._tool_missing = True
                    self.show(f"Botalk: {missing}", types.MessageType.Error)
            except Exception:
                self.window_log_message(
                    types.LogMessageParams(types.MessageType.Error, traceback.format_exc())
                )
            return None

        return cast(Handler, guard)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, message))

    def set_buffer(self, uri: str, text: str, text_version: int) -> None:
        file = self._file(uri)
        path = file or virtual_path(uri, next(iter(self.folders()), Path.cwd()))
        # Only a buffer's own program may be an edit behind: its reader can tell what has changed.
        self.inferences = {own: last for own, last in self.inferences.items() if own == path}
        self.buffers[file or uri] = Document.of(uri, path, text, self._encoding(), text_version)

    def close_buffer(self, uri: str) -> None:
        self.inferences.clear()
        self.buffers.pop(self._file(uri) or uri, None)

    def document(self, uri: str) -> Document:
        """The open buffer, or else the file. What cannot be read is empty."""
        path = self._file(uri)
        if buffer := self.buffers.get(path or uri):
            return buffer
        if path is not None and path.is_file():
            return self.document_at(path)
        return Document.of(uri, path or virtual_path(uri, Path.cwd()), "", self._encoding(), 0)

    def document_at(self, path: Path) -> Document:
        """As `document`, under the URI that the editor knows it by. Raises OSError."""
        wanted = identity(path)
        for buffer in self.buffers.values():
            if identity(buffer.source.path) == wanted:
                return buffer
        return self.unopened(read_source(path)[0])

    def unopened(self, source: Source) -> Document:
        uri = file_uri(source.path)
        return Document(self._spellings.get(uri, uri), source, self._encoding())

    def folders(self) -> list[Path]:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri or ""]
        return [path for uri in uris if (path := file_path(uri))]

    def search_paths(self, path: Path) -> list[Path]:
        """Where this file's modules are looked for, besides its own folder and the standard library."""
        return list(project_folders(Finder().project_of(path)))

    def overlay(self) -> dict[Path, str]:
        return {buffer.source.path: buffer.source.text for buffer in self.buffers.values()}

    def compiler_workspace(self) -> Workspace:
        workspace = Workspace(overlay=self.overlay())
        workspace.inferences = self.inferences
        return workspace

    def _file(self, uri: str) -> Path | None:
        """The file that the editor means. Its spelling is kept, for answers."""
        if path := file_path(uri):
            self._spellings[file_uri(path)] = uri
        return path

    def _encoding(self) -> str:
        encoding = self.workspace.position_encoding or types.PositionEncodingKind.Utf16
        return types.PositionEncodingKind(encoding).value
