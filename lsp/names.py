"""The names in files, as prolog/editor/names.pl resolves them, and the search for them across a workspace."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from botalk import stdlib
from botalk.compiler.analysis import Analysis, Workspace
from botalk.compiler.bridge import queries
from botalk.compiler.bridge.queries import Mention
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.modules import Module, identity
from botalk.compiler.parsed_file import ParsedFile
from botalk.files import is_source_name
from botalk.lsp.documents import Document
from botalk.lsp.server import BotalkServer

_FOLDERS_OF_OTHERS = frozenset({"node_modules", "site-packages"})


class Symbol(NamedTuple):
    """What a mention stands for. Plans and beliefs have no file: agents share them by name alone."""

    kind: str
    name: str
    owner: str
    file: Path | None


@dataclass(frozen=True, eq=False)
class File:
    document: Document
    path: Path
    module: Module
    mentions: list[Mention]
    errors: list[Diagnostic]
    links: Mapping[str, Path]

    def symbol(self, mention: Mention) -> Symbol:
        own = mention.kind == "variable" or mention.home in ("own", "world")
        file = self.path if own else self.links.get(mention.home)
        return Symbol(mention.kind, mention.name, mention.owner, file)

    def at(self, position: types.Position) -> Mention | None:
        offset = self.document.offset(position)
        return next((each for each in self.mentions if each.start <= offset <= each.end), None)

    @property
    def in_library(self) -> bool:
        return stdlib.contains(self.path)


class Found(NamedTuple):
    file: File
    mention: Mention

    @property
    def location(self) -> types.Location:
        return self.file.document.location(self.mention.start, self.mention.end)


# An entry goes when the compiler forgets that version of the file.
_known: WeakKeyDictionary[ParsedFile, tuple[queries.Context, list[Mention]]] = WeakKeyDictionary()


def _mentions(file: ParsedFile, context: queries.Context) -> list[Mention]:
    """In the order of the text, each with the range of the bare name, inside any quotes."""
    if file not in _known or _known[file][0] != context:
        mentions = []
        for each in queries.mentions(file.tree, context):
            if file.text.startswith(("'", '"'), each.start):
                each = each._replace(start=each.start + 1, end=each.end - 1)
            # Skips names that error recovery made up, and strings that are written with escapes.
            if each.name and file.text[each.start : each.end] == each.name:
                mentions.append(each)
        _known[file] = context, sorted(mentions, key=lambda mention: mention.start)
    return _known[file][1]


def read(
    server: BotalkServer, paths: Iterable[Path], changed: Mapping[Path, str] | None = None
) -> dict[Path, File]:
    """These files and all that they use, by identity. `changed` holds texts to try in place of the real."""
    overlay = {identity(path): text for path, text in server.overlay().items()} | dict(changed or {})
    # A module that two projects use may find other modules in each, so they are analysed apart.
    groups: dict[tuple[Path, ...], list[Path]] = {}
    for path in paths:
        groups.setdefault(tuple(server.search_paths(path)), []).append(path)
    found: dict[Path, File] = {}
    for group in groups.values():
        for file in _files(server, Workspace(overlay).analyse(group)):
            found.setdefault(file.path, file)
    return found


def _files(server: BotalkServer, analysis: Analysis) -> Iterator[File]:
    paths = {module: identity(module.source.path) for module in analysis.graph.modules}
    links = {f"used:{module.link}": path for module, path in paths.items()}
    reports = {report.source.path: report.diagnostics for report in analysis.reports}
    buffers = {identity(buffer.source.path): buffer for buffer in server.buffers.values()}
    for module, path in paths.items():
        errors = [each for each in reports.get(module.source.path, []) if each.severity == "error"]
        document = buffers.get(path) or server.unopened(module.source)
        yield File(document, path, module, _mentions(module.file, analysis.contexts[module]), errors, links)


def program(server: BotalkServer, uri: str) -> tuple[File, dict[Path, File]]:
    """One file, and it with the modules that it uses."""
    source = server.document(uri).source
    path = identity(source.path)
    found = read(server, [source.path], {path: source.text})
    return found[path], found


def workspace_documents(server: BotalkServer) -> list[Document]:
    """The buffers, the files beside them and on their search paths, and all in the workspace's folders."""
    documents = {identity(each.source.path): each for each in server.buffers.values() if each.is_editable}
    opened = [each.source.path for each in documents.values()]
    nearby = dict.fromkeys(folder for path in opened for folder in [path.parent, *server.search_paths(path)])
    paths = [path for folder in server.folders() for path in _sources_in(folder, deep=True)]
    paths += [path for folder in nearby for path in _sources_in(folder, deep=False)]
    for path in paths:
        if (file := identity(path)) not in documents and not stdlib.contains(file):
            with suppress(OSError):
                documents[file] = server.document_at(path)
    return list(documents.values())


