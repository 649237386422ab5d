"""`--allow-python`, and the helpers of the agents that `run` and `repl` are given."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from botalk.cli.display.streams import note
from botalk.helpers import Helpers
from botalk.helpers.trust import ALLOW_PYTHON
from botalk.project import nearest_helper_files
from botalk.project.helper_files import HelperFile
from botalk.runtime import Module
from botalk.runtime.values.code import with_dependencies


def allow_python_option(whose: str) -> Callable[[Any], Any]:
    return click.option(ALLOW_PYTHON, is_flag=True, help=f"Run the Python helpers of {whose}.")


def note_resumed(files: Iterable[HelperFile]) -> None:
    if paths := dict.fromkeys(file.path for file in files):
        note(f"Importing {', '.join(paths)} anew: a save holds neither the code nor the state of helpers.")


class Supply(NamedTuple):
    """The helpers of one project, and the modules that have them."""

    files: Sequence[HelperFile]
    modules: Collection[Module]


def supplies_of(roots: Iterable[tuple[Path, Module]]) -> list[Supply]:
    """For files that have compiled, each with its module."""
    by_folder: dict[Path, list[Module]] = {}
    for path, root in roots:
        by_folder.setdefault(path.parent, []).append(root)
    found = (
        Supply(nearest_helper_files(folder), with_dependencies(own)) for folder, own in by_folder.items()
    )
    return [each for each in found if each.files]


def supply_all(helpers: Helpers, supplies: Sequence[Supply]) -> None:
    """For a module that several projects share, the first counts. Raises SetupError."""
    for each in reversed(supplies):
        helpers.supply(*each)
