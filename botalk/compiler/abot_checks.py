"""The warnings about what a bot takes from ABot or an ancestor, or loses of it, without meaning to."""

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
    """`named` has the project's modules, with their Uses followed."""
    if project.parent:
        yield from _replaced_services(project, project.parent, named)
        yield from _replaced_modules(project, project.parent, named)
    if project.extends_standard:
        return
    standard = {
        Name(name, *project.span(place, name)): named[name].file.summary.interface
        for place, name in project.named_modules()
        if name in named and _is_standard(named[name]) and not project.inherits(place, name)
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
    if project and (project.extends_standard or _runs_a_standard_service(_services(project, overlay))):
        return []
    interfaces = {
        name: [each.file.summary.interface for each in with_used([used])] for name, used in standard.items()
    }
    return bot_queries.borrowed_uses(module.file.summary.interface, interfaces)


def _services(project: Project, overlay: Mapping[Path, str]) -> list[Module]:
    return Finder(overlay).used_by(project.path, project.services)


def _replaced_services(
    project: Project, parent: Project, named: Mapping[str, Module]
) -> Iterator[Diagnostic]:
    """Whoever lists an inherited service knows that the list replaces them."""
    if not project.replaces_services or not set(parent.services).isdisjoint(project.services):
        return
    kept = _inherited_names(project, map(named.get, project.services))
    if lost := [f"`{name}`" for name in parent.services if name not in kept]:
        listed = " and ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
        message = f"`services` replaces {parent.name}'s, so this bot does not run {listed}"
        span = project.span(("services",))
        if len(lost) == len(parent.services):
            hint, fixes = "to add to them, call it `extra_services`", [Fix(*span, "extra_services")]
        else:
            hint, fixes = "list those that you want to keep", []
        yield Diagnostic("warning", "replaced-services", message, *span, hint, fixes=tuple(fixes))


def _replaced_modules(project: Project, parent: Project, named: Mapping[str, Module]) -> Iterator[Diagnostic]:
    """A replacement is meant if it lies beside botalk.toml, is named there, or uses an inherited module."""
    inherited = {name for place, name in project.named_modules() if project.inherits(place, name)}
    inherited -= {name for place, name in project.named_modules() if not project.inherits(place, name)}
    for name, module in named.items():
        path, folders = module.source.path, project.own_folders[1:]
        if name in inherited and path.parent in folders and not _inherited_names(project, [module]):
            # Both bots may have the same library on their paths.
            if identity(path.parent) in map(identity, parent.folders):
                continue
            entry = project.paths[folders.index(path.parent)]
            yield Diagnostic(
                "warning",
                "shadowed-module",
                f"{path} takes the place of {parent.name}'s module `{name}`",
                *project.span(("paths",), entry),
                "rename it; or, if it is meant to, move it beside this file",
            )


def _runs_a_standard_service(services: Iterable[object]) -> bool:
    return not _standard_names(services).isdisjoint(standard_project().services)


def _inherited_names(project: Project, modules: Iterable[object]) -> set[str]:
    """The names of the modules of ABot and of the project's ancestors, among these and all that they use."""
    return {
        module.file.summary.name
        for module in with_used(modules)
        if _is_standard(module) or project.ancestor_with(module.source.path.parent)
    }


def _standard_names(modules: Iterable[object]) -> set[str]:
    """The names of ABot's modules among these and all that they use."""
    return {module.file.summary.name for module in with_used(modules) if _is_standard(module)}


def _is_standard(module: Module) -> bool:
    return identity(module.source.path).is_relative_to(identity(stdlib.STANDARD_BOT))
