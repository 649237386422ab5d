"""Compiles texts whose links to each other are settled, as those of a saved society are. It reads no file."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from botalk.compiler.bridge import answer_cache
from botalk.compiler.errors import CompileError
from botalk.compiler.linking import diagnostics_of, link_all
from botalk.compiler.modules import Graph, Missing, Module
from botalk.compiler.parsed_file import ParsedFile
from botalk.compiler.program import translate
from botalk.compiler.report import Report
from botalk.compiler.source import Source, size_errors


class LinkedSource(NamedTuple):
    path: str
    text: str
    # The links of the modules on its Uses line, each once and in order. The line's names count for nothing:
    # they are those of files, which need not be those after `Agent:`.
    uses: Sequence[str]
    # By the name in a Spawn, the link of each module that it may spawn.
    spawns: Mapping[str, str]


def compile_linked(
    sources: Mapping[str, LinkedSource], wanted: Iterable[str], *, traced: bool
) -> dict[str, str]:
    """By link, the Python of those that are wanted. Each source comes after those that it uses.

    The others have been compiled before, and are not checked again. Raises CompileError or ToolMissing.
    """
    with answer_cache.for_program([Path(each.path) for each in sources.values()], f"linked {traced}"):
        modules = {link: Module(*_parsed(each.path, each.text), link=link) for link, each in sources.items()}
        for link, module in modules.items():
            summary, used = module.file.summary, [modules[other] for other in sources[link].uses]
            # The line may name a module twice.
            module.uses = [*used, *used[-1:] * (len(summary.uses) - len(used))]
            module.uses += [_found(name, {}) for name in summary.uses[len(module.uses) :]]
            known = {name: modules[other] for name, other in sources[link].spawns.items()}
            module.spawns = [_found(name, known | {summary.name: module}) for name in summary.spawns]
        roots = {link: modules[link] for link in wanted}
        linked = link_all(Graph(list(roots.values()), list(modules.values())))
        problems = diagnostics_of({root: linked[root] for root in roots.values()})
        reports = [Report.of(module.source, found) for module, found in problems.items()]
        if failed := [report for report in reports if report.has_errors]:
            raise CompileError(failed)
        return {link: translate(root, linked[root].context, traced=traced) for link, root in roots.items()}


@lru_cache(maxsize=1024)
def _parsed(path: str, text: str) -> tuple[Source, ParsedFile]:
    """The compiler's own cache has one text for each path, but all that is typed in a REPL has one path."""
    source = Source.of(Path(path), text)
    return source, ParsedFile(source, size_errors(source))


def _found(name: str, known: Mapping[str, Module]) -> Module | Missing:
    return known.get(name) or Missing([f"{name}.bt"], list(known))
