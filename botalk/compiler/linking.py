"""The errors and warnings that each module of a program has in itself, and in its Uses line and Spawns."""

from collections.abc import Mapping

from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.modules import Graph, Module


def link_all(graph: Graph) -> dict[Module, queries.Linked]:
    return dict(zip(graph.modules, queries.link(graph.linkables()), strict=True))


def diagnostics_of(links: Mapping[Module, queries.Linked]) -> dict[Module, list[Diagnostic]]:
    return {
        module: module.file.diagnostics(link.context) + link.errors + _spawn_errors(module, link.context)
        for module, link in links.items()
    }


def _spawn_errors(module: Module, context: queries.Context) -> list[Diagnostic]:
    if all(isinstance(child, Module) for child in module.spawns):
        return []
    children = [child.link if isinstance(child, Module) else child for child in module.spawns]
    return queries.spawn_errors(module.file.summary.spawn_nodes, children, context)
