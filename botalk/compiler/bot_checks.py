"""Checks a bot as a whole: what `play` would refuse in its botalk.toml, and what would go wrong later."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, product
from pathlib import Path

from botalk import stdlib
from botalk.compiler import abot_checks
from botalk.compiler.bot_linking import Clashes, find_clashes, find_named
from botalk.compiler.bridge import bot_queries
from botalk.compiler.bridge.bot_queries import Name
from botalk.compiler.diagnostic import Diagnostic, Fix
from botalk.compiler.linking import diagnostics_of, link_all
from botalk.compiler.modules import Finder, Graph, Module, identity
from botalk.compiler.roles import role_combinations
from botalk.project import Project, ProjectError, closest


def is_meant_to_play(project: Project) -> bool:
    """`everyone` alone makes no bot, but it has no other use: `extends` or the roles were forgotten."""
    return project.is_bot or bool(project.everyone)


class CheckedBot:
    def __init__(self, project: Project, overlay: Mapping[Path, str]) -> None:
        self.project = project
        finder = Finder(overlay)
        named, self.errors = find_named(project, finder)
        self._graph = finder.graph([module.source.path for module in named.values()], project)
        links = {name: module.link for name, module in named.items()}
        clashes, errors = find_clashes(project, self._graph.linkables(), links)
        self.errors += errors
        self.warnings = [
            *_unknown_classes(project),
            *_role_clashes(project, clashes),
            *abot_checks.project_warnings(project, named),
        ]
        if not self.errors:
            self.warnings += _unknown_tunables(project, finder, self._graph)
        self.own_modules: list[Module] = []
        # Their warnings are for whoever checks the bot that has them.
        self.inherited_modules: list[Module] = []
        for module in self._graph.modules:
            if project.is_standard or not stdlib.contains(module.source.path):
                is_inherited = project.ancestor_with(module.source.path.parent)
                (self.inherited_modules if is_inherited else self.own_modules).append(module)
        self._named = named

    def module_errors(self, checked: Collection[Path]) -> list[ProjectError]:
        """One for each of its modules that has errors, other than those whose real paths are given."""
        modules = self.own_modules + self.inherited_modules
        others = [module for module in modules if identity(module.source.path) not in checked]
        if not others:
            return []
        links = link_all(self._graph)
        errors = []
        for module, found in diagnostics_of({module: links[module] for module in others}).items():
            if first := next((each for each in found if each.severity == "error"), None):
                errors.append(self._module_error(module, first))
        return errors

    def _module_error(self, module: Module, first: Diagnostic) -> ProjectError:
        project, source = self.project, module.source
        message = f"{source.path} has an error on line {source.position(first.start)[0]}: {first.message}"
        spans = (
            project.span(*each) for each in project.named_modules() if self._named.get(each[1]) is module
        )
        hint = f"`botalk check {project.path}` shows the errors of all its modules"
        return ProjectError(project.path, project.text, message, next(spans, (0, 0)), hint)


def _unknown_classes(project: Project) -> list[Diagnostic]:
    names = [
        Name(name, *project.span(("roles", index, key), name))
        for index, role in enumerate(project.own_roles)
        for key, classes in (("classes", role.classes), ("without", role.without))
        for name in dict.fromkeys(classes)
    ]
    return bot_queries.class_warnings(names)


def _unknown_tunables(project: Project, finder: Finder, graph: Graph) -> Iterator[Diagnostic]:
    for name in dict.fromkeys(tunable.module for tunable in project.tunables):
        if finder.find(name, project.path.parent, project) not in graph.modules:
            span = project.span(("tunable", name))
            close = closest(name, sorted({module.file.summary.name for module in graph.modules} - {name}))
            yield Diagnostic(
                "warning",
                "unknown-name",
                f"this bot runs no module `{name}`, so it cannot be tuned",
                *span,
                close and f"did you mean `{close}`?",
                fixes=(Fix(*span, close),) if close else (),
            )


def _role_clashes(project: Project, clashes: Clashes) -> Iterator[Diagnostic]:
    # Modules that are sure to meet have an error instead.
    possible = {
        names: clash
        for names, clash in clashes.items()
        if names.isdisjoint(project.everyone)
        and not any(names.issubset(role.modules) for role in project.roles)
    }
    if not possible:
        return
    for matched, example in role_combinations(project.roles).items():
        for first, second in combinations(matched, 2):
            for names in product(project.roles[first].modules, project.roles[second].modules):
                if clash := possible.pop(frozenset(names), None):
                    # The later role is blamed, unless it is inherited.
                    index, name = (second, names[1]) if second < len(project.own_roles) else (first, names[0])
                    roles = f"{project.role_name(first)} and {project.role_name(second)}"
                    is_mixed = first < len(project.own_roles) <= second
                    yield Diagnostic(
                        "warning",
                        "role-clash",
                        f"`{example.template}` matches both {roles}, but {clash.message}",
                        *project.span(("roles", index, "modules"), name),
                        "a match ends when one appears; rename one, let one module use the other, "
                        f"or part the roles with `{'excludes' if is_mixed else 'without'}`",
                    )
