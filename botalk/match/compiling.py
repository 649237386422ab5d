"""From a bot's files to the plain data that a `Bot` is made of."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from botalk.compiler.bot_linking import find_clashes, find_named
from botalk.compiler.bridge import answer_cache
from botalk.compiler.errors import CompileError
from botalk.compiler.modules import Finder
from botalk.compiler.program import Program, compile_program
from botalk.compiler.project_reports import project_report
from botalk.files import is_source_name
from botalk.match.compiled import CompiledBot, CompiledModule
from botalk.project import FILE_NAME, Project, ProjectError, Role, nearest_helper_files, read_project
from botalk.project.helper_files import read_helper_files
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
                return _compile_project(read_project(path), traced, {})
        except ProjectError as error:
            raise CompileError([project_report(error)]) from error
    if not is_source_name(path.name):
        raise SetupError(f"{path} is not a bot; name a folder, its {FILE_NAME} or a .bt file")
    program = compile_program([path], traced=traced)
    every_unit = Role(("Unit",), (), tuple(program.roots))
    helpers = nearest_helper_files(path.parent)
    return CompiledBot(path.stem, str(path), _modules(program), (), (every_unit,), {}, helpers=helpers)


def compile_with(project: Project, name: str, path: Path, text: str) -> CompiledBot:
    """The bot as it would be with this text at `path`, and that module last in `everyone`.

    Raises CompileError or ProjectError.
    """
    project = replace(project, own_everyone=(*project.own_everyone, name))
    with answer_cache.for_program([project.path], "bot with a module"):
        return _compile_project(project, False, {path: text})


def _compile_project(project: Project, traced: bool, overlay: Mapping[Path, str]) -> CompiledBot:
    named, errors = find_named(project, Finder(overlay))
    if errors:
        raise errors[0]
    paths = [module.source.path for module in named.values()]
    program = compile_program(paths, project=project, traced=traced, overlay=overlay)
    links = dict(zip(named, program.roots, strict=True))
    clashes, errors = find_clashes(project, program.linkables, links)
    if errors:
        raise errors[0]
    return CompiledBot(
        project.name,
        str(project.path),
        _modules(program),
        tuple(links[name] for name in project.services),
        tuple(replace(role, modules=tuple(links[name] for name in role.modules)) for role in project.roles),
        {frozenset(links[name] for name in pair): clash.message for pair, clash in clashes.items()},
        tuple(links[name] for name in project.everyone),
        read_helper_files(project.python),
    )


def _modules(program: Program) -> dict[str, CompiledModule]:
    return {
        link: CompiledModule(str(unit.path), unit.text, unit.python) for link, unit in program.units.items()
    }
