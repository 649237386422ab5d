"""From a bot's files to the plain data that a `Bot` is made of."""

import os
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

from botalk.compiler.analysis import project_report
from botalk.compiler.bridge import answer_cache, queries
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.errors import CompileError
from botalk.compiler.modules import Finder, Missing, Unreadable
from botalk.compiler.program import Program, compile_program
from botalk.files import is_source_name
from botalk.match.compiled import CompiledBot, CompiledModule
from botalk.project import FILE_NAME, Project, ProjectError, Role, did_you_mean, extended, read_project
from botalk.worlds.rts.game import SetupError


def compile_bot(path: Path, *, traced: bool = False) -> CompiledBot:
    """Raises CompileError for a mistake in its files, SetupError if it is no bot, OSError or ToolMissing."""
    if path.is_dir():
        if not os.path.lexists(path / FILE_NAME):
            raise SetupError(f"{path} has no {FILE_NAME}, so it is not a bot; `botalk new` makes one")
        path /= FILE_NAME
    if path.name == FILE_NAME:
        try:
            with answer_cache.for_program([path], "bot"):
                return _compile_project(extended(read_project(path)), traced, {})
        except ProjectError as error:
            raise CompileError([project_report(error)]) from error
    if not is_source_name(path.name):
        raise SetupError(f"{path} is not a bot; name a folder, its {FILE_NAME} or a .bt file")
    program = compile_program([path], traced=traced)
    every_unit = Role(("Unit",), (), tuple(program.roots))
    return CompiledBot(path.stem, str(path), _modules(program), (), (every_unit,), {})


def compile_with(project: Project, name: str, path: Path, text: str) -> CompiledBot:
    """The bot as it would be with this text at `path`, and that module last in `everyone`.

    Raises CompileError or ProjectError.
    """
    project = replace(extended(project), everyone=(*project.everyone, name))
    with answer_cache.for_program([project.path], "bot with a module"):
        return _compile_project(project, False, {path: text})


def _compile_project(project: Project, traced: bool, overlay: Mapping[Path, str]) -> CompiledBot:
    files = _files(project, overlay)
    program = compile_program(list(files.values()), project=project, traced=traced, overlay=overlay)
    links = dict(zip(files, program.roots, strict=True))
    clashes = _clashes(project, program, links)
    for number, role in enumerate(project.roles, 1):
        for pair in combinations(role.modules, 2):
            if clash := clashes.get(frozenset(pair)):
                raise project.error(number, "modules", f"cannot go together: {clash.message}", clash.hint)
    for modules, clash in clashes.items():
        if not modules.isdisjoint(project.everyone):
            raise project.error(0, "everyone", f"cannot go with every module: {clash.message}", clash.hint)
    _refuse_larger_clashes(project, program, links)
    return CompiledBot(
        project.name,
        str(project.path),
        _modules(program),
        tuple(links[name] for name in project.services),
        tuple(replace(role, modules=tuple(links[name] for name in role.modules)) for role in project.roles),
        {frozenset(links[name] for name in pair): clash.message for pair, clash in clashes.items()},
        tuple(links[name] for name in project.everyone),
    )


def _modules(program: Program) -> dict[str, CompiledModule]:
    return {
        link: CompiledModule(str(unit.path), unit.text, unit.python) for link, unit in program.units.items()
    }


def _files(project: Project, overlay: Mapping[Path, str]) -> dict[str, Path]:
    """The file of each module that the project names."""
    named = [(0, "services", name) for name in project.services]
    named += [(n, "modules", name) for n, role in enumerate(project.roles, 1) for name in role.modules]
    if not named:
        hint = "add a [[roles]] table with `classes` and `modules`"
        raise project.error(0, "roles", "and `services` are both empty, so this bot would do nothing", hint)
    named += [(0, "everyone", name) for name in project.everyone]
    finder = Finder(overlay)
    files = {}
    for number, key, name in named:
        found = finder.find(name, project.path.parent, project)
        if isinstance(found, Missing):
            hint = did_you_mean(name, found.other_modules) or (
                f"there is no {' or '.join(found.file_names)} beside this file, on its paths "
                "or in the standard library"
            )
            raise project.error(number, key, f"names the module `{name}`, which cannot be found", hint)
        if isinstance(found, Unreadable):
            raise project.error(number, key, f"names the module `{name}`, which cannot be read", found.why)
        files[name] = found.source.path
    return files


def _clashes(
    project: Project, program: Program, links: Mapping[str, str]
) -> dict[frozenset[str], Diagnostic]:
    """Of the pairs of modules that could meet in one agent, those that clash, and why."""
    in_roles = [name for role in project.roles for name in role.modules]
    pairs = [*combinations(dict.fromkeys([*project.everyone, *in_roles]), 2)]
    pairs += product(project.everyone, project.services)
    linked = {pair: (links[pair[0]], links[pair[1]]) for pair in pairs}
    reasons = queries.clashes(program.linkables, list(linked.values()))
    return {frozenset(pair): reasons[linked[pair]] for pair in pairs if linked[pair] in reasons}


def _refuse_larger_clashes(project: Project, program: Program, links: Mapping[str, str]) -> None:
    """Rules can make a circle through three modules or more, of which no two clash."""
    agents = [(0, "everyone", project.everyone)]
    agents += [(0, "services", (*project.everyone, name)) for name in project.services]
    agents += [(n, "modules", (*project.everyone, *role.modules)) for n, role in enumerate(project.roles, 1)]
    groups = [tuple(links[name] for name in names) for _, _, names in agents]
    reasons = queries.clashes(program.linkables, groups)
    for (number, key, _), group in zip(agents, groups, strict=True):
        if clash := reasons.get(group):
            raise project.error(number, key, f"cannot go together: {clash.message}", clash.hint)
