"""Checks files together with the modules that they use."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from botalk.compiler.answers import recall
from botalk.compiler.bridge import engine
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.modules import Finder, Graph, Missing, Module, Unreadable
from botalk.compiler.parsed_file import diagnostic, parsed_file, word_pattern
from botalk.compiler.source import Source
from botalk.compiler.syntax import term
from botalk.files import is_test_name
from botalk.project import Project, ProjectError

TEST_PLAN_START = "Test"
# Bounds on the work spent on files that nobody asked about, to be sure of a warning.
_MOST_NEIGHBOURS = 500
_MOST_NEIGHBOUR_TEXT = 200_000
_MOST_OTHER_MODULES = 200


@dataclass(frozen=True)
class Report:
    """The diagnostics of one file, in the order of its text."""

    source: Source
    diagnostics: list[Diagnostic]

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


@dataclass(frozen=True)
class Analysis:
    graph: Graph
    # What Prolog needs to know of the modules that each one uses, as a term.
    contexts: dict[Module, str]
    reports: list[Report]


class Workspace:
    """Where modules are looked for, and the texts to use in place of what is on the disk.

    Each check sees the files and the overlay as they are then. An unchanged text is not parsed again.
    """

    def __init__(self, search_paths: Sequence[Path] = (), overlay: Mapping[Path, str] | None = None) -> None:
        self.search_paths = search_paths
        self.overlay: Mapping[Path, str] = {} if overlay is None else overlay

    def check(self, paths: Sequence[Path]) -> list[Report]:
        """A report for each file given, then the errors of the modules that they use and of botalk.toml.

        Raises OSError if a given file cannot be read, and ToolMissing without SWI-Prolog.
        """
        return self.analyse(paths).reports

    def analyse(self, paths: Sequence[Path], project: Project | None = None) -> Analysis:
        finder = Finder(self.search_paths, self.overlay)
        graph = finder.graph(paths, project)
        links = dict(zip(graph.modules, _ask(f"link({_graph_term(graph)})"), strict=True))
        found = {
            module: module.file.diagnostics(link["context"]) + [diagnostic(each) for each in link["problems"]]
            for module, link in links.items()
        }
        for module, link in links.items():
            found[module] += _spawn_errors(module, link["context"])
        broken = {module: module.project for module in links if isinstance(module.project, ProjectError)}
        for module in broken:
            # Without its project's paths, a module that is not found proves nothing.
            found[module] = [each for each in found[module] if each.code != "unknown-module"]
        # A name may well be created by a used module that could not be read.
        whole = [root for root in dict.fromkeys(graph.roots) if links[root]["whole"] and root not in broken]
        for root, warnings in zip(whole, _unmet_needs(whole, graph, finder), strict=True):
            found[root] += [each for each in warnings if not _is_about_a_test(each, root.source)]
        for root in graph.roots:
            found[root] = [each for each in found[root] if not _is_about_the_host(each, root)]
        reports = [_report(root, found.pop(root)) for root in dict.fromkeys(graph.roots)]
        for module, diagnostics in found.items():
            if errors := [each for each in diagnostics if each.severity == "error"]:
                reports.append(_report(module, errors))
        reports += map(project_report, dict.fromkeys(broken.values()))
        return Analysis(graph, {module: link["context"] for module, link in links.items()}, reports)


def project_report(error: ProjectError) -> Report:
    found = Diagnostic("error", "project", error.message, *error.span, error.hint)
    return Report(Source(error.path, error.text), [found])


def _ask(request: str) -> Any:
    return recall((request,), lambda: engine.ask("main", request))


def _is_about_a_test(warning: Diagnostic, source: Source) -> bool:
    """`botalk test` is what triggers those."""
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


def _graph_term(graph: Graph) -> str:
    indexes = {module: index for index, module in enumerate(graph.modules, 1)}

    def outcome(use: Module | Missing | Unreadable) -> str:
        return f"found({indexes[use]})" if isinstance(use, Module) else _failure(use)

    def described(module: Module) -> str:
        found = _listed(map(outcome, module.uses))
        return f"module({indexes[module]},{term(module.link)},{module.file.summary.interface},{found})"

    return _listed(map(described, graph.modules))


def _failure(use: Missing | Unreadable) -> str:
    if isinstance(use, Unreadable):
        return f"unreadable({term(use.why)})"
    return f"missing({term(use.file_names)},{term(use.other_modules[:_MOST_OTHER_MODULES])})"


def _spawn_errors(module: Module, context: str) -> list[Diagnostic]:
    if all(isinstance(child, Module) for child in module.spawns):
        return []
    found = _listed("found(_)" if isinstance(child, Module) else _failure(child) for child in module.spawns)
    return [*map(diagnostic, _ask(f"spawned({module.file.summary.spawn_nodes},{found},{context})"))]


def _unmet_needs(roots: list[Module], graph: Graph, finder: Finder) -> list[list[Diagnostic]]:
    """The warnings about names that nothing creates or triggers.

    Agents that work together often do not use each other, so the files nearby count as known too. They are
    parsed only when a warning is at stake, and only if they spell the name in question.
    """
    needs = _listed(root.file.summary.needs for root in roots)
    supplies = [module.file.summary.supplies for module in graph.modules]
    projects = [root.project for root in roots if isinstance(root.project, Project)]
    for told in dict.fromkeys(name for project in projects for name in project.host_beliefs):
        supplies.append(f"[belief({term(told)}),any_entry({term(told)})]")
    answers: list[list[dict[str, Any]]] = _ask(f"unmet({needs},{_listed(supplies)})")
    subjects = {subject for file in answers for answer in file for subject in answer["subjects"]}
    if subjects and (nearby := _neighbours_supplies(subjects, graph, finder)):
        answers = _ask(f"unmet({needs},{_listed(supplies + nearby)})")
    return [[diagnostic(answer["problem"]) for answer in file] for file in answers]


def _neighbours_supplies(subjects: set[str], graph: Graph, finder: Finder) -> list[str]:
    supplies = []
    allowance = _MOST_NEIGHBOUR_TEXT
    for _, path in zip(range(_MOST_NEIGHBOURS), finder.neighbours(graph), strict=False):
        with suppress(OSError):
            source, errors = finder.read(path)
            spelled = subjects.intersection(word_pattern(source.text).findall(source.text))
            if spelled and len(source.text) <= allowance:
                allowance -= len(source.text)
                supplies.append(parsed_file(source, errors).summary.supplies)
            elif spelled:
                supplies.append(_listed(f"unread({term(word)})" for word in sorted(spelled)))
    return supplies


def _listed(terms: Iterable[str]) -> str:
    return f"[{','.join(terms)}]"
