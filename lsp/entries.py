"""The places in a workspace that name one entry or key, as prolog/editor/entries.pl joins them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from botalk.compiler.bridge import editing
from botalk.compiler.bridge.queries import Mention
from botalk.compiler.inference import Inference
from botalk.compiler.modules import identity
from botalk.compiler.neighbours import WORDS_OF_CONTACT
from botalk.compiler.source import Source
from botalk.lsp import names, programs
from botalk.lsp.documents import Document
from botalk.lsp.server import BotalkServer
from botalk.project import Project

# The kinds of mention that can name an entry or a key.
KINDS = frozenset({"entry", "key", "text"})


class Spelling(NamedTuple):
    """The range of a name, with any quotes."""

    document: Document
    start: int
    end: int
    # Whether it gives the entry or key to a record or belief.
    makes: bool = False

    @property
    def is_quoted(self) -> bool:
        return self.document.source.text[self.start] in "'\""

    @property
    def location(self) -> types.Location:
        return self.document.location(self.start + self.is_quoted, self.end - self.is_quoted)


@dataclass
class Namesakes:
    spellings: list[Spelling] = field(default_factory=list)
    # Why a rename is unsafe, in the words of entries.pl, each with its place if it has one.
    obstacles: list[tuple[str, Spelling | None]] = field(default_factory=list)
    # Where the new name is already in use on the same records or beliefs.
    clashes: list[Spelling] = field(default_factory=list)
    # The programs that were searched and have the name.
    inferences: list[Inference] = field(default_factory=list)


def in_program(server: BotalkServer, document: Document, mention: Mention) -> Namesakes:
    """Those in the file's own program."""
    inference = programs.inferred(server, document.source).inference
    return _search(server, [inference], document, mention, None)


def in_workspace(server: BotalkServer, document: Document, mention: Mention, new: str | None) -> Namesakes:
    """Also those in tests, in agents elsewhere, and in the other projects that share a module with it."""
    by_project: dict[Project | None, list[Source]] = {}
    naming: set[Path] = set()
    for source in (each.source for each in (document, *names.workspace_documents(server))):
        if mention.name in source.text:
            naming.add(identity(source.path.parent))
        # A module may pass on a value without ever naming its entries.
        if any(word in source.text for word in (mention.name, *WORDS_OF_CONTACT)):
            by_project.setdefault(programs.project_of(source.path), []).append(source)
    inferences = [
        programs.infer_together(server, sources)
        for project, sources in by_project.items()
        if any(mention.name in source.text for source in sources)
        or (project and not naming.isdisjoint(map(identity, project.folders)))
    ]
    return _search(server, inferences, document, mention, new)


def _search(
    server: BotalkServer, inferences: list[Inference], document: Document, mention: Mention, new: str | None
) -> Namesakes:
    """What one program finds in a shared module may lead further in another."""
    quoted = document.source.text[mention.start - 1] in "'\""
    known = {(identity(document.source.path), mention.start - quoted)}
    answers: dict[int, editing.SameName] = {}
    files = [{link: identity(m.source.path) for link, m in each.modules.items()} for each in inferences]
    pending = set(range(len(inferences)))
    while pending:
        index = pending.pop()
        links = {path: link for link, path in files[index].items()}
        if starts := sorted((links[path], start) for path, start in known if path in links):
            answer = answers[index] = editing.same_name(inferences[index].program, starts, mention.name, new)
            if fresh := {(files[index][link], start) for link, start, *_ in answer.spellings} - known:
                known |= fresh
                pending |= set(range(len(inferences))) - {index}
    buffers = {identity(buffer.source.path): buffer for buffer in server.buffers.values()}
    return _merged(server, buffers, [(inferences[index], answer) for index, answer in answers.items()])


def _merged(
    server: BotalkServer, buffers: dict[Path, Document], answers: list[tuple[Inference, editing.SameName]]
) -> Namesakes:
    found, documents = Namesakes(), dict(buffers)

    def placed(inference: Inference, link: str, start: int, end: int, makes: bool = False) -> Spelling:
        source = inference.modules[link].source
        return Spelling(
            documents.setdefault(identity(source.path), server.unopened(source)), start, end, makes
        )

    for inference, (spellings, obstacles, clashes) in answers:
        found.inferences.append(inference)
        found.spellings += (placed(inference, *each) for each in spellings)
        found.clashes += (placed(inference, *each) for each in clashes)
        found.obstacles += ((why, placed(inference, *at) if at else None) for why, *at in obstacles)
    found.spellings = list(dict.fromkeys(found.spellings))
    return found
