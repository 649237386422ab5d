"""The warnings about what a bot takes from ABot, the standard bot, or loses of it, without meaning to."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from botalk import stdlib
from botalk.compiler.bridge import bot_queries
from botalk.compiler.bridge.bot_queries import Name
from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.modules import Finder, Module, identity, with_used
from botalk.files import is_test_name
from botalk.project import Project, ProjectError, standard_project


def project_warnings(project: Project, named: Mapping[str, Module]) -> Iterator[Diagnostic]:
    """`project` is extended, and `named` has its modules, with their Uses followed."""
    if project.extends:
        yield from _replaced_services(project, named)
        yield from _replaced_modules(project, named)
        return
    standard = {
        Name(name, *project.span(place, name)): named[name].file.summary.interface
        for place, name in project.named_modules()
        if name in named and _is_standard(named[name])
    }
    if standard and not _runs_a_standard_service(named.get(name) for name in project.services):
        yield from bot_queries.borrowed_modules(standard)


def uses_warnings(module: Module, overlay: Mapping[Path, str]) -> list[Diagnostic]:
    """For a Uses line that finds a module of ABot where a file of the user's own was likely meant."""
    standard = {
        name: used
        for name, used in zip(module.file.summary.uses, module.uses, strict=True)
        if isinstance(used, Module) and _is_standard(used)
    }
    path, project = module.source.path, module.project
    if not standard or stdlib.contains(path) or is_test_name(path.name) or isinstance(project, ProjectError):
        return []
    if project and (project.extends or _runs_a_standard_service(_services(project, overlay))):
        return []
    interfaces = {
        name: [each.file.summary.interface for each in with_used([used])] for name, used in standard.items()
    }
    return bot_queries.borrowed_uses(module.file.summary.interface, interfaces)


def _services(project: Project, overlay: Mapping[Path, str]) -> list[Module]:
    return Finder(overlay).used_by(project.path, project.services)


def _replaced_services(project: Project, named: Mapping[str, Module]) -> Iterator[Diagnostic]:
    """Whoever lists one of ABot's services knows that the list replaces them."""
    standard = standard_project().services
    if not project.replaces_services or not set(standard).isdisjoint(project.services):
        return
    kept = _standard_names(named.get(name) for name in project.services)
    if lost := [f"`{name}`" for name in standard if name not in kept]:
        listed = " and ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
        message = f"`services` replaces ABot's, so this bot does not run {listed}"
        span = project.span(("services",))
        if len(lost) == len(standard):
            hint, fixes = "to add to them, call it `extra_services`", [Fix(*span, "extra_services")]
        else:
            hint, fixes = "list those that you want to keep", []
        yield Diagnostic("warning", "replaced-services", message, *span, hint, fixes=tuple(fixes))


def _replaced_modules(project: Project, named: Mapping[str, Module]) -> Iterator[Diagnostic]:
    """A replacement is meant if it lies beside botalk.toml, is named there, or uses a part of ABot."""
    inherited = {name for place, name in project.named_modules() if project.inherits(place, name)}
    inherited -= {name for place, name in project.named_modules() if not project.inherits(place, name)}
    for name, module in named.items():
        path = module.source.path
        if name in inherited and path.parent in project.folders[1:] and not _standard_names([module]):
            entry = project.paths[project.folders[1:].index(path.parent)]
            yield Diagnostic(
                "warning",
                "shadowed-module",
                f"{path} takes the place of ABot's module `{name}`",
                *project.span(("paths",), entry),
                "rename it; or, if it is meant to, move it beside this file",
            )


def _runs_a_standard_service(services: Iterable[object]) -> bool:
    return not _standard_names(services).isdisjoint(standard_project().services)


def _standard_names(modules: Iterable[object]) -> set[str]:
    """The names of ABot's modules among these and all that they use."""
    return {module.file.summary.name for module in with_used(modules) if _is_standard(module)}


def _is_standard(module: Module) -> bool:
    return identity(module.source.path).is_relative_to(identity(stdlib.STANDARD_BOT))
