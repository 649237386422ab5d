"""From the paths on a command line to source files."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from botalk.cli.status import Refusal
from botalk.files import is_source_name


def existing_file(name: str) -> Path:
    """Raises OSError if there is nothing of that name."""
    if not name:
        raise Refusal("a file's name is empty")
    path = Path(name)
    if stat.S_ISDIR(path.stat().st_mode):
        raise Refusal(f"{name} is a folder; name a .bt file in it")
    return path


def source_file(name: str) -> Path:
    path = existing_file(name)
    if is_python(path):
        raise Refusal(f"{name} is Python, not Botalk source; name the .bt file")
    return path


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def distinct(paths: Iterable[Path]) -> list[Path]:
    """Each file once, under the name that it was first given."""
    first: dict[Path, Path] = {}
    for path in paths:
        first.setdefault(path.resolve(), path)
    return list(first.values())


def sources_under(names: Iterable[str]) -> list[Path]:
    """The files named, and the .bt files at any depth in the folders named."""
    found: list[Path] = []
    for name in names:
        if name and Path(name).is_dir():
            inside = list(walk(name))
            if not inside:
                raise Refusal(f"there is no .bt file in {name}")
            found += inside
        else:
            found.append(source_file(name))
    return distinct(found)


def walk(top: str) -> Iterator[Path]:
    """Leaves out what is hidden: virtual environments, and editors' lock files."""

    def fail(error: OSError) -> None:
        raise error

    for folder, subfolders, files in os.walk(top, onerror=fail):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in sorted(files):
            if is_source_name(name) and not name.startswith("."):
                yield Path(folder, name)
