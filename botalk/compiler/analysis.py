"""Checks files together with the modules that they use."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.inference import MOST_NEIGHBOUR_TEXT, MOST_NEIGHBOURS, infer
from botalk.compiler.modules import Finder, Graph, Module, identity
from botalk.compiler.parsed_file import parsed_file, word_pattern
from botalk.compiler.report import Report
from botalk.compiler.source import Source
from botalk.files import is_test_name
from botalk.project import Project, ProjectError

TEST_PLAN_START = "Test"


@dataclass(frozen=True)
class Analysis:
    graph: Graph
    contexts: dict[Module, queries.Context]
    reports: list[Report]


class Workspace:
    """The files on the disk, and an overlay of texts to use in place of some.

    Each check sees the files and the overlay as they are then. An unchanged text is not parsed again.
    """

    def __init__(self, overlay: Mapping[Path, str] | None = None) -> None:
        self.overlay: Mapping[Path, str] = {} if overlay is None else overlay

    def check(self, paths: Sequence[Path]) -> list[Report]:
        """A report for each file given, then the errors of the modules that they use and of botalk.toml.

        Raises OSError if a given file cannot be read, and ToolMissing without SWI-Prolog.
        """
        return self.analyse(paths, whole_program=True).reports

    def analyse(
        self, paths: Sequence[Path], project: Project | None = None, *, whole_program: bool = False
    ) -> Analysis:
        """The warnings that need the `whole_program` are left out unless it is asked for."""
        finder = Finder(self.overlay)
        graph = finder.graph(paths, project)
        links = dict(zip(graph.modules, queries.link(graph.linkables()), strict=True))
        found = {
            module: module.file.diagnostics(link.context) + link.errors + _spawn_errors(module, link.context)
            for module, link in links.items()
        }
        broken = {module: module.project for module in links if isinstance(module.project, ProjectError)}
        for module in broken:
            # Without its project's paths, a module that is not found proves nothing.
            found[module] = [each for each in found[module] if each.code != "unknown-module"]
        # A used module that could not be read may create any name, so its users get no such warning.
        complete = {
            root: links[root].context for root in graph.roots if links[root].complete and root not in broken
        }
        if whole_program:
            for root, warnings in _program_warnings(complete, graph, finder, self.overlay).items():
                found[root] += [each for each in warnings if not _is_about_a_test(each, root.source)]
        for root in graph.roots:
            found[root] = [each for each in found[root] if not _is_about_the_host(each, root)]
        reports = [_report(root, found.pop(root)) for root in dict.fromkeys(graph.roots)]
        for module, diagnostics in found.items():
            if errors := [each for each in diagnostics if each.severity == "error"]:
                reports.append(_report(module, errors))
        reports += map(project_report, dict.fromkeys(broken.values()))
        return Analysis(graph, {module: link.context for module, link in links.items()}, reports)


def project_report(error: ProjectError) -> Report:
    found = Diagnostic("error", "project", error.message, *error.span, error.hint)
    return Report(Source(error.path, error.text), [found])


def _is_about_a_test(warning: Diagnostic, source: Source) -> bool:
    """No code need trigger a test plan, since `botalk test` does."""
    return (
        warning.code == "untriggered-plan"
        and is_test_name(source.path.name)
        and source.text.startswith(TEST_PLAN_START, warning.start)
    )


def _is_about_the_host(warning: Diagnostic, module: Module) -> bool:
    return (
        warning.code == "unknown-gamestate"
        and isinstance(module.project, Project)
        and module.source.text[warning.start : warning.end] in module.project.host_states
    )


def _report(module: Module, diagnostics: list[Diagnostic]) -> Report:
    return Report(module.source, sorted(diagnostics, key=lambda each: (each.start, each.end, each.code)))


def _spawn_errors(module: Module, context: queries.Context) -> list[Diagnostic]:
    if all(isinstance(child, Module) for child in module.spawns):
        return []
    children = [child.link if isinstance(child, Module) else child for child in module.spawns]
    return queries.spawn_errors(module.file.summary.spawn_nodes, children, context)


def _program_warnings(
    roots: Mapping[Module, queries.Context], graph: Graph, finder: Finder, overlay: Mapping[Path, str]
) -> dict[Module, list[Diagnostic]]:
    by_project: dict[Project | None, dict[Path, Module]] = {}
    for root in roots:
        project = root.project if isinstance(root.project, Project) else None
        by_project.setdefault(project, {})[identity(root.source.path)] = root
    found: dict[Module, list[Diagnostic]] = {}
    known = list(graph.modules)
    for project, files in by_project.items():
        inference = infer([root.source.path for root in files.values()], project, overlay)
        found |= {files[file]: warnings for file, warnings in inference.warnings(files).items()}
        known += inference.modules.values()
    unmet = zip(roots, _unmet_needs(roots, known, graph, finder), strict=True)
    return {root: warnings + found.get(root, []) for root, warnings in unmet}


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
    neighbours = finder.neighbours([(root.source.path, root.project) for root in graph.roots])
    for path in islice(neighbours, MOST_NEIGHBOURS):
        with suppress(OSError):
            source, errors = finder.read(path)
            spelled = names.intersection(word_pattern(source.text).findall(source.text))
            if spelled and len(source.text) <= allowance:
                allowance -= len(source.text)
                supplies.append(parsed_file(source, errors).summary.supplies)
            else:
                unread |= spelled
    return supplies, unread