def _sources_in(top: Path, *, deep: bool) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(n for n in subfolders if deep and n[0] != "." and n not in _FOLDERS_OF_OTHERS)
        paths = (Path(folder, name) for name in sorted(names) if is_source_name(name) and name[0] != ".")
        yield from filter(os.path.isfile, paths)


def files_for(server: BotalkServer, file: File, symbol: Symbol, *more_words: str) -> dict[Path, File]:
    """The files that could mention a symbol. A file that cannot is not parsed."""
    paths = [file.document.source.path]
    if symbol.kind != "variable":
        words = [symbol.owner if symbol.kind == "parameter" else symbol.name, *more_words]
        for document in workspace_documents(server):
            # A module that this one uses, from the library or elsewhere, may spell the word too.
            if any(word in document.source.text for word in (*words, "Uses")):
                paths.append(document.source.path)
    return read(server, paths, {file.path: file.document.source.text})


def mentions_of(symbol: Symbol, among: Iterable[File]) -> list[Found]:
    alike = [Found(file, each) for file in among for each in file.mentions if each.name == symbol.name]
    if symbol.kind == "plan_parameter":
        return _of_one_signature(symbol, [each for each in alike if each.mention.kind == symbol.kind])
    return [each for each in alike if each.file.symbol(each.mention) == symbol]


def _of_one_signature(symbol: Symbol, parameters: list[Found]) -> list[Found]:
    """Plans that share a name or a goal must have the same labels, so their parameters are one symbol."""
    linked = set(symbol.owner.split())
    owners = [set(owner.split()) for owner in {each.mention.owner for each in parameters}]
    while more := [owner for owner in owners if owner & linked and not owner <= linked]:
        linked.update(*more)
    return [each for each in parameters if not linked.isdisjoint(each.mention.owner.split())]


def definitions(server: BotalkServer, file: File, used: Mapping[Path, File], mention: Mention) -> list[Found]:
    """Those in the file's own program or, failing that, in the other agents of the workspace."""
    if mention.kind == "module":
        summary, modules = file.module.file.summary, file.module.uses + file.module.spawns
        for name, module in zip(summary.uses + summary.spawns, modules, strict=True):
            if name == mention.name and isinstance(module, Module):
                target = used[identity(module.source.path)]
                return [Found(target, m) for m in target.mentions if m.kind == "module" and m.extent]
    symbol = file.symbol(mention)
    if mention.kind == "plan_parameter" and mention.node != "argument":
        # Inside a plan it is that plan's variable.
        declared = (each for each in file.mentions if each.extent and file.symbol(each) == symbol)
        return [Found(file, each) for each in declared if each.start <= mention.start][-1:]
    # The file's own come first, and it is the last of its program.
    found = [each for each in mentions_of(symbol, reversed(list(used.values()))) if each.mention.extent]
    if not found and symbol.kind in ("belief", "plan", "plan_parameter", "perception", "module"):
        others = files_for(server, file, symbol).values()
        found = [each for each in mentions_of(symbol, others) if each.mention.extent]
    return found
