"""The module that sets a candidate's numbers: its text, its name and its file."""

import os
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import TypeAlias

from botalk import stdlib
from botalk.compiler.formatter import format_source
from botalk.compiler.modules import Finder, Missing, Unreadable
from botalk.compiler.source import Source, read_source
from botalk.files import write_atomically
from botalk.project import Project, Tunable
from botalk.worlds.rts.game import SetupError

# A value for each tunable entry, keyed as in botalk.toml: "Habit|Work|Nap".
Numbers: TypeAlias = Mapping[str, float]

_NAME = "Tuned"
_HEADER = "// Written by `botalk tune`, which may replace this file while this line is here.\n"


def written(number: float) -> str:
    """As a Botalk literal: with no exponent, and no point if it is whole."""
    return str(int(number)) if number == int(number) else format(Decimal(repr(number)), "f")


def override_text(name: str, tunables: Sequence[Tunable], numbers: Numbers) -> str:
    uses = ", ".join(dict.fromkeys(each.module for each in tunables))
    lines = "".join(f"Belief:{each.entry} = {written(numbers[each.entry])};\n" for each in tunables)
    text = f"{_HEADER}Agent: {name}\nUses: {uses}\nInitBeliefs: {{\n{lines}}}\n"
    # If it cannot be parsed, compiling it will say why.
    return format_source(Source.of(Path(f"{name}.bt"), text)) or text


def free_name(taken: Collection[str]) -> str:
    """Tuned, or Tuned2 and so on, so that a bot that uses an earlier result keeps it."""
    names = (_NAME if number == 1 else f"{_NAME}{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def override_file(name: str, folder: Path, project: Project | None) -> Path:
    """Where a bot in that folder would find the module. Raises SetupError if it may not be written."""
    found = Finder().find(name, folder, project)
    if isinstance(found, Unreadable):
        raise SetupError(f"cannot read {found.why}")
    path = folder / found.file_names[-1] if isinstance(found, Missing) else found.source.path
    if path.parent != folder:
        raise SetupError(f"there is a module {name} already, in {path}; choose another name with --module")
    _check_writable(path)
    return path


def write_override(path: Path, text: str) -> None:
    # A study takes hours, in which someone may have put a file there.
    _check_writable(path)
    write_atomically(path, text)


def _check_writable(path: Path) -> None:
    if stdlib.contains(path):
        raise SetupError(f"{path} would be in the standard library; run this in a folder of your own")
    if not os.path.lexists(path):
        if not os.access(path.parent, os.W_OK):
            raise SetupError(f"cannot write {path}: its folder is read-only")
    elif not (path.is_file() and read_source(path)[0].text.startswith(_HEADER.rstrip())):
        raise SetupError(f"{path} was not written by `botalk tune`; move it, or choose another --module")
