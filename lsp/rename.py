"""Rename. The edited texts are analysed first, and it is refused if any name would resolve differently."""

from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from botalk.compiler.bridge.queries import Mention, is_built_in
from botalk.compiler.source import Source
from botalk.compiler.syntax import tokens
from botalk.lsp import names, rename_entries
from botalk.lsp.names import File, Found, Symbol
from botalk.lsp.server import BotalkServer, Refusal
from botalk.project import FILE_NAME, Project

_SHARED_BY_NAME = ("belief", "plan", "perception")
_RENAMEABLE = (*_SHARED_BY_NAME, "variable", "parameter", "plan_parameter", "command", "entry", "key")
_PARSE_ERRORS = ("syntax", "encoding", "limit")


def _target(server: BotalkServer, uri: str, position: types.Position) -> tuple[File, Mention]:
    file, _ = names.program(server, uri)
    mention = file.at(position)
    if mention is None or mention.kind not in _RENAMEABLE:
        raise Refusal(
            "Only a variable, parameter, belief, entry, key, plan, goal, perception or command "
            "can be renamed."
        )
    if mention.home == "builtin" or (not mention.home and is_built_in(mention.kind, mention.name)):
        raise Refusal(f"`{mention.name}` is built into Botalk, so it cannot be renamed.")
    if mention.home == "unknown":
        raise Refusal(f"No known module defines the command `{mention.owner or mention.name}`.")
    return file, mention


def _check_spelling(new: str) -> None:
    found = tokens(Source(Path(), new))
    if len(found) != 1 or found[0].text != new or not (found[0].kind == "NAME" or new.isalpha()):
        raise Refusal(f"`{new}` is not a name: use a letter or `_`, and then letters, digits or `_`.")


def _check_ownership(symbol: Symbol, places: list[Found], files: Iterable[File]) -> None:
    if symbol.kind == "plan_parameter" and not any(mention.extent for _, mention in places):
        raise Refusal(f"No known plan for `{symbol.owner}` has the parameter `{symbol.name}`.")
    for file, mention in places:
        if file.in_library:
            where = file.document.file_and_line(mention.start)
            raise Refusal(f"`{symbol.name}` belongs to the standard library ({where}).")
        if mention.home == "world":
            raise Refusal(f"The world supplies the command `{symbol.owner or symbol.name}`, by its names.")
    for file in files:
        unread = [error for error in file.errors if error.code in _PARSE_ERRORS]
        concerned = symbol.kind != "variable" or file.path == symbol.file
        if unread and concerned and symbol.name in file.document.source.text:
            where = file.document.file_and_line(unread[0].start)
            raise Refusal(f"Mend the error at {where} first: it may hide a use of `{symbol.name}`.")


def _check_projects(symbol: Symbol, places: list[Found]) -> None:
    projects = dict.fromkeys(file.module.project for file, _ in places)
    for project in projects if symbol.kind == "belief" else ():
        if isinstance(project, Project):
            if symbol.name in project.host_beliefs:
                raise Refusal(f"{FILE_NAME} says that the host supplies `{symbol.name}`, by that name.")
            if any(each.entry.startswith(f"{symbol.name}|") for each in project.tunables_source.tunables):
                raise Refusal(f"{FILE_NAME} names `{symbol.name}` too, and a rename would not change it.")


def _check_free(symbol: Symbol, new: str, files: Iterable[File]) -> None:
    if is_built_in(symbol.kind, new):
        raise Refusal(f"`{new}` is the name of a built-in {symbol.kind}.")
    if symbol.kind in _SHARED_BY_NAME and (taken := names.mentions_of(symbol._replace(name=new), files)):
        where = taken[0].file.document.file_and_line(taken[0].mention.start)
        raise Refusal(f"There is already a {symbol.kind} `{new}` ({where}).")


def _bindings(file: File) -> list[tuple[str, Path | None, int | None]]:
    """What each mention resolves to, without names or offsets, so that a rename must leave it equal."""
    indexes = {str(mention.start): index for index, mention in enumerate(file.mentions)}
    return [(each.kind, file.symbol(each).file, indexes.get(each.owner)) for each in file.mentions]


def _check_result(server: BotalkServer, files: dict[Path, File], places: list[Found], new: str) -> None:
    texts = {file.path: file.document.source.text for file, _ in places}
    for file, mention in reversed(places):
        texts[file.path] = texts[file.path][: mention.start] + new + texts[file.path][mention.end :]
    renamed = names.read(server, [file.document.source.path for file in files.values()], texts)
    for path, before in files.items():
        after = renamed.get(path)
        if after is None:
            raise Refusal(f"`{new}` is a reserved word here.")
        codes = [error.code for error in before.errors]
        for error in after.errors:
            if error.code == "syntax" and error.code not in codes:
                raise Refusal(f"`{new}` is a reserved word here.")
            if error.code not in codes:
                raise Refusal(f"`{new}` would clash in {before.document.source.path.name}: {error.message}.")
            codes.remove(error.code)
        old, now = _bindings(before), _bindings(after)
        for index, mention in enumerate(before.mentions):
            if old[index : index + 1] != now[index : index + 1]:
                where = before.document.file_and_line(mention.start)
                raise Refusal(f"`{new}` would clash: it changes what `{mention.name}` means at {where}.")


def _warn_of_strings(server: BotalkServer, symbol: Symbol, files: Iterable[File]) -> None:
    strings = names.mentions_of(Symbol("text", symbol.name, "", None), files)
    if strings and symbol.kind in _SHARED_BY_NAME:
        where = ", ".join(file.document.file_and_line(mention.start) for file, mention in strings[:5])
        message = f"The string '{symbol.name}' was left as it is ({where}). Does it name the {symbol.kind}?"
        server.show(message)


def register(server: BotalkServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(params: types.PrepareRenameParams) -> types.Range:
        file, mention = _target(server, params.text_document.uri, params.position)
        return file.document.range(mention.start, mention.end)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit:
        file, mention = _target(server, params.text_document.uri, params.position)
        symbol, new = file.symbol(mention), params.new_name
        changes: dict[str, list[types.TextEdit]] = {}
        if new != symbol.name and symbol.kind in ("entry", "key"):
            _check_spelling(new)
            for location in rename_entries.locations(server, file.document, mention, new):
                changes.setdefault(location.uri, []).append(types.TextEdit(location.range, new))
        elif new != symbol.name:
            _check_spelling(new)
            files = names.files_for(server, file, symbol, new)
            places = names.mentions_of(symbol, files.values())
            _check_ownership(symbol, places, files.values())
            _check_projects(symbol, places)
            _check_free(symbol, new, files.values())
            _check_result(server, files, places, new)
            _warn_of_strings(server, symbol, files.values())
            for place in places:
                edit = types.TextEdit(place.location.range, new)
                changes.setdefault(place.file.document.uri, []).append(edit)
        return types.WorkspaceEdit(changes=changes)
