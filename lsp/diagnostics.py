"""Follows the buffers and the disk, and publishes what `botalk check` would say of the open files."""

import asyncio
from pathlib import Path

from lsprotocol import types

from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.ignore_comments import ignore_fix
from botalk.compiler.modules import identity
from botalk.compiler.source import Source
from botalk.lsp.documents import Document
from botalk.lsp.server import BotalkServer
from botalk.project import FILE_NAME

_DEBOUNCE_SECONDS = 0.08
_APPLY_FIX = "botalk.applyFix"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class _Checker:
    def __init__(self, server: BotalkServer) -> None:
        self._server = server
        self._timer: asyncio.TimerHandle | None = None
        self._published: dict[str, types.PublishDiagnosticsParams] = {}
        self.found: dict[Path, list[Diagnostic]] = {}

    def schedule(self) -> None:
        """Each change restarts the timer, so that a burst of changes is checked once."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(
            _DEBOUNCE_SECONDS, self._server.guarded(self.flush)
        )

    def forget(self, uri: str) -> None:
        """An editor may drop a file's diagnostics when it closes it, so they must be sent again."""
        self._published[uri] = types.PublishDiagnosticsParams(uri, [])

    def flush(self) -> None:
        """Runs the scheduled check now, if there is one, and publishes what has changed."""
        if self._timer is None:
            return
        self._timer.cancel()
        self._timer = None
        server, reports = self._server, self._check()
        self.found = {identity(document.source.path): found for document, found in reports}
        latest = {
            document.uri: types.PublishDiagnosticsParams(
                document.uri, [_lsp_diagnostic(server, document, each) for each in found], document.version
            )
            for document, found in reports
        }
        for uri in self._published.keys() - latest.keys():
            server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, params in latest.items():
            if params != self._published.get(uri):
                version = params.version if server.editor.diagnostic_versions else None
                server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(uri, params.diagnostics, version)
                )
        self._published = latest

    def _check(self) -> list[tuple[Document, list[Diagnostic]]]:
        """Checks every open buffer, since any may use the changed one. Unchanged files are cached."""
        server = self._server
        server.inferences.clear()
        groups: dict[Path, list[Path]] = {}
        for buffer in server.buffers.values():
            groups.setdefault(buffer.source.path.parent, []).append(buffer.source.path)
        found: dict[Path, list[Diagnostic]] = {}
        used: dict[Path, Source] = {}
        for paths in groups.values():
            roots = set(map(identity, paths))
            for report in server.compiler_workspace().check(paths):
                file = identity(report.source.path)
                # Of a module that is merely used, only the errors are reported.
                if file in roots or file not in found:
                    found[file] = report.diagnostics
                used[file] = report.source
        documents = list(server.buffers.values())
        opened = {identity(buffer.source.path) for buffer in documents}
        documents += [server.unopened(source) for file, source in used.items() if file not in opened]
        return [(document, found[identity(document.source.path)]) for document in documents]


def _lsp_diagnostic(server: BotalkServer, document: Document, found: Diagnostic) -> types.Diagnostic:
    editor = server.editor
    lines = [found.message, found.hint]
    related = []
    for label in found.labels:
        labelled = _document_of(server, label.source) if label.source else document
        location = labelled.location(label.start, label.end)
        if editor.related_information:
            related.append(types.DiagnosticRelatedInformation(location, label.text))
        else:
            file = "" if labelled.uri == document.uri else f"{labelled.source.path.name}, "
            lines.append(f"{file}line {location.range.start.line + 1}: {label.text}")
    faded = found.code == "unused-variable" and types.DiagnosticTag.Unnecessary in editor.diagnostic_tags
    return types.Diagnostic(
        range=document.range(found.start, found.end),
        message="\n".join(filter(None, lines)),
        severity=_SEVERITIES[found.severity],
        code=found.code,
        source="botalk",
        tags=[types.DiagnosticTag.Unnecessary] if faded else None,
        related_information=related or None,
    )


def _document_of(server: BotalkServer, source: Source) -> Document:
    """The open buffer of a text that was checked, or else that very text: the disk may have changed since."""
    file = identity(source.path)
    opened = (buffer for buffer in server.buffers.values() if identity(buffer.source.path) == file)
    return next(opened, None) or server.unopened(source)


def _quick_fix(
    server: BotalkServer, document: Document, found: Diagnostic, fix: Fix
) -> types.CodeAction | types.Command:
    editor = server.editor
    old, new = document.source.text[fix.start : fix.end].strip(), fix.text.strip()
    title = f"Change `{old}` to `{new}`" if old and new else f"Insert `{new}`" if new else f"Remove `{old}`"
    edit = types.WorkspaceEdit(changes={document.uri: [document.edit(fix.start, fix.end, fix.text)]})
    if not editor.code_action_literals:
        return types.Command(title=title, command=_APPLY_FIX, arguments=[edit])
    return types.CodeAction(
        title=title,
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[_lsp_diagnostic(server, document, found)],
        is_preferred=found.fixes == (fix,) if editor.preferred_actions else None,
        edit=edit,
    )


def register(server: BotalkServer) -> None:
    checker = _Checker(server)

    @server.feature(types.INITIALIZED)
    def watch_files(params: types.InitializedParams) -> None:
        if server.editor.watches_files:
            watchers = [types.FileSystemWatcher(f"**/{name}") for name in ("*.[bB][tT]", FILE_NAME, "*.py")]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration("sources", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.set_buffer(params.text_document.uri, params.text_document.text, params.text_document.version)
        checker.forget(params.text_document.uri)
        checker.schedule()

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes:
            server.set_buffer(params.text_document.uri, change.text, params.text_document.version)
        checker.schedule()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.close_buffer(params.text_document.uri)
        checker.schedule()

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        checker.schedule()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        server.inferences.clear()
        checker.schedule()

    _register_quick_fixes(server, checker)


def _register_quick_fixes(server: BotalkServer, checker: _Checker) -> None:
    options = None
    if server.editor.code_action_literals:
        options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    else:
        # This editor takes a fix only as a command. It sends that back, and is then asked to make the edit.
        @server.command(_APPLY_FIX)
        def apply_fix(edit: types.WorkspaceEdit) -> None:
            server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
        # A fix from before the last edit would land in the wrong place.
        checker.flush()
        if not (server.editor.code_action_literals or server.editor.applies_edits):
            return []
        if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
            return []
        document = server.document(params.text_document.uri)
        start, end = document.offset(params.range.start), document.offset(params.range.end)
        here = [
            found
            for found in checker.found.get(identity(document.source.path), [])
            if found.start <= end and start <= found.end
        ]
        fixes = [(found, fix) for found in here for fix in found.fixes]
        # Silencing comes last, and once for all the warnings that one comment would cover.
        silencing = {ignore_fix(document.source, found): found for found in here}
        fixes += [(found, fix) for fix, found in silencing.items() if fix]
        return [_quick_fix(server, document, found, fix) for found, fix in fixes]
