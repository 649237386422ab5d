"""Follows `extends`, from a botalk.toml to the last bot of its chain."""

import json
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from botalk.files import file_names, is_source_name, module_name
from botalk.project.helper_files import HelperFile, read_helper_files
from botalk.project.model import FILE_NAME, STANDARD_NAME, DeclaredRole, Project, ProjectError, Role
from botalk.project.reading import nearest_project_file, read_alone, relative_like
from botalk.project.spelling import closest, did_you_mean
from botalk.stdlib import STANDARD_BOT

_LONGEST_CHAIN = 32
_EXTENDS = ("extends",)


def read_project(path: Path, unsaved: Callable[[Path], str | None] = lambda _: None) -> Project:
    """With all that it extends. Raises ProjectError, at the first mistake in any of their files.

    `unsaved` gives the text that stands in for a file's, if there is one.
    """
    chain = [read_alone(path, unsaved(path))]
    while chain[-1].extends:
        file = _parent_file(chain[-1], chain[-1].extends)
        _refuse_circle(chain, file)
        if len(chain) == _LONGEST_CHAIN:
            raise chain[0].error(_EXTENDS, f"makes a chain of more than {_LONGEST_CHAIN} bots")
        chain.append(read_alone(file, unsaved(file)) if file.name == FILE_NAME else _single_file(file))
    parent = None
    for each in reversed(chain):
        parent = project = replace(each, parent=parent)
        _check_excludes(project)
        _check_helpers(project)
    return project


def standard_project() -> Project:
    return read_project(STANDARD_BOT / FILE_NAME)


def nearest_helper_files(folder: Path) -> tuple[HelperFile, ...]:
    """Those of the nearest botalk.toml. Raises ProjectError or OSError."""
    file = nearest_project_file(folder)
    return read_helper_files(read_project(file).python) if file else ()


def _parent_file(child: Project, entry: str) -> Path:
    """A botalk.toml, or a bot's only file."""
    if entry == STANDARD_NAME:
        return STANDARD_BOT / FILE_NAME
    path = child.path.parent / entry
    # Path's own tests can raise.
    if os.path.isdir(path):  # noqa: PTH112
        path /= FILE_NAME
        if not os.path.lexists(path):
            hint = "to use the modules in a folder, put it in `paths`"
            raise child.error(_EXTENDS, f"names the folder `{entry}`, which has no {FILE_NAME}", hint)
    elif not os.path.exists(path):  # noqa: PTH110
        raise child.error(_EXTENDS, f"names `{entry}`, which cannot be found", _missing_hint(path, entry))
    elif path.name != FILE_NAME and not is_source_name(path.name):
        hint = f"name a folder, its {FILE_NAME} or a .bt file"
        raise child.error(_EXTENDS, f"names `{entry}`, which is not a bot", hint)
    elif path.name != FILE_NAME and not path.stem.isidentifier():
        hint = "rename it, with only letters, digits and _"
        raise child.error(_EXTENDS, f"names `{entry}`, which is not named as a module is", hint)
    return relative_like(path, Path(os.path.realpath(path.parent))) / path.name


def _missing_hint(path: Path, entry: str) -> str:
    if entry.strip().casefold() == STANDARD_NAME.casefold():
        return f'the standard bot is "{STANDARD_NAME}"'
    if "\\" in entry and os.sep == "/":
        return "write / between folders"
    try:
        names = [each.name for each in path.parent.iterdir()]
    except (OSError, ValueError):
        names = []
    if close := closest(path.name, names):
        return f"did you mean `{Path(entry).with_name(close).as_posix()}`?"
    return f'give a path from this file\'s folder, or "{STANDARD_NAME}" for the standard bot'


def _refuse_circle(chain: list[Project], file: Path) -> None:
    folders = [os.path.realpath(each.path.parent) for each in chain]
    if file.name == FILE_NAME and (folder := os.path.realpath(file.parent)) in folders:
        first, *others = chain[folders.index(folder) :]
        through = f", through {' and '.join(str(each.path) for each in others)}" if others else ""
        raise first.error(_EXTENDS, f"makes this bot extend itself{through}")


def _single_file(file: Path) -> Project:
    """A bot whose every unit runs the file. As in a match of its own, it has its project's helpers."""
    # `Uses: Guard` finds guard.bt, but only `Uses: my_Guard` finds my_Guard.bt.
    name = module_name(file)
    role = Role(("Unit",), (), (name if f"{file.stem}.bt" in file_names(name) else file.stem,))
    nearest = nearest_project_file(file.parent)
    python = read_alone(nearest).python if nearest else ()
    return Project(file, "", file.stem, (file.parent,), (), (DeclaredRole(role),), python=python)


def _check_helpers(project: Project) -> None:
    """Extending a bot must not run its Python unasked, even if it gains some later."""
    named = set(map(os.path.realpath, project.python))
    inherited = project.parent.python if project.parent else ()
    if unnamed := [file for file in inherited if os.path.realpath(file) not in named]:
        folder = os.path.realpath(project.path.parent)
        entries = [Path(os.path.relpath(file, folder)).as_posix() for file in (*project.python, *unnamed)]
        cause = f"names a bot with Python helpers, {unnamed[0]}, which run only if this file names them too"
        hint = (
            f"if you trust them, put python = {json.dumps(entries, ensure_ascii=False)} under a [host] line"
        )
        raise project.error(_EXTENDS, cause, hint)


def _check_excludes(project: Project) -> None:
    for index, declared in enumerate(project.declared_roles):
        if declared.excludes and (error := _excludes_error(project, index, declared)):
            raise error


def _excludes_error(project: Project, index: int, declared: DeclaredRole) -> ProjectError | None:
    place, parent = ("roles", index, "excludes"), project.parent
    if parent is None:
        hint = "add `extends`; to part two roles of one bot, use `without`"
        return project.error(place, "has no inherited roles to exclude", hint)
    inherited = dict.fromkeys(name for role in parent.roles for name in role.modules)
    for name in () if declared.excludes is True else declared.excludes:
        if name not in inherited:
            hint = did_you_mean(name, inherited) or f"they have {', '.join(inherited) or 'no module'}"
            error = project.error(place, f"has `{name}`, which is in no inherited role", hint, name=name)
            error.replacement = closest(name, inherited)
            return error
    return None
