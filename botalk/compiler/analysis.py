"""Checks files together with the modules that they use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from botalk.compiler.abot_checks import uses_warnings
from botalk.compiler.bot_checks import CheckedBot, is_meant_to_play
from botalk.compiler.bridge import queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.helper_checks import helper_warnings
from botalk.compiler.inference import Inference
from botalk.compiler.linking import diagnostics_of, link_all
from botalk.compiler.modules import Finder, Graph, Module, identity
from botalk.compiler.program_warnings import infer_each, program_warnings
from botalk.compiler.project_reports import bot_reports, lenient_reports, project_report, settings_report
from botalk.compiler.report import Report
from botalk.compiler.silencing import silenced
from botalk.compiler.source import Source
from botalk.files import is_test_name
from botalk.project import FILE_NAME, Project, ProjectError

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
        # By the path of a file that was checked, its whole program. An editor goes on asking about it.
        self.inferences: dict[Path, Inference] = {}

    def check(self, paths: Sequence[Path], project_files: Sequence[Path] = ()) -> list[Report]:
        """A report for each file given, then the errors of the modules that they use, then each botalk.toml.

        A botalk.toml among the paths stands for its bot, with all its own modules. Those of the other paths,
        and `project_files`, are checked too; but what would keep their bots from playing is only a warning.

        Raises OSError if a given file cannot be read, and ToolMissing without SWI-Prolog.
        """
        given = [path for path in paths if path.name == FILE_NAME]
        analysis = self.analyse([path for path in paths if path.name != FILE_NAME], whole_program=True)
        reports = list(analysis.reports)
        finder = Finder(self.overlay)
        for project in dict.fromkeys(map(finder.project_in, given)):
            reports += self._check_project(project)
        checked = {identity(module.source.path) for module in analysis.graph.modules}
        checked |= {identity(report.source.path) for report in reports}
        nearby = [root.project.path for root in analysis.graph.roots if root.project]
        for project in dict.fromkeys(map(finder.project_in, [*nearby, *project_files])):
            if identity(project.path) not in checked:
                reports += (
                    each for each in lenient_reports(project, self.overlay, checked) if each.diagnostics
                )
        return _merged(reports)

    def _check_project(self, project: Project | ProjectError) -> list[Report]:
        if isinstance(project, ProjectError):
            return [project_report(project)]
        if not is_meant_to_play(project):
            return [settings_report(project)]
        bot = CheckedBot(project, self.overlay)
        own = self.analyse(
            [module.source.path for module in bot.own_modules], bot.project, whole_program=True
        )
        inherited = self.analyse([module.source.path for module in bot.inherited_modules], bot.project)
        errors = [
            Report(each.source, [found for found in each.diagnostics if found.severity == "error"])
            for each in inherited.reports
            if each.has_errors
        ]
        return [*bot_reports(bot), *own.reports, *errors]

    def analyse(
        self, paths: Sequence[Path], project: Project | None = None, *, whole_program: bool = False
    ) -> Analysis:
        """The warnings that need the `whole_program` are left out unless it is asked for."""
        finder = Finder(self.overlay)
        graph = finder.graph(paths, project)
        links = link_all(graph)
        found = diagnostics_of(links)
        broken = {module: module.project for module in links if isinstance(module.project, ProjectError)}
        for module in broken:
            # Without its project's paths, a module that is not found proves nothing.
            found[module] = [each for each in found[module] if each.code != "unknown-module"]
        # A used module that could not be read may create any name, so its users get no such warning.
        complete = {
            root: links[root].context for root in graph.roots if links[root].complete and root not in broken
        }
        if whole_program:
            inferences = infer_each(complete, self.overlay)
            self.inferences.update((root.source.path, each) for root, each in inferences.items())
            for root, warnings in program_warnings(complete, inferences, graph, finder).items():
                found[root] += [each for each in warnings if not _is_about_a_test(each, root.source)]
        for root in dict.fromkeys(graph.roots):
            if root.file.summary.valid_syntax:
                found[root] += uses_warnings(root, self.overlay)
                found[root] += helper_warnings(root, links[root].context) if whole_program else []
            kept = [each for each in found[root] if not _is_about_the_host(each, root)]
            found[root] = silenced(
                root.source, kept, root.project if isinstance(root.project, Project) else None
            )
        reports = [Report.of(root.source, found.pop(root)) for root in dict.fromkeys(graph.roots)]
        for module, diagnostics in found.items():
            if errors := [each for each in diagnostics if each.severity == "error"]:
                reports.append(Report.of(module.source, errors))
        reports += map(project_report, dict.fromkeys(broken.values()))
        return Analysis(graph, {module: link.context for module, link in links.items()}, reports)


def _merged(reports: list[Report]) -> list[Report]:
    """One report for each file, though it may have been checked alone and as a part of several bots."""
    by_file: dict[Path, list[Report]] = {}
    for report in reports:
        by_file.setdefault(identity(report.source.path), []).append(report)
    return [
        Report.of(same[0].source, dict.fromkeys(each for report in same for each in report.diagnostics))
        for same in by_file.values()
    ]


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
