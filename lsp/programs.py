"""The whole program that a file belongs to, as inference knows it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from botalk.compiler.bridge.inferring import Part, WholeProgram
from botalk.compiler.inference import Inference, infer
from botalk.compiler.modules import Finder, Module, identity
from botalk.compiler.source import Source
from botalk.lsp.server import BotalkServer
from botalk.project import Project


class Inferred(NamedTuple):
    """One module within its program."""

    inference: Inference
    module: Module

    @property
    def program(self) -> WholeProgram:
        return self.inference.program

    @property
    def part(self) -> Part:
        return next(part for part in self.program.parts if part.link == self.module.link)


def inferred(server: BotalkServer, source: Source) -> Inferred:
    return module_at(infer_together(server, [source]), source.path)


def lately_inferred(server: BotalkServer, source: Source, changing: tuple[int, int]) -> Inferred:
    """As of the last check, if the file has since changed only within this range. That is far quicker."""
    if last := server.inferences.get(source.path):
        found = module_at(last, source.path)
        if _differs_only_within(changing, source.text, found.module.source.text):
            return found
    found = inferred(server, source)
    if source.path in server.overlay():
        server.inferences[source.path] = found.inference
    return found


def infer_together(server: BotalkServer, sources: Sequence[Source]) -> Inference:
    """The sources must be of one project."""
    overlay = server.overlay() | {source.path: source.text for source in sources}
    return infer([source.path for source in sources], project_of(sources[0].path), overlay)


def project_of(path: Path) -> Project | None:
    project = Finder().project_of(path)
    return project if isinstance(project, Project) else None


def module_at(inference: Inference, path: Path) -> Inferred:
    modules = inference.modules.values()
    # Paths are compared as they are first, which spares asking the disk.
    same = (each for each in modules if each.source.path == path)
    linked = (each for each in modules if identity(each.source.path) == identity(path))
    return Inferred(inference, next(same, None) or next(linked))


def _differs_only_within(span: tuple[int, int], text: str, earlier: str) -> bool:
    return earlier.startswith(text[: span[0]].rstrip()) and earlier.endswith(text[span[1] :].lstrip())
