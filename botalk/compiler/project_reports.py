"""The report on a botalk.toml."""

from collections.abc import Collection, Mapping
from pathlib import Path

from botalk.compiler.bot_checks import CheckedBot, is_meant_to_play
from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.report import Report
from botalk.compiler.silencing import silenced
from botalk.compiler.source import Source
from botalk.project import Project, ProjectError


def project_report(error: ProjectError) -> Report:
    return Report(Source(error.path, error.text), [_project_error(error)])


def settings_report(project: Project, *found: Diagnostic) -> Report:
    source = Source(project.path, project.text)
    return Report.of(source, silenced(source, list(found), project))


def bot_report(bot: CheckedBot) -> Report:
    return settings_report(bot.project, *map(_project_error, bot.errors), *bot.warnings)


def lenient_report(
    project: Project | ProjectError, overlay: Mapping[Path, str], checked: Collection[Path]
) -> Report:
    """With warnings in place of errors. `checked` has the real paths of the files that are reported apart."""
    if isinstance(project, ProjectError):
        return Report(Source(project.path, project.text), [_unplayable(project)])
    if not is_meant_to_play(project):
        return settings_report(project)
    bot = CheckedBot(project, overlay)
    return settings_report(project, *map(_unplayable, bot.errors + bot.module_errors(checked)), *bot.warnings)


def _project_error(error: ProjectError) -> Diagnostic:
    fixes = (Fix(*error.span, error.replacement),) if error.replacement else ()
    return Diagnostic("error", "project", error.message, *error.span, error.hint, fixes=fixes)


def _unplayable(error: ProjectError) -> Diagnostic:
    message, fixes = f"this bot cannot play: {error.message}", _project_error(error).fixes
    return Diagnostic("warning", "unplayable-bot", message, *error.span, error.hint, fixes=fixes)
