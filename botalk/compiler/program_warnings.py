"""The warnings that need a whole program: those of inference, and names that no module creates."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.inference import Inference, infer
from botalk.compiler.modules import Finder, Graph, Module, identity
from botalk.compiler.neighbours import MOST_NEIGHBOUR_TEXT, read_nearby, words_of
from botalk.compiler.parsed_file import parsed_file
from botalk.project import Project


def infer_each(roots: Iterable[Module], overlay: Mapping[Path, str]) -> dict[Module, Inference]:
    """The program of each. Those of one project are one program."""
    by_project: dict[Project | None, list[Module]] = {}
    for root in roots:
        by_project.setdefault(root.project if isinstance(root.project, Project) else None, []).append(root)
    inferences: dict[Module, Inference] = {}
    for project, own in by_project.items():
        inferences |= dict.fromkeys(own, infer([root.source.path for root in own], project, overlay))
    return inferences


def program_warnings(
    roots: Mapping[Module, queries.Context],
    inferences: Mapping[Module, Inference],
    graph: Graph,
    finder: Finder,
) -> dict[Module, list[Diagnostic]]:
    """For these roots of the graph, each of which has all the modules that it uses."""
    found: dict[Module, list[Diagnostic]] = {}
    known = list(graph.modules)
    for inference in dict.fromkeys(inferences.values()):
        files = {
            identity(root.source.path): root
            for root in roots
            if inferences[root] is inference and root.file.summary.valid_syntax
        }
        found |= {files[file]: warnings for file, warnings in inference.warnings(files).items()}
        known += inference.modules.values()
    unmet = zip(roots, _unmet_needs(roots, known, graph, finder), strict=True)
    return {
        root: warnings + _apart_from_errors(found.get(root, []), root, roots[root])
        for root, warnings in unmet
    }


def _apart_from_errors(
    warnings: list[Diagnostic], module: Module, context: queries.Context
) -> list[Diagnostic]:
    """What is inferred on a line with an error, or at another warning, may be a mere effect of that."""
    own = module.file.diagnostics(context)
    lines = {module.source.position(each.start)[0] for each in own if each.severity == "error"}
    ranges = {(each.start, each.end) for each in own}
    return [
        each
        for each in warnings
        if module.source.position(each.start)[0] not in lines and (each.start, each.end) not in ranges
    ]


def _unmet_needs(
    roots: Mapping[Module, queries.Context], known: Sequence[Module], graph: Graph, finder: Finder
) -> list[list[Diagnostic]]:
    """The warnings about names that nothing creates or triggers.

    Agents that work together often do not use each other, so the files nearby count as known too. They are
    parsed only when a warning is at stake, and only if they spell the name in question.
    """
    needs = [root.file.summary.needs for root in roots]
    contexts = list(roots.values())
    supplies = list(dict.fromkeys(module.file.summary.supplies for module in known))
    projects = [root.project for root in roots if isinstance(root.project, Project)]
    host_beliefs = dict.fromkeys(name for project in projects for name in project.host_beliefs)
    unmet = queries.unmet_needs(needs, contexts, supplies, host_beliefs, ())
    if names := {name for file in unmet for need in file for name in need.names}:
        nearby, unread = _supplies_nearby(names, graph, finder)
        if nearby or unread:
            unmet = queries.unmet_needs(needs, contexts, supplies + nearby, host_beliefs, sorted(unread))
    return [[need.warning for need in file] for file in unmet]


def _supplies_nearby(
    names: set[str], graph: Graph, finder: Finder
) -> tuple[list[queries.Supplies], set[str]]:
    """The supplies of the files that spell any of these names, and the names in files too large to parse."""
    supplies = []
    unread: set[str] = set()
    allowance = MOST_NEIGHBOUR_TEXT
    for source, errors in read_nearby([(root.source.path, root.project) for root in graph.roots], finder):
        spelled = names & words_of(source.text)
        if spelled and len(source.text) <= allowance:
            allowance -= len(source.text)
            supplies.append(parsed_file(source, errors).summary.supplies)
        else:
            unread |= spelled
    return supplies, unread
