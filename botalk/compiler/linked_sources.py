"""Compiles texts whose links to each other are settled, as those of a saved society are. It reads no file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from botalk.compiler.bridge import answer_cache
from botalk.compiler.errors import CompileError
from botalk.compiler.linking import diagnostics_of, link_all
from botalk.compiler.modules import Graph, Missing, Module
from botalk.compiler.parsed_file import parsed_file
from botalk.compiler.program import translate
from botalk.compiler.report import Report
from botalk.compiler.source import Source, size_errors


class LinkedSource(NamedTuple):
    path: str
    text: str
    # The link of each module that it may name on its Uses line or in a Spawn.
    links: Mapping[str, str]


def compile_linked(
    sources: Mapping[str, LinkedSource], wanted: Iterable[str], *, traced: bool
) -> dict[str, str]:
    """By link, the Python of those that are wanted. Each source comes after those that it uses.

    Raises CompileError or ToolMissing.
    """
    with answer_cache.for_program([Path(each.path) for each in sources.values()], f"linked {traced}"):
        modules = {link: _parsed(link, each) for link, each in sources.items()}
        for link, module in modules.items():
            known = {name: modules[other] for name, other in sources[link].links.items()}
            summary = module.file.summary
            module.uses = [_found(name, known) for name in summary.uses]
            module.spawns = [_found(name, known | {summary.name: module}) for name in summary.spawns]
        roots = {link: modules[link] for link in wanted}
        linked = link_all(Graph(list(roots.values()), list(modules.values())))
        reports = [Report.of(module.source, found) for module, found in diagnostics_of(linked).items()]
        if failed := [report for report in reports if report.has_errors]:
            raise CompileError(failed)
        return {link: translate(root, linked[root].context, traced=traced) for link, root in roots.items()}


def _parsed(link: str, given: LinkedSource) -> Module:
    source = Source.of(Path(given.path), given.text)
    return Module(source, parsed_file(source, size_errors(source)), link=link)


def _found(name: str, known: Mapping[str, Module]) -> Module | Missing:
    return known.get(name) or Missing([f"{name}.bt"], list(known))
