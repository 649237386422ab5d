"""The report on a botalk.toml."""

from collections.abc import Callable, Collection, Mapping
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


def bot_reports(bot: CheckedBot) -> list[Report]:
    return _reports(bot, bot.errors, _project_error)


def lenient_reports(
    project: Project | ProjectError, overlay: Mapping[Path, str], checked: Collection[Path]
) -> list[Report]:
    """With warnings in place of errors. `checked` has the real paths of the files that are reported apart."""
    if isinstance(project, ProjectError):
        return [Report(Source(project.path, project.text), [_unplayable(project)])]
    if not is_meant_to_play(project):
        return [settings_report(project)]
    bot = CheckedBot(project, overlay)
    return _reports(bot, bot.errors + bot.module_errors(checked), _unplayable)


def _reports(
    bot: CheckedBot, errors: list[ProjectError], shown: Callable[[ProjectError], Diagnostic]
) -> list[Report]:
    """The bot's own, then one for each error in a botalk.toml that it extends."""
    project = bot.project
    own = [shown(error) for error in errors if error.path == project.path]
    inherited = [
        Report(Source(error.path, error.text), [shown(error)])
        for error in errors
        if error.path != project.path
    ]
    return [settings_report(project, *own, *bot.warnings), *inherited]


def _project_error(error: ProjectError) -> Diagnostic:
    fixes = (Fix(*error.span, error.replacement),) if error.replacement else ()
    return Diagnostic("error", "project", error.message, *error.span, error.hint, fixes=fixes)


def _unplayable(error: ProjectError) -> Diagnostic:
    message, fixes = f"this bot cannot play: {error.message}", _project_error(error).fixes
    return Diagnostic("warning", "unplayable-bot", message, *error.span, error.hint, fixes=fixes)
